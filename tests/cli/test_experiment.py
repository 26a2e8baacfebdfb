import json
from pathlib import Path

import pytest
from tiny_networks import RNN, write_conll

from rubricate.cli import main
from rubricate.evaluation.experiment_plan import read_plan
from rubricate.evaluation.experiments import Run, choose, table_of
from rubricate.model.config import read_config

RECIPES = Path(__file__).parents[2] / "recipes"


@pytest.fixture
def run(tmp_path, capsys):
    def run(plan, *options):
        (tmp_path / "plan.json").write_text(json.dumps(plan))
        with pytest.raises(SystemExit) as ended:
            main(["experiment", str(tmp_path / "plan.json"), "--output", str(tmp_path / "out"), *options])
        return ended.value.code, *capsys.readouterr()

    write_conll(tmp_path / "train.conll", 60)
    write_conll(tmp_path / "test.conll", 20, 1)
    return run


def test_a_grid_is_run_and_only_what_changed_is_run_again(run, tmp_path):
    plan = {"train": "train.conll", "test": "test.conll", "base": RNN, "grid": {"learning_rate": [1e-6, 0.03]}}
    status, out, _ = run(plan)
    assert (status, [line.split()[1] for line in out.splitlines()[2:]]) == (
        0,
        ["learning_rate=0.03", "learning_rate=1e-06"],
    )
    assert (tmp_path / "out/results.md").read_text() == out
    assert "data:image/svg+xml" in (tmp_path / "out/index.html").read_text("utf-8")
    for title in ("Learning curves", "F1 by config", "F1 by label", "Accuracy against speed"):
        assert title in (tmp_path / "out/plots.svg").read_text("utf-8")
    plan["grid"]["learning_rate"][0] = 0.02
    assert run(plan)[2].count("finished earlier") == 1
    write_conll(tmp_path / "train.conll", 30)
    assert "finished earlier" not in run(plan)[2]


def test_a_run_that_fails_does_not_stop_the_others(run, tmp_path):
    configs = [{"name": "a", "labels": ["NONE"]}, {"name": "../<b>$x^$"}]
    status, out, err = run(configs, "--train", str(tmp_path / "train.conll"))
    assert (status, "a, seed 0: The config names NONE" in err, len(out.splitlines())) == (1, True, 3)
    assert (tmp_path / "out/b-x.seed0.rubricate").is_file()


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        ([{}], "give it with --train"),
        ([], "length >= 1"),
        ("text", "a JSON list of configs"),
        ({"seed": [1]}, "did you mean 'seeds'"),
        ([{}, {"rnn_type": "GRU", "patince": 1}], "config 2 has an unknown key 'patince'"),
        ([{"name": "a"}, {"model_name": "A"}], "two configs named 'A'"),
        ([{"rnn_type": "GRU", "embeddings_type": "glove"}], "name it with --vectors"),
        ({"grid": {"patience": [1, 2]}, "seeds": list(range(1000))}, "more than 1,000 runs"),
    ],
)
def test_a_wrong_plan_is_refused_before_any_training(run, plan, message):
    status, _, err = run(plan)
    assert (status, message in err) == (2, True), err


def test_seeds_and_configs_are_chosen_on_dev_and_never_on_test():
    figures = [("a", 0, 80, 99), ("a", 1, 90, 71), ("b", 0, 95, 60)]
    rows = table_of(choose(Run(name, seed, "", [], dev, test, {}, 1, 1) for name, seed, dev, test in figures))
    assert [row[:5] for row in rows[1:]] == [
        ["b", "0", "95.00", "60.00", "60.00"],
        ["a", "1", "90.00", "71.00", "85.00"],
    ]


@pytest.mark.parametrize("path", sorted(RECIPES.glob("*.json")), ids=lambda path: path.stem)
def test_every_recipe_loads(path):
    is_plan = "configs" in json.loads(path.read_text())
    configs = read_plan(path, "glove.txt").configs if is_plan else [read_config(path)]
    assert {config.engine for config in configs} & {"rnn", "transformer"}
