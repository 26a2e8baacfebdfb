"""Reading documents for a command that goes on past the bad ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rubricate.cli.messages import complain, warn
from rubricate.document import Document, Failure

if TYPE_CHECKING:
    from rubricate.readers import ReadOptions


@dataclass(slots=True)
class Reading:
    """The documents of these inputs. Errors and warnings are said as they come, and `failed` tells of any error."""

    inputs: Sequence[str]
    options: "ReadOptions"
    failed: bool = False

    def __iter__(self) -> Iterator[Document]:
        from rubricate.batch.extraction import read_documents

        for document in read_documents(self.inputs, self.options) if self.inputs else ():
            if isinstance(document, Failure):
                self.failed = True
                complain(document.error)
                continue
            for warning in document.warnings:
                warn(f"{document.source}: {warning}")
            yield document
