"""`rubricate rank`."""

from typing import Annotated

import typer

from rubricate.cli import hits
from rubricate.cli.hits import AsJson, DatabaseFile, Degree, Limit, MoreSkills, Must, Skills, Title, Years

VacancyFile = Annotated[
    str, typer.Argument(metavar="VACANCY", help="Any readable file, or - for standard input.", show_default=False)
]
Among = Annotated[str, typer.Option(metavar="QUERY", help="Only those whom this search finds.", show_default=False)]


def rank(
    vacancy: VacancyFile,
    db: DatabaseFile,
    limit: Limit = 10,
    as_json: AsJson = False,
    among: Among = "",
    title: Title = None,
    skills: Skills = None,
    more_skills: MoreSkills = None,
    years: Years = None,
    degree: Degree = None,
    must: Must = None,
) -> None:
    """Score the candidates for a vacancy, with reasons. A score supports your decision and does not make it."""
    with hits.existing(db) as database:
        asked = hits.asked(vacancy, title, skills, more_skills, years, degree, must)
        hits.print_hits(database.rank(asked, limit or None, among=among), as_json)
