import hashlib

import numpy as np
import pytest

from rubricate import ReadError
from rubricate.text.gazetteer import Gazetteer
from rubricate.text.shipped import TABLE, shipped_digest, shipped_vectors
from rubricate.text.style import PLAIN
from rubricate.text.tokens import cut
from rubricate.text.vector_files import read_vector_file
from rubricate.text.vectors import Vectors


def vectors(table, *words):
    return table.look_up(cut([" ".join(words)], [True]), np.arange(len(words)))[0]


def test_the_shipped_table_is_the_one_that_saved_models_name():
    with np.load(TABLE) as stored:
        contents = b"".join(stored[name].tobytes() for name in stored if name != "digest")
    assert hashlib.sha256(contents).hexdigest()[:16] == shipped_digest() == "524ff4d94d7011b7"


@pytest.mark.parametrize(
    "words",
    [
        ("Paris", "London", "slowly"),
        ("Київ", "Харків", "швидко"),
        ("दिल्ली", "मुंबई", "खाना"),
        ("சென்னை", "மதுரை", "மிகவும்"),
    ],
)
def test_a_city_is_nearer_to_a_city(words):
    city, other_city, no_city = vectors(shipped_vectors(), *words)
    assert city @ other_city > city @ no_city + 10


def test_a_word_is_its_first_piece_plus_the_mean_of_its_pieces():
    matrix = np.random.default_rng(0).normal(size=(40, 16)).astype("f")
    table = Vectors.of(["un", "##do", "##ne", "Ulm", *(f"x{i}" for i in range(36))], matrix, pieces=True)
    undone, shouted, city, unknown = vectors(table, "undone", "ULM", "Ulm", "§§")
    assert np.corrcoef(undone, matrix[0] + matrix[:3].mean(axis=0))[0, 1] > 0.98
    assert (shouted == city).all()
    assert not unknown.any()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a 1 2\nb 1\n", "line 2: expected a word and 2 numbers"),
        ("a 1 nan\n", "line 1"),
        ("\n", "holds no word vectors"),
    ],
)
def test_broken_files_of_vectors(tmp_path, content, message):
    (tmp_path / "v.txt").write_text(content)
    with pytest.raises(ReadError, match=message):
        read_vector_file(tmp_path / "v.txt")


def test_a_gazetteer_marks_whole_phrases_within_one_text():
    gazetteer = Gazetteer.of([["New York City", "York"], ["new york"]], PLAIN)
    marks = gazetteer.match(cut(["NEW York City New", "York"], [False, False]))
    assert marks.tolist() == [[3, 0, 0, 0], [0, 1, 2, 1], [0, 0, 1, 0], [0, 0, 0, 0], [0, 0, 0, 1]]
