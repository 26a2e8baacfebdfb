import pytest
from resumes import names, result_of, resume

from rubricate import UsageError
from rubricate.store import Vacancy, read_vacancy


def person(name, title="Analyst", duties="", start="Jan 2018", end="Dec 2022", **more):
    return resume(name, email=f"{name}@example.org", **{"jobs": [(title, "Quillworks", start, end, duties)]} | more)


def statuses(hit):
    return {reason.asked: reason.status for reason in hit.reasons}


def test_reasons_say_what_matched_and_where(database):
    database.add(result := person("Asha", "Programmer", "Wrote services in Python.", skills=["MySQL", "k8s"]))
    (hit,) = database.rank(Vacancy("Developer", ("python", "PostgreSQL", "Kubernetes", "Rust"), 8, "bachelor"))
    assert [(own.status, own.found, own.where) for own in hit.reasons] == [
        ("met", "Programmer", "Programmer at Quillworks, 2018–2022"),
        ("met", "Python", "Programmer at Quillworks, 2018–2022"),
        ("near", "MySQL", "skills"),
        ("met", "k8s", "skills"),
        ("missing", None, None),
        ("missing", "5 years", None),
        ("met", "bachelor", None),
    ]
    assert [result.text[own.start : own.end] for own in hit.reasons[:4]] == ["Programmer", "Python", "MySQL", "k8s"]
    assert sum(own.points for own in hit.reasons) == pytest.approx(hit.score, abs=0.05)


@pytest.mark.parametrize(
    ("asked", "order"),
    [
        ("Software Developer", ["Software Developer", "Java Programmer", "Nurse"]),
        ("Chef", ["Head Chef", "Line Cook", "Driver"]),
        ("HR Manager", ["Human Resources Manager", "Recruiter", "Driver"]),
    ],
)
def test_near_titles_count(database, asked, order):
    database.add_many(person(f"P{index}", title) for index, title in enumerate(order))
    hits = database.rank(Vacancy(asked))
    assert names(hits) == ["P0", "P1", "P2"]
    assert hits[0].score > hits[1].score > hits[2].score


def test_recent_experience_counts_more(database):
    coding, cooking = ("Developer", "Quillworks"), ("Cook", "Salem Inn")
    new, old = ("2019", "2024"), ("2009", "2014")
    database.add_many(
        [
            person("Now", jobs=[(*cooking, *old, ""), (*coding, *new, "Python")]),
            person("Ended", jobs=[(*coding, *old, "Python")]),
            person("Left", jobs=[(*cooking, *new, ""), (*coding, *old, "Python")]),
        ]
    )
    for vacancy in (Vacancy("Developer"), Vacancy(skills=("Python",))):
        assert names(database.rank(vacancy)) == ["Now", "Ended", "Left"]


def test_what_is_not_stated_is_unknown_and_not_failed(database):
    database.add_many(
        [
            person("Has", degree="MSc"),
            person("Silent", start=None, degree=None),
            person("Lacks", start="Jan 2022", degree="Diploma"),
        ]
    )
    vacancy = Vacancy("Analyst", years=4, degree="master")
    hits = database.rank(vacancy)
    assert [(hit.name, statuses(hit)["master"], statuses(hit)["4 years"]) for hit in hits] == [
        ("Has", "met", "met"),
        ("Silent", "unknown", "unknown"),
        ("Lacks", "missing", "missing"),
    ]
    for part in ("years", "degree"):
        assert names(database.rank(vacancy.changed(must=[part]))) == ["Has", "Silent"]


def test_a_resume_that_tells_no_skills_or_titles_has_not_failed_them(database):
    database.add(person("Student", jobs=(), skills=()))
    (hit,) = database.rank(Vacancy("Cook", ("Baking",), must=("title", "skills")))
    assert statuses(hit) == {"Cook": "unknown", "Baking": "unknown"}


def test_compulsory_skills_and_titles(database):
    database.add_many([person("Both", skills=["Django", "C++"]), person("One", "Cook", skills=["Python", "C"])])
    database.add(result_of(["A shopping list with Python"], "resume"))
    vacancy = Vacancy("Analyst", ("Python", "C++"))
    assert names(database.rank(vacancy.changed(must=["python"]))) == ["Both", "One"]
    for must in ("c++", "skills", "title"):
        hits = database.rank(vacancy.changed(must=[must]))
        assert (names(hits), [note[:10] for note in hits.notes]) == (["Both"], ["1 left out"] * 2)
    assert names(database.rank(vacancy, among="title:cook")) == ["One"]


def test_a_vacancy_must_ask_for_something(database):
    with pytest.raises(UsageError, match="asks for nothing"):
        database.rank("...")


@pytest.mark.parametrize("where", ["details", "summary", "duties"])
def test_who_a_person_is_never_moves_the_score(database, where):
    swaps = [
        ("Ruby Cook", "1 May 1999", "Female", "Single", "French", "Java Street, Phoenix", "She", "Waitress"),
        ("Olu Adeyemi Okoro", "2 June 1961", "Male", "Married, 3 children", "Sri Lankan", "Pune", "He", "Waiter"),
    ]
    for number, (name, born, gender, status, nation, home, pronoun, title) in enumerate(swaps):
        details = (
            f"Date of birth: {born}\nGender\t{gender}\nMarital Status : {status}\n"
            f"Tools: SQL, Nationality: {nation}\nAddress - {home}\n"
            f"{name.split()[0]} is a {nation} national based in {home}. {pronoun} knows SQL.\n{name}, page 2\n"
        )
        extra = {where: details} | ({"summary": "SQL"} if where == "details" else {})
        database.add(person(name, title, place=home, **extra, source=str(number)))
    text = (
        "Waitress\nA single French female cook born in May 1999. She lives in Phoenix.\nSkills: SQL, Ruby, Java, French"
    )
    vacancy = read_vacancy(text)
    first, second = database.rank(vacancy)
    assert {"Ruby", "Java", "French"} < set(vacancy.skills)
    assert statuses(first)["SQL"] == "met"
    assert first.score == second.score
    assert [own.points for own in first.reasons] == [own.points for own in second.reasons]


def test_a_score_does_not_depend_on_the_other_candidates(database):
    database.add(person("Asha", "Accountant", "Kept the ledger in Excel."))
    (before,) = database.rank(text := "Accountant\nKeep the ledger. Skills: Excel")
    database.add_many(person(f"P{number}", "Clerk", "Excel ledger") for number in range(5))
    assert database.rank(text)[0] == before
