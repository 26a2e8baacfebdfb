"""The accuracy and speed of the `resume` model, scored by tools/score.py.

python -m benchmarks.resume [--model NAME|FILE] [--split test|dev] [--shared FOLDER] [--cities FILE] [--only PART]...
"""

import argparse
import re
import runpy
from pathlib import Path
from random import Random

import pypdfium2

import rubricate
from benchmarks.timing import seconds_of
from rubricate.corpus import read_corpus
from rubricate.document import Document
from rubricate.records.resume.checks import DOUBTFUL
from rubricate.records.resume.places import folded
from training.resume.swap import swap
from training.resume.vocabulary import DATA

PAPER = {
    "DATE": 86.5, "PHONE": 84.7, "EDUCATION_DEGREE": 80.4, "LOCATION": 78.7, "PERSON": 74.3, "ORGANIZATION": 74.2,
    "EDUCATION_MAJOR": 73.5, "EMAIL": 73.0, "JOB_TITLE": 64.1, "JOB_DESCRIPTION": None,
}  # fmt: skip
"""Token F1 in Yalova et al. 2021. Their job description is defined otherwise, so it does not compare."""
SECTIONS = (
    "CONTACT SUMMARY EXPERIENCE EDUCATION SKILLS PROJECTS CERTIFICATIONS LANGUAGES AWARDS PUBLICATIONS REFERENCES OTHER"
)
# Given names, then family names. They were written apart from the lists that the model is built from.
NAMES = {
    "English-speaking": ("Harriet Callum Beatrice Owen Paige Desmond", "Whitlock Ashby Pritchard Kearney Dalton Reeve"),
    "Western Europe": (
        "Maëlle Jürgen Sanne Giacomo Annika Loïc",
        "Vasseur Brandstätter Hoekstra Bellandi Sjögren Roux",
    ),
    "Eastern Europe": (
        "Oksana Wojciech Dragoș Milica Taras Zsófia",
        "Hnatiuk Wiśniewski Ciobanu Jovanović Bilyk Fekete",
    ),
    "Latin America": ("Ximena Joaquín Thiago Yesenia Renata Efraín", "Quiñones Arriaga Figueiredo Huamán Zúñiga Paz"),
    "Middle East": ("Rasha Khaled Parisa Tuğba Ziad Marwa", "Al-Khatib Haddad Rahimzadeh Özkan Mansour El-Sayed"),
    "West Africa": ("Chiamaka Babatunde Kwabena Aminata Ifeanyi Efua", "Okonkwo Adeyinka Owusu Diallo Nwachukwu Sesay"),
    "East and South Africa": ("Wanjiru Thandeka Tendai Abebe Sipho Achieng", "Kamau Dlamini Moyo Tesfaye Mokoena Ouma"),
    "South Asia": ("Karthika Venkatesh Nusrat Harpreet Dilshan Anjali", "Subramaniam Gowda Chowdhury Gill Perera Iyer"),
    "Southeast Asia": ("Nurul Thanh Somchai Jomar Dewi Sokha", "Rahmawati Nguyễn Wongsakul Macaraeg Santoso Chea"),
    "East Asia": ("Xiaoling Haruto Ji-woo Wei Yuna Zhihao", "Zhang Takahashi Kwon Liu Morimoto Huang"),
}


def span_figures(model, score, path):
    gold = score["read_jsonl"](path)
    found = [result.to_dict() for result in model.tag_many(document["text"] for document in gold)]
    ten = score["score_spans"](gold, found, list(PAPER))
    yield "ten labels, strict F1", ten["strict"]["f1"]
    yield "ten labels, token macro F1", ten["token"]["macro_f1"]
    for label, paper in PAPER.items():
        yield f"  {label}, token F1 (the paper: {paper or 'n/a'})", ten["token"]["labels"][label]
    for name, labels in (("sections", SECTIONS), ("JOB and STUDY", "JOB STUDY"), ("SKILL", "SKILL")):
        yield f"{name}, strict F1", score["score_spans"](gold, found, labels.split())["strict"]["f1"]


def record_figures(score, name, answers, results):
    whole = score["score_records"](answers, [result.to_dict() for result in results])
    yield f"{name}: {len(answers)} records, F1 of all fields", whole["f1"]
    for field, f1 in whole["labels"].items():
        yield f"  {field}", f1


def judged_values(score, answer, result):
    """The confidence of each value that the scorer counts, and whether it is right in its entry."""
    record, sources = result.record, result.provenance
    expected, found = score["answer_fields"](answer), score["predicted_fields"](record)
    for key, field in (("name", "name"), ("emails", "email"), ("phones", "phone")):
        values = record.get("basics", {}).get(key, [])
        for index, value in enumerate([values] if isinstance(values, str) else values):
            own = score["record_fields"]({key: value if key == "name" else [value]}, [], [])[0][0]
            pointer = "/basics/name" if field == "name" else f"/basics/{key}/{index}"
            yield sources[pointer]["confidence"], own <= expected[0][0]
    for part, wanted, entries in zip(("work", "education"), expected[1:], found[1:], strict=True):
        wanted, left = list(wanted), dict(enumerate(entries))
        while left:
            pairs = ((right, index) for right in wanted or [set()] for index in left)
            right, index = max(pairs, key=lambda pair: len(pair[0] & left[pair[1]]))
            for value in left.pop(index):
                yield sources[f"/{part}/{index}/{value[0].partition('.')[2]}"]["confidence"], value in right
            if wanted:
                wanted.remove(right)


