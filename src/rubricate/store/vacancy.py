"""What a vacancy asks for, worked out from its text."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Self

from rubricate.errors import UsageError
from rubricate.records.resume.degrees import LEVELS
from rubricate.store.fields import level_named
from rubricate.store.lexicon import lexicon, stem
from rubricate.store.words import words

PARTS = ("title", "skills", "years", "degree")
MOST_SKILLS = 30
_MOST_WORDS, _MOST_CHARACTERS = 30, 50_000

_I = re.IGNORECASE
_BULLET = re.compile(r"^(?:[^\w.(]|\d{1,2}[.)]\s|\.\s)+")
# Headings and captions of the parts that ask nothing of a candidate, and of those that do.
_ABOUT = re.compile(
    r"about (?!you|the (?:role|job|position|candidate))|who we are|(?:what )?we offer|benefits$|perks|salary|compensation$|pay\b"
    r"|how to apply|to apply|why (?:join|work)|equal opp|our (?:company|offer|story|values)|location|company$|contact$|what you.{0,6} get",
    _I,
)
_ASKS = re.compile(
    r".{0,20}(?:requirements?|qualifications?|skills|must.haves?|essential|stack|technologies|tools|competenc\w+)\b.{0,20}"
    r"|about you|(?:what |who )?(?:you|we)\b.{0,25}(?:need|bring|have|looking for|are|expect)|your profile",
    _I,
)
_DUTIES = re.compile(
    r".{0,20}(?:responsibilit\w+|duties|role|job|position|description|tasks|you.{0,6} (?:do|be doing))", _I
)
_WISHED = re.compile(r"nice.to.have|good.to.have|prefer|desir|a plus|bonus|advantage|an asset|ideally|optional", _I)
_TITLE_CAPTION = re.compile(
    r"(?:job |position )?(?:title|position|role|vacancy|post|job|designation|hiring|wanted)", _I
)
_HIRING = re.compile(
    r"(?:looking for|seeking|seeks|hiring|recruiting|needs?|wanted:?|join (?:\w+ ){1,3}as|position of|post of) ([^.;:!\n]{3,90})",
    _I,
)
_TITLE_END = re.compile(r"\s[-–—|@]\s|[,(:|!\t]|\.(?:\s|$)|\s(?:at|to|for|with|who|in|needed|wanted|required)\b", _I)
_PRAISE = re.compile(
    r"(?:(?:an?|our|the|new|and|very|highly|experienced|skilled|talented|motivated|dedicated|qualified|passionate|full.time|part.time)\s+)*",
    _I,
)
_COUNTS = {
    word: number
    for number, word in enumerate("one two three four five six seven eight nine ten eleven twelve".split(), 1)
}
_YEARS = re.compile(
    rf"(?<![\d.])\b(\d{{1,2}}(?:\.\d)?|{'|'.join(_COUNTS)})(?: ?\(\d+\))?(?:\+| ?(?:[-–—]|to|or) ?\w{{1,6}}\+?| plus)?[ +-]*(?:years?|yrs?)\b"
    r"(?![’']?s? (?:old|of age|ago|degree|college|contract|term|warranty|running))",
    _I,
)
_BOAST = re.compile(
    r"\b(?:we(?: have|['’]ve| are an?)|our \w+ (?:has|have)|founded|established|aged?|in business|(?:past|last|next|within))\b",
    _I,
)
_DEGREE = re.compile(
    r"(?i:bachelor|doctora(?:te|l)|master['’]?s\b|master (?:of|degree)|associate(?:['’]?s)? degree|associate['’]s|post.?graduate|ph\.? ?d"
    r"|high school(?: diploma)?|diploma)|\b(?:[BM]\.? ?(?:Sc|Tech|Eng|Com|Ed|Phil|CA|BA|FA|SN|SW)|GED|LL\.?[BM]|[BM]\.[ASE]"
    r"|B[AS]|M[AS](?= (?:in|degree|or)\b|/)|(?<=/)M[AS])\b"
)
_ANY_DEGREE = re.compile(r"\b(?:degree in|(?:university|college|a|relevant|year) degree)\b", _I)
_CUE = re.compile(
    r"\b(?:experience|knowledge|proficien\w+|skill(?:s|ed)|familiar\w*|expertise|fluen\w+|understanding|command)\s+(?:in|with|of|using)\s"
    r"|\b(?:such as|including|years? (?:of|with|in)|must know)\s",
    _I,
)
_BETWEEN_ITEMS = re.compile(
    r"[,;()•|\t]|\.(?:\s|$)|\s(?:and|or|&|and/or|in|with|such as|including|[-–—/])\s|(?:(?<=\w\w\w)|(?<=\+\+))/|/(?=\w\w\w|C\+)",
    _I,
)
_FILLER = frozenset(
    "a an the and or of in with for to at on is are be as by from that this our your you we will would must should have has "
    "strong good excellent solid working basic advanced sound deep proven hands some other related similar relevant "
    "equivalent preferred required essential desirable plus experience knowledge skills skill ability years year field "
    "least minimum etc e g using ideally preferably familiarity understanding proficiency proficient expertise who "
    "candidate candidates applicant applicants role position job looking seeking seeks hiring join apply salary bonus "
    "advantage nice requirements responsibilities duties qualifications ideal offer us need needs want it its they "
    "their them about what can not all any also more than well both need like".split()
)
# No vacancy can make these count.
_PERSONAL = frozenset(
    "he she him her his hers mr mrs ms miss male female man men woman women gentleman lady ladies boy girl boys girls gender sex "
    "married unmarried single divorced widowed marital husband wife mother father maternity paternity age aged young old older "
    "born birth nationality national citizen citizens citizenship native resident residents address".split()
)


@dataclass(frozen=True)
class Vacancy:
    """`degree` is one of secondary, diploma, bachelor, master and doctorate."""

    title: str | None = None
    skills: tuple[str, ...] = ()
    years: float | None = None
    degree: str | None = None
    must: tuple[str, ...] = ()
    """What is compulsory: any of `title`, `skills`, `years` and `degree`, or the name of one skill."""
    wished: tuple[str, ...] = ()
    """The skills that are only nice to have."""
    words: tuple[str, ...] = ()
    """The text's most telling words."""

    def changed(
        self,
        *,
        title: str | None = None,
        skills: Iterable[str] | None = None,
        years: float | None = None,
        degree: str | None = None,
        must: Iterable[str] | None = None,
    ) -> Self:
        """The vacancy with other demands. An empty string, an empty list or 0 years takes a demand away."""
        if degree and degree.lower() != "none":
            if (level := level_named(degree)) is None:
                raise UsageError(f"{degree!r} is not a degree; the levels are {', '.join(LEVELS)}.")
            degree = LEVELS[level]
        if years is not None and not 0 <= years <= 60:
            raise UsageError(f"The years of experience must be from 0 to 60, unlike {years:g}.")
        must = [name.strip() for name in (self.must if must is None else must) if words(name)]
        must = [name.lower() if name.lower() in PARTS else name for name in must]
        named = _distinct([*(self.skills if skills is None else skills), *(name for name in must if name not in PARTS)])
        if len(named) > 2 * MOST_SKILLS:
            raise UsageError(f"A vacancy can ask for at most {2 * MOST_SKILLS} skills.")
        vacancy = replace(
            self,
            title=self.title if title is None else " ".join(title.split()[:12]) if words(title) else None,
            skills=named,
            years=self.years if years is None else years or None,
            degree=self.degree if degree is None else degree if degree in LEVELS else None,
            must=tuple(dict.fromkeys(must)),
            wished=tuple(skill for skill in self.wished if skill in named),
        )
        for part in PARTS:
            if part in must and not getattr(vacancy, part):
                raise UsageError(f"The vacancy states no {part}, so that cannot be compulsory until it is given.")
        return vacancy


