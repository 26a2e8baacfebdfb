"""Blocks as a Word file: the least XML that Word opens."""

import io
import zipfile
from xml.sax.saxutils import escape

from training.resume.blocks import Block, Paragraph, Table
from training.resume.grammar import unmarked

_SCHEMAS = "http://schemas.openxmlformats.org"
_PARTS = {
    "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    '<Override PartName="/word/document.xml" '
    'ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>',
    "_rels/.rels": f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships"><Relationship Id="rId1" '
    f'Type="{_SCHEMAS}/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/></Relationships>',
}
_WIDTH = 9360  # of the text, in twentieths of a point


def write_docx(blocks: list[Block]) -> bytes:
    body = f'<w:document xmlns:w="{_SCHEMAS}/wordprocessingml/2006/main"><w:body>{_xml(blocks)}</w:body></w:document>'
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, xml in (_PARTS | {"word/document.xml": body}).items():
            archive.writestr(name, f'<?xml version="1.0" encoding="UTF-8"?>{xml}')
    return file.getvalue()


def _xml(blocks: list[Block]) -> str:
    return "".join(_paragraph(block) if isinstance(block, Paragraph) else _table(block) for block in blocks)


def _paragraph(paragraph: Paragraph) -> str:
    text = f"{paragraph.bullet} {unmarked(paragraph.text)}".lstrip()
    runs = "<w:tab/>".join(f'<w:t xml:space="preserve">{escape(cell)}</w:t>' for cell in text.split("\t"))
    font = f'{"<w:b/>" * paragraph.bold}<w:sz w:val="{round(2 * paragraph.size)}"/>'
    align = '<w:pPr><w:jc w:val="center"/></w:pPr>' * paragraph.centred
    return "<w:p/>" * (paragraph.space >= 10) + f"<w:p>{align}<w:r><w:rPr>{font}</w:rPr>{runs}</w:r></w:p>"


def _table(table: Table) -> str:
    grid = "".join(f'<w:gridCol w:w="{round(_WIDTH * width / sum(table.widths))}"/>' for width in table.widths)
    rows = ("".join(f"<w:tc>{_cell(cell)}</w:tc>" for cell in row) for row in table.rows)
    return f"<w:tbl><w:tblGrid>{grid}</w:tblGrid>{''.join(f'<w:tr>{row}</w:tr>' for row in rows)}</w:tbl>"


def _cell(blocks: list[Block]) -> str:
    """A cell must end with a paragraph."""
    return _xml(blocks) + "<w:p/>" * (not blocks or isinstance(blocks[-1], Table))
