import pytest
from readers.made import doc

from rubricate.readers import read


@pytest.mark.parametrize(
    ("stored", "text"),
    [
        ("Олена Коваль\rClerk\x0bNorvale\r", "Олена Коваль\nClerk\nNorvale"),
        ("(\tFiling.\r( 020 ) 7946 0958.\r", "• Filing.\n( 020 ) 7946 0958."),
        ("\uf0d8 Typing.\r", "• Typing."),
    ],
)
def test_text(stored, text):
    assert read(doc(stored)).text == text


def test_list_numbers_and_weight_are_matched_to_the_text(shared):
    document = read(shared / "data/readers/doc/tika_testWORD_various.doc")
    bold = [document.text[line.start : line.end] for line in document.lines if line.bold]
    assert "• Bullet 3\nHere is a numbered list:\n1) Number bullet 1\n2) Number bullet 2" in document.text
    assert bold == ["Figure 1 This is a caption for Figure 1"]
