"""How the built-in model is made from labelled abstracts; the benchmark does the same in each fold."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import rubricate
from rubricate import Document, Model
from training.thesis.files import relabelled
from training.thesis.variants import generate

DATA = Path(__file__).resolve().parents[3] / "shared" / "data" / "thesis"
N_VARIANTS = 400
CONFIG = {
    "name": "thesis",
    "record": "thesis",
    "card": {
        "description": "The 19 sections of a Ukrainian or Russian thesis abstract, and the facts in them.",
        "languages": ["uk", "ru"],
        "credits": [
            "25 thesis abstracts that their authors published on GitHub, model-labelled. "
            "The model holds hashes of their features, and none of their text.",
            "Variants generated from them and from invented title pages.",
            "The labels are those of Kudim and Proskudina (2022).",
        ],
        "licence": "MIT",
    },
}


def train_thesis(documents: Sequence[Document]) -> Model:
    """All that is learned derives from these documents and from the templates."""
    real = [*documents, *relabelled(documents, DATA / "files")]
    grouped = [replace(document, meta={"group": document.meta["thesis"]}) for document in real]
    return rubricate.train([*grouped, *generate(documents, N_VARIANTS)], config=CONFIG)
