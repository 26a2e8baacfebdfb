from random import Random

import pytest

from rubricate.document import Document, Line, Span
from training.resume.blocks import Paragraph, Table
from training.resume.generate import invent, read_back
from training.resume.grammar import expand, mark, unmarked
from training.resume.swap import swap
from training.resume.vocabulary import Vocabulary
from training.resume.written import written_resumes


@pytest.mark.parametrize("pdf_share", [0, 1])
def test_labels_survive_writing_and_reading(pdf_share):
    section, school = ("EDUCATION", 0), "Norvale Government Higher Secondary School for Girls"

    def row(entry, *texts):
        return [[Paragraph(text, 11, section=section, entry=entry)] for text in texts]

    rows = [
        row(None, "Course", "School", "Year"),
        row(("STUDY", 1), mark("EDUCATION_DEGREE", "HSC"), mark("ORGANIZATION", school), mark("DATE", "2008")),
    ]
    blocks = [Paragraph("EDUCATION:-", 12, bold=True, section=section), Table(rows, [1, 1, 1], ruled=True)]
    document = read_back(blocks, "test", Random(0), pdf_share)
    assert [(span.label, span.text) for span in document.spans] == [
        ("EDUCATION", document.text),
        ("STUDY", f"HSC\t{school}\t2008"),
        ("EDUCATION_DEGREE", "HSC"),
        ("ORGANIZATION", school),
        ("DATE", "2008"),
    ]


def test_a_rule_takes_values_and_labels_its_own_words():
    phrases = {expand("open_period", Random(seed), "", {"start": "2019"}) for seed in range(200)}
    assert f"2019 – {mark('DATE', 'Present')}" in phrases
    assert "Since 2019" in set(map(unmarked, phrases))


def test_swapping_moves_spans_and_lines():
    text = "Al, Clerk\nBo"
    spans = [Span.of(text, 0, 9, "JOB"), Span.of(text, 0, 2, "PERSON"), Span.of(text, 4, 9, "JOB_TITLE")]
    swapped = swap(Document(text, spans, [Line(0, 9), Line(10, 12)]), [(0, 2, "Alice")])
    assert [span.text for span in swapped.spans] == ["Alice, Clerk", "Alice", "Clerk"]
    assert [swapped.text[line.start : line.end] for line in swapped.lines] == ["Alice, Clerk", "Bo"]


def test_every_written_resume_can_be_read_back():
    assert all(read_back(blocks, "written", Random(0), 0) for blocks in written_resumes())


def test_a_seed_gives_one_resume(shared):
    words = Vocabulary(shared / "data" / "resume")
    documents = [invent(words, seed) for seed in range(20)]
    assert sum(document is not None for document in documents) >= 17
    assert [invent(words, seed) for seed in range(3)] == documents[:3]
    assert len({document.text for document in documents if document}) >= 17
