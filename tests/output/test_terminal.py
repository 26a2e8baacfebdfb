import re

import pytest
from output.made import result

from rubricate.output.markup import Palette
from rubricate.output.printable import printable
from rubricate.output.terminal import show

PALETTE = Palette.of(["PERSON", "ORG", "DATE", "EXPERIENCE"], ["EXPERIENCE"])
COLOUR = re.compile(r"\x1b\[[0-9;]+m")


def test_without_colour_labels_are_in_brackets():
    assert show(result(warnings=["Page 2 is a scan."]), PALETTE, colour=False).splitlines() == [
        "━━ cv.pdf ".ljust(72, "━"),
        "[Asha Rao](PERSON)",
        "┌ EXPERIENCE",
        "│ WORK",
        "│ Clerk at [Quillworks](ORG)",
        "│ since [2019](DATE?)",
        "",
        "The end",
        "",
        "── Record ".ljust(72, "─"),
        "PERSON: Asha Rao",
        "EXPERIENCE:",
        "  - ORG: Quillworks",
        "    DATE: 2019",
        "Warning: Page 2 is a scan.",
        "",
    ]


def test_with_colour_labels_differ_and_are_still_named():
    shown = show(result(), PALETTE, colour=True)
    assert "Clerk at Quillworks‹ORG›" in COLOUR.sub("", shown)
    assert len(set(re.findall(r"38;5;(\d+)", shown))) == 4


def test_no_control_character_of_the_users_is_written():
    odd = "a\x1b[2J\x07\x9b\x08b"
    shown = show(result(odd, [(odd, odd)], source=odd, warnings=[odd]), PALETTE, colour=True)
    assert COLOUR.sub("", shown).replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("a\r\nb\rc\x0cd\te", "a\nb\nc\nd\te"),
        ("cv\udcff.pdf", "cv\ufffd.pdf"),
        ("\u202efdp.exe", "\ufffdfdp.exe"),
        ("می\u200cخواهم दिल्ली", "می\u200cخواهم दिल्ली"),
    ],
)
def test_printable(text, shown):
    assert printable(text) == shown
