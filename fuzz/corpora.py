"""Labelled data in each format: read, written, read again, and read as input to be tagged."""

import json
from pathlib import Path

import rubricate
from fuzz.invariants import check_document, check_result
from fuzz.target import FIXTURES, Files, Target, json_lines, save
from rubricate.corpus import read_corpus, read_unlabelled
from rubricate.corpus.conll_rows import to_conll
from rubricate.corpus.writing import render
from rubricate.document import Document
from rubricate.errors import CorpusError

TEXT = "Mara Voss 😀 lives in\r\nPort Arlen, cafe\u0301."


def records(folder: Path) -> Target:
    person, place = {"start": 0, "end": 9, "text": "Mara Voss"}, {"start": 23, "end": 33, "text": "Port Arlen"}
    lines = [{"start": 0, "end": 20, "page": 1, "box": [0, 0, 90, 12.5], "size": 11, "bold": True}]
    lines.append({"start": 22, "end": 40, "page": 1, "box": [0, 14, 90, 26], "size": 9.5, "bold": False})
    own = {"text": TEXT, "spans": [person | {"label": "PER"}, {"start": 0, "end": 32, "label": "ALL"}]}
    regions = [person | {"labels": ["PER"]}, place | {"labels": ["LOC"]}]
    result = [{"from_name": "label", "to_name": "text", "value": region} for region in regions]
    formats = [
        [own | {"id": 1, "lines": lines, "marked": ["PER"], "unknown": [[10, 11]], "source": "a.pdf", "group": "a"}],
        [{"text": TEXT, "label": [[0, 9, "PER"], [5, 15, "X"]]}, [TEXT, {"entities": [[22, 32, "LOC"]]}]],
        [own | {"_input_hash": 1, "answer": answer, "relations": []} for answer in ("accept", "reject")],
        [{"tokens": ["Mara", "Voss", "in", "New York"], "tags": ["B-PER", "I-PER", "O", "U-LOC"]}],
        [[{"id": 1, "data": {"text": TEXT}, "annotations": [{"result": result, "updated_at": "2024"}]}]],
        [[{"id": 1, "text": TEXT, "label": regions, "annotation_id": 3}]],
        [{"classes": ["PER"], "annotations": [[TEXT, {"entities": [[0, 9, "PER"]]}], None]}],
    ]
    words = "text spans start end label labels tokens tags tokenised lines marked unknown id data error source answer"
    words += " ner _view_id entities annotations was_cancelled ground_truth start_offset B-PER I-PER O B I \\n"
    return _corpus(folder, [{"data.jsonl": json_lines(*values)} for values in formats], words.split())


def conll(folder: Path) -> Target:
    files = [
        "-DOCSTART- -X- O O\n\nMara NNP B-NP B-PER\nVoss NNP I-NP I-PER\nsang VBD B-VP O\n\nArlen NNP B-NP S-LOC\n",
        "Port Arlen\tB-LOC\n#\tO\nMara\tb_PER\nVoss\tPER-E\n",
        "# newdoc\n# text = Mara's\n1-2\tMara's\t_\t_\t_\t_\t_\t_\t_\t_\n"
        "1\tMara\t_\tPROPN\t_\t_\t0\troot\t_\tNER=B-PER\n2\t's\t_\tPART\t_\t_\t1\tcase\t_\t_\n",
        "# global.columns = FORM RUBRICATE:2 RUBRICATE:1\nMara\tB-ALL\tB-PER\nsang\tI-ALL\tO\n",
    ]
    words = ["-DOCSTART-", "# newdoc\n", "# global.columns = ", " -X- _ ", "B-", "I-", "E-", "\tO\n", "\n\n", "#", "_"]
    return _corpus(folder, [{"data.conll": text.encode()} for text in files], [*words, "NER=", "|", "1.1", "\r"])


def brat(folder: Path) -> Target:
    annotations = "T1\tPER 0 9\tMara Voss\nT2\tLOC 15 20;22 26\tlives Port\nR1\tIn Arg1:T1 Arg2:T2\n#1\tNote T1\ta\n"
    seeds = [{"a.ann": annotations.encode(), "a.txt": TEXT.encode()}]
    return _corpus(folder, seeds, ["T3\tX 3 12\t", "T4\tY 0 4\n", ";5 7", "; ", "\\n", "*\t", "\r"])


def _corpus(folder: Path, seeds: list[Files], words: list[str]) -> Target:
    model = rubricate.load(FIXTURES / "crf.rubricate")

    def check(files: Files) -> None:
        path = save(files, folder)[0]
        for item in list(read_unlabelled(path))[:3] if path.suffix != ".ann" else ():
            if isinstance(item, Document):
                check_document(item)
                check_result(result := model.tag(item))
                to_conll(item, result.spans)
        corpus = read_corpus(path)
        for document in corpus.documents:
            check_document(document)
        corpus.summary(None)
        "".join(render(corpus, "conll"))
        try:
            again = read_corpus([json.loads(line) for line in render(corpus, "jsonl")], widen=False).documents
        except CorpusError as error:
            raise AssertionError(f"what was written cannot be read: {error}") from None
        assert list(map(_content, again)) == list(map(_content, corpus.documents)), "writing changed it"

    return Target(check, seeds, words)


def _content(document: Document) -> list[object]:
    """A token of CoNLL may be a no-break space, which a span of any other format sheds."""
    return [document.text, *sorted({(span.label, span.text.strip()) for span in document.spans if span.text.strip()})]
