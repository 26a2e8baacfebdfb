import pickle
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import invented
import pytest
import spacy

import rubricate.spacy_component  # as its entry point does

TEXT = invented.sentences(1)[0]["text"]


def pipeline(model, **config):
    nlp = spacy.blank("en")
    nlp.add_pipe("rubricate", config={"model": str(model), **config})
    return nlp


def entities(doc):
    return [(span.text, span.label_) for span in doc.ents]


def test_spacy_finds_the_component_by_its_entry_point_alone(names_file, names_model, tmp_path):
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))["project"]
    assert not any("spacy" in name for name in project["dependencies"])
    (info := tmp_path / "plugin-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: plugin\nVersion: 1\n")
    target = project["entry-points"]["spacy_factories"]["rubricate"]
    (info / "entry_points.txt").write_text(f"[spacy_factories]\nrubricate = {target}\n")
    script = """import sys, spacy
nlp = spacy.blank("en")
assert "numba" not in sys.modules  # every pipeline imports the entry point, so it must be light
nlp.add_pipe("rubricate", config={"model": sys.argv[1]})
print([span.text for span in nlp(sys.argv[2]).ents])"""
    said = subprocess.check_output([sys.executable, "-c", script, names_file, TEXT], cwd=tmp_path, text=True)
    assert said.strip() == str([span.text for span in names_model.tag(TEXT).spans]) != "[]"


def test_nested_spans_are_all_kept_and_entities_are_those_of_the_token_layers(layered_model, tmp_path):
    layered_model.save(tmp_path / "model")
    texts = [one["text"] for one in invented.profiles(3)] + [""]
    docs = list(pipeline(tmp_path / "model", spans_key="all").pipe(texts))
    for doc, result in zip(docs, layered_model.tag_many(texts), strict=True):
        group = doc.spans["all"]
        assert [span.label_ for span in group] == [span.label for span in result.spans]
        assert group.attrs["scores"] == [span.score for span in result.spans]
        assert (doc._.record, doc._.warnings) == (result.record, result.warnings)
    assert {span.label_ for doc in docs for span in doc.ents} == set(layered_model.card["layers"][-1]["labels"])


def test_entities_of_earlier_components_stay(names_file):
    first, *others = entities(pipeline(names_file)(TEXT))
    nlp = pipeline(names_file)
    nlp.add_pipe("entity_ruler", first=True).add_patterns([{"label": "OURS", "pattern": first[0]}])
    assert entities(nlp(TEXT)) == [(first[0], "OURS"), *others]
    assert entities(pipeline(names_file, set_ents=False)(TEXT)) == []


@pytest.mark.parametrize("way", ["disk", "bytes", "pickle"])
def test_a_saved_pipeline_carries_its_model(way, names_file, tmp_path):
    nlp = pipeline(copy := shutil.copy(names_file, tmp_path))
    expected = entities(nlp(TEXT))
    Path(copy).unlink()
    if way == "disk":
        nlp.to_disk(tmp_path / "saved")
        again = spacy.load(tmp_path / "saved")
    else:
        again = pipeline(copy).from_bytes(nlp.to_bytes()) if way == "bytes" else pickle.loads(pickle.dumps(nlp))
    assert entities(again(TEXT)) == expected != []


def test_looking_at_the_component_loads_no_model():
    """spaCy probes attributes in an order that differs from one process to the next."""
    component = pipeline("gone.rubricate").get_pipe("rubricate")
    assert all(hasattr(component, name) for name in dir(component))
    with pytest.raises(rubricate.ModelError):
        component(spacy.blank("en")(TEXT))
