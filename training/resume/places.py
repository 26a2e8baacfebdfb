"""Builds records/resume/places.json: the countries, regions and cities whose name shows the country.

python -m training.resume.places [--data FOLDER]
"""

import argparse
import json
import unicodedata
from collections import defaultdict
from pathlib import Path

from phonenumbers.geodata.locale import LOCALE_DATA

from rubricate.files import replacing
from training.resume.vocabulary import DATA, Vocabulary

_OUTPUT = Path(__file__).parents[2] / "src" / "rubricate" / "records" / "resume" / "places.json"
_OTHER_NAMES = {
    "US": "usa|us|united states of america",
    "GB": "uk|great britain|england|scotland|wales",
    "AE": "uae",
    "SA": "ksa",
    "TR": "turkey|türkiye",
    "KR": "korea|korea, republic of",
    "VN": "viet nam",
    "RU": "russian federation",
    "CZ": "czechia",
    "TZ": "tanzania, united republic of",
    "IR": "iran, islamic republic of",
}


def build(words: Vocabulary) -> dict[str, dict[str, str]]:
    countries = {  # a name such as "*aa" says that it is the same as in that language
        names.get(names["en"][1:], names["en"]).lower(): code for code, names in LOCALE_DATA.items() if "en" in names
    }
    countries |= {name: code for code, names in _OTHER_NAMES.items() for name in names.split("|")}
    owners: dict[str, dict[str, set[str | None]]] = {"regions": defaultdict(set), "cities": defaultdict(set)}
    for row in words.table("world-cities.csv"):
        for kind, column in (("regions", "subcountry"), ("cities", "name")):
            name = unicodedata.normalize("NFKD", row[column]).encode("ascii", "ignore").decode().lower()
            owners[kind][name].add(countries.get(row["country"].lower()))
    tables = {"countries": countries} | {
        kind: {name: min(codes) for name, codes in table.items() if name and len(codes) == 1 and None not in codes}
        for kind, table in owners.items()
    }
    return {
        kind: {code: "|".join(sorted(n for n in table if table[n] == code)) for code in sorted(set(table.values()))}
        for kind, table in tables.items()
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, default=DATA)
    with replacing(_OUTPUT) as file:
        file.write(json.dumps(build(Vocabulary(parser.parse_args().data)), indent=0).encode())
