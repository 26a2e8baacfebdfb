import json

import pytest

from rubricate.corpus import read_corpus


@pytest.fixture
def save(tmp_path):
    """Write a file: text as it is, and anything else as JSON, a record on each line for `.jsonl`."""

    def save(name, content, encoding="utf-8"):
        if not isinstance(content, str):
            content = "\n".join(map(json.dumps, content if name.endswith(".jsonl") else [content]))
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode(encoding))
        return path

    return save


@pytest.fixture
def read():
    """Each document's spans as `text/LABEL`, and the repairs by name."""

    def read(data, **options):
        documents, report = read_corpus(data, **options)
        assert all(d.text[span.start : span.end] == span.text for d in documents for span in d.spans)
        spans = [[f"{span.text}/{span.label}" for span in document.spans] for document in documents]
        return spans, {repair.key: count for repair, count in report.repairs.items()}

    return read