def trust_figures(name, values):
    sure = [right for confidence, right in values if confidence >= DOUBTFUL]
    yield f"{name}: of {len(values)} values, marked doubtful", 100 - 100 * len(sure) / len(values)
    yield "  right of the others", 100 * sum(sure) / len(sure)
    for low, high in ((0, 0.6), (0.6, DOUBTFUL), (DOUBTFUL, 0.9), (0.9, 0.97), (0.97, 1.01)):
        if band := [right for confidence, right in values if low <= confidence < high]:
            yield f"  right of the {len(band)} from {low} to {min(high, 1)}", 100 * sum(band) / len(band)


def city_figures(score, path, results):
    """Each line has `id`, `city` (null where the résumé gives none) and `also`, other answers that are as good."""
    cities = {result.document.id: result.record.get("basics", {}).get("location", {}).get("city") for result in results}
    answers, first, either = score["read_jsonl"](path), 0, 0
    for answer in answers:
        right = [folded(city or "") for city in (answer["city"], *answer.get("also", ()))]
        first += folded(cities[answer["id"]] or "") == right[0]
        either += folded(cities[answer["id"]] or "") in right
    yield f"the city, or that there is none, right of {len(answers)}", 100 * either / len(answers)
    yield "  by the first answer alone", 100 * first / len(answers)


def real_figures(model, score, data, split, cities):
    english = []
    for name in ("inbox", "designed", "languages"):
        answers = score["read_jsonl"](data / name / f"{split}.answers.jsonl")
        results = list(model.tag_many(read_corpus(data / name / f"{split}.jsonl").documents))
        yield from record_figures(score, name, answers, results)
        by_id = {result.document.id: result for result in results}
        values = [value for answer in answers for value in judged_values(score, answer, by_id[answer["id"]])]
        yield from trust_figures(name, values)
        if name == "inbox" and cities:
            yield from city_figures(score, cities, results)
        if name == "languages":
            yield from language_figures(score, answers, by_id)
        else:
            english += values
    yield from trust_figures("inbox and designed", english)


def language_figures(score, answers, results):
    for language in sorted({result.document.meta["language"] for result in results.values()}):
        own = [answer for answer in answers if results[answer["id"]].document.meta["language"] == language]
        tally = score["Tally"]()
        for answer in own:
            found = score["predicted_fields"](results[answer["id"]].record)
            score["add_record"](tally, score["answer_fields"](answer), found)
        yield f"  {language}: {len(own)} records, F1 of all fields", tally.report()["f1"]
        yield "    names, e-mails and phones", tally.f1(["name", "email", "phone"])


def name_figures(model, named: list[tuple[Document, str]]):
    """How often the record has the name right once it is replaced by one from each region. E-mails stay as they are."""
    shares = {}
    for region, lists in NAMES.items():
        rng, documents, names = Random(0), [], []
        for document, old in named:
            name = " ".join(rng.choice(words.split()) for words in lists)
            places = re.finditer(r"\s+".join(map(re.escape, old.split())), document.text, re.IGNORECASE)
            if changes := [(*m.span(), name.upper() if m[0].isupper() else name) for m in places]:
                documents.append(swap(document, changes))
                names.append(name.upper())
        records = (result.record for result in model.tag_many(documents))
        right = sum(r.get("basics", {}).get("name", "").upper() == name for r, name in zip(records, names, strict=True))
        shares[region] = 100 * right / len(names)
        yield f"names from {region}, right of {len(names)}", shares[region]
    yield "spread of names, best minus worst", max(shares.values()) - min(shares.values())


def speed_figures(model, paths):
    files = [path.read_bytes() for path in paths]

    def bare():
        for data in files:
            with pypdfium2.PdfDocument(data) as pdf:
                for page in pdf:
                    page.get_textpage().get_text_range()

    def whole():
        return [result.record for result in model.tag_many(map(rubricate.read, files), threads=1)]

    theirs, ours = map(min, zip(*[(seconds_of(bare), seconds_of(whole)) for _ in range(5)], strict=True))
    yield "pypdfium2's bare text, ms a PDF", 1000 * theirs / len(files)
    yield "PDF to record, ms a PDF", 1000 * ours / len(files)
    yield "ratio", ours / theirs


def file_figures(model, score, data, split):
    answers = score["read_jsonl"](data / "answers.jsonl")
    documents = [rubricate.read(data / "files" / answer["id"]) for answer in answers]
    yield from record_figures(score, "invented files", answers, model.tag_many(documents))
    named = [(document, answer["name"]) for document, answer in zip(documents, answers, strict=True)]
    for item in score["read_jsonl"](data / f"{split}.jsonl"):
        first = next((s for s in item["spans"] if s["label"] == "PERSON" and s["start"] < 300), None)
        named += [(Document(item["text"]), item["text"][first["start"] : first["end"]])] if first else []
    yield from name_figures(model, named)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--model", default="resume")
    parser.add_argument("--split", choices=["test", "dev"], default="test")
    parser.add_argument("--shared", type=Path, default=DATA.parents[1])
    parser.add_argument("--cities", type=Path, help="the city of each résumé of inbox/, as JSON Lines")
    parser.add_argument("--only", action="append", choices=["real", "spans", "files", "speed"])
    arguments = parser.parse_args()
    model, data = rubricate.load(arguments.model), arguments.shared / "data" / "resume"
    score = runpy.run_path(str(arguments.shared / "tools" / "score.py"))
    parts = {
        "real": real_figures(model, score, data, arguments.split, arguments.cities),
        "spans": span_figures(model, score, data / f"{arguments.split}.jsonl"),
        "files": file_figures(model, score, data, arguments.split),
        "speed": speed_figures(model, sorted((data / "files").glob("*.pdf"))),
    }
    for part in arguments.only or parts:
        for name, value in parts[part]:
            print(f"{name:<56}{value:8.2f}")
        print()


if __name__ == "__main__":
    main()
