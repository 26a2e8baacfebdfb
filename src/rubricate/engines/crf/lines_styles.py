"""The traits that a line has from its runs, and from the other lines of its document that open in the same style."""

import numpy as np

from rubricate.compiled import Array
from rubricate.compiled.hashing import numbered
from rubricate.engines import Units
from rubricate.engines.crf.layout import per_batch
from rubricate.engines.crf.lines_table import LineTable, at, graded, joined, magnitudes
from rubricate.engines.crf.styles import runs_of
from rubricate.lattice.tags import starts_span
from rubricate.text.tokens import END, START


def style_traits(units: Units, lines: LineTable) -> dict[str, Array]:
    """A line with no run has none of them."""
    runs, (opening, closing, found) = runs_of(units), _own_traits(units, lines)
    if not len(units.above):
        return found
    head, pattern = lines.heads(starts_span(units.above[-1, units.first[:-1]]))
    style = runs.style[opening]
    in_parent = {
        "pattern_style": 1 + (style == style[pattern]) + 2 * (runs.style[closing] == runs.style[closing][pattern]),
        "pattern_rarity": runs.share[opening][pattern],
        "heading_style": 1 + (style == style[head]),
    }
    return found | {name: values * (opening > 0) for name, values in in_parent.items()}


@per_batch
def _own_traits(units: Units, lines: LineTable) -> tuple[Array, Array, dict[str, Array]]:
    """Each line's first and last run, and the traits that no layer changes.

    A line's *class* is the lines that open in its style and case.
    """
    runs, traits = runs_of(units), lines.traits
    opening, closing = runs.of_token[_first_words(units)], runs.of_token[units.first[1:] - 1]
    style, look = runs.style[opening], runs.look[opening]
    kind = numbered(joined(style, traits["heading"] == 3, lines.document))[0]
    size = np.bincount(kind)[kind]

    def share(chosen: Array) -> Array:
        """Among the other lines of the class."""
        return graded((np.bincount(kind, chosen)[kind] - chosen + 0.25) / size, 0.1, 0.3, 0.6)

    before, after = lines.links["prev"], lines.links["next"]
    is_dated = traits["years"] > 1
    found = {
        "look": look,
        "last_look": np.where(runs.style[closing] == style, 1, 1 + runs.look[closing]),
        "n_runs": graded(closing - opening, 0, 1, 2),
        "rarity": runs.share[opening],
        "restyled": 1 + (style != at(style, before, -1)) + 2 * (style != at(style, after, -1)),
        "louder": joined(np.sign(look - at(look, before)), np.sign(look - at(look, after))),
        "class_size": magnitudes(size),
        "class_short": share(traits["size"] <= 3),
        "class_dated": share(is_dated),
        "class_by_date": share(at(is_dated, after) | at(is_dated, before)),
        "class_apart": share((style != at(style, before, -1)) & (style != at(style, after, -1))),
    }
    return opening, closing, {name: values * (opening > 0) for name, values in found.items()}


def _first_words(units: Units) -> Array:
    """Each line's first token, or its second after a lone sign, since a bullet has a font of its own."""
    first, table = units.first, units.tokens.table
    is_sign = table[first[:-1], END] - table[first[:-1], START] == 1
    return first[:-1] + (is_sign & (np.diff(first) > 1))
