"""PNG, JPEG and TIFF pictures of pages."""

import io
import math
import warnings
from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageOps

from rubricate.document import Document
from rubricate.errors import ReadError
from rubricate.readers.compose import ReadOptions
from rubricate.readers.limits import Limit
from rubricate.readers.pdf import scans
from rubricate.readers.pdf.layout import lay_out
from rubricate.readers.pdf.pictures import Pixels

PIXELS = Limit(120_000_000, "the picture is larger than the limit of {} megapixels", 1_000_000)

_PAGE_INCHES = 11.7  # the long side of A4


def read_image(data: bytes, source: str, options: ReadOptions) -> Document:
    """The text of a picture, or of every page of a TIFF, by OCR."""
    pages = []
    for number, (pixels, dpi) in enumerate(_pictures(data, source), 1):
        try:
            pages.append(scans.read_scan(pixels, dpi, number, options.language))
        except scans.ScanError as error:
            raise ReadError(f"{source}: page {number} cannot be read: it is a picture, and {error}.") from None
    document = lay_out(pages)
    if not document.text:
        raise ReadError(f"{source}: OCR finds no text in the picture.")
    document.source = source
    return document


def _pictures(data: bytes, source: str) -> Iterator[tuple[Pixels, float]]:
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow warns of sizes that are checked below
            image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "TIFF"))
        count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
        scans.SCANS.check(count, source)
        for frame in range(count):
            image.seek(frame)
            PIXELS.check(image.width * image.height, source)
            yield _prepared(image)
    except Image.DecompressionBombError:
        raise PIXELS.error(source) from None
    except (OSError, ValueError, SyntaxError, EOFError, TypeError):
        raise ReadError(f"{source}: the picture is damaged and cannot be opened.") from None


def _prepared(image: Image.Image) -> tuple[Pixels, float]:
    """Grey on white, upright and at a size that suits Tesseract, with its dots an inch."""
    # Cameras and screens state 72 or 96 whatever they show, so a whole page is assumed.
    across, down = (float(dpi) for dpi in image.info.get("dpi", (0, 0)))
    if not (90 < down < 2400 and 100 < across < 2400):
        across = down = max(max(image.size) / _PAGE_INCHES, 96)
    zoom = min(
        max(300 / across, 1), math.sqrt(scans.MAX_PIXELS / (image.width * image.height)), 30_000 / max(image.size)
    )
    if image.mode.startswith("I;16"):
        grey = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    elif image.has_transparency_data:
        shades, opacity = image.convert("LA").split()
        grey = Image.composite(shades, Image.new("L", image.size, 255), opacity)
    else:
        grey = image.convert("L")
    size = math.ceil(grey.width * zoom), math.ceil(grey.height * zoom * across / down)  # a fax's dots are not square
    return np.asarray(ImageOps.exif_transpose(grey.resize(size))), across * zoom
