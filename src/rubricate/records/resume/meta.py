"""What is worked out from a résumé rather than stated in it."""

from datetime import date

from rubricate.records.options import Record
from rubricate.records.resume.degrees import LEVELS, study_level
from rubricate.records.resume.names import name_parts
from rubricate.records.resume.periods import Period, months_covered
from rubricate.records.resume.places import e164


def speaks_as_of(saved: date | None, record: Record) -> date:
    """The file's own date, or today when it has none, but not earlier than a date that the résumé gives as past."""
    today = date.today()
    stated = [job.get(key) for job in record.get("work", []) for key in ("startDate", "endDate")]
    for study in record.get("education", []):
        # The end of a period of study may have been in the future when it was written.
        stated.append(study.get("startDate") or (None if study.get("current") else study.get("endDate")))
    days = (date.fromisoformat(f"{text}-01-01"[:10]) for text in stated if text)
    return max([min(saved or today, today), *(day for day in days if day <= today)])


def read_meta(record: Record, jobs: list[Period], as_of: date) -> Record:
    basics = record.get("basics", {})
    months = months_covered(jobs, as_of)
    highest = _highest_study(record, as_of)
    return {
        "asOf": as_of.isoformat(),
        "givenName": None,
        "familyName": None,
        **(name_parts(basics["name"]) if "name" in basics else {}),
        "phonesE164": e164(basics.get("phones", []), basics.get("location", {}).get("countryCode")),
        "monthsOfExperience": months,
        "highestEducation": study_level(highest) if highest else None,
        "summary": _summary(record, months, highest),
    }


def _highest_study(record: Record, as_of: date) -> Record | None:
    """The highest qualification that is finished."""
    ranked = [
        (LEVELS.index(level), study)
        for study in record.get("education", [])
        if (level := study_level(study))
        and not (study.get("current") or study.get("incomplete"))
        and study.get("endDate", "")[:4] <= str(as_of.year)
    ]
    return max(ranked, key=lambda pair: pair[0])[1] if ranked else None


def _summary(record: Record, months: int | None, study: Record | None) -> str:
    """Two lines: the latest position and the length of experience; the highest degree and the first skills."""
    job: Record = max(
        record.get("work", []), key=lambda job: (job.get("current", False), job.get("startDate", "")), default={}
    )
    study = study or next((own for own in record.get("education", []) if not own.get("incomplete")), {})
    role = _join(" at ", job.get("position") or record.get("basics", {}).get("label"), job.get("name"))
    count, unit = (months, "month") if (months or 0) < 24 else ((months or 0) // 12, "year")
    length = count and f"{count} {unit}{'s' * (count != 1)} of experience"
    degree = _join(", ", _join(" in ", study.get("studyType"), study.get("area")), study.get("institution"))
    skills = ", ".join(skill["name"] for skill in record.get("skills", [])[:5])
    return _join("\n", _join("; ", role, length), _join("; ", degree, skills and f"skills: {skills}"))


def _join(separator: str, *parts: object) -> str:
    return separator.join(str(part) for part in parts if part)
