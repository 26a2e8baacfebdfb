"""The database's figures: the cost of indexing, and the speed of queries.

    python -m benchmarks.store indexing
    python -m benchmarks.store queries [--size 100000]

What is slow to make is kept in `--work`; remove that folder after a change to the model or the schema.
"""

import argparse
import json
import os
import random
import re
import statistics
import subprocess
from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from benchmarks.corpora import COMMAND
from benchmarks.timing import seconds_of
from rubricate.store import Database, Entry, prepare, read_vacancy
from rubricate.store.entry import digest_of

WORK = Path(gettempdir(), "rubricate-store-benchmark")


def vacancies(name: str) -> dict[str, str]:
    """One model-written vacancy for each occupation."""
    _, *parts = re.split(r"(?m)^=== (.+)\n", (Path(__file__).parent / "vacancies" / f"{name}.txt").read_text("utf-8"))
    return dict(zip(parts[::2], parts[1::2], strict=True))


def resumes(data: Path) -> list[dict]:
    """Each without its first line, which is the title that its occupation was taken from."""
    records = map(json.loads, (data / "unlabelled.jsonl").read_text("utf-8").splitlines())
    return [record | {"text": record["text"].lstrip().partition("\n")[2]} for record in records]


def small_database(data: Path, work: Path) -> Database:
    texts, extracted = work / "texts.jsonl", work / "extracted.jsonl"
    if not extracted.exists():
        texts.write_text("".join(json.dumps({"id": r["id"], "text": r["text"]}) + "\n" for r in resumes(data)))
        subprocess.run([*COMMAND, "extract", "-m", "resume", "-o", extracted, texts], check=False)
    database = Database(work / "resumes.db")
    if not database.counts()["documents"]:
        database.index(extracted, None)
    return database


def cpu_seconds(*arguments: object) -> float:
    """Of the command and its workers."""
    before = os.times()
    subprocess.run([*COMMAND, *map(str, arguments)], check=True, capture_output=True)
    return sum(os.times()[2:4]) - sum(before[2:4])


def indexing(data: Path, rounds: int) -> None:
    print(f"{'CPU seconds':28}{'extract':>9}{'index':>9}{'ratio':>7}{'again':>8}")
    for inputs in (data / "files", data / "unlabelled.jsonl"):
        times = []
        for _ in range(rounds):
            with TemporaryDirectory() as folder:
                extract = ("extract", "-m", "resume", "-j", 1, "-o", Path(folder, "out.jsonl"), inputs)
                index = ("index", "-m", "resume", "-j", 1, "--db", Path(folder, "out.db"), inputs)
                times.append([cpu_seconds(*command) for command in (extract, index, index)])
        extract_time, index_time, again = map(min, zip(*times, strict=True))
        print(f"{inputs.name:28}{extract_time:9.1f}{index_time:9.1f}{index_time / extract_time:7.2f}{again:8.1f}")


def varied(entry: Entry, number: int, rng: random.Random) -> Entry:
    """Another person with the same history and twelve words that nobody else has, as names and addresses are."""
    own = " ".join(f"{rng.getrandbits(32):x}" for _ in range(12))
    indexed = type(entry.indexed)(f"{own} {entry.indexed.words}", entry.indexed.passages, entry.indexed.numbers, [])
    return replace(entry, source=f"{number}.txt", digest=digest_of(own), person=None, indexed=indexed)


def large_database(data: Path, work: Path, size: int) -> Database:
    """For timing only: the copies share what is kept for removing a document, so none can be removed."""
    database, rng = Database(work / f"{size}.db"), random.Random(0)
    if (held := database.counts()["documents"]) < size:
        with small_database(data, work) as small:
            entries = [prepare(small.show(hit.candidate).result) for hit in small.search("", None)]
        copies = (varied(rng.choice(entries), number, random.Random(number)) for number in range(held, size))
        while batch := list(islice(copies, 2000)):
            database.add_many(batch)
    return database


def made_queries(texts: list[str], count: int) -> list[str]:
    """Words and phrases of the vacancies, common ones included, alone and with fields and comparisons."""
    rng, asked = random.Random(0), list(map(read_vacancy, texts))
    shapes = (
        "{word}", "{word} {other}", "{word} {other} {third}", '"{skill}"', '"{skill}" {word}', "title:{role}",
        "{word} title:{role} degree>=master experience>=5", '{word} OR {other} -{third}', "{start}*",
        'skill:"{skill}" experience>=3', "management", '"customer service" sales',
    )  # fmt: skip
    queries = []
    for shape in (shapes * count)[:count]:
        vacancy = rng.choice([own for own in asked if own.title and own.skills])
        word, other, third = rng.sample(vacancy.words, 3)
        values = {"skill": rng.choice(vacancy.skills), "role": vacancy.title.split()[-1], "start": word[:5]}
        queries.append(shape.format(word=word, other=other, third=third, **values))
    return queries


def milliseconds(database: Database, call: Callable[[str], object], inputs: list[str], *, remembered: bool) -> str:
    times = []
    for each in inputs:
        if remembered:
            call(each)
        else:
            database._snapshot.clear()
        times.append(1000 * seconds_of(call, each))
    return f"{statistics.median(times):8.1f}{statistics.quantiles(times, n=20)[-1]:8.1f}"


def queries(data: Path, work: Path, size: int) -> None:
    texts = [text for name in ("tune", "report") for text in vacancies(name).values()]
    with large_database(data, work, size) as database:
        database.rank(texts[0])
        print(f"{size:,} résumés in {database.path.stat().st_size / 1e6:,.0f} MB; CPU ms for 20 hits")
        print(f"{'':8}{'new: median':>12}{'p95':>4}{'repeated':>10}{'p95':>6}")
        for name, call, inputs in (
            ("search", database.search, made_queries(texts, 240)),
            ("rank", database.rank, texts),
        ):
            print(
                f"{name:8}" + "".join(milliseconds(database, call, inputs, remembered=again) for again in (False, True))
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("figure", nargs="?", choices=("indexing", "queries"))
    parser.add_argument("--size", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--data", type=Path, default=Path("../shared/data/resume"))
    parser.add_argument("--work", type=Path, default=WORK)
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    if arguments.figure in (None, "indexing"):
        indexing(arguments.data, arguments.rounds)
    if arguments.figure in (None, "queries"):
        queries(arguments.data, arguments.work, arguments.size)


if __name__ == "__main__":
    main()
