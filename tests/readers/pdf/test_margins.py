import pytest
from pdf_pages import lines, text

BODIES = [[f"Duty {word} of the {post}" for word in ("one", "two", "three")] for post in ("clerk", "buyer", "pilot")]
ALL = [line for body in BODIES for line in body]


@pytest.mark.parametrize("form", ["{}", "- {} -", "Page {} of 3", "{} | Page", "{}/3"])
def test_page_numbers_go(form):
    assert lines(*([text(50, 100, *body), text(290, 810, form.format(n))] for n, body in enumerate(BODIES, 1))) == ALL


def test_a_header_opens_the_text_and_a_footer_closes_it_once():
    pages = [
        [text(50, 40, "Asha Rao"), text(50, 100, *body), text(50, 810, f"asha@example.org – Page {n}")]
        for n, body in enumerate(BODIES, 1)
    ]
    assert lines(*pages) == ["Asha Rao", *ALL, "asha@example.org"]


def test_a_header_on_the_second_page_alone_does_not_break_the_text():
    pages = [text(50, 100, *BODIES[0])], [text(50, 40, "CV of Asha Rao", size=9), text(50, 100, *BODIES[1])]
    assert lines(*pages) == [*ALL[:6], "CV of Asha Rao"]


def test_text_that_merely_recurs_stays():
    bodies = [[f"Line {line} of sheet {n}" for line in range(60)] for n in range(1, 4)]
    assert lines(*([text(50, 50, *body)] for body in bodies)) == [line for body in bodies for line in body]


def test_a_year_at_the_foot_of_a_title_page_stays():
    assert lines([text(50, 100, *BODIES[0]), text(290, 800, "2019")]) == [*BODIES[0], "2019"]
