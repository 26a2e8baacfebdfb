"""The traits of a line: how it looks, the paragraph and heading that it seems to be under, and its place."""

import numpy as np

from rubricate.compiled import Array
from rubricate.compiled.hashing import numbered
from rubricate.engines import Units
from rubricate.engines.crf import lines_counts as c
from rubricate.engines.crf.layout import BOLD, INDENT, PAGE, SIZE, layout_of
from rubricate.engines.crf.lines_table import LineTable, at, graded, joined, magnitudes
from rubricate.lattice.tags import label_of, starts_span
from rubricate.text.characters import LOWER
from rubricate.text.tokens import BLANK_LINE, END, FLAGS, FOLDED, SHAPE, START

_STOPS = np.array([*map(ord, ".!?:;।。")])
_OPEN_ENDS = np.array([*map(ord, ",-\xad/(&")])
_NO_WORDS, _CAPITALS, _LOWER_CASE, _TITLE_CASE, _SENTENCE = range(1, 6)
_UNNUMBERED, _FIRST_ITEM, _NEXT_ITEM, _OTHER_NUMBER = range(1, 5)
_FULL = 5  # the least `fill` of a line that reaches the margin
_NEARBY = 6  # lines
# What it counts for that two lines agree in a trait.
_KINSHIP = {"years": 2} | dict.fromkeys(
    ("shape1", "word1", "case", "ending", "cells", "size", "bold", "font", "last_shape", "caption"), 1
)


def line_table(units: Units, counts: Array) -> LineTable:
    """All traits that do not depend on the layers above. `counts` has a row for each column of `count_lines`."""
    lines = LineTable(units.bounds)
    _add_look(lines, units, counts)
    _add_neighbours(lines, counts)
    _add_paragraphs(lines, counts)
    _add_places(lines, counts)
    return lines


def _add_look(lines: LineTable, units: Units, n: Array) -> None:
    table, first = units.tokens.table, units.first
    opening, closing, layout = table[first[:-1]].T, table[first[1:] - 1].T, layout_of(units)[first[:-1]].T
    length, n_tokens, last_sign = closing[END] - opening[START], np.diff(first), units.tokens.codes[closing[END] - 1]
    shapes = [np.where(n_tokens > i, table[np.minimum(first[:-1] + i, first[1:] - 1), SHAPE], 0) for i in range(3)]
    case = np.where(3 * n[c.N_CAPITALISED] >= 2 * n[c.N_WORDS], _TITLE_CASE, _SENTENCE)
    case[n[c.FIRST_KIND] == LOWER] = _LOWER_CASE
    case[10 * n[c.N_UPPER] > 7 * n[c.N_LETTERS]] = _CAPITALS
    case[n[c.N_WORDS] == 0] = _NO_WORDS
    is_stopped, is_open = ((last_sign[:, None] == signs).any(axis=1) for signs in (_STOPS, _OPEN_ENDS))
    ending = np.where(is_stopped | is_open | (last_sign == ord(")")), last_sign, 1)
    style, years = joined(case, graded(n[c.N_WORDS], 1, 4), ending), graded(n[c.N_YEARS], 0, 1)
    lines.traits |= {
        "letters": np.where(n[c.N_WORDS] - n[c.N_TINY] <= 8, n[c.LETTERS], 0),
        "word1": opening[FOLDED],
        "stem1": n[c.FIRST_STEM],
        "stem2": n[c.SECOND_STEM] | 1,
        "suffix1": n[c.FIRST_ENDING],
        "caption": n[c.CAPTION],
        "last_stem": n[c.LAST_STEM],
        "last_word": closing[FOLDED],
        "shape1": shapes[0],
        "opening": joined(*shapes),
        "last_shape": closing[SHAPE],
        "ending": ending,
        "stopped": is_stopped,
        "open": is_open,
        "case": case,
        "size": graded(n[c.N_WORDS], 1, 2, 4, 7, 11),
        "short": n[c.N_WORDS] <= 6,
        "long": n[c.N_WORDS] > 6,
        "length": magnitudes(length),
        "fill": graded(length / lines.quantile(length, 0.8).clip(40, 130), 0.15, 0.3, 0.55, 0.8, 0.95, 1.1, 1.5),
        "digits": _share(n[c.N_DIGITS], length),
        "symbols": _share(n[c.N_SYMBOLS], length),
        "tiny": _share(n[c.N_TINY], n_tokens),
        "capitalised": _share(n[c.N_CAPITALISED], n[c.N_WORDS]),
        "wordiness": graded(n[c.N_LETTERS] / n_tokens, 1, 2, 3, 4, 5, 7),
        "cells": graded(n[c.N_CELLS], 0, 1, 2, 3),
        "years": years,
        "script": 1 + n[c.SCRIPT],
        "native": 1 + (n[c.SCRIPT] == lines.quantile(n[c.SCRIPT], 0.5)),
        "page": 1 + ((n[c.N_LETTERS] == 0) & (n[c.N_DIGITS] > 0) & (n[c.N_DIGITS] <= 3) & (n_tokens == 1)),
        "gap": 1 + (opening[FLAGS] & BLANK_LINE != 0),
        "style": style,
        "form": joined(shapes[0], style, years, n[c.N_CELLS] > 0),
        "font": layout[SIZE],
        "bold": layout[BOLD],
        "indent": layout[INDENT],
        "new_page": layout[PAGE],
    }


