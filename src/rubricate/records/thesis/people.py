"""Supervisors and opponents: each a name, with a degree before or after it, then a post and an institution."""

import re
from itertools import pairwise

from rubricate.records.thesis.captions import CAPTIONS
from rubricate.records.thesis.wording import CYRILLIC, trimmed

_CAPITAL = f"[{CYRILLIC.upper()}]"
_WORD = rf"{_CAPITAL}[^\W\d_]{{0,30}}(?:['’ʼ`‑–-][^\W\d_]{{1,30}})?(?<!\b\w)"
_PATRONYMIC = rf"(?:{_WORD}(?i:(?<=[вльмкт][иі]ч)|(?<=[іїое]вна)|(?<=[иі]чна)|(?<=ьич))|{_WORD}[\s-](?i:огл[ыи]|кызы))"
_INITIALS = rf"{_CAPITAL}\.\s?{_CAPITAL}\."
_FULL_NAME = re.compile(
    rf"\b(?:(?P<family>{_WORD})\s(?P<given>{_WORD}\s{_PATRONYMIC})|(?P<first>{_WORD}\s{_PATRONYMIC})\s(?P<last>{_WORD}))\b"
)
_SHORT_NAME = re.compile(
    rf"\b(?:(?P<first>{_INITIALS})\s?(?P<last>{_WORD})\b|(?P<family>{_WORD})\s(?P<given>{_INITIALS}))"
    rf"|(?:^|(?<=\n)|(?<=, ))(?P<plain>{_WORD}(?: {_WORD}){{1,3}})(?=[,.\n]|$)"
)
_NAMED_AFTER = re.compile(r"\b(?:[іи]м\.|імені|имени)\s?(?:(?:акад|проф)\S*\s)?$", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"фамилия|прізвище", re.IGNORECASE)

_DEGREE = (
    r"\b(?:(?:доктор|кандидат|канд\.|докт\.|д-р)\s?(?:[\w.–‑-]+\s){0,5}?(?:наук|н\.)(?!\w)"
    r"|(?:доктор|кандидат)\s(?:філософії|философии|архітектури|архитектуры|мистецтвознавства|искусствоведения|культуролог\w+)"
    r"|[дк]\.\s?(?:\w{1,5}[.-]{1,2}\s?){1,2}н\b\.?|ph\.?\s?d\b\.?)"
)
_MEMBER = r"\b(?:академ[іи]к|член[\s–‑-]{1,3}корр?еспондент|чл\.-\s?корр?\.)\s(?-i:[А-ЯІ]{2,6})(?:\sУкраїни)?"
_RANK = (
    r"\b(?:професс?ор|доцент|проф\.|доц\.|старший\s(?:науковий\sспівробітник|дослідник|научный\sсотрудник)|с\.\s?н\.\s?с\."
    r"|засл(?:\.|ужен\w+)\s(?:\w+\s){1,5}?(?:України|РФ|РТ|России|Федерации))"
    r"(?!\w|\s(?:каф|відділ|отдел|лаборат|департ|[іи]нститут|факульт|[«\"“]))"
)
DEGREE = re.compile(_DEGREE, re.IGNORECASE)
_HONOUR = re.compile(rf"{_MEMBER}|{_RANK}", re.IGNORECASE)
_CREDENTIALS = re.compile(rf"(?:{_DEGREE}|{_MEMBER})(?:[,\s]+(?:{_DEGREE}|{_MEMBER}|{_RANK}))*", re.IGNORECASE)
_POST = re.compile(
    r"(?:(?:головн|провідн|старш|главн|ведущ|генеральн|перш|перв)\w+\s)?(?:зав[іе]д|зав\.|заступник|заместитель|директор|"
    r"декан|(?:про)?ректор|професс?ор|доцент|начальник|керівник|руководитель|науков\w+\sспів|научн\w+\sсотр|сотрудник|"
    r"викладач|преподаватель|засл)",
    re.IGNORECASE,
)
INSTITUTION = re.compile(
    r"(?i:ун[іи]верситет|[іи]нститут|академ[іи][яїи]|учрежден|консерватор|обсерватор)|\b[А-ЯІ]{2,}[УО]\b"
)
# A comma inside quotation marks belongs to a name.
_PART = re.compile(r"(?:«[^«»]*»|[^,;])+")

