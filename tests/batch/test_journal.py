import random
import sys

import pytest

from rubricate.batch.journal import Journal, working_file
from rubricate.errors import UsageError

STEPS = {f"key{n}": [f"piece {n}.{m}\n".encode() for m in range(n % 3 + 1)] for n in range(6)}
WHOLE = b"".join(piece for pieces in STEPS.values() for piece in pieces)


def write(output, *, resume=False, finish=True, steps=STEPS, join=None):
    """The keys of the steps that had to be made."""
    made = []
    with Journal(output, "settings", resume=resume) as journal:
        for key, pieces in steps.items():
            if not journal.recall(key):
                made.append(key)
                journal.add(key, pieces, 0)
        if finish:
            journal.finish(join)
    return made


def test_a_run_cut_at_any_byte_of_either_file_goes_on_to_the_same_output(tmp_path):
    output = tmp_path / "out"
    write(output, finish=False)
    files = {path: path.read_bytes() for path in tmp_path.iterdir()}
    chance, recalled = random.Random(0), set()
    for _ in range(300):
        for path, data in files.items():
            path.write_bytes(data[: chance.randint(0, len(data))] + b"\0" * chance.choice([0, 0, 50]))
        if b"\0" in working_file(output).read_bytes()[:65]:
            continue
        recalled.add(len(STEPS) - len(write(output, resume=True)))
        assert output.read_bytes() == WHOLE
        assert list(tmp_path.iterdir()) == [output]
    assert recalled >= {0, 1, 2, 3, 4}


@pytest.mark.parametrize(
    "ending",
    [
        '"0", [10]]',
        "1, [10]]",
        "0, [4, 6]]",
        "-1, [10]]",
        "0, [-1, 11]]",
        f"0, [{10**30}]]",
        f"0, [{10**12}]]",
        "0, " + "[" * 5000,
    ],
    ids=lambda ending: ending[:20],
)
def test_a_damaged_step_is_made_again(tmp_path, ending):
    write(output := tmp_path / "out", finish=False)
    working_file(output).write_text(working_file(output).read_text().replace("0, [10]]", ending), newline="\n")
    assert write(output, resume=True) == list(STEPS)
    assert output.read_bytes() == WHOLE


def test_steps_from_the_first_changed_input_on_are_made_again(tmp_path):
    write(tmp_path / "out", finish=False)
    steps = {"key0": STEPS["key0"], "new": [b"new\n"], "key2": STEPS["key2"]}
    assert write(tmp_path / "out", resume=True, steps=steps) == ["new", "key2"]
    assert (tmp_path / "out").read_bytes() == b"".join([*STEPS["key0"], b"new\n", *STEPS["key2"]])


def test_steps_of_inputs_that_are_gone_are_dropped(tmp_path):
    write(tmp_path / "out", finish=False)
    assert write(tmp_path / "out", resume=True, steps={"key0": STEPS["key0"]}) == []
    assert (tmp_path / "out").read_bytes() == b"piece 0.0\n"


def test_pieces_are_joined_one_by_one(tmp_path):
    write(tmp_path / "out", finish=False, steps={"key0": STEPS["key0"]})
    write(tmp_path / "out", resume=True, join=lambda pieces, file: file.write(b"|".join(pieces)))
    assert (tmp_path / "out").read_bytes() == WHOLE.replace(b"\npiece", b"\n|piece")


def test_without_resume_all_is_made_again(tmp_path):
    write(tmp_path / "out", finish=False)
    assert write(tmp_path / "out") == list(STEPS)
    assert (tmp_path / "out").read_bytes() == WHOLE


def test_other_settings_are_refused_and_the_work_is_kept(tmp_path):
    write(tmp_path / "out", finish=False)
    with pytest.raises(UsageError, match="another model or other options"):
        Journal(tmp_path / "out", "other", resume=True)
    assert write(tmp_path / "out", resume=True) == []


def test_two_runs_cannot_share_an_output(tmp_path):
    with Journal(tmp_path / "out", "settings", resume=False), pytest.raises(UsageError, match="another run"):
        write(tmp_path / "out")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(sys.platform == "win32", reason="needs Unix permissions")
def test_the_old_output_stays_until_the_end_and_passes_on_its_permissions(tmp_path):
    output = tmp_path / "out"
    output.write_bytes(b"old")
    output.chmod(0o600)
    write(output, finish=False)
    assert output.read_bytes() == b"old"
    write(output, resume=True)
    assert (output.read_bytes(), output.stat().st_mode & 0o777) == (WHOLE, 0o600)
