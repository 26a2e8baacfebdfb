"""One target under atheris. It needs a process of its own, since libFuzzer never returns."""

import os
import re
import sys
import time
import traceback
import warnings
from pathlib import Path

import atheris

from fuzz import TARGETS
from fuzz.mutation import Mutator
from fuzz.target import Files, Target, load_target, pack, unpack

_SOURCE = Path(__file__).parents[1] / "src"
_SLOW = 1.0  # seconds of CPU for one input


class Campaign:
    """Goes on after a traceback, and keeps the first input for each place that raises one."""

    def __init__(self, target: Target, seconds: float, home: Path) -> None:
        self._target, self._home, self._end = target, home, time.process_time() + seconds
        self._places: set[str] = set()
        self._n_runs = 0

    def mutate(self, data: bytes, longest: int, seed: int) -> bytes:
        files = unpack(data) or self._target.seeds[0]
        mutated = pack(Mutator(self._target.words, atheris.Mutate, seed).mutate(files))
        return mutated if len(mutated) <= longest else data

    def try_input(self, data: bytes) -> None:
        if time.process_time() > self._end:
            print(f"  {self._n_runs:,} runs, {len(self._places)} findings", flush=True)
            os._exit(bool(self._places))
        files = unpack(data)
        self._n_runs += 1
        try:
            if self._is_slow(files) and self._is_slow(files):  # the first time may be an import or a compilation
                self._note("slow", f"more than {_SLOW} s", data)
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            last = [frame for frame in frames if Path(frame.filename).is_relative_to(_SOURCE.parent)][-1]
            self._note(f"{type(error).__name__}-{Path(last.filename).stem}-{last.lineno}", f"{error!s:.150}", data)

    def _is_slow(self, files: Files) -> bool:
        start = time.process_time()
        self._target.run(files)
        return time.process_time() - start > _SLOW

    def _note(self, place: str, message: str, data: bytes) -> None:
        if place not in self._places:
            self._places.add(place)
            (self._home / place).write_bytes(data)
            print(f"  {self._home / place}: {message!a}", flush=True)


def _unwatched(parts: tuple[str, ...]) -> list[str]:
    """The modules outside these parts, and those with kernels: Numba cannot compile instrumented code."""
    modules = []
    for path in (_SOURCE / "rubricate").rglob("*.py"):
        name = ".".join(path.relative_to(_SOURCE).with_suffix("").parts).removesuffix(".__init__")
        if not name.removeprefix("rubricate.").startswith(parts) or re.search(rb"@kernel|@step", path.read_bytes()):
            modules.append(name)
    return modules


def main(name: str, seconds: float, home: Path, folder: Path) -> None:
    """`home` keeps the findings, and the inputs that reached new code, from which the next campaign goes on."""
    warnings.simplefilter("error", RuntimeWarning)
    with atheris.instrument_imports(["rubricate"], _unwatched(TARGETS[name][1])):
        target = load_target(name, folder)
        for number, seed in enumerate(target.seeds):
            target.check(seed)
            (home / "inputs" / f"seed-{number}").write_bytes(pack(seed))
        campaign = Campaign(target, seconds, home)
        flags = ["-max_len=40000", "-len_control=0", "-entropic_scale_per_exec_time=1", "-timeout=60"]
        flags += ["-mutate_depth=2"]  # one change too many, and a strict parser sees none of the others
        flags += ["-rss_limit_mb=2000", f"-artifact_prefix={home}/"]
        atheris.Setup([name, *flags, str(home / "inputs")], campaign.try_input, custom_mutator=campaign.mutate)
        atheris.Fuzz()


if __name__ == "__main__":
    main(sys.argv[1], float(sys.argv[2]), Path(sys.argv[3]), Path(sys.argv[4]))
