from xml.etree import ElementTree

import pytest

from rubricate.corpus import read_corpus
from rubricate.corpus.label_studio import label_config, to_task
from rubricate.document import Document, Span
from rubricate.errors import CorpusError

TEXT = "Ann in Kyiv"


def value(*labels, **more):
    return {"start": 7, "end": 11, "text": "Kyiv", "labels": list(labels), **more}


def annotation(label, **more):
    return {"result": [{"from_name": "label", "to_name": "text", "type": "labels", "value": value(label)}], **more}


def task(*annotations, **more):
    return {"id": 17, "data": {"text": TEXT}, "annotations": list(annotations), **more}


@pytest.mark.parametrize(
    ("annotations", "label", "repairs"),
    [
        ([annotation("A"), annotation("B")], "B", {"superseded": 1}),
        ([annotation("A", updated_at="2024-02"), annotation("B", updated_at="2024-01")], "A", {"superseded": 1}),
        ([annotation("A", ground_truth=True), annotation("B", updated_at="2024")], "A", {"superseded": 1}),
        ([annotation("A"), annotation("B", was_cancelled=True)], "A", {"cancelled": 1}),
        ([annotation("A"), annotation("B", last_action="rejected")], "A", {"cancelled": 1}),
    ],
)
def test_one_annotation_of_a_task_is_used(read, annotations, label, repairs):
    assert read([task(*annotations)]) == ([[f"Kyiv/{label}"]], repairs)


def test_only_submitted_work_is_learned(read):
    unlabelled = [task(), task(drafts=[annotation("A")]), task(predictions=[annotation("A")])]
    data = [*unlabelled, task(annotation("A", was_cancelled=True)), task({"result": []})]
    assert read(data) == ([[]], {"unlabelled": 4, "cancelled": 1})


def test_other_results_are_counted(read):
    result = [
        {"type": "relation", "from_id": "a", "to_id": "b"},
        {"type": "choices", "value": {"choices": ["news"]}},
        {"type": "labels", "value": {"start": "/p[1]", "end": "/p[1]", "startOffset": 0, "labels": ["A"]}},
        {"type": "labels", "value": value("A", "B")},
    ]
    assert read([task({"result": result})]) == ([["Kyiv/A", "Kyiv/B"]], {"not-a-span": 3})


def test_the_text_is_the_field_that_the_spans_fit(read):
    data = {"text": "A title that is longer than the body", "body": TEXT}
    assert read([task(annotation("A"), data=data)]) == ([["Kyiv/A"]], {})


def test_column_names_a_control(read):
    result = [{"from_name": name, "value": value(name.upper())} for name in ("a", "b")]
    assert read([task({"result": result})], column="b")[0] == [["Kyiv/B"]]


def test_json_min(save, read):
    rows = [
        {"text": TEXT, "id": 1, "ner": [value("A")], "annotation_id": 1, "updated_at": "2024-02"},
        {"text": "Nothing", "id": 2, "annotation_id": 2},
        {"text": TEXT, "id": 1, "ner": [value("B")], "annotation_id": 3, "updated_at": "2024-01"},
        {"text": "Not yet", "id": 3, "annotation_id": ""},
        {"text": "Nor this", "id": 4},
    ]
    assert read(save("min.json", rows)) == ([["Kyiv/A"], []], {"superseded": 1, "unlabelled": 2})


def test_a_span_that_is_nowhere_near_names_file_and_task(save):
    with pytest.raises(CorpusError, match=r"export.json, task 17: the A span \(7, 11\) should cover 'Kyiv'"):
        read_corpus(save("export.json", [task(annotation("A"), data={"text": "Ann in Lviv" + " " * 99 + "Kyiv"})]))


def test_predictions_match_the_config_and_are_no_labels(read):
    made = to_task(Document(TEXT), [Span(0, 3, "R&D <1>", "Ann", 0.5), Span(7, 11, "L", "Kyiv", 0.9)], "v1")
    (prediction,) = made["predictions"]
    assert (prediction["score"], prediction["model_version"]) == (0.7, "v1")
    config = ElementTree.fromstring(label_config(["R&D <1>", "L"]))
    for result, label in zip(prediction["result"], config.iter("Label"), strict=True):
        assert config.find("Labels").attrib == {"name": result["from_name"], "toName": result["to_name"]}
        assert result["value"]["labels"] == [label.get("value")]
    assert made["data"][config.find("Text").get("value").removeprefix("$")] == TEXT
    assert read([made], allow_empty=True) == ([], {"unlabelled": 1})
