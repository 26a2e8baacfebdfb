import json

import pytest

from rubricate.corpus import read_corpus
from rubricate.document import Line
from rubricate.errors import CorpusError

TEXT = "Ann in Kyiv"
SPAN = {"start": 7, "end": 11, "label": "L"}
GOOD = {"text": TEXT, "spans": [SPAN]}


@pytest.mark.parametrize(
    "record",
    [
        GOOD,
        {"source": "cv.pdf", "text": TEXT, "spans": [SPAN | {"text": "Kyiv", "score": 0.5}], "record": {}},
        {"id": 1, "text": TEXT, "label": [[7, 11, "L"]], "Comments": []},
        {"data": TEXT, "label": [[7, 11, "L"]]},
        {"text": TEXT, "labels": [["7", 11.0, "L"]]},
        {"text": TEXT, "entities": [{"start_offset": 7, "end_offset": 11, "label": "L"}], "label": ["news"]},
        GOOD | {"tokens": [{"text": "Ann"}], "_input_hash": 1, "answer": "accept"},
        {"text": TEXT, "ner": [{"start": 7, "end": 11, "labels": ["L"]}]},
        GOOD | {"label": [[0, 3, "stale"]]},
        [TEXT, {"entities": [[7, 11, "L"]]}],
        {"tokens": TEXT.split(), "ner_tags": ["O", "O", "B-L"]},
    ],
)
def test_each_tool_in_each_wrapping(save, read, record):
    for data in (
        [record],
        save("lines.jsonl", [record]),
        save("array.json", [record]),
        save("indented.txt", json.dumps([record], indent=2).replace("\n", "\r\n"), "utf-16"),
        save("indented.jsonl", json.dumps(record, indent=2), "utf-8-sig"),
    ):
        assert read(data) == ([["Kyiv/L"]], {})


def test_the_rest_of_a_record_is_kept():
    line = {"start": 0, "end": 11, "page": 1, "box": [0, 0, 9, 9], "size": 10, "bold": True}
    extra = {"id": "a", "group": 3, "lines": [line], "marked": ["L"], "unknown": [[0, 3]]}
    (document,) = read_corpus([GOOD | extra]).documents
    assert (document.id, document.meta, document.marked, document.unknown) == ("a", {"group": 3}, {"L"}, [(0, 3)])
    assert document.lines == [Line(0, 11, 1, (0, 0, 9, 9), 10, True)]


def test_what_is_not_labelled_is_not_learned(read):
    others = [{"text": "Nobody looked"}, {"source": "a.pdf", "error": "damaged"}, {"text": " ", "spans": []}]
    data = [GOOD, {"text": "Nothing here", "spans": []}, *others]
    assert read(data) == ([["Kyiv/L"], []], {"unlabelled": 1, "no-text": 2})


def test_prodigy_keeps_the_last_accepted_answer(read):
    def answer(word, label, text=TEXT):
        return {"text": text, "spans": [SPAN | {"label": label}], "_input_hash": 1, "answer": word}

    data = [answer("accept", "A"), answer("accept", "B"), answer("reject", "C"), answer("ignore", "D", "Bob in Lviv")]
    assert read(data) == ([["Kyiv/B"]], {"superseded": 1, "cancelled": 2})


def test_a_yes_to_one_span_says_nothing_of_the_rest():
    (document,) = read_corpus([GOOD | {"_input_hash": 1, "_view_id": "ner", "answer": "accept"}]).documents
    assert (len(document.spans), document.marked) == (1, frozenset())


def test_bare_tags_mean_the_same_in_every_record(read):
    data = [{"tokens": ["Ann", "Lee"], "tags": ["name", "name"]}, {"tokens": ["in"], "tags": ["other"]}]
    assert read(data)[0] == [["Ann Lee/name"], []]


def test_column_names_a_key_of_tags(read):
    assert read([{"tokens": ["Ann"], "tags": ["B-P"], "pos": ["NNP"]}], column="pos")[0] == [["Ann/NNP"]]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "cut sho', "this is not valid JSON"),
        ("[" * 100_000, "nested too deeply"),
        ("7", 'a record is an object with "text"'),
        ('{"body": "a", "spans": []}', "the keys are 'body', 'spans'"),
        ('{"text": "a", "spans": "none"}', '"spans" must be a list'),
        ('{"text": "a", "spans": [], "lines": [{"start": 0, "end": 9}]}', '"lines" reaches outside'),
        ('{"text": "a", "spans": [], "unknown": [3]}', '"unknown" is not as'),
        ('{"text": "a", "spans": [], "unknown": [[0, 9]]}', '"unknown" reaches outside'),
        ('{"text": "ab", "lines": [{"start": 1, "end": 2}, {"start": 0, "end": 1}]}', "out of order"),
        ('{"text": "a", "lines": [{"start": 0, "end": 1, "size": NaN}]}', "no document can have"),
        (json.dumps({"text": "a", "lines": [{"start": 0, "end": 1, "page": 10**400}]}), "no document can have"),
        (json.dumps({"text": "a", "spans": [{"start": 2**70, "end": 2**71, "label": "L", "text": "a"}]}), "cover"),
        ('{"tokens": ["a", "b"], "tags": ["O"]}', "2 tokens but 1 tags"),
        ('{"tokens": ["a"], "ner_tags": [0]}', "names such as B-PER"),
    ],
    ids=lambda value: value[:20],
)
def test_faults_name_the_line(save, line, cause):
    with pytest.raises(CorpusError, match=rf"a.jsonl, .*line 3\)?: .*{cause}"):
        read_corpus(save("a.jsonl", f"{json.dumps(GOOD)}\n\n{line}\n{json.dumps(GOOD)}\n"))
