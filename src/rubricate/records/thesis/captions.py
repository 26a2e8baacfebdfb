"""The fixed words that open each section of a Ukrainian or Russian thesis abstract."""

import re

from rubricate.records.thesis.wording import DASHES

_CAPTIONS = {
    "UDK": r"(?:(?:індекс|индекс)\s)?(?:удк|udc)",
    "SPEC": r"(?:(?:за|по|зі)\s)?(?:(?:наук|науч)\w+\s)?спе[цч][іи]альн\w+",
    "DEGREE": r"(?:а\s?в\s?т\s?о\s?р\s?е\s?ф\s?е\s?р\s?а\s?т\s?)?(?:дисс?ертац\w+\s)?"
    r"на\s(?:здобуття|соискание)\s(?:\w+\s)?(?:ступеня|степени)|автореферат",
    "WORK_ORG": r"(?:дисертац\w+\s(?:є|на\sправах)\sрукопис\w*\.?\s)?(?:дисс?ертац\w+\s)?(?:р[оа]бот[ау]\s)?"
    r"(?:викон|выполн|підготов|подготов)\w+(?:\s(?:в|во|у|на|при)\b)?",
    "SUPERVISOR": r"(?:(?:науков|научн)\w+\s)?(?:керівник|руководител|консультант)\w*",
    "OPPONENTS": r"(?:оф[іи]ц\w+\s)?опп?онент\w*",
    "LEAD_ORG": r"(?:провідн|ведущ)\w+\s(?:установ|орган[іи]зац|предприят|учрежден|підприємств)\w+"
    r"(?:\s?\(\w+\))?",
    "DEFENSE": r"(?:захист|защита)\s(?:дисс?ертац\w+\s)?(?:відбудеться|состоится)",
    "LIBRARY": r"(?:з|із|с)\s(?:\w+\s){0,2}дисс?ертац\w+\s(?:\w+\s){0,2}можн[ао]\sозна\w+(?:\s(?:в|у|на)\b)?",
    "SENT": r"автореферат\s(?:дисс?ертац\w+\s)?(?:р[оа]з|надісл)\w+",
    "SECRETARY": r"(?:(?:врио|т?\.?[ви]\.\s?о\.)\s?)?[ву]ч[её]н\w+\sсекретар\w*"
    r"(?:\s(?:спеціалізованої|диссертационного|специализированного)(?:\s[ву]ченої)?\s(?:ради|совета))?",
    "ABSTRACT_UK": r"анотац\w+(?=[\n.:])",
    "ABSTRACT_RU": r"аннотац\w+(?=[\n.:])",
    "ABSTRACT_EN": r"(?:the\s)?(?:abstract|summary|annotation|resume)(?=[\n.:])",
}
CAPTIONS = {label: re.compile(rf"(?:{words})[\s:.,{DASHES}]*", re.IGNORECASE) for label, words in _CAPTIONS.items()}


def without_caption(label: str, text: str) -> str:
    match = CAPTIONS[label].match(text) if label in CAPTIONS else None
    return text[match.end() :] if match else text
