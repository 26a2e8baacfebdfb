"""Reading a user's word vectors from a GloVe, word2vec or fastText text file."""

import gzip
import os
from pathlib import Path

import numpy as np

from rubricate.compiled import Array
from rubricate.errors import ReadError
from rubricate.text.vectors import Vectors

MOST_WORDS = 400_000  # these files list the most frequent first
WIDEST = 128


def read_vector_file(path: str | os.PathLike[str]) -> tuple[list[str], Array]:
    """The words and their float32 rows. Each line is a word and its numbers; a first line of two counts is skipped."""
    words: list[str] = []
    rows: list[Array] = []
    with (gzip.open if Path(path).suffix == ".gz" else open)(
        path, "rt", encoding="utf-8-sig", errors="replace"
    ) as lines:
        for number, line in enumerate(lines, 1):
            cells = line.rstrip().replace("\t", " ").split(" ")
            if (len(cells) == 1 and not cells[0]) or (number == 1 and len(cells) == 2 and all(map(str.isdigit, cells))):
                continue
            width = len(rows[0]) if rows else len(cells) - 1
            try:
                row = np.array(cells[-width:], np.float32)
            except ValueError:
                row = np.empty(0, np.float32)
            if not 0 < len(row) == width < len(cells) or not np.isfinite(row).all():
                numbers = f"{width} numbers" if rows else "its numbers"
                raise ReadError(f"{path}, line {number}: expected a word and {numbers}, as in a text file of vectors.")
            words.append(" ".join(cells[:-width]))
            rows.append(row)
            if len(words) == MOST_WORDS:
                break
    if not rows:
        raise ReadError(f"{path}: the file holds no word vectors.")
    return words, np.array(rows)


def table_from_file(path: str | os.PathLike[str]) -> Vectors:
    """The file's vectors, centred and turned onto their main axes, of which at most `WIDEST` are kept."""
    words, matrix = read_vector_file(path)
    return Vectors.of(words, main_axes(matrix - matrix.mean(axis=0), WIDEST))


def main_axes(matrix: Array, width: int) -> Array:
    """Centred rows on their first principal components, each scaled to length 1."""
    axes = np.linalg.eigh(matrix.T @ matrix)[1][:, ::-1][:, :width]
    turned = matrix @ axes
    return turned / (np.linalg.norm(turned, axis=1, keepdims=True) + 1e-12)
