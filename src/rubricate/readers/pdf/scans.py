"""A picture of a page, read by Tesseract into the same pieces and rules as a text layer gives."""

import os
import re
import shutil
import subprocess
from collections import defaultdict
from statistics import median
from typing import NamedTuple

import numpy as np

from rubricate.errors import ReadError
from rubricate.readers.limits import Limit
from rubricate.readers.pdf.page import Page, Piece, Rule, flatten, printed_lines
from rubricate.readers.pdf.pictures import Pixels, invert_bands, levelled, lift_rules

SCANS = Limit(300, "more pages need OCR than the limit of {:,}")
MAX_PIXELS = 20_000_000
"""A larger picture is scaled down to this: A4 at 450 dots an inch."""

_SECONDS = 120
_SURE = 62  # Tesseract's confidence, out of 100: about 90 on print in the right language, under 50 in another script
_INSTALL = "`sudo apt install tesseract-ocr` (macOS: `brew install tesseract`; Windows: put its folder on the PATH)"


class ScanError(ReadError):
    """Why OCR gave no text, as a clause for the caller to put after the file and the page."""


class _Word(NamedTuple):
    text: str
    box: tuple[float, float, float, float]
    confidence: float


def read_scan(pixels: Pixels, dpi: float, number: int, language: str) -> Page:
    """The page in a grey picture of shape (height, width), whichever way up it lies."""
    page, confidence = _read_upright(pixels, dpi, number, language)
    if confidence < _SURE and page.pieces and (turns := _quarter_turns(pixels, dpi)):
        page, confidence = _read_upright(np.rot90(pixels, -turns), dpi, number, language)
    if confidence < _SURE and page.pieces:
        raise ScanError(f"OCR cannot make it out as {language!r}; name its language with --language, or scan it better")
    return page


def _read_upright(pixels: Pixels, dpi: float, number: int, language: str) -> tuple[Page, float]:
    scale = 72 / dpi
    page = Page(number, len(pixels) * scale)
    pixels = levelled(pixels)
    invert_bands(pixels, dpi)
    page.level, page.upright = lift_rules(pixels, dpi)
    done = _tesseract(pixels, dpi, "-l", language, "-c", "tessedit_create_tsv=1")
    if re.search(rb"Failed loading language", done.stderr):
        packages = " ".join(f"tesseract-ocr-{name.replace('_', '-')}" for name in language.split("+"))
        raise ScanError(f"Tesseract lacks the language {language!r}; install it with `sudo apt install {packages}`")
    if done.returncode:
        raise ScanError("Tesseract failed on it")

    lines: dict[tuple[str, ...], list[_Word]] = defaultdict(list)
    for row in done.stdout.decode(errors="replace").splitlines()[1:]:
        # level, page, block, paragraph, line, word, left, top, width, height, confidence, text
        if len(fields := row.split("\t")) == 12 and fields[11].strip():
            left, top, width, height = (int(field) * scale for field in fields[6:10])
            word = _Word(fields[11].strip(), (left, top, left + width, top + height), float(fields[10]))
            lines[tuple(fields[2:5])].append(word)
    words = [word for line in lines.values() for word in line]
    if not words:
        return page, 0
    page.pieces = _pieces(list(lines.values()), page.upright)
    # Tesseract reads a page that lies on its side too, but places its words as they lie.
    level = 2 * sum(word.box[2] - word.box[0] > word.box[3] - word.box[1] for word in words if len(word.text) > 3)
    upright = level >= sum(len(word.text) > 3 for word in words)
    return page, upright * float(np.average([w.confidence for w in words], weights=[len(w.text) for w in words]))


def _tesseract(pixels: Pixels, dpi: float, *options: str) -> subprocess.CompletedProcess[bytes]:
    if not (program := shutil.which("tesseract")):
        raise ScanError(f"OCR needs Tesseract; install it with {_INSTALL}")
    picture = b"P5 %d %d 255\n" % pixels.shape[::-1] + pixels.tobytes()
    command = [program, "stdin", "stdout", "--dpi", str(round(dpi)), *options]
    environment = {"OMP_THREAD_LIMIT": "1", **os.environ}  # its threads slow it down when files are read in parallel
    try:
        return subprocess.run(command, input=picture, capture_output=True, timeout=_SECONDS, env=environment)
    except subprocess.TimeoutExpired:
        raise ScanError(f"Tesseract did not finish it in {_SECONDS} seconds") from None


def _quarter_turns(pixels: Pixels, dpi: float) -> int:
    """How often to turn the picture clockwise."""
    done = _tesseract(pixels, dpi, "--psm", "0", "-c", "min_characters_to_try=10")
    found = re.search(rb"Rotate: (\d+)", done.stdout)
    return int(found[1]) // 90 if found else 0


def _pieces(lines: list[list[_Word]], upright: list[Rule]) -> list[Piece]:
    """Cut Tesseract's lines at wide gaps and at rules."""
    heights = [max(word.box[3] - word.box[1] for word in line) for line in lines]
    usual = median(heights)
    pieces: list[Piece] = []
    for line, height in zip(lines, heights, strict=True):
        # A word's height depends on its letters, so only a clear difference counts as another size.
        size = round(max(usual if 0.6 < height / usual < 1.3 else height, 1) / 0.9, 1)
        bottoms = sorted(word.box[3] for word in line)
        top = min(word.box[1] for word in line)
        base = min(bottoms[len(bottoms) // 4], top + 0.75 * size)
        last = None
        for text, (left, _, right, _), confidence in line:
            if not any(map(str.isalnum, text)):
                if confidence < 30 or (text == "|" and len(line) == 1):  # a speck, or what is left of a rule
                    continue
                text = "•" if last is None and text[0] in ">=»«¥°¢©®" else text
            if (
                last
                and max(left - last.right, last.left - right) < 1.2 * size
                and not any(last.right < at < left and start < base < end for at, start, end in upright)
            ):
                last.text, last.left, last.right = f"{last.text} {text}", min(last.left, left), max(last.right, right)
            else:
                pieces.append(last := Piece(text, left, right, base, base, size))
    # Tesseract reads tables by columns, so its order says nothing: number the pieces line by line.
    for order, piece in enumerate(flatten(printed_lines(pieces))):
        piece.order = order
    return pieces
