"""What a model found in one document."""

from collections.abc import Callable, Sequence
from typing import Any, Self

from rubricate.document import Document, Span
from rubricate.records import DEFAULT_KIND, Record, RecordOptions, kind_named
from rubricate.records.provenance import Provenance, discount_ocr
from rubricate.text.scripts import script_warnings

Spans = list[Span] | Callable[[], list[Span]]
"""The spans, or what makes them on first use."""


class Result:
    """A document, its spans in reading order with outer ones first, and the record made of them."""

    __slots__ = ("_assembled", "_document", "_options", "_provenance", "_spans", "kind")

    def __init__(
        self, document: Document | str, spans: Spans, kind: str = DEFAULT_KIND, options: RecordOptions | None = None
    ) -> None:
        self._document = document
        self.kind = kind
        self._spans = spans
        self._options = options
        self._assembled: tuple[Record, list[str]] | None = None
        self._provenance: Provenance | None = None

    @classmethod
    def with_record(
        cls,
        document: Document,
        spans: Spans,
        kind: str,
        record: Record,
        warnings: list[str],
        provenance: Provenance | None = None,
    ) -> Self:
        """A result whose record was assembled earlier. `warnings` follow the document's own."""
        result = cls(document, spans, kind)
        result._assembled, result._provenance = (record, warnings), provenance
        return result

    @property
    def document(self) -> Document:
        if isinstance(self._document, str):
            self._document = Document(self._document)
        return self._document

    @property
    def spans(self) -> list[Span]:
        if callable(self._spans):
            self._spans = self._spans()
        return self._spans

    @spans.setter
    def spans(self, spans: list[Span]) -> None:
        self._spans = spans

    @property
    def rivals(self) -> Sequence[Span]:
        """The likely spans that the record was chosen among, if its kind weighs any."""
        return self._options.rivals if self._options else ()

    @property
    def text(self) -> str:
        return self.document.text

    @property
    def source(self) -> str:
        return self.document.source

    @property
    def record(self) -> dict[str, Any]:
        return self._record_and_warnings()[0]

    @property
    def warnings(self) -> list[str]:
        return [*self.document.warnings, *self._record_and_warnings()[1]]

    @property
    def provenance(self) -> Provenance:
        """The `start`, `end` and `confidence` of each value of the record, by its JSON pointer."""
        record = self.record
        if self._provenance is None:
            self._provenance = kind_named(self.kind).provenance(self.document, self.spans, record, self._options)
        return self._provenance

    def to_dict(self) -> dict[str, Any]:
        """The result as one line of `--format jsonl`."""
        document = self.document
        line: dict[str, Any] = {"source": document.source}
        if document.id is not None:
            line["id"] = document.id
        line["text"] = document.text
        line["spans"] = [span._asdict() for span in self.spans]
        return line | document.layout() | {"record": self.record, "warnings": self.warnings}

    def _record_and_warnings(self) -> tuple[dict[str, Any], list[str]]:
        if self._assembled is None:
            options = self._options or RecordOptions()
            record, warnings = kind_named(self.kind).assemble(self.document, self.spans, options)
            self._assembled = record, [*script_warnings(self.text, options.scripts), *warnings]
            if self.document.is_recognised:
                discount_ocr(self.provenance, self.document)
        return self._assembled

    def __repr__(self) -> str:
        return f"<Result of {self.source or 'a text'}: {len(self.text)} characters, {len(self.spans)} spans>"

    def _repr_html_(self) -> str:
        from rubricate.output.html import fragment

        return fragment(self)