def read_vacancy(text: str) -> Vacancy:
    if len(text) > _MOST_CHARACTERS:
        raise UsageError(f"The vacancy is longer than the limit of {_MOST_CHARACTERS:,} characters.")
    lines = list(_lines(text))
    title = _title([line for line, _ in lines], text)
    clauses = [
        (clause, kind, kind == "wished" or bool(_WISHED.search(clause)))
        for line, kind in lines
        for clause in re.split(r";|(?<=[a-z)]{2}[.!?])\s+", line)
    ]
    needed = [clause for clause, _, is_wished in clauses if not is_wished]
    every = needed + [clause for clause, _, is_wished in clauses if is_wished]
    found = sorted(
        (
            (is_wished, kind == "duties", skill)
            for clause, kind, is_wished in clauses
            for skill in _skills(clause, kind)
        ),
        key=lambda item: item[1],
    )
    in_title = " ".join(words(title or ""))
    skills = _distinct(skill for *_, skill in found if " ".join(words(skill)) != in_title)[:MOST_SKILLS]
    firm = {tuple(words(skill)) for is_wished, _, skill in found if not is_wished}
    return Vacancy(
        title,
        skills,
        _years(needed) or _years(every),
        _degree(needed) or _degree(every),
        wished=tuple(skill for skill in skills if tuple(words(skill)) not in firm),
        words=_telling("\n".join(every)),
    )


