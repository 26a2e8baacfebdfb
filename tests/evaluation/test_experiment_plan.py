import json

import pytest

from rubricate.errors import UsageError
from rubricate.evaluation.experiment_plan import read_plan


@pytest.fixture
def read(tmp_path):
    def read(plan):
        (tmp_path / "plan.json").write_text(json.dumps(plan))
        return read_plan(tmp_path / "plan.json")

    return read


@pytest.mark.parametrize(("given", "name"), [("漢" * 100, "漢" * 66), ("ж" * 100, "ж" * 100), ("..", "config")])
def test_a_name_can_be_that_of_a_file(read, given, name):
    assert read([{"name": given}]).configs[0].name == name


def test_the_seeds_of_one_config_count_as_runs(read):
    assert len(read({"seeds": list(range(1000))}).seeds) == 1000
    with pytest.raises(UsageError, match="more than 1,000 runs"):
        read({"seeds": list(range(1001))})


def test_an_encoder_whose_name_no_folder_can_have_stays_a_name(read):
    assert read([{"encoder": "a" * 300}]).configs[0].settings.encoder == "a" * 300


def test_one_language_of_a_card_needs_no_list(read):
    assert read([{"card": {"languages": "en"}}]).configs[0].card == {"languages": ["en"]}
