"""Results as flat rows: for `pandas.DataFrame(rows(results))`, and for the CSV and Excel formats."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rubricate.document import Failure
from rubricate.model.result import Result
from rubricate.output.printable import printable

Cell = str | int | float | bool | None
Row = dict[str, Cell]
Sheets = dict[str, list[Row]]

DOCUMENTS = "Documents"
_JOB = {"position": "position", "employer": "name", "location": "location", "start": "startDate", "end": "endDate"}
_STUDY = {
    "degree": "studyType",
    "subject": "area",
    "institution": "institution",
    "start": "startDate",
    "end": "endDate",
    "score": "score",
}
# The other lists of a JSON Resume, and the key that names an item of each.
_LISTS = {
    "skills": "name",
    "languages": "language",
    "certificates": "name",
    "projects": "name",
    "awards": "title",
    "publications": "name",
}


def rows(results: Iterable[Result]) -> Iterator[Row]:
    """A row for each document, whose values are strings, numbers or None."""
    return (sheets(result)[DOCUMENTS][0] for result in results)


def sheets(result: Result, labels: Iterable[str] = ()) -> Sheets:
    """The document's row and, for a résumé, a row for each job and study.

    In the generic record each label is a column, and each of `labels` is one even where nothing was found.
    """
    key: Row = {"source": printable(result.source)}
    if result.document.id is not None:
        key["id"] = _cell(result.document.id)
    record, more = result.record, {}
    if result.kind == "resume":
        row = _candidate(record)
        key_and_name = key | {"name": row["name"]}
        more["Jobs"] = [
            key_and_name | _picked(job, _JOB) | {"description": _cell([job.get("summary"), job.get("highlights")])}
            for job in record.get("work", ())
        ]
        more["Studies"] = [key_and_name | _picked(study, _STUDY) for study in record.get("education", ())]
    elif result.kind == "thesis":
        row = _columns(_by_path({key: value for key, value in record.items() if key != "sections"}))
    else:
        # A label that is named like one of our own columns gives way.
        row = dict.fromkeys(sorted(labels)) | _columns(_by_label(record))
        row = {f"{name} (label)" if name in ("source", "id", "warnings", "error") else name: row[name] for name in row}
    return {DOCUMENTS: [key | row | {"warnings": _cell(result.warnings)}], **more}


def failed_sheets(failure: Failure) -> Sheets:
    return {DOCUMENTS: [{"source": printable(failure.source), "error": printable(failure.error)}]}


def _candidate(record: Mapping[str, Any]) -> Row:
    basics, meta = record.get("basics", {}), record.get("meta", {})
    location = basics.get("location", {})
    values = {
        "name": basics.get("name"),
        "email": basics.get("emails"),
        "phone": basics.get("phones"),
        "headline": basics.get("label"),
        "location": location.get("address") or _phrase(location, "city", "region"),
        "country": location.get("countryCode"),
        "links": list(dict.fromkeys([basics.get("url"), *(item.get("url") for item in basics.get("profiles", ()))])),
        "months_of_experience": meta.get("monthsOfExperience"),
        "highest_education": meta.get("highestEducation"),
        "jobs": [_phrase(job, "position", "name") for job in record.get("work", ())],
        "studies": [_phrase(study, "studyType", "area", "institution") for study in record.get("education", ())],
        **{
            name: [item.get("keywords") or item.get(key) for item in record.get(name, ())]
            for name, key in _LISTS.items()
        },
        "summary": meta.get("summary"),
        "given_name": meta.get("givenName"),
        "family_name": meta.get("familyName"),
        "phone_e164": meta.get("phonesE164"),
        "as_of": meta.get("asOf"),
    }
    return {name: _cell(value) for name, value in values.items()}


def _phrase(item: Mapping[str, Any], *keys: str) -> str:
    return ", ".join(item[key] for key in keys if item.get(key))


def _picked(item: Mapping[str, Any], columns: Mapping[str, str]) -> Row:
    return {column: _cell(item.get(key)) for column, key in columns.items()}


def _by_path(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Each plain value with its keys joined by dots; the items of a list share a path."""
    if isinstance(value, Mapping):
        for key, item in value.items():
            yield from _by_path(item, f"{path}.{key}" if path else key)
    elif isinstance(value, list):
        for item in value:
            yield from _by_path(item, path)
    else:
        yield path, value


def _by_label(record: Mapping[str, Any], parent: str | None = None) -> Iterator[tuple[str, Any]]:
    """Each value of a generic record with its label, at whatever depth."""
    for label, found in record.items():
        for value in found if isinstance(found, list) else [found]:
            if isinstance(value, Mapping):
                yield from _by_label(value, label)
            else:
                yield parent if parent and label == "text" else label, value


def _columns(pairs: Iterable[tuple[str, Any]]) -> Row:
    columns: dict[str, list[Any]] = {}
    for name, value in pairs:
        columns.setdefault(name, []).append(value)
    return {name: _cell(values) for name, values in columns.items()}


def _cell(value: Any) -> Cell:
    """One value as it is, and several joined by semicolons."""
    if isinstance(value, list):
        cells = [cell for cell in map(_cell, value) if cell is not None]
        return cells[0] if len(cells) == 1 else "; ".join(map(str, cells)) or None
    return (printable(value) or None) if isinstance(value, str) else value
