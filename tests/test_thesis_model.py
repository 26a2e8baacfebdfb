"""The built-in thesis model on an invented abstract in the older form, which it has not learned from."""

import io
import textwrap
from pathlib import Path

import docx
import pymarc
import pytest

import rubricate
from rubricate.cli import main

EXAMPLES = Path(__file__).parents[1] / "examples"
TEXT = (EXAMPLES / "thesis.txt").read_text("utf-8")
OPENINGS = {
    "MAIN_ORG": "МІНІСТЕРСТВО",
    "AUTHOR": "ВЕРБИЦЬКА",
    "UDK": "УДК",
    "TITLE": "ВПЛИВ",
    "SPEC": "06.02.04",
    "DEGREE": "АВТОРЕФЕРАТ",
    "CITY_YEAR": "Миколаїв",
    "WORK_ORG": "Роботу",
    "SUPERVISOR": "Науковий",
    "OPPONENTS": "Офіційні",
    "LEAD_ORG": "Провідна",
    "DEFENSE": "Захист",
    "LIBRARY": "З",
    "SENT": "Автореферат",
    "SECRETARY": "Вчений",
    "PUBLICATIONS": "СПИСОК",
    "ABSTRACT_UK": "АНОТАЦІЯ",
    "ABSTRACT_RU": "АННОТАЦИЯ",
    "ABSTRACT_EN": "SUMMARY",
}


@pytest.fixture(scope="module")
def model():
    return rubricate.load("thesis")


def as_word():
    document, file = docx.Document(), io.BytesIO()
    for line in TEXT.splitlines():
        document.add_paragraph(line)
    document.save(file)
    return file.getvalue()


def as_rtf():
    escaped = "".join(c if c.isascii() else f"\\u{ord(c)}?" for c in TEXT)
    return ("{\\rtf1\\ansi " + escaped.replace("\t", "\\tab ").replace("\n", "\\par\n") + "}").encode()


def as_wrapped():
    return "\r\n".join(textwrap.fill(line, 72, break_on_hyphens=False) for line in TEXT.splitlines()).encode()


@pytest.mark.parametrize("saved", [TEXT.encode, as_word, as_rtf, as_wrapped])
def test_sections_and_facts(model, saved):
    result = model.extract(saved())
    record = result.record
    assert [(span.label, span.text.split()[0]) for span in result.spans] == list(OPENINGS.items())
    assert (record["author"], record["year"], result.warnings) == ("Вербицька Соломія Тарасівна", 2004, [])
    assert [person["name"] for person in record["opponents"]] == ["Калина Ярина Маркіянівна", "Липовий Назар Ілліч"]
    assert record["institutions"]["leading"] == "Інститут медоносних рослин УААН, відділ селекції, м. Гадяч"
    assert (record["defence"]["date"], record["defence"]["council"]) == ("2004-10-12", "К 38.999.02")
    assert [item[-8:] for item in record["publications"]] == [". 12–15.", "осліди).", " С. 7–8."]
    assert [abstract["keywords"][-1] for abstract in record["abstracts"]] == ["медозбір", "медосбор", "honey flow"]


@pytest.mark.parametrize(
    "other",
    [
        (EXAMPLES / "resume.pdf").read_bytes(),
        "РЕЗЮМЕ\nКоваль Олена Іванівна\nОсвіта\nСпеціальність 08.00.04 – економіка\nКандидат економічних наук\n"
        "Науковий керівник: доктор економічних наук Гай Іван Ілліч\nКиїв – 2015".encode(),
    ],
    ids=["English résumé", "Ukrainian résumé"],
)
def test_another_kind_of_document(model, other):
    result = model.extract(other)
    assert result.record == {}
    assert "does not look like" in result.warnings[-1]


def test_the_command_writes_marc(tmp_path):
    output = tmp_path / "theses.xml"
    with pytest.raises(SystemExit, match="0"):
        main(["extract", "-m", "thesis", "--format", "marcxml", "-o", str(output), str(EXAMPLES / "thesis.txt")])
    (record,) = pymarc.parse_xml_to_array(str(output))
    assert record["100"]["a"] == "Вербицька, Соломія Тарасівна"
