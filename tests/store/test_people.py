from datetime import date

import pytest
from resumes import JOBS, resume

MAIL, PHONE = {"email": "rao@example.org"}, {"phone": "+91 98765 43210"}
ELSEWHERE = {"jobs": [("Cook", "Salem Inn", "2011", "2014", "")], "degree": None}


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [
        (MAIL, {"email": "RAO@example.org"} | ELSEWHERE, 1),
        (PHONE, {"phone": "098765-43210", "name": "RAO, Asha K."} | ELSEWHERE, 1),
        (MAIL, MAIL | {"name": "A. Rao"} | ELSEWHERE, 1),
        (MAIL, MAIL | {"name": "Asha Berg"}, 1),  # a new family name
        (MAIL, MAIL | {"name": None}, 1),
        (MAIL, {}, 1),  # an agency took the contacts off
        ({}, ELSEWHERE, 2),
        (MAIL, {"email": "other@example.org"}, 2),
        (PHONE, PHONE | {"name": "Vikram Rao"} | ELSEWHERE, 2),  # a family's phone
        (MAIL | PHONE, MAIL | PHONE | {"name": "Tomas Berg"}, 2),  # an agency's contacts
        (MAIL | {"name": None}, MAIL | {"name": None} | ELSEWHERE, 2),
    ],
)
def test_who_is_one_person(database, first, second, count):
    database.add_many([resume(**first), resume(**second, summary="Another file.")])
    assert database.counts()["candidates"] == database.search("").total == count


def test_initials_do_not_join_two_people(database):
    database.add_many(resume(name, **PHONE, **ELSEWHERE) for name in ("Asha Rao", "Anil Rao", "A. Rao"))
    assert database.counts()["candidates"] == 2


def test_a_third_file_can_show_that_two_are_one(database):
    first, second = database.add_many([resume(**MAIL), resume(**PHONE)])
    assert first != second
    assert database.add(resume(**MAIL, **PHONE)) == database.show(second).id == first


@pytest.mark.parametrize("order", [1, -1])
def test_the_newest_comes_first_and_speaks_for_the_candidate(database, order):
    later = [("Manager", "Salem Inn", "Jan 2023", "Present", ""), *JOBS]
    files = [
        resume(**MAIL, source="old", skills=["Cobol"], saved=date(2025, 1, 1)),
        resume(**MAIL, source="new", jobs=later, saved=date(2023, 5, 1)),
        resume(**MAIL, source="newest", jobs=later, skills=["Rust"], saved=date(2024, 5, 1)),
    ]
    database.add_many(files[::order])
    (hit,) = database.search("cobol")
    assert (hit.source, hit.sources) == ("newest", ["newest", "new", "old"])
    assert not database.search("experience<6")
    assert [event.title for event in database.show("asha").timeline] == ["Manager", "Analyst", "BSc"]


def test_the_same_text_twice_is_one_document(database):
    database.add_many([resume(source="a.pdf"), resume(source="b.pdf"), resume(source="a.pdf")])
    assert database.counts() == {"candidates": 1, "documents": 1, "sources": 2, "failures": 0}
