"""What a page has besides text: ruled lines, pictures and links."""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from pypdfium2 import PdfMatrix, raw

from rubricate.readers.pdf import native
from rubricate.readers.pdf.glyphs import Frame
from rubricate.readers.pdf.page import Piece, Rule

_MAX_PATHS = 4000  # more than this is a chart, or text drawn as outlines
_MAX_SEGMENTS = 400
_MAX_DEPTH = 4
_THIN = 4.0

Box = tuple[float, float, float, float]


@dataclass(slots=True)
class Drawings:
    """`strokes` are boxes round straight lines, in the file's coordinates; `pictured` is the area of all images."""

    strokes: list[Box] = field(default_factory=list)
    pictured: float = 0.0
    n_paths: int = 0

    def rules(self, frame: Frame) -> tuple[list[Rule], list[Rule]]:
        """The level and the upright rules."""
        if not self.strokes:
            return [], []
        boxes = np.transpose(frame.boxes(np.transpose(self.strokes))).tolist()
        level = [Rule((y0 + y1) / 2, x0, x1) for x0, y0, x1, y1 in boxes if y1 - y0 < min(_THIN, x1 - x0)]
        upright = [Rule((x0 + x1) / 2, y0, y1) for x0, y0, x1, y1 in boxes if x1 - x0 < min(_THIN, y1 - y0)]
        return merge_rules(level), merge_rules(upright)


def read_drawings(page: Any) -> Drawings:
    drawings = Drawings()
    _collect(drawings, page, PdfMatrix(), 0)
    return drawings


def _collect(drawings: Drawings, holder: Any, matrix: PdfMatrix, depth: int) -> None:
    count = raw.FPDFFormObj_CountObjects(holder) if depth else raw.FPDFPage_CountObjects(holder)
    getter = "FPDFFormObj_GetObject" if depth else "FPDFPage_GetObject"
    objects = native.by_index(getter, holder, range(count), ctypes.c_size_t)
    types = native.by_object("FPDFPageObj_GetType", objects.tolist())
    drawings.n_paths += int((types == raw.FPDF_PAGEOBJ_PATH).sum())
    wanted = (types != raw.FPDF_PAGEOBJ_TEXT) & ((types != raw.FPDF_PAGEOBJ_PATH) | (drawings.n_paths < _MAX_PATHS))
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    for address, kind in zip(objects[wanted].tolist(), types[wanted].tolist(), strict=True):
        item = ctypes.cast(address, raw.FPDF_PAGEOBJECT)
        if kind == raw.FPDF_PAGEOBJ_FORM and depth < _MAX_DEPTH:
            _collect(drawings, item, _matrix(item).multiply(matrix), depth + 1)
        elif raw.FPDFPageObj_GetBounds(item, left, bottom, right, top):
            box = left.value, bottom.value, right.value, top.value
            box = matrix.on_rect(*box) if depth else box
            width, height = box[2] - box[0], box[3] - box[1]
            if kind == raw.FPDF_PAGEOBJ_IMAGE:
                drawings.pictured += width * height
            elif kind == raw.FPDF_PAGEOBJ_PATH and min(width, height) < _THIN < max(width, height):
                drawings.strokes.append(box)
            elif kind == raw.FPDF_PAGEOBJ_PATH and min(width, height) > 9:
                drawings.strokes += _sides(item, matrix)


def _matrix(item: Any) -> PdfMatrix:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(item, matrix)
    return PdfMatrix.from_raw(matrix)


def _sides(path: Any, outer: PdfMatrix) -> Iterator[Box]:
    """The straight sides of a stroked path, which may be a cell's frame or a whole grid."""
    filled, stroked = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, filled, stroked)
    if not stroked.value or (count := raw.FPDFPath_CountSegments(path)) > _MAX_SEGMENTS:
        return
    matrix, x, y = _matrix(path).multiply(outer), ctypes.c_float(), ctypes.c_float()
    last = 0.0, 0.0
    for number in range(count):
        segment = raw.FPDFPath_GetPathSegment(path, number)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        point, kind = matrix.on_point(x.value, y.value), raw.FPDFPathSegment_GetType(segment)
        if kind == raw.FPDF_SEGMENT_LINETO and min(abs(point[0] - last[0]), abs(point[1] - last[1])) < 0.5:
            yield (*last, *point)
        elif kind != raw.FPDF_SEGMENT_MOVETO:  # a curve or a slant: no table has one
            return
        last = point


def merge_rules(rules: list[Rule]) -> list[Rule]:
    """Join the stretches of one line, which word processors draw cell by cell."""
    snapped, at = [], -np.inf
    for rule in sorted(rules):
        at = at if rule.at - at < 2 else rule.at
        snapped.append((at, rule.start, rule.end))
    merged: list[Rule] = []
    for at, start, end in sorted(snapped):
        if merged and merged[-1].at == at and start < merged[-1].end + 3:
            merged[-1] = Rule(at, merged[-1].start, max(end, merged[-1].end))
        else:
            merged.append(Rule(at, start, end))
    return [rule for rule in merged if rule.end - rule.start > 8]


def attach_links(pdf: Any, page: Any, frame: Frame, pieces: list[Piece]) -> None:
    """Give each link's target, once, to the piece that is nearest to it."""
    targets: dict[str, Box] = {}
    position, link, rect = ctypes.c_int(), raw.FPDF_LINK(), raw.FS_RECTF()
    while raw.FPDFLink_Enumerate(page, position, ctypes.byref(link)):
        action = raw.FPDFLink_GetAction(link)
        if action and raw.FPDFAction_GetType(action) == raw.PDFACTION_URI and raw.FPDFLink_GetAnnotRect(link, rect):
            uri = ctypes.create_string_buffer(raw.FPDFAction_GetURIPath(pdf, action, None, 0) + 1)
            raw.FPDFAction_GetURIPath(pdf, action, uri, len(uri))
            target = uri.value.decode(errors="replace").strip()
            if target and target.isprintable():
                targets.setdefault(target, (rect.left, rect.top, rect.right, rect.bottom))
    if targets and pieces:
        left, top, right, bottom = np.transpose([(p.left, p.top, p.right, p.bottom) for p in pieces])
        x0, y0, x1, y1 = frame.boxes(np.transpose(list(targets.values())))
        for target, x, y in zip(targets, (x0 + x1) / 2, (y0 + y1) / 2, strict=True):
            distance = np.abs(np.clip(x, left, right) - x) + 5 * np.abs(np.clip(y, top, bottom) - y)
            pieces[distance.argmin()].links += (target,)


def has_filled_fields(page: Any) -> bool:
    """Whether text was typed over the page, in a form field or a text annotation."""
    for number in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, number)
        subtype = raw.FPDFAnnot_GetSubtype(annotation)
        raw.FPDFPage_CloseAnnot(annotation)
        if subtype in (raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT):
            return True
    return False
