import re

import invented
import pytest

from rubricate.document import Document, Line, Span
from rubricate.model import pieces
from rubricate.model.batch import Batch


@pytest.fixture
def small_pieces(monkeypatch):
    def shrink():
        for name, size in (("WHOLE", 600), ("_PIECE", 400), ("_LOOK_AHEAD", 60)):
            monkeypatch.setattr(pieces, name, size)

    return shrink


@pytest.mark.parametrize("between", ["\n\n", "\n", " "])
def test_no_name_is_lost_or_doubled_at_a_seam(names_model, small_pieces, between):
    text = between.join(one["text"] for one in invented.sentences(200, seed=5) if one["text"].endswith("."))
    whole = [span[:4] for span in names_model.tag(text).spans]
    small_pieces()
    first, pieced = names_model.tag_many(["Based in Norvale", text])
    assert len(whole) > 200 and [span[:4] for span in pieced.spans] == whole
    assert first.record == {"PLACE": ["Norvale"]}


def test_a_block_at_a_seam_is_found_whole_and_each_piece_has_its_own_lines(small_pieces):
    text = "".join(f"<block {number}\nof three\nlines>\n" for number in range(100))
    document = Document(text, lines=[Line(*line.span(), size=len(line[0])) for line in re.finditer(".+", text)])
    sizes = []

    def find(batch):
        (piece,) = batch.documents
        sizes.append(len(piece.text))
        assert [line.size for line in piece.lines] == [len(line) for line in piece.text.splitlines()]
        blocks = re.finditer(r"<[^>]*[>\w]", piece.text)
        return [[Span(*block.span(), "BLOCK", block[0], 1 / (1 + len(sizes))) for block in blocks]], [[]]

    small_pieces()
    (spans,), _ = pieces.find_in_pieces(Batch.of(document), find, ())
    assert [span[:2] for span in spans] == [block.span() for block in re.finditer("<[^>]*>", text)]
    assert max(sizes) <= 400
    assert len(pieces.find_in_pieces(Batch.of(document), find, {"BLOCK"})[0][0]) == 1
