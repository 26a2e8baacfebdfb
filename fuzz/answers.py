"""A table of values, and the documents in which they are sought."""

from pathlib import Path

from fuzz.invariants import check_document
from fuzz.target import Files, Target, save
from rubricate.corpus.answers import read_answers
from rubricate.document import Document

_SEED = {
    "table.csv": b'file,Name,Date,Total,Skills\na.pdf,"Voss, Mara",2019-03-04,-1234.50,C++; Bookkeping\n'
    b'7,Ivo Brandt,43528,="20",n/a\n',
    "a.pdf": b"Mara Voss\n4 March 2019\nTotal ($1,234.50)\nC++ and bookkeeping",
    "007.pdf": b"IVO BRANDT, Ivo Brandt\n04.03.2019\n20 of 1 234 567",
}
_WORDS = [*",;|\"'=-().", "\na.pdf,", "file", "1e+99", "1,234", " 000", "EUR ", "Monday, ", "T10:00", "03/04/19", "&"]


def answers(folder: Path) -> Target:
    def check(files: Files) -> None:
        table, *names = files
        documents = [Document(files[name].decode(errors="replace"), source=name) for name in names]
        for document in read_answers(documents, *save({table: files[table]}, folder)).documents:
            check_document(document)

    return Target(check, [_SEED], _WORDS)
