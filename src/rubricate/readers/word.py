"""Word files, from the tree that office-oxide makes of them."""

from collections.abc import Iterator
from typing import Any

import office_oxide

from rubricate.document import Document
from rubricate.errors import ReadError
from rubricate.readers.blocks import Block, Paragraph, Run, Table, lay_out
from rubricate.readers.compose import ReadOptions, compose


def read_word(data: bytes, source: str, options: ReadOptions) -> Document:
    try:
        tree = office_oxide.Document.from_bytes(data, "docx" if data.startswith(b"PK") else "doc").to_ir()
    except office_oxide.OfficeOxideError as error:
        raise ReadError(f"{source}: the Word file is damaged ({error}).") from None
    elements = list((tree["sections"][0].get("header") or {}).get("content", ()))
    elements += [element for section in tree["sections"] for element in section["elements"]]
    return compose(lay_out(_blocks(elements)))


def _blocks(elements: list[dict[str, Any]]) -> Iterator[Block]:
    for element in elements:
        match element["type"]:
            case "paragraph" | "heading":
                yield Paragraph([_run(part) for part in element["content"]])
            case "table":
                yield Table([[list(_blocks(cell["content"])) for cell in row["cells"]] for row in element["rows"]])
            case "list":
                for item in element["items"]:
                    for block in _blocks(item["content"]):
                        yield block._replace(marker="•") if isinstance(block, Paragraph) else block
                    if item.get("nested"):
                        yield from _blocks([item["nested"] | {"type": "list"}])
            case "text_box" | "footnote" | "endnote":
                yield from _blocks(element["content"])


def _run(part: dict[str, Any]) -> Run:
    size = part.get("font_size_half_pt")
    text = "\n" if part["type"] == "line_break" else part.get("text", "")
    return Run(text, size and size / 2, bool(part.get("bold")), part.get("hyperlink"))
