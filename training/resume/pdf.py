"""Blocks as a PDF, drawn in the order that a word processor draws them."""

import io
import re
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from training.resume.blocks import Block, Paragraph, Table
from training.resume.grammar import unmarked

FONTS = {"sans": ("Helvetica", "Helvetica-Bold"), "serif": ("Times-Roman", "Times-Bold")}
_PAGE = (595, 842)
_STOP = 36  # points between tab stops
_PADDING = 5


def write_pdf(blocks: list[Block], font: str = "sans", margin: int = 56, leading: float = 1.25) -> bytes:
    file = io.BytesIO()
    canvas = Canvas(file, _PAGE, invariant=True, pageCompression=0)
    layout = _Layout(canvas, FONTS[font], margin, leading)
    layout.place(blocks, margin, _PAGE[0] - 2 * margin, 0)
    for page in sorted(layout.pages):
        for draw in layout.pages[page]:
            draw()
        canvas.showPage()
    canvas.save()
    return file.getvalue()


class _Layout:
    """`y` runs down through the text areas of all pages, as if they were one."""

    def __init__(self, canvas: Canvas, fonts: tuple[str, str], margin: int, leading: float) -> None:
        self.canvas, self.fonts, self.margin, self.leading = canvas, fonts, margin, leading
        self.height = _PAGE[1] - 2 * margin
        self.pages: dict[int, list[Callable[[], None]]] = defaultdict(list)

    def place(self, blocks: list[Block], x: float, width: float, y: float) -> float:
        for block in blocks:
            y = self._table(block, x, width, y) if isinstance(block, Table) else self._paragraph(block, x, width, y)
        return y

    def _fit(self, y: float, height: float) -> float:
        """The top of the next page, when what follows does not fit on this one."""
        return y if y % self.height + height < self.height else (y // self.height + 1) * self.height

    def _draw(self, y: float, draw: Callable[[float], None]) -> None:
        self.pages[int(y // self.height)].append(partial(draw, _PAGE[1] - self.margin - y % self.height))

    def _text(self, font: str, size: float, x: float, text: str, y: float) -> None:
        self.canvas.setFont(font, size)
        self.canvas.drawString(x, y, text)

    def _paragraph(self, paragraph: Paragraph, x: float, width: float, y: float) -> float:
        font, size = self.fonts[paragraph.bold], paragraph.size
        indent = 18 * bool(paragraph.bullet)
        lines = _wrap(paragraph, partial(stringWidth, fontName=font, fontSize=size), width - indent)
        y = self._fit(y + paragraph.space, len(lines) * size * self.leading)
        if paragraph.bullet:
            bullet = "•" if paragraph.bullet >= "\ue000" else paragraph.bullet
            self._draw(y + size, partial(self._text, font, size, x, bullet))
        for line in lines:
            for left, text in line:
                self._draw(y + size, partial(self._text, font, size, x + indent + left, text))
            y += size * self.leading
        return y

    def _table(self, table: Table, x: float, width: float, y: float) -> float:
        widths = [width * share / sum(table.widths) for share in table.widths]
        lefts = [x + sum(widths[:i]) for i in range(len(widths))]
        inset, gutter = (_PADDING, 2 * _PADDING) if table.ruled else (0, 16)
        for row in table.rows:
            y = self._fit(y + 2 * (not table.ruled), 90)
            cells = list(zip(row, lefts, widths, strict=False))
            bottom = max(self.place(cell, left + inset, wide - gutter, y + 2) for cell, left, wide in cells) + 3
            for _, left, wide in cells if table.ruled else ():
                self._draw(y, partial(self.canvas.rect, left, width=wide, height=y - bottom))
            y = bottom
        return y + 4


def _wrap(paragraph: Paragraph, measure: Callable[[str], float], width: float) -> list[list[tuple[float, str]]]:
    """The printed lines, each as pieces with their distance from the left."""
    cells = unmarked(paragraph.text).split("\t")
    lines: list[list[tuple[float, str]]] = [[]]
    x = 0.0
    for index, cell in enumerate(cells):
        if index and paragraph.right_tab and index == len(cells) - 1 and x + 12 + measure(cell) < width:
            x = width - measure(cell) - 0.01
        elif index:
            x = max((x + 8) // _STOP + 1, 4 if index == 1 else 0) * _STOP
        hang = x if x < width / 2 else 0.0
        left, piece = x, ""
        for word in re.findall(r" *[^ ]+", cell):
            if x + measure(word) > width and x > 0:
                lines[-1].append((left, piece))
                lines.append([])
                left, x, piece, word = hang, hang, "", word.lstrip()
            piece += word
            x += measure(word)
        lines[-1].append((left, piece))
    if paragraph.centred and len(cells) == 1:
        return [[((width - measure(text)) / 2, text) for _, text in line] for line in lines]
    return lines