Person = dict[str, str]


def read_people(section: str) -> list[Person]:
    """The people that a section names, in order. A template's blank for a name gives nobody."""
    text = _without_later_captions(section)
    names = _names(text)
    if not names:
        return []
    starts = [0]
    for previous, name in pairwise(names):
        # A degree between two names is the second one's only if the first has another.
        runs = list(_CREDENTIALS.finditer(text, previous.end(), name.start()))
        has_one = _CREDENTIALS.search(text, starts[-1], previous.start())
        is_next = runs and (has_one or (len(runs) > 1 and name.start() in _beside(runs[-1])))
        starts.append(runs[-1].start() if is_next else name.start())
    return [
        _person(name, f"{text[start : name.start()]}, {text[name.end() : end]}")
        for name, (start, end) in zip(names, pairwise([*starts, len(text)]), strict=True)
    ]


def name_case(name: str) -> str:
    """A name with the words that were set in capitals in ordinary case."""
    return re.sub(r"[\w'’ʼ`]{2,}", lambda word: word[0].capitalize() if word[0].isupper() else word[0], name)


def family_first(name: str) -> str:
    """A name as catalogues order it, however the document does."""
    match = _FULL_NAME.fullmatch(name) or _SHORT_NAME.fullmatch(name)
    if match and match["last"]:
        name = f"{match['last']} {match['first']}"
    return name_case(" ".join(name.split()))


def _without_later_captions(section: str) -> str:
    """A consultant follows the supervisor under a caption of their own."""
    lines = section.splitlines()
    captions = (CAPTIONS["SUPERVISOR"].match(line) if line[:1].isupper() else None for line in lines)
    return "\n".join(line[match.end() :] if match else line for line, match in zip(lines, captions, strict=True))


def _names(text: str) -> list[re.Match[str]]:
    """A patronymic proves a name. Initials and foreign names count only beside a degree that is nobody else's."""
    names = list(_FULL_NAME.finditer(text))
    runs = list(_CREDENTIALS.finditer(text))
    edges = {edge for name in names for edge in name.span()}
    free = [run for run in runs if not edges & _beside(run)] if len(runs) > len(names) else []
    places = {place for run in free for place in _beside(run)}
    names += [
        name
        for name in _SHORT_NAME.finditer(text)
        if _is_person(name) and (not runs or places & {*name.span()}) and name.start() not in edges
    ]
    return sorted(names, key=re.Match.start)


def _beside(run: re.Match[str]) -> set[int]:
    """The offsets that only a comma, a dash and spaces can part from a run of degrees and ranks."""
    return {*range(run.start() - 3, run.start() + 1), *range(run.end(), run.end() + 4)}


def _is_person(name: re.Match[str]) -> bool:
    before = name.string[max(name.start() - 30, 0) : name.start()]
    return not (_NAMED_AFTER.search(before) or _PLACEHOLDER.search(name[0]) or INSTITUTION.search(name[0].lower()))


def _person(name: re.Match[str], rest: str) -> Person:
    credentials = ""
    if run := _CREDENTIALS.search(rest):
        credentials, rest = run[0], f"{rest[: run.start()]},{_CREDENTIALS.sub(',', rest[run.end() :])}"
    parts = [part for part in map(trimmed, _PART.findall(rest)) if any(map(str.isalpha, part))]
    # "професор кафедри ... університету" may be the only word of the institution: then it is the affiliation.
    placed = any(INSTITUTION.search(part) and not _POST.match(part) for part in parts)
    affiliation: list[str] = []
    position: list[str] = []
    current = affiliation
    for part in parts:
        if _POST.match(part) and (placed or not INSTITUTION.search(part)):
            current = position
        elif INSTITUTION.search(part) or not part.islower():
            current = affiliation
        current.append(part)
    person = {
        "name": family_first(name[0]),
        "degree": ", ".join(" ".join(degree.split()) for degree in DEGREE.findall(credentials)),
        "rank": ", ".join(" ".join(honour.split()) for honour in _HONOUR.findall(credentials)),
        "affiliation": ", ".join(affiliation),
        "position": ", ".join(position),
    }
    return {key: value for key, value in person.items() if value}
