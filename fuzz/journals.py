"""The two files that a killed run leaves, from which `--resume` goes on."""

from pathlib import Path

from fuzz.target import Files, Target, save
from rubricate.batch.journal import Journal, working_file

_STEPS = {"a": [b"one", b"two"], "b": [], "c": [b"", b"three"]}


def journal(folder: Path) -> Target:
    output = folder / "out"
    with Journal(output, "", resume=False) as killed:
        for key, pieces in _STEPS.items():
            killed.add(key, pieces, 1)
    head, steps = working_file(output).read_bytes().split(b"\n", 1)

    def check(files: Files) -> None:
        save({".out.journal": b"%s\n%s\n" % (head, files["steps"]), ".out.part": files["pieces"]}, folder)
        with Journal(output, "", resume=True) as resumed:
            for key, pieces in _STEPS.items():
                if step := resumed.recall(key):
                    assert (step.failed, step.lengths) == (1, [*map(len, pieces)]), "a step is not the one written"
                else:
                    resumed.add(key, pieces, 1)
            resumed.finish(lambda pieces, file: file.writelines(pieces))
        assert output.read_bytes() == b"onetwothree", "the output is not that of a clean run"

    seed = {"steps": steps.rstrip(), "pieces": working_file(output, "part").read_bytes()}
    return Target(check, [seed], list(_STEPS))
