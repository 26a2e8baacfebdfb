"""Scans, read by Tesseract."""

import subprocess

from rubricate.document import Document
from rubricate.errors import ReadError
from rubricate.readers.compose import ReadOptions, Row, compose


def read_image(data: bytes, source: str, options: ReadOptions) -> Document:
    """The text of a PNG, JPEG or TIFF image."""
    try:
        done = subprocess.run(["tesseract", "-", "-", "-l", options.language], input=data, capture_output=True)
    except FileNotFoundError:
        raise ReadError(f"{source}: reading an image needs Tesseract (apt install tesseract-ocr).") from None
    if done.returncode:
        raise ReadError(f"{source}: Tesseract cannot read the image.")
    return compose(Row(line) for line in done.stdout.decode().splitlines())
