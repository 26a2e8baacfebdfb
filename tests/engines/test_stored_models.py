"""Neural models in format 1, which every later version must open. They learned the sentences of tiny_networks."""

from pathlib import Path

import pytest
from tiny_networks import FOUND, found

import rubricate


@pytest.mark.parametrize("engine", ["rnn", "transformer"])
def test_a_model_in_the_first_format_opens_and_tags(engine):
    model = rubricate.load(Path(__file__).parents[1] / "fixtures" / "format1" / f"{engine}.rubricate")
    assert (model.card["layers"][0]["engine"], found(model)) == (engine, FOUND)
