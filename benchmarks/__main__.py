"""Every feature by library, command and HTTP, on a small input and one ten times as large, beside its peer.

    python -m benchmarks [--only NAME]... [--spacy PYTHON] [--clock] [--all]

It prints a table in Markdown; docs/performance.md says how to read it.
"""

import argparse
import compileall
import gc
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import rubricate
from benchmarks.corpora import COMMAND
from benchmarks.features import FEATURES, Job, Seconds
from benchmarks.server import usage
from benchmarks.workbench import Workbench

FLOOR = "`import numba`"
# The other modules that are run with arguments, or more than once. The rest of `neural` needs a trained network.
ARGUMENTS = {"neural": [["resume"], ["teaching"]]}


def seconds(call: Callable[[], object], clock: Callable[[], float]) -> float:
    gc.collect()
    gc.freeze()  # or the collector would go through what earlier rows left, at this row's expense
    started = clock()
    said = call()
    return said if isinstance(said, Seconds) else clock() - started


def run(commands: Sequence[Sequence[object]]) -> None:
    for command in commands:
        if (done := subprocess.run(list(map(str, command)), capture_output=True)).returncode:
            sys.exit(f"{command} failed: {done.stderr.decode()}")


def measure(bench: Workbench, job: Job, *, by_clock: bool) -> Iterator[tuple[str, str, float, float | None]]:
    """The interface, what it is set beside, and the seconds of each."""

    def timed(call: Callable[[], object], cpu: Callable[[], float] = time.process_time) -> float:
        return seconds(call, time.perf_counter if by_clock else cpu)

    def of_commands(commands: Sequence[Sequence[object]]) -> float:
        return timed(partial(run, commands), lambda: sum(os.times()[2:4]))

    before, library = timed(job.before), timed(job.library)
    for name, peer in job.peers.items():
        yield "library", name, library, timed(peer)
    if not job.peers:
        yield "library", "no peer", library, None
    if job.commands:
        floor = len(job.commands) * of_commands([[sys.executable, "-c", "import numba"]])
        ours = of_commands([[*COMMAND, *arguments] for arguments in job.commands])
        yield "command", f"library + {FLOOR}", ours, before + library + floor
    if job.http:
        server = bench.server(*job.serve)
        yield "HTTP", "library", timed(partial(job.http, server), lambda: usage(server.process)[0]), before + library


def figure(value: float | None, over: float | None = 0.001) -> str:
    if not (value and over):
        return ""
    return f"{value / over:,.{0 if value / over >= 10 else 1 if value / over >= 1 else 2}f}"


def show(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def table(names: list[str], options: argparse.Namespace) -> None:
    show("Feature, small input", "Through", "Small, ms", "Large, ms", "Growth", "Beside", "Its ms", "Ratio")
    print("|---|---|--:|--:|--:|---|--:|--:|")
    with Workbench(options.spacy) as bench:
        for name in names:
            what, job_of = FEATURES[name]
            title, warm_up = f"{name}, {what}", replace(job_of(bench, "warm-up"), commands=())
            list(measure(bench, warm_up, by_clock=options.clock))
            sizes = [list(measure(bench, job_of(bench, size), by_clock=options.clock)) for size in ("small", "large")]
            for (through, beside, *small), (_, _, *large) in zip(*sizes, strict=True):
                theirs, ratios = (figure(small[1]), figure(large[1])), (figure(*small), figure(*large))
                ours = figure(small[0]), figure(large[0]), figure(large[0], small[0])
                show(title, through, *ours, beside, *(" / ".join(filter(None, pair)) for pair in (theirs, ratios)))
                title = ""


def run_the_others(spacy: str | None) -> int:
    """Every module here that is a script. One that fails does not stop the rest."""
    failed = []
    for path in sorted(Path(__file__).parent.glob("[a-z]*.py")):
        if 'if __name__ == "__main__":' in path.read_text("utf-8"):
            for arguments in ARGUMENTS.get(path.stem, [["--spacy", spacy] if spacy and path.stem == "speed" else []]):
                words = ["-m", f"benchmarks.{path.stem}", *arguments]
                print(f"\n## python {' '.join(words)}\n", flush=True)
                if subprocess.run([sys.executable, *words]).returncode:
                    failed.append(path.stem)
    if failed:
        print(f"These failed: {', '.join(failed)}.", file=sys.stderr)
    return int(bool(failed))


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m benchmarks", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--only", action="append", metavar="NAME", help=f"or its start: {', '.join(FEATURES)}")
    parser.add_argument("--spacy", metavar="PYTHON", help="a Python that has spaCy and en_core_web_sm")
    parser.add_argument("--clock", action="store_true", help="time by the clock, not the CPU; needs an idle machine")
    parser.add_argument("--all", action="store_true", help="then run every other benchmark, which takes hours")
    options = parser.parse_args()
    for start in options.only or ():
        if not any(name.startswith(start) for name in FEATURES):
            parser.error(f"no feature's name starts with {start!r}")
    compileall.compile_dir(Path(rubricate.__file__).parent, quiet=2)  # as pip does on installing
    table([name for name in FEATURES if name.startswith(tuple(options.only or [""]))], options)
    sys.exit(run_the_others(options.spacy) if options.all else 0)


if __name__ == "__main__":
    main()