def _share(part: Array, whole: Array) -> Array:
    return graded(part / np.maximum(whole, 1), 0, 0.05, 0.12, 0.25, 0.5, 0.8)


def _add_neighbours(lines: LineTable, n: Array) -> None:
    """A page number is nobody's neighbour, and no item of a list."""
    traits, links, is_text = lines.traits, lines.links, lines.traits["page"] == 1
    for name, near in (("prev", lines.last(is_text)), ("next", lines.next(is_text))):
        second = at(near, near, -1)
        links |= {name: near, f"{name}2": second, f"{name}3": at(near, second, -1)}
    traits["gap"][(links["prev"] >= 0) & (links["prev"] < lines.index - 1)] = 3
    # A blank line says little in a document that has one after every line.
    traits["airy"] = graded(lines.mean(traits["gap"] == 2), 0.02, 0.2, 0.5)
    is_item = is_text & (n[c.NUMBER] > 0) & (n[c.NUMBER] < 200)
    count = np.where(n[c.NUMBER] == 1 + at(n[c.NUMBER], lines.last(is_item)), _NEXT_ITEM, _OTHER_NUMBER)
    count[n[c.NUMBER] == 2], count[~is_item] = _FIRST_ITEM, _UNNUMBERED
    traits["count"], links["next_item"] = count, lines.next(is_item)


def _add_paragraphs(lines: LineTable, n: Array) -> None:
    """Paragraphs and headings by the look of their lines. The model learns how far to trust them."""
    traits, links, before = lines.traits, lines.links, lines.links["prev"]
    is_lower, runs_on = n[c.FIRST_KIND] == LOWER, (traits["fill"] >= _FULL) | traits["open"]
    goes_on = ~at(traits["stopped"], before, True) & (at(runs_on, before) | is_lower) & (traits["count"] != _NEXT_ITEM)
    is_wordy = n[c.N_LETTERS] > np.maximum(3, 3 * (n[c.N_DIGITS] + n[c.N_SYMBOLS]))
    is_heading = (
        is_wordy & ~(goes_on | is_lower | traits["open"] | (traits["ending"] == ord("."))) & (n[c.N_WORDS] <= 8)
    )
    is_loud = is_heading & ((traits["case"] == _CAPITALS) | (traits["font"] > 2) | (traits["bold"] == 2))
    links["first"] = np.where(goes_on, lines.last(~goes_on & (traits["page"] == 1)), lines.index)
    links |= {"head": lines.last(is_heading), "title": lines.last(is_loud), "next_head": lines.next(is_heading)}
    traits["goes_on"], traits["heading"] = 1 + goes_on, 1 + is_heading + is_loud
    traits["since_head"] = magnitudes(lines.index - np.maximum(links["head"], lines.start))


