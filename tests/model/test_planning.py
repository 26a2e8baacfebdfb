import random

import invented
import pytest

from rubricate.corpus import read_corpus
from rubricate.model.planning import plan_layers


def layers(data):
    return [(plan.unit, *plan.labels) for plan in plan_layers(read_corpus(data).documents)]


def record(text, *spans):
    return {"text": text, "spans": [dict(zip(("start", "end", "label"), span, strict=True)) for span in spans]}


def test_sections_then_entries_then_fields():
    assert layers(invented.profiles(20)) == [
        ("line", "CONTACT", "HOBBIES", "WORK"),
        ("line", "JOB"),
        ("token", "FIRM", "PERSON", "PLACE", "TITLE"),
    ]


def test_nested_entities_get_a_layer_each():
    nested = record("At Norvale Institute of Design", (3, 30, "ORG"), (3, 10, "LOC"))
    assert layers([nested]) == [("token", "ORG"), ("token", "LOC")]


def test_a_stray_nesting_gets_no_layer():
    apart = [record(f"Acme in Ulm {i}", (0, 4, "ORG"), (8, 11, "LOC")) for i in range(40)]
    assert layers([*apart, record("At Ulm Works", (3, 12, "ORG"), (3, 6, "LOC"))]) == [("token", "LOC", "ORG")]


def test_labels_that_nest_both_ways_still_get_layers():
    data = [record("x a b c", (2, 7, outer), (2, 3, inner)) for outer, inner in ("AB", "BC", "CA")]
    assert sorted(label for _, *labels in layers(data) for label in labels) == ["A", "B", "C"]


@pytest.mark.parametrize(
    ("path", "units"),
    [
        ("resume/train.jsonl", ["line", "line", "line", "token"]),
        ("thesis/labelled.jsonl", ["line"]),
        ("sections/sectlabel/all.jsonl", ["line"]),
        ("sections/etd/train.jsonl", ["token"]),
        ("ner/conll2003/dev.conll", ["token"]),
    ],
)
def test_real_corpora_and_samples_of_twenty(shared, path, units):
    documents = read_corpus(shared / "data" / path).documents
    n_samples = 3 if "sectlabel" in path else 60
    for sample in [documents, *(random.Random(seed).sample(documents, 20) for seed in range(n_samples))]:
        plans = plan_layers(sample)
        assert [plan.unit for plan in plans] == units
        if len(units) == 4:
            assert [plan.labels for plan in plans[1:3]] == [("JOB", "STUDY"), ("JOB_DESCRIPTION",)]
            assert not {"AWARDS", "LANGUAGES", "OTHER", "REFERENCES", "SUMMARY"} & set(plans[3].labels)
