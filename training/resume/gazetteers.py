"""The lists of known phrases that the model is given."""

from collections import Counter
from random import Random

from training.resume.grammar import expand
from training.resume.vocabulary import REGIONS, Vocabulary

_HEADINGS = {
    "heading of work": "EXPERIENCE more_experience current_experience",
    "heading of education": "EDUCATION more_education",
    "heading of skills": "SKILLS",
    "heading of a summary": "SUMMARY",
    "another heading": "personal_heading PROJECTS CERTIFICATIONS LANGUAGES AWARDS PUBLICATIONS REFERENCES "
    "hobbies_heading activities_heading declaration_heading",
}


def gazetteers(words: Vocabulary) -> dict[str, list[str]]:
    places = [(city, region, country) for country, cities in words.cities.items() for city, region in cities]
    titles = words.listed_titles
    heads = Counter(title.split()[-1] for title in titles)
    lists = {
        "JOB_TITLE": titles,
        "last word of a title": [word for word, count in heads.items() if count >= 8] + _phrases("role"),
        "LOCATION": [city for city, _, _ in places],
        "region or country": [name for _, *names in places for name in names],
        "EDUCATION_MAJOR": words.majors + _phrases("common_major"),
        "EDUCATION_DEGREE": _phrases("bachelor", "master", "diploma", "school_level"),
        "SKILL": words.tools,
        "given name": words.any_names[0],
        "family name": words.any_names[1],
        "word of an employer": _phrases("sector", "suffix"),
        "word of a school": ["College", "University", "Institute", "School", "Academy", "Polytechnic", "Vidyalaya"],
    }
    for name, rules in _HEADINGS.items():
        lists[name] = [heading + end for heading in _phrases(*rules.split()) for end in ("", ":", ":-")]
    return {name: sorted(set(phrases)) for name, phrases in lists.items()}


def _phrases(*rules: str) -> list[str]:
    """What some rules say in every region, found by drawing from them often."""
    rng, blanks = Random(0), dict.fromkeys(["letter", "country", "number"], "?")
    drawn = (expand(rule, rng, region, blanks) for rule in rules for region in REGIONS for _ in range(200))
    return [phrase for phrase in drawn if "?" not in phrase]
