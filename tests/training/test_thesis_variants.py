import re
from pathlib import Path

import pytest

import rubricate
from rubricate import Document

ROOT = Path(__file__).parents[2]


@pytest.fixture
def example(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    text = (ROOT / "examples" / "thesis.txt").read_text("utf-8")
    return Document(text, rubricate.load("thesis").tag(text).spans, id="thesis.txt")


def test_variants_are_labelled_in_whole_lines_and_differ(example):
    from training.thesis.variants import generate

    variants = generate([example], 40)
    assert [variant.text for variant in generate([example], 3)] == [variant.text for variant in variants[:3]]
    assert len({tuple(span.label for span in variant.spans) for variant in variants}) > 15
    assert {span.label for variant in variants for span in variant.spans} == {span.label for span in example.spans}
    for variant in variants:
        text = f"\n{variant.text}\n"
        assert not re.search(r"[{}<>|]", text)
        assert all(text[span.start] == text[span.end + 1] == "\n" for span in variant.spans)


def test_labels_carry_over_to_another_reading_of_the_file(example, tmp_path):
    from training.thesis.files import relabelled

    (tmp_path / "thesis.txt").write_text("\n\n" + example.text.replace(", ", ",\n").replace("і", "i"), "utf-8")
    (copy,) = relabelled([example], tmp_path)
    assert [(span.label, span.text.replace("i", "і").split()) for span in copy.spans] == [
        (span.label, span.text.replace("i", "і").split()) for span in example.spans
    ]
