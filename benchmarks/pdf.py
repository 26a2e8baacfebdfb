"""The PDF reader's losses and its cost against PDFium's bare text: `python -m benchmarks.pdf`."""

import csv
import io
import json
import re
import resource
from collections.abc import Callable
from pathlib import Path

from pypdfium2 import PdfDocument

from benchmarks.timing import seconds_of
from rubricate.errors import ReadError
from rubricate.readers.compose import ReadOptions
from rubricate.readers.pdf import read_pdf

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
RUNS = 3


def ours(data: bytes, password: str | None = None) -> str:
    return read_pdf(data, "file", ReadOptions(password=password)).text


def bare(data: bytes, password: str | None = None) -> str:
    with PdfDocument(data, password=password) as pdf:
        return "\n".join(page.get_textpage().get_text_range() for page in pdf)


def cost(files: list[bytes]) -> tuple[float, float]:
    """CPU seconds of both readers: the best of a few interleaved runs of each file, summed."""
    runs = [[(seconds_of(ours, data), seconds_of(bare, data)) for _ in range(RUNS)] for data in files]
    return sum(min(run)[0] for run in runs), sum(min(peer for _, peer in run) for run in runs)


def answers() -> list[tuple[Path, str | None, list[str]]]:
    cases = []
    for line in (DATA / "resume/answers.jsonl").read_text("utf-8").splitlines():
        answer = json.loads(line)
        entries = answer.get("work", []) + answer.get("education", [])
        values = [answer.get("name"), *answer.get("emails", []), *answer.get("phones", [])]
        values += [value for entry in entries for key, value in entry.items() if not key.endswith("Date")]
        cases.append((DATA / "resume/files" / answer["id"], None, list(filter(None, values))))
    return cases


def manifest() -> list[tuple[Path, str | None, list[str]]]:
    rows = csv.DictReader((DATA / "readers/MANIFEST.tsv").read_text("utf-8").splitlines(), delimiter="\t")
    return [(DATA / "readers" / r["file"], r["password"] or None, json.loads(r["must_contain_json"])) for r in rows]


def found(read: Callable[[bytes, str | None], str], cases: list[tuple[Path, str | None, list[str]]]) -> str:
    """How many phrases stand in their file's text, any white space counting as a space."""
    hits = []
    for path, password, phrases in cases:
        if path.suffix == ".pdf" and phrases:
            try:
                text = " ".join(read(path.read_bytes(), password).split())
            except ReadError:
                text = ""
            hits += [" ".join(phrase.split()) in text for phrase in phrases]
    return f"{sum(hits)}/{len(hits)}"


def ordered(read: Callable[[bytes], str]) -> str:
    """How many of the look-alikes of hard layouts have their phrases unbroken and in order, white space aside."""
    folder, hits = DATA.parent / "cases/layouts", []
    for case in map(json.loads, (folder / "cases.jsonl").read_text("utf-8").splitlines()):
        if case["file"].endswith(".pdf"):
            pattern = ".*?".join(re.escape("".join(phrase.split())) for phrase in case["in_order"])
            hits.append(bool(re.search(pattern, "".join(read((folder / case["file"]).read_bytes()).split()))))
    return f"{sum(hits)}/{len(hits)}"


def repeated(n_pages: int) -> bytes:
    source, pdf, file = PdfDocument(DATA / "thesis/files/uk-popov.pdf"), PdfDocument.new(), io.BytesIO()
    pdf.import_pages(source, [2 + page % 10 for page in range(n_pages)])
    pdf.save(file)
    return file.getvalue()


def main() -> None:
    ours(repeated(500))  # first, while the process is small
    print(f"{'500 pages, peak MB of the process':34}{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:10.0f}")
    print(f"{'':34}{'rubricate':>10}{'pdfium':>10}{'ratio':>8}")
    for name, cases in ("résumé values unbroken", answers()), ("manifest phrases", manifest()):
        print(f"{name:34}{found(ours, cases):>10}{found(bare, cases):>10}")
    print(f"{'hard layouts in order':34}{ordered(ours):>10}{ordered(bare):>10}")
    sets = {name: [p.read_bytes() for p in sorted(DATA.glob(f"{name}/files/*.pdf"))] for name in ("resume", "thesis")}
    long = {f"{n_pages} pages": [repeated(n_pages)] for n_pages in (10, 100)}
    for name, files in (sets | long).items():
        own, peer = cost(files)
        print(f"{name + ', seconds':34}{own:10.3f}{peer:10.3f}{own / peer:8.2f}")


if __name__ == "__main__":
    main()
