"""`extract --ray` on two nodes of one core against the local run on the same two, and with a node killed half-way.

    python -m benchmarks.cluster [--size 6500]

Start-up is the time of a run on ten files, and is taken off both. Times are by the clock, so the machine must be idle.
"""

import argparse
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.batch import fill, samples_in, show
from benchmarks.corpora import COMMAND
from benchmarks.two_nodes import kill_family, two_nodes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--size", type=int, default=6500)
    size = parser.parse_args().size
    with TemporaryDirectory() as name:
        scratch = Path(name)
        samples = samples_in(scratch)
        fill(scratch / "few", samples, 10)
        fill(scratch / "all", samples, size)

        def start(folder: str, output: str, *more: str, env: dict[str, str] | None = None) -> subprocess.Popen[bytes]:
            command = [*COMMAND, "extract", "-m", "resume", "-j", "2", str(scratch / folder)]
            return subprocess.Popen([*command, "-o", str(scratch / output), *more], env=env, stderr=subprocess.DEVNULL)

        def rate(what: str, *more: str, env: dict[str, str] | None = None) -> float:
            times = []
            for folder, output in (("few", f"{what}-warm"), ("few", f"{what}-few"), ("all", what)):
                started = time.perf_counter()
                start(folder, output, *more, env=env).wait()
                times.append(time.perf_counter() - started)
            files = (size - 10) / (times[2] - times[1])
            show(what, f"{files:.0f} files a second, after {times[1]:.1f} s of start-up")
            return files

        def parts(output: str) -> list[Path]:
            return sorted((scratch / output).glob("part-*"))

        def verdict(output: str) -> str:
            same = b"".join(map(Path.read_bytes, parts(output))) == (scratch / "Local").read_bytes()
            return "the same bytes as the local run" if same else "DIFFERENT from the local run"

        local = rate("Local")
        with two_nodes() as cluster:
            ray = "--ray", cluster.address
            show("Ray against local", f"{rate('Ray', *ray, env=cluster.environment) / local:.2f}x, {verdict('Ray')}")
            with start("all", "killed", *ray, env=cluster.environment) as process:
                while (
                    len(parts("killed")) < 0.7 * len(parts("Ray")) and process.poll() is None
                ):  # later ones are larger
                    time.sleep(0.1)
                kill_family(cluster.nodes[1])
            show("With a node killed half-way", verdict("killed"))


if __name__ == "__main__":
    main()
