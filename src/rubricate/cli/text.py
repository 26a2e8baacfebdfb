"""`rubricate text`."""

from pathlib import Path


def text(file: Path) -> None:
    """Print a file's text as it was read."""
    from rubricate.readers import read

    print(read(file).text)