def _lines(text: str) -> Iterator[tuple[str, str]]:
    """Each line that may ask for something, and the kind of heading over it. Wrapped lines are joined."""
    kind = "duties"
    for raw in re.sub(r"(?<=[^\n]{50}[^\n.:])\n *(?=[a-z])", " ", re.sub(r"\r\n?", "\n", text)).split("\n"):
        line = _BULLET.sub("", raw).replace("**", "").strip()
        caption, colon, rest = (part.strip() for part in line.replace("\t", ":", 1).partition(":"))
        is_heading = len(caption.split()) <= 6 and (colon or not raw.lstrip().startswith(("-", "•", "* ")))
        own = None
        if is_heading and (colon or not caption.endswith(".")):
            kinds = {
                "about": _ABOUT.match,
                "wished": _WISHED.match,
                "asks": _ASKS.fullmatch,
                "duties": _DUTIES.fullmatch,
            }
            own = next((name for name, fits in kinds.items() if fits(caption)), None)
        if own and not rest:
            kind = own
        elif line and (own or kind) != "about":
            yield rest.lstrip(": ") if own else line, own or kind


def _title(lines: list[str], text: str) -> str | None:
    captions = (re.split("[:\t]", _BULLET.sub("", line).replace("**", ""), maxsplit=1) for line in text.splitlines())
    for caption, *value in captions:
        if value and _TITLE_CAPTION.fullmatch(caption.strip()) and 0 < len(words(value[0])) <= 10:
            return _role(value[0]) or value[0].strip(" :\t")
    short = [line for line in lines[:4] if len(line.split()) <= 12 and not _HIRING.search(line)]
    offers = [*short, *(match[1] for match in _HIRING.finditer(" \n".join(lines) + "\n" + text)), *lines[:1]]
    first = lines[0] if lines and len(lines) > 1 and len(lines[0].split()) <= 5 and not lines[0].isascii() else None
    return next(filter(None, map(_role, offers)), first)


def _role(text: str) -> str | None:
    """The first part of a line that ends in the word for a role, as `Senior Accountant` does."""
    known = lexicon()
    for part in _TITLE_END.split(text):
        own = part.strip()[len(_PRAISE.match(part.strip())[0]) :].split()  # type: ignore[index]
        folded = ["".join(words(word)[-1:]) for word in own]
        ends = [
            i
            for i, word in enumerate(folded[:6])
            if known.roles[word] >= 8 or (word in known.titles and known.rarity_of(word) > 2)
        ]
        if ends and _FILLER.isdisjoint(set(folded[: ends[0]]) - {"it", "of", "and"}):
            last = next(i for i in ends if i + 1 not in ends)
            return " ".join(own if folded[last + 1 : last + 2] == ["of"] and len(own) <= 6 else own[: last + 1])
    return None


