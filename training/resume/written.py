"""The invented, model-labelled résumés of written.txt, as blocks.

`===` opens a résumé and `#LABEL` a section. A line that starts with `@` opens an entry, with `>` is in its
description, and with `*` is bold. `[LABEL|text]` is an entity and `→` a tab.
"""

import re
from pathlib import Path

from training.resume.blocks import Block, Owner, Paragraph
from training.resume.grammar import mark

_SHORT = {
    "P": "PERSON", "T": "JOB_TITLE", "O": "ORGANIZATION", "L": "LOCATION", "D": "DATE", "S": "SKILL",
    "DG": "EDUCATION_DEGREE", "MJ": "EDUCATION_MAJOR",
}  # fmt: skip
_LINE = re.compile(r"([@>]?)(\*?)(?:([•➢✓❖]) )?(.*)")
_ENTITY = re.compile(r"\[([A-Z]+)\|([^\]]*)\]")


def written_resumes() -> list[list[Block]]:
    texts = Path(__file__).with_name("written.txt").read_text(encoding="utf-8").split("===\n")
    return [_blocks(text.splitlines()) for text in texts[1:]]


def _blocks(lines: list[str]) -> list[Block]:
    blocks: list[Block] = []
    section: Owner = None
    entry: Owner = None
    for number, line in enumerate(lines):
        if line.startswith("#"):
            section, entry = (line[1:], number), None
            continue
        kind, bold, bullet, text = _LINE.findall(line)[0]
        if kind == "@":
            entry = ("JOB" if section and section[0] == "EXPERIENCE" else "STUDY", number)
        text = _ENTITY.sub(lambda match: mark(_SHORT.get(match[1], match[1]), match[2]), text).replace("→", "\t")
        description = ("JOB_DESCRIPTION", entry[1]) if kind == ">" and entry else None
        blocks.append(
            Paragraph(text, 11, bool(bold), bullet=bullet, section=section, entry=entry, description=description)
        )
    return blocks
