"""What a résumé is laid out from: paragraphs that know their section and entry, and tables of them."""

from collections.abc import Iterator
from dataclasses import dataclass, field

Owner = tuple[str, int] | None
"""A label, and a number that tells two neighbours with that label apart."""


@dataclass(slots=True)
class Paragraph:
    text: str
    """With marks around its entities, and tabs."""
    size: float
    bold: bool = False
    centred: bool = False
    bullet: str = ""
    space: float = 0
    """Points left empty above it."""
    right_tab: bool = False
    """What follows the last tab stands at the right margin."""
    section: Owner = None
    entry: Owner = None
    description: Owner = None


@dataclass(slots=True)
class Table:
    rows: list[list[list["Block"]]]
    widths: list[float] = field(default_factory=list)
    """The share of each column."""
    ruled: bool = False


Block = Paragraph | Table


def paragraphs(blocks: list[Block]) -> Iterator[Paragraph]:
    for block in blocks:
        if isinstance(block, Paragraph):
            yield block
        else:
            for row in block.rows:
                for cell in row:
                    yield from paragraphs(cell)
