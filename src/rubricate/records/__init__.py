"""Spans become a record: their containment tree, or a standard shape for the built-in models."""

from rubricate.document import Document, Span
from rubricate.errors import UsageError
from rubricate.records.options import Field, Record, RecordOptions

__all__ = ["Field", "Record", "RecordOptions", "assemble", "sift"]


def assemble(kind: str, document: Document, spans: list[Span], options: RecordOptions) -> tuple[Record, list[str]]:
    """The record of kind `tree`, `resume` or `thesis`, and the warnings that go with it."""
    if kind == "tree":
        from rubricate.records.tree import assemble_tree

        return assemble_tree(document, spans, options)
    if kind == "resume":
        from rubricate.records.resume import assemble_resume

        return assemble_resume(document, spans, options)
    if kind == "thesis":
        from rubricate.records.thesis import assemble_thesis

        return assemble_thesis(document, spans, options)
    raise UsageError(f"There is no record of kind {kind!r}; the kinds are tree, resume and thesis.")


def sift(kind: str, spans: list[Span]) -> list[Span]:
    """The spans without those that a record of this kind knows to be impossible."""
    if kind != "resume":
        return spans
    from rubricate.records.resume.contacts import is_well_formed

    return list(filter(is_well_formed, spans))
