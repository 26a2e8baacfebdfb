"""How much of the text in real files comes out: `python -m benchmarks.readers [SHARED]`.

Phrases are those of data/readers/MANIFEST.tsv; values are the text values of data/resume/answers.jsonl. Either counts
as found when its words follow each other with nothing but white space between them.
"""

import csv
import json
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from rubricate.document import Document
from rubricate.readers import ReadOptions, read_all

SHARED = Path(__file__).resolve().parents[2] / "shared"
Case = tuple[Path, str | None, list[str]]


def manifest(data: Path) -> Iterator[Case]:
    with (data / "readers/MANIFEST.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            yield data / "readers" / row["file"], row["password"] or None, json.loads(row["must_contain_json"])


def answers(data: Path) -> Iterator[Case]:
    for line in (data / "resume/answers.jsonl").read_text(encoding="utf-8").splitlines():
        answer = json.loads(line)
        entries = answer.get("work", []) + answer.get("education", [])
        values = [answer.get("name"), *answer.get("emails", []), *answer.get("phones", [])]
        values += [value for entry in entries for key, value in entry.items() if not key.endswith("Date")]
        yield data / "resume/files" / answer["id"], None, [value for value in values if value]


def measure(title: str, cases: Iterator[Case]) -> None:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    notes = []
    for path, password, phrases in cases:
        start = time.process_time()
        [item] = read_all(path, name=path.name, options=ReadOptions(password=password))
        microseconds = round((time.process_time() - start) * 1e6)
        text = item.text if isinstance(item, Document) else ""
        lines = "\n".join(" ".join(line.split()) for line in text.split("\n"))
        wanted = [" ".join(phrase.split()) for phrase in phrases]
        missed = [phrase for phrase in wanted if phrase not in " ".join(text.split())]
        whole = sum(phrase in lines for phrase in wanted)
        for kind in (path.suffix[1:], "all"):
            counts[kind].update(files=1, read=bool(text), wanted=len(wanted), found=len(wanted) - len(missed))
            counts[kind].update(whole=whole, microseconds=microseconds)
        notes += [f"{path.name}: missing {phrase!r}" for phrase in missed] if text else [item.error]
    print(f"{title:8}{'files':>7}{'read':>6}{'wanted':>8}{'found':>7}{'%':>7}{'in one line':>13}{'ms a file':>11}")
    for kind, count in sorted(counts.items(), key=lambda entry: (entry[0] == "all", entry[0])):
        print(
            f"{kind:8}{count['files']:7}{count['read']:6}{count['wanted']:8}{count['found']:7}"
            f"{100 * count['found'] / count['wanted']:7.1f}{count['whole']:13}"
            f"{count['microseconds'] / 1000 / count['files']:11.1f}"
        )
    print(*notes, "", sep="\n")


if __name__ == "__main__":
    folder = (Path(sys.argv[1]) if len(sys.argv) > 1 else SHARED) / "data"
    measure("phrases", manifest(folder))
    measure("values", answers(folder))
