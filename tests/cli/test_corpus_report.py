import json

from rubricate.cli.corpus_report import print_report
from rubricate.corpus import read_corpus

RECORDS = [{"text": "Ann in Kyiv ", "spans": [[0, 3, "PER"], [7, 12, "\x1b[LOC"]]}]


def test_text(capsys):
    summary = read_corpus(RECORDS * 5).summary(read_corpus([{"text": "Bo", "spans": [[0, 2, "PER"]]}]))
    print_report(summary | {"layers": [{"unit": "token", "labels": ["PER"]}]})
    assert capsys.readouterr().out.splitlines() == [
        "5 documents, 10 spans, 2 labels",
        "Dev: 1 document, 1 span, 1 label",
        "",
        "Label    Spans      Dev",
        "\ufffd[LOC        5        0",
        "PER          5        1",
        "",
        "Layer 1, by token: PER",
        "",
        "5 × spans trimmed of white space at their ends (first in The data, record 1)",
        "Documents that repeat an earlier one: 4",
    ]


def test_json(capsys):
    print_report(read_corpus(RECORDS).summary(), as_json=True)
    (repair,) = json.loads(capsys.readouterr().out)["repairs"]
    assert (repair["name"], repair["count"], repair["examples"]) == ("trimmed", 1, ["The data, record 1"])