def _years(clauses: list[str]) -> float | None:
    """The least of the first demand: `3 to 5 years` is 3."""
    for clause in clauses:
        for match in _YEARS.finditer(clause):
            years = _COUNTS.get(match[1].lower()) or float(match[1])
            if 0 < years <= 25 and not _BOAST.search(clause, 0, match.start()):
                return years
    return None


def _degree(clauses: list[str]) -> str | None:
    """The lowest level that is named."""
    levels = [level_named(match[0]) for clause in clauses for match in _DEGREE.finditer(clause)]
    if named := [level for level in levels if level is not None]:
        return LEVELS[min(named)]
    return "bachelor" if any(map(_ANY_DEGREE.search, clauses)) else None


def _skills(clause: str, kind: str) -> Iterator[str]:
    """The short items of a list of demands, and known skills anywhere."""
    if degree := _DEGREE.search(clause) or _ANY_DEGREE.search(clause):  # its subjects are no skills
        later = _CUE.search(clause, degree.end())
        clause = f"{clause[: degree.start()]}, {clause[later.start() :] if later else ''}"
    clause = _YEARS.sub("years", clause)
    before, *after = _CUE.split(clause)
    for part, is_list in [(before, kind != "duties" and not after), *((part, True) for part in after)]:
        for item in _BETWEEN_ITEMS.split(part):
            own = item.strip(" :.").split()
            while own and _is_filler(own[0]):
                del own[0]
            while own and _is_filler(own[-1]):
                del own[-1]
            known = list(_known(own))
            is_name = all(word[0].isupper() or not word.isalpha() or not word.isascii() for word in own)
            is_short = 0 < len(own) <= (3 if is_name else 2) and not any(map(_is_filler, own))
            is_telling = len(own) > 1 or (is_short and (is_name or lexicon().rarity_of(own[0].lower()) > 1.5))
            found = (
                [" ".join(own)]
                if is_list and is_short and is_telling and (not known or len(own) == 2 and not is_name)
                else known
            )
            yield from (skill for skill in found if _PERSONAL.isdisjoint(set(words(skill)) - {"ms"}))


def _known(own: list[str]) -> Iterator[str]:
    known, start = lexicon(), 0
    while start < len(own):
        size = 1
        for size in range(min(4, len(own) - start), 0, -1):
            written = " ".join(own[start : start + size])
            folded = " ".join(words(written))
            # `Go` and `Excel` are skills, and `go` and `excel` are not.
            is_plain = (
                size == 1
                and written.islower()
                and folded in ("go", "c", "r", "rest", "excel", "react", "spark", "sketch", "sage", "outlook")
            )
            if folded in known.known_skills and not is_plain and not _is_filler(own[start]):
                yield written
                break
        start += size


def _is_filler(word: str) -> bool:
    return word != "IT" and _FILLER.issuperset(words(word))


def _distinct(skills: Iterable[str]) -> tuple[str, ...]:
    first: dict[tuple[str, ...], str] = {}
    for skill in skills:
        first.setdefault(tuple(words(skill)), skill.strip())
    return tuple(skill for own, skill in first.items() if own)


def _telling(text: str) -> tuple[str, ...]:
    """Words by rarity and repetition. Names of people, places and nations are not among the common words."""
    known = lexicon()
    lower = set(words(" ".join(word for word in text.split() if not word[0].isupper())))
    usable = [
        word
        for word in words(text)
        if (word in known.common_words or (word in lower and not word.isascii())) and word not in _FILLER | _PERSONAL
    ]
    counts, spelling = Counter(map(stem, usable)), {stem(word): word for word in reversed(usable)}
    order = sorted(counts, key=lambda root: -min(known.rarity_of(spelling[root]), 3.5) * counts[root] ** 0.7)
    return tuple(spelling[root] for root in order[:_MOST_WORDS])
