import io
import json
from datetime import date

import pandas
import pytest

from rubricate import Document, Line
from rubricate.batch.inputs import find_items
from rubricate.document import Failure
from rubricate.output import parquet
from rubricate.output.formats import FORMATS, About
from rubricate.readers import ReadOptions


def written(model, documents, *failures):
    chosen, about, file = FORMATS["parquet"], About.of(model), io.BytesIO()
    results = list(model.tag_many(documents))
    chosen.join(about, iter([*(chosen.piece(about, one) for one in results), *map(chosen.failure, failures)]), file)
    return results, file


def test_rows_come_back_as_the_lines_of_jsonl(names_model, monkeypatch):
    monkeypatch.setattr(parquet, "_GROUP_BYTES", 1)
    layout = Line(0, 26, 1, (72.0, 80.5, 300.25, 92.0), 11.0, False)
    documents = [Document("Asha Rao lives in Norvale.", source="a.pdf", lines=[layout]), Document("", id="x")]
    results, file = written(names_model, documents, Failure("b.pdf", "b.pdf: the file is empty."))
    assert results[0].spans
    expected = [
        *(json.loads(json.dumps(one.to_dict())) for one in results),
        {"source": "b.pdf", "error": "b.pdf: the file is empty."},
    ]
    assert list(map(json.loads, parquet.read_lines(file, "out.parquet"))) == expected


def test_a_lone_surrogate_keeps_the_offsets_and_ids_of_any_type_are_text(names_model):
    _, file = written(names_model, [Document("\ud800 Asha Rao lives in Norvale.", source="\udcff.txt", id=7)])
    row = pandas.read_parquet(file).iloc[0]
    assert (row["source"], row["id"]) == ("?.txt", "7")
    assert [row["text"][span["start"] : span["end"]] for span in row["spans"]][-1:] == ["Norvale"]


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"text": ["One", "Два"], "record": [1.5, 2.5]}, [("One", None), ("Два", None)]),
        ({"text": ["Два".encode()], "id": [date(2024, 6, 30)]}, [("Два", "2024-06-30")]),
        ({"body": ["One"]}, ["the table has no column named 'text'."]),
        (None, ["the file is damaged, or not Parquet (ArrowInvalid)."]),
    ],
)
def test_another_programs_table_is_read_by_its_text_column(columns, expected, tmp_path):
    path = tmp_path / "texts.parquet"
    path.write_bytes(pandas.DataFrame(columns).to_parquet() if columns else b"PAR1 and no more")
    items = find_items([str(path)], ReadOptions())
    assert [one.error.split(": ")[1] if isinstance(one, Failure) else (one.text, one.id) for one in items] == expected