def _add_places(lines: LineTable, n: Array) -> None:
    index, traits = lines.index, lines.traits
    traits["from_start"], traits["from_end"] = magnitudes(index - lines.start), magnitudes(lines.stop - 1 - index)
    traits["tenth"] = 1 + 10 * (index - lines.start) // (lines.stop - lines.start)
    # How often the document has the same words, or a line of the same form, and whether this is the first time.
    for name, key in (("repeats", n[c.LETTERS]), ("peers", traits["form"])):
        kinds, firsts = numbered(joined(key, lines.document))
        traits[name] = 2 * graded(np.bincount(kinds)[kinds], 1, 2, 4, 8, 19) + (firsts[kinds] < index)
    is_dated = n[c.N_YEARS] > 0
    for name, values in (("prose", traits["fill"] >= _FULL), ("dated", is_dated)):
        sums = np.concatenate([[0], values.cumsum()])
        traits[f"{name}_before"] = (3 + sums[index] - sums[np.maximum(index - _NEARBY, lines.start)]) // 2
        traits[f"{name}_after"] = (3 + sums[np.minimum(index + 1 + _NEARBY, lines.stop)] - sums[index + 1]) // 2
    for name, dated in (
        ("since_year", lines.last(is_dated)),
        ("to_year", np.where(is_dated, index, lines.next(is_dated))),
    ):
        traits[name] = 1 + np.where(dated < 0, _NEARBY, np.minimum(abs(dated - index), _NEARBY))


def parent_traits(lines: LineTable, above: Array) -> dict[str, Array]:
    """A line's place in the spans of the two nearest layers above. `above` is [n_layers, n_lines]."""
    traits = {}
    for name, tags in zip(("parent", "outer"), above[::-1], strict=False):
        opens = starts_span(tags)
        (head, pattern), following = lines.heads(opens), lines.next(opens)
        traits[name], traits[f"in_{name}"] = 1 + label_of(tags), magnitudes(lines.index - head)
        traits[f"left_in_{name}"] = magnitudes(np.where(following < 0, lines.stop, following) - 1 - lines.index)
        if name == "parent":
            traits |= _likeness(lines, pattern)
    return traits


def _likeness(lines: LineTable, pattern: Array) -> dict[str, Array]:
    """The parts of a span tend to open alike, so the line after its heading is a pattern for the others."""
    traits = lines.traits

    def same(*names: str) -> Array:
        return joined(*(traits[name] == traits[name][pattern] for name in names if name in traits))

    lists = traits.get("any_list", np.zeros(len(pattern), np.uint16))
    kinship = np.sum([weight * (traits[name] == traits[name][pattern]) for name, weight in _KINSHIP.items()], axis=0)
    kinship -= np.bitwise_count(lists ^ lists[pattern])
    # Whether the line is more like the pattern than each of its neighbours in the same span is.
    near = [lines.links[name] for name in ("prev2", "prev", "next", "next2")]
    steps = [np.where(at(pattern, other, -1) == pattern, np.sign(kinship - kinship[other]), 0) for other in near]
    return {
        "kinship": graded(kinship, 2, 4, 6, 8, 9, 10, 11),
        "peak": joined(*steps),
        "pattern_lists": 1 + lists[pattern].astype(np.int64),
        "alike": same("shape1", "case", "years", "ending", "cells"),
        "same_word": same("word1"),
        "same_offset": same("to_year", "first_list"),
        "same_font": np.where(traits["bold"] > 0, same("bold", "font", "indent"), 0),
        "pattern_form": traits["form"][pattern],
        "pattern_offset": traits["to_year"][pattern],
    }
