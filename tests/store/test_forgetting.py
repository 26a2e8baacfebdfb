import pytest
from resumes import names, resume

from rubricate import UsageError
from rubricate.store import Database, NotFound


def stored_bytes(database):
    return b"".join(path.read_bytes() for path in database.path.parent.glob(f"{database.path.name}*")).lower()


def test_the_name_leaves_the_file_the_index_and_the_journal(database):
    own = {"name": "Zephira Quoxley", "email": "zq@wyvern.example"}
    for number in range(30):  # one transaction each, so that pages split and segments merge
        database.add(resume(f"Person {number}", email=f"{number}@example.org", summary=f"word{number} " * 200))
        if number % 10 == 3:
            database.correct(
                database.add(resume(**own, summary=f"Version {number}")), "/basics/label", "Quoxley's aide"
            )
    with Database(database.path) as other:  # as a server would keep it open
        assert other.search("quoxley").total == 1
        assert b"quoxley" in stored_bytes(database)
        assert database.forget("zephira quoxley").documents == 3
        assert not [part for part in (b"ephira", b"uoxley", b"yvern") if part in stored_bytes(database)]
        assert (other.search("quoxley").total, other.search("person").total) == (0, 30)


def test_the_only_person_can_be_forgotten(database):
    database.forget(database.add(resume("Zephira Quoxley")))
    assert b"uoxley" not in stored_bytes(database)


def test_it_takes_a_whole_name_that_one_person_has(database):
    first, second = database.add_many(resume(email=f"{box}@example.org", source=f"cvs/{box}.pdf") for box in "ab")
    with pytest.raises(NotFound):
        database.forget("Asha")
    with pytest.raises(UsageError, match=r"1 is Asha Rao in cvs/a\.pdf; 2 is"):
        database.forget("Asha Rao")
    with pytest.raises(NotFound):
        database.forget(first, 99)
    assert database.show("b.pdf").id == second
    assert database.forget("a@example.org").mentions == [second]
    assert names(database.search("")) == ["Asha Rao"]
