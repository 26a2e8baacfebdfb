from pathlib import Path

import pytest

from rubricate import UsageError
from rubricate.batch.inputs import File
from rubricate.batch.parts import PartFolder, parts_of

KEY, OTHER = "000000-0123456789abcdef", "000001-0123456789abcdef"


def files(n, size=100_000):
    return [File(f"{number}.txt", size, 0) for number in range(n)]


def test_parts_grow_up_to_a_limit_and_hold_every_item_once():
    parts = list(parts_of(files(40_000)))
    sizes = [len(part.batches) for part in parts]
    assert (sizes[:4], max(sizes)) == ([1, 2, 3, 4], 256)
    assert [item for part in parts for batch in part.batches for item in batch] == files(40_000)
    assert max(len(part.batches) for part in parts_of(files(100, 20 << 20))) == 2


def test_a_changed_file_changes_the_key_of_its_part_alone():
    changed = files(10)
    changed[4] = changed[4]._replace(changed=1)
    same = [one.key == other.key for one, other in zip(parts_of(files(10)), parts_of(changed), strict=True)]
    assert same == [True, True, False, True]


def test_a_second_run_finds_the_parts_and_removes_only_stale_ones_of_ours(tmp_path):
    folder = PartFolder(str(tmp_path), ".jsonl", "settings")
    assert folder.begin([], b"model", resume=True) == {}
    kept, stale = folder.write(KEY, b"{}\n", 3, 1), folder.write(OTHER, b"{}\n", 1, 0)
    (tmp_path / f".{stale.name}.77.part").touch()
    (tmp_path / "notes.txt").touch()
    assert folder.begin([], b"model", resume=True) == {KEY: kept, OTHER: stale}
    assert folder.model() == b"model"
    folder.finish({kept.name})
    assert sorted(path.name for path in tmp_path.iterdir()) == [".settings", "notes.txt", kept.name]


@pytest.mark.parametrize(
    ("name", "settings", "resume", "message"),
    [
        ("earlier", "same", False, "add --resume"),
        ("earlier", "other", True, "other inputs or options"),
        ("theirs", "same", True, "not empty"),
        ("theirs/notes.txt", "same", True, "this is a file"),
        ("in/out", "same", True, "read as a part of in"),
    ],
)
def test_a_folder_with_other_things_in_it_is_left_alone(name, settings, resume, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (earlier := PartFolder("earlier", ".jsonl", "same")).begin([], b"", resume=False)
    earlier.write(KEY, b"{}\n", 1, 0)
    Path("theirs").mkdir()
    Path("theirs/notes.txt").touch()
    before = sorted(tmp_path.rglob("*"))
    with pytest.raises(UsageError, match=message):
        PartFolder(name, ".jsonl", settings).begin(["in"], b"", resume=resume)
    assert sorted(tmp_path.rglob("*")) == before
