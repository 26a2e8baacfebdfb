"""What every model knows before it is trained: word vectors, and lists of names and places."""

import functools
from pathlib import Path

import numpy as np

from rubricate.text.gazetteer import Gazetteer
from rubricate.text.vectors import Vectors

TABLE = Path(__file__).parents[1] / "builtin" / "vectors.npz"


@functools.cache
def shipped_vectors() -> Vectors:
    with np.load(TABLE) as stored:
        return Vectors(stored, pieces=True)


@functools.cache
def shipped_names() -> Gazetteer:
    with np.load(TABLE) as stored:
        return Gazetteer({"keys": stored["names_keys"], "lists": stored["names_lists"]})


@functools.cache
def shipped_digest() -> str:
    """The name by which models know the file."""
    with np.load(TABLE) as stored:
        return str(stored["digest"])
