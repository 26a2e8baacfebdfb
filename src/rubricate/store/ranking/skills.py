"""The skills in a clause of a vacancy: the short items of a list of demands, and known skills anywhere."""

import re
from collections.abc import Iterator

from rubricate.store.ranking.clauses import Clause
from rubricate.store.ranking.demands import YEARS, find_degree
from rubricate.store.ranking.lexicon import lexicon, listed
from rubricate.store.words import words

_CUE = re.compile(
    r"\b(?:experience|knowledge|proficien\w+|skill(?:s|ed)|familiar\w*|expert\w*|fluen\w+|understanding|command"
    r"|background)\s+(?:in|with|of|using)\s|\b(?:years? (?:of|with|in)|must know)\s",
    re.IGNORECASE,
)
_BETWEEN = re.compile(
    r"[,;:()•|，、]|\.(?:\s|$)|\s(?:and|or|&|and/or|in|with|such as|including|[-–—/])\s"
    r"|(?:(?<=\w\w\w)|(?<=[+#]))/|/(?=\w\w\w|C\+)",
    re.IGNORECASE,
)
_SUBJECTS_END = re.compile(r",? (?:and|with|plus) (?=years|an? |experience|knowledge|\w+ (?:experience|knowledge))")


def skills_in(clause: Clause) -> Iterator[str]:
    text = YEARS.sub("years", clause.text)
    if degree := find_degree(text):  # its subjects are no skills
        later = _CUE.search(text, degree.end()) or _SUBJECTS_END.search(text, degree.end())
        text = f"{text[: degree.start()]}, {text[later.start() :] if later else ''}"
    before, *after = _CUE.split(text)
    is_bare_list = clause.part != "duties" or (
        before.count(",") >= 2 and len(before.split()) <= 2 * before.count(",") + 3
    )
    for part, is_list in [(before, is_bare_list and not after), *((part, True) for part in after)]:
        for item in _BETWEEN.split(part):
            found = _in_item(item.strip().rstrip(".").split(), is_list, text)
            yield from (skill for skill in found if listed("personal").isdisjoint(set(words(skill)) - {"ms", "native"}))


def _in_item(own: list[str], is_list: bool, sentence: str) -> list[str]:
    kept = [index for index, word in enumerate(own) if not _is_filler(word)]
    own = own[kept[0] : kept[-1] + 1] if kept else []
    known = list(_known(own, is_list, sentence))
    if not is_list or not own or any(map(_is_filler, own)):
        return known
    is_name = all(not word.islower() or not word.isascii() for word in own)
    is_telling = len(own) > 1 or is_name or lexicon().rarity_of(own[0].lower()) > 1.5
    is_whole = len(own) <= 3 if is_name else len(own) <= 2
    # `Cisco switches` is found as `Cisco`, but `fashion merchandising` is more than `merchandising`.
    has_name = any(
        not skill[1:].islower() or (skill[0].isupper() and not is_name and own[0] != skill) for skill in known
    )
    return [" ".join(own)] if is_whole and is_telling and not (known and (is_name or has_name)) else known


def _known(own: list[str], is_list: bool, sentence: str) -> Iterator[str]:
    known, start = lexicon(), 0
    while start < len(own):
        size = 1
        for size in range(min(4, len(own) - start), 0, -1):
            written = " ".join(own[start : start + size])
            folded = " ".join(words(written))
            # In prose, `Go` and `Excel` are skills, and `go`, `excel` and a sentence's first word are not.
            is_ordinary = (folded in known.common_words or folded == "excel") and (
                written.islower() or (sentence.startswith(written) and written.istitle())
            )
            is_role = known.is_role(folded.rpartition(" ")[2].removesuffix("s"), 20)
            if folded in known.known_skills and not (
                _is_filler(own[start]) or is_role or (is_ordinary and not is_list)
            ):
                yield written
                break
        start += size


def _is_filler(word: str) -> bool:
    return word != "IT" and listed("filler").issuperset(words(word))
