"""The accuracy and speed of the `resume` model, scored by tools/score.py.

python -m benchmarks.resume [--model NAME|FILE] [--split test|dev] [--shared FOLDER]
"""

import argparse
import json
import re
import runpy
import time
from pathlib import Path
from random import Random

import pypdfium2

import rubricate
from rubricate.document import Document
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
    near = [
        (span["start"], span["end"], span["label"]) in {(s["start"], s["end"], s["label"]) for s in expected["spans"]}
        for expected, result in zip(gold, found, strict=True)
        for span in result["spans"]
        if 0.85 <= span["score"] <= 0.95
    ]
    yield f"right of the {len(near)} spans scored 0.85 to 0.95", 100 * sum(near) / len(near)


def record_figures(model, score, answers, documents):
    found = [result.to_dict() for result in model.tag_many(documents)]
    whole = score["score_records"](answers, found)
    yield "files, record F1", whole["f1"]
    for field, f1 in whole["labels"].items():
        yield f"  {field}", f1
    for name, homemade in (("templates", False), ("home-made", True)):
        part = [answer for answer in answers if answer["id"].startswith("homemade") == homemade]
        yield f"{name} alone", score["score_records"](part, found)["f1"]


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
        return [result.record for result in model.extract_many(files)]

    seconds = {bare: [], whole: []}
    for _ in range(5):
        for job, times in seconds.items():
            start = time.process_time()
            job()
            times.append(time.process_time() - start)
    yield "pypdfium2's bare text, ms a PDF", 1000 * min(seconds[bare]) / len(files)
    yield "PDF to record, ms a PDF", 1000 * min(seconds[whole]) / len(files)
    yield "ratio", min(seconds[whole]) / min(seconds[bare])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--model", default="resume")
    parser.add_argument("--split", choices=["test", "dev"], default="test")
    parser.add_argument("--shared", type=Path, default=DATA.parents[1])
    arguments = parser.parse_args()
    model, data = rubricate.load(arguments.model), arguments.shared / "data" / "resume"
    score = runpy.run_path(str(arguments.shared / "tools" / "score.py"))
    answers = score["read_jsonl"](data / "answers.jsonl")
    documents = [rubricate.read(data / "files" / answer["id"]) for answer in answers]
    named = [(document, answer["name"]) for document, answer in zip(documents, answers, strict=True)]
    texts = data / f"{arguments.split}.jsonl"
    for item in map(json.loads, texts.read_text(encoding="utf-8").splitlines()):
        first = next((s for s in item["spans"] if s["label"] == "PERSON" and s["start"] < 300), None)
        named += [(Document(item["text"]), item["text"][first["start"] : first["end"]])] if first else []
    for figures in (
        span_figures(model, score, texts),
        record_figures(model, score, answers, documents),
        name_figures(model, named),
        speed_figures(model, sorted((data / "files").glob("*.pdf"))),
    ):
        for name, value in figures:
            print(f"{name:<52}{value:8.2f}")
        print()


if __name__ == "__main__":
    main()
