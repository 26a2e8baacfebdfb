"""The command on one PDF and on a large folder: start-up, two cores against one, memory, and kills.

    python -m benchmarks.batch [--size 65000] [--kills 20] [--model resume]

Times are by the clock, so the machine must be otherwise idle; CPU seconds are given beside them.
"""

import argparse
import filecmp
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

from benchmarks.corpora import COMMAND, SHARED


class Run(NamedTuple):
    seconds: float
    cpu: float
    parent_cpu: float
    memory: int


def measure(command: list[str], *, sampled: bool = True) -> Run:
    """`memory` is the peak of the resident bytes of the command and its workers together."""
    before, started = os.times(), time.perf_counter()
    peak, parent_cpu = 0, 0.0
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while sampled and process.poll() is None:
            with suppress(psutil.Error):
                parent_cpu = sum(process.cpu_times()[:2])
                peak = max(peak, sum(member.memory_info().rss for member in [process, *process.children()]))
                process.wait(0.25)
    seconds, after = time.perf_counter() - started, os.times()
    return Run(seconds, sum(after[2:4]) - sum(before[2:4]), parent_cpu, peak)


def show(what: str, figure: str) -> None:
    print(f"{what:<34}{figure}", flush=True)


def samples_in(scratch: Path) -> list[Path]:
    """Copies of the résumé files, on the disk where links to them are made."""
    files = shutil.copytree(SHARED / "data/resume/files", scratch / "samples", copy_function=shutil.copyfile)
    return sorted(files.iterdir())


def fill(folder: Path, samples: list[Path], size: int) -> None:
    """`size` files in folders of a thousand. Every hundredth is the first few bytes of a PDF."""
    for number in range(size):
        sample = samples[number % len(samples)]
        path = folder / f"{number // 1000:03}" / f"{number:06}{sample.suffix}"
        path.parent.mkdir(parents=True, exist_ok=True)
        if number % 100 == 99:
            path.write_bytes(b"%PDF-1.7\n1 0 obj")
        else:
            path.hardlink_to(sample)


def start_up(extract: list[str], pdf: Path) -> str:
    commands = [*extract, str(pdf)], [sys.executable, "-c", "import numba"]
    subprocess.run(commands[0], check=True, stdout=subprocess.DEVNULL)  # the first run may compile
    pairs = [[measure(command, sampled=False) for command in commands] for _ in range(7)]
    clock, cpu = (statistics.median(ours[i] / numba[i] for ours, numba in pairs) for i in (0, 1))
    return (
        f"{statistics.median(ours.seconds for ours, _ in pairs):.2f} s, {clock:.1f}x `import numba` ({cpu:.1f}x in CPU)"
    )


def after_kills(command: list[str], output: Path, clean: Path, seconds: float, kills: int) -> str:
    """Each try gets a random share of a clean run's time, so that the kills fall all along the run."""
    chance, killed, same = random.Random(0), 0, True
    while True:
        with subprocess.Popen([*command, "--output", str(output), "--resume"], stderr=subprocess.DEVNULL) as process:
            try:
                process.wait(chance.uniform(0, 2 + 2 * seconds / kills) if killed < kills else None)
            except subprocess.TimeoutExpired:
                process.kill()
                killed += 1
                continue
        same &= filecmp.cmp(output, clean, shallow=False)
        if killed == kills:
            return "the same bytes as a clean run" if same else "DIFFERENT from a clean run"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--size", type=int, default=65_000)
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--model", default="resume")
    given = parser.parse_args()
    extract = [*COMMAND, "extract", "--model", given.model]

    with TemporaryDirectory() as name:
        scratch = Path(name)
        samples = samples_in(scratch)
        show("One PDF", start_up(extract, next(path for path in samples if path.suffix == ".pdf")))
        fill(scratch / "all", samples, given.size)
        fill(scratch / "tenth", samples, given.size // 10)

        def run(folder: str, jobs: int) -> Run:
            output = scratch / f"{folder}{jobs}.jsonl"
            return measure([*extract, str(scratch / folder), "--jobs", str(jobs), "--output", str(output)])

        one, tenth, whole = run("tenth", 1), run("tenth", 2), run("all", 2)
        with (scratch / "all2.jsonl").open("rb") as file:
            outcomes = [(line["source"], "error" in line) for line in map(json.loads, file)]
        failed = sum(failed for _, failed in outcomes)
        show(f"{given.size:,} files", f"{len(outcomes):,} lines for {len(dict(outcomes)):,} files, {failed:,} failed")
        for what, taken, share in (
            ("All, --jobs 2", whole, 1),
            ("A tenth, --jobs 2", tenth, 10),
            ("A tenth, --jobs 1", one, 10),
        ):
            cpu = f"{taken.cpu:.1f} CPU seconds, {taken.parent_cpu:.1f} in the parent"
            show(what, f"{taken.seconds:.1f} s, {given.size / share / taken.seconds:.0f} files a second ({cpu})")
        show("Two cores against one", f"{one.seconds / tenth.seconds:.2f}x")
        show("Peak memory, a tenth and all", f"{tenth.memory >> 20} MB and {whole.memory >> 20} MB")
        if given.kills:
            command, clean = [*extract, str(scratch / "tenth")], scratch / "tenth2.jsonl"
            figure = after_kills(command, scratch / "killed.jsonl", clean, tenth.seconds, given.kills)
            show(f"{given.kills} kills, on the tenth", figure)


if __name__ == "__main__":
    main()
