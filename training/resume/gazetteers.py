"""The lists of known phrases that the model is given."""

import calendar
from collections import Counter
from random import Random

from training.resume.grammar import expand
from training.resume.vocabulary import REGIONS, Vocabulary

_DEGREE_RULES = ("bachelor", "master", "diploma", "school_level")


def gazetteers(words: Vocabulary) -> dict[str, list[str]]:
    places = [(city, region, country) for country, cities in words.cities.items() for city, region in cities]
    titles = words.listed_titles
    heads = Counter(title.split()[-1] for title in titles)
    rng = Random(0)
    lists = {
        "JOB_TITLE": titles,
        "last word of a title": [word for word, count in heads.items() if count >= 8],
        "LOCATION": [city for city, _, _ in places],
        "region or country": [name for _, *names in places for name in names],
        "ORGANIZATION": [name for names in words.universities.values() for name in names],
        "EDUCATION_MAJOR": words.majors,
        "EDUCATION_DEGREE": [
            expand(rule, rng, region, {}) for rule in _DEGREE_RULES for region in REGIONS for _ in range(500)
        ],
        "SKILL": words.tools,
        "given name": words.any_names[0],
        "family name": words.any_names[1],
        "month": [*calendar.month_name[1:], *calendar.month_abbr[1:], "Sept"],
        "year": [str(year) for year in range(1950, 2050)],
    }
    return {name: sorted(set(phrases)) for name, phrases in lists.items()}
