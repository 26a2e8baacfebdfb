"""Neural models in format 1, which every later version must open. They learned the sentences of tiny_networks."""

import zipfile
from pathlib import Path

import pytest
from tiny_networks import FOUND, found

import rubricate

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format1"


@pytest.mark.parametrize("engine", ["rnn", "transformer"])
def test_a_model_in_the_first_format_opens_and_tags(engine):
    model = rubricate.load(FORMAT_1 / f"{engine}.rubricate")
    assert (model.card["layers"][0]["engine"], found(model)) == (engine, FOUND)


@pytest.mark.parametrize(("good", "bad"), [(b'"room": 44', b'"room": 2'), (b'"opening": [', b'"opening": [9999, ')])
def test_a_network_that_does_not_fit_its_file_is_called_damaged(tmp_path, good, bad):
    with zipfile.ZipFile(FORMAT_1 / "transformer.rubricate") as stored, zipfile.ZipFile(tmp_path / "m", "w") as changed:
        for name in stored.namelist():
            changed.writestr(name, stored.read(name).replace(good, bad))
    with pytest.raises(rubricate.ModelError, match="may be damaged"):
        rubricate.load(tmp_path / "m").tag("Greta Holm lives in Dunmoor.")
