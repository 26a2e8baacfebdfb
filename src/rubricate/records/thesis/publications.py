"""The author's list of publications, cut into its items."""

import re

_NUMBER = re.compile(r"[*\[]?[A-ZА-Я]?(\d{1,3})\*?\s?[.\])]\*?\s*(?![\d\s])(?=.{6})")
_BULLET = re.compile(r"[•·▪●*]\s*")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_HEADING = re.compile(
    r"(?:[IVX\d]+\.\s)?(?:стат[тьі]|публ[іи]к|опубл|спис|перелік|перечень|(?:наук|науч)\w+\s(?:прац|труд|р[оа]бот|стат)|"
    r"прац|р[оа]бот|основн|тез[иы]|матер[іи]ал|патент[иы]|свидетельства|свідоцтва|зарегистрированные|монограф|інш|"
    r"друг|проч|апробац|додатков|[ву]\s(?:\w+\s){0,2}(?:издани|видан|сборник|збірник|материал|журнал))",
    re.IGNORECASE,
)


def read_publications(lines: list[str]) -> list[str]:
    """Each publication as one string, without its number. Headings and sub-headings are left out."""
    items = _numbered(lines) or _unnumbered(lines)
    return [" ".join(_without_heading(item)) for item in items]


def list_start(lines: list[str]) -> int:
    """The number of lines that the list's own heading takes."""
    if not lines or _YEAR.search(lines[0]) or _NUMBER.match(lines[0]):
        return 0
    wrapped = (line[0].islower() or (line.isupper() and lines[0].isupper()) for line in lines[1:])
    return next((index for index, goes_on in enumerate(wrapped, 1) if not goes_on), len(lines))


def _numbered(lines: list[str]) -> list[list[str]]:
    """A wrapped line may start with a volume or a page, so a number must also fit the count."""
    items: list[list[str]] = []
    last = 0
    for line in lines:
        if match := _NUMBER.match(line):
            number, rest = int(match[1]), line[match.end() :]
            renumbered = (number == 1 or abs(number - last) <= 3) and rest[0].isupper()
            if number == last + 1 or (items and renumbered):
                items.append([rest])
                last = number
                continue
        if items:
            items[-1].append(line)
    return items


def _unnumbered(lines: list[str]) -> list[list[str]]:
    """An item starts at a bullet, or at a capital once the one before it has had its year and its full stop."""
    items: list[list[str]] = []
    dated = is_open = False
    for line in lines:
        bullet = _BULLET.match(line)
        if (
            bullet
            or not is_open
            or (dated and items[-1][-1].endswith(".") and re.match(r"\w[\w'’-]{2}", line) and line[0].isupper())
        ):
            is_open, dated = not _is_heading(line), False
            if is_open:
                items.append([line[bullet.end() :] if bullet else line])
        else:
            items[-1].append(line)
        dated = dated or bool(_YEAR.search(line))
    return [item for item in items if _YEAR.search(" ".join(item))]


def _is_heading(line: str) -> bool:
    return bool(_HEADING.match(line)) and line[0].isupper() and not _YEAR.search(line)


def _without_heading(item: list[str]) -> list[str]:
    """The sub-heading of the next group stands at the end of an item, after its last digit."""
    for index in range(len(item) - 1, 0, -1):
        if any(map(str.isdigit, item[index])):
            break
        if _is_heading(item[index]) and not item[-1].endswith((".", ")")):
            return item[:index]
    return item
