"""Builds the built-in `resume` model.

python -m training.resume [--data FOLDER] [--cache FOLDER] [--count N] [--output FILE]
"""

import argparse
from itertools import islice
from pathlib import Path
from random import Random

import rubricate
from rubricate.corpus import read_corpus
from rubricate.corpus.writing import write_corpus
from rubricate.document import Document
from training.resume.gazetteers import gazetteers
from training.resume.generate import invent_many, read_back
from training.resume.variants import with_other_values
from training.resume.vocabulary import DATA, Vocabulary
from training.resume.written import written_resumes

BUILTIN = Path(__file__).parents[2] / "src" / "rubricate" / "builtin" / "resume.rubricate"
CARD = {
    "description": "Sections, jobs, studies and entities of English résumés, and their JSON Resume record.",
    "languages": ["en"],
    "data": "181 real résumés with invented personal details, model-labelled, and generated ones. "
    "Features and gazetteers are stored as hashes.",
    "credits": [
        "Texts: dotin-inc/resume-dataset-NER-annotations (CC0) and the LiveCareer set (CC0, as its copiers say)",
        "Titles, tasks and technologies: O*NET 27.0, US Department of Labor (CC BY 4.0)",
        "Cities: GeoNames (CC BY 4.0)",
        "Universities: Hipo (MIT)",
        "Majors: FiveThirtyEight (CC BY 4.0) and CIP 2020 (US government)",
        "Names: sigpwned (CC0), smashew (Unlicense) and Faker (MIT)",
    ],
}
BROAD = {"min_epochs": 8, "max_epochs": 8, "dropout": 0.4, "faint": 0.25, "lines": {"max_epochs": 14, "faint": 0.18}}
FINISH = {
    "min_epochs": 3,
    "max_epochs": 3,
    "dropout": 0.4,
    "faint": 0.25,
    "lines": {"min_epochs": 4, "max_epochs": 4, "faint": 0.18},
}


def invented(words: Vocabulary, count: int, cache: Path | None) -> list[Document]:
    """Generated résumés, kept in `cache` if it is given. Empty that folder after changing a reader or the generator."""
    path = cache and cache / f"invented-{count}.jsonl"
    if path and path.exists():
        return read_corpus(path).documents
    corpus = read_corpus(islice(invent_many(words), count))
    if path:
        write_corpus(corpus, "jsonl", path, [])
    return corpus.documents


def build(words: Vocabulary, generated: list[Document]) -> rubricate.Model:
    """Learn every layout from all the material, then finish on the real résumés, which the others outnumber."""
    rng, real = Random(0), words.documents
    written = [
        document
        for number, blocks in enumerate(written_resumes())
        for pdf_share in (0, 1)
        if (document := read_back(blocks, f"written-{number}", rng, pdf_share))
    ]
    varied = [with_other_values(document, words, rng) for document in [*real, *written, *written]]
    dev, about = words.data / "dev.jsonl", {"name": "resume", "record": "resume", "card": CARD}
    config = about | BROAD | {"gazetteers": gazetteers(words)}
    broad = rubricate.train([*real * 3, *written, *varied, *generated], dev=dev, config=config)
    finishing = [*real * 2, *written, *generated[: len(generated) // 10]]
    return rubricate.train(finishing, dev=dev, config=about | FINISH, start_from=broad)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, default=DATA, help="the folder with train.jsonl and gazetteers/")
    parser.add_argument("--cache", type=Path, help="a folder that keeps the generated résumés between runs")
    parser.add_argument("--count", type=int, default=2500, help="how many résumés to generate")
    parser.add_argument("--output", type=Path, default=BUILTIN)
    arguments = parser.parse_args()
    words = Vocabulary(arguments.data)
    build(words, invented(words, arguments.count, arguments.cache)).save(arguments.output)


if __name__ == "__main__":
    main()
