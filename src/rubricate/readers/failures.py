"""Whatever goes wrong with a file becomes one sentence."""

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
    # Only that of XML, a kind of SyntaxError, says anything that a user can act on: the line and column.
    cause = str(error) if isinstance(error, SyntaxError) else type(error).__name__
    return Failure(source, f"{source}: the file is damaged and cannot be read ({cause}).")
