"""What a page has besides text: ruled lines, pictures and links."""

import ctypes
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
        if len(self.strokes) < 3:
            return [], []
        boxes = np.transpose(frame.boxes(np.transpose(self.strokes))).tolist()
        level = [Rule((y0 + y1) / 2, x0, x1) for x0, y0, x1, y1 in boxes if y1 - y0 < min(_THIN, x1 - x0)]
        upright = [Rule((x0 + x1) / 2, y0, y1) for x0, y0, x1, y1 in boxes if x1 - x0 < min(_THIN, y1 - y0)]
        return merge_rules(level), merge_rules(upright)


def read_drawings(page: Any, min_form_area: float) -> Drawings:
    """A smaller form (an embedded drawing) is a figure, and is not looked into."""
    drawings = Drawings()
    _collect(drawings, page, PdfMatrix(), 0, min_form_area)
    return drawings


def _collect(drawings: Drawings, holder: Any, matrix: PdfMatrix, depth: int, min_form_area: float) -> None:
    count = raw.FPDFFormObj_CountObjects(holder) if depth else raw.FPDFPage_CountObjects(holder)
    getter = "FPDFFormObj_GetObject" if depth else "FPDFPage_GetObject"
    objects = native.by_index(getter, holder, range(count), ctypes.c_size_t)
    types = native.by_object("FPDFPageObj_GetType", objects.tolist())
    paths = types == raw.FPDF_PAGEOBJ_PATH
    drawings.n_paths += int(paths.sum())
    wanted = (types != raw.FPDF_PAGEOBJ_TEXT) & (~paths | (drawings.n_paths < _MAX_PATHS))
    if not wanted.any():
        return
    objects, types, paths = objects[wanted], types[wanted], paths[wanted]
    x, y = (boxes := native.bounds(objects.tolist()))[::2], boxes[1::2]
    boxes[::2], boxes[1::2] = matrix.a * x + matrix.c * y + matrix.e, matrix.b * x + matrix.d * y + matrix.f
    short, long = np.sort(np.abs(boxes[2:] - boxes[:2]), axis=0)
    drawings.pictured += float((short * long)[types == raw.FPDF_PAGEOBJ_IMAGE].sum())
    drawings.strokes += boxes.T[paths & (short < _THIN) & (long > _THIN)].tolist()
    for address in objects[paths & (short > 9) & (long > 15)].tolist():
        drawings.strokes += _sides(ctypes.cast(address, raw.FPDF_PAGEOBJECT), matrix)
    forms = (types == raw.FPDF_PAGEOBJ_FORM) & (short * long > min_form_area) & (depth < _MAX_DEPTH)
    for address in objects[forms].tolist():
        form = ctypes.cast(address, raw.FPDF_PAGEOBJECT)
        _collect(drawings, form, _matrix(form).multiply(matrix), depth + 1, min_form_area)


def _matrix(item: Any) -> PdfMatrix:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(item, matrix)
    return PdfMatrix.from_raw(matrix)


def _sides(path: Any, outer: PdfMatrix) -> list[Box]:
    """The straight sides of a stroked path, which may be a cell's frame or a whole grid."""
    filled, stroked = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, filled, stroked)
    if not stroked.value or (count := raw.FPDFPath_CountSegments(path)) > _MAX_SEGMENTS:
        return []
    matrix, x, y = _matrix(path).multiply(outer), ctypes.c_float(), ctypes.c_float()
    sides: list[Box] = []
    last = 0.0, 0.0
    for number in range(count):
        segment = raw.FPDFPath_GetPathSegment(path, number)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        point, kind = matrix.on_point(x.value, y.value), raw.FPDFPathSegment_GetType(segment)
        if kind == raw.FPDF_SEGMENT_LINETO and min(abs(point[0] - last[0]), abs(point[1] - last[1])) < 0.5:
            sides.append((last[0], last[1], point[0], point[1]))
        elif kind != raw.FPDF_SEGMENT_MOVETO:  # a curve or a slant: no table has one
            return []
        last = point
    return sides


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
