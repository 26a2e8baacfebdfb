"""PDF files."""

import threading

from rubricate.document import Document
from rubricate.errors import ReadError
from rubricate.readers.compose import ReadOptions, Row, compose

_PDFIUM = threading.Lock()


def read_pdf(data: bytes, source: str, options: ReadOptions) -> Document:
    """The text of a PDF in reading order."""
    import pypdfium2

    with _PDFIUM:
        try:
            with pypdfium2.PdfDocument(data, password=options.password) as pdf:
                texts = [page.get_textpage().get_text_range().replace("\ufffe", "-") for page in pdf]
        except pypdfium2.PdfiumError as error:
            if "password" in str(error):
                raise ReadError(f"{source}: the file is encrypted; give its password with --password.") from None
            raise ReadError(f"{source}: the PDF is damaged and cannot be opened.") from None
    return compose(Row(line, page) for page, text in enumerate(texts, 1) for line in text.splitlines())
