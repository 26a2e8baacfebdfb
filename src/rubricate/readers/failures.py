"""Whatever goes wrong with a file becomes one sentence."""

import re

from rubricate.document import Failure
from rubricate.errors import RubricateError, UsageError
from rubricate.readers import limits


def failure(error: Exception, source: str) -> Failure:
    """The failure of one file. What is wrong with the options or the installation is raised again."""
    match error:
        case UsageError() | ImportError():
            raise error
        case RubricateError():
            return Failure(source, str(error))
        case RecursionError():
            return Failure(source, str(limits.BLOCK_DEPTH.error(source)))
        case MemoryError():
            return Failure(source, f"{source}: there is not enough memory to read the file.")
    # The parsers of ZIP, XML, OLE and MIME raise errors of every kind on damaged input.
    cause = printable(str(error))[:100].rstrip(".") or type(error).__name__
    return Failure(source, f"{source}: the file is damaged ({cause}).")


def printable(text: str) -> str:
    """Without the control codes that a terminal would act on."""
    return re.sub("[\0-\x1f\x7f-\x9f\ud800-\udfff]", " ", text)
