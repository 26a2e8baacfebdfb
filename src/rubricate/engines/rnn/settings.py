"""What a config may set for the `rnn` engine."""

from collections.abc import Collection
from typing import Literal

from rubricate.engines.neural.settings import Count, Share, Shared, Whole

INPUTS = ("words", "pos", "chars", "shape", "names", "context")
EMBEDDINGS = ("random", "glove", "file", "shipped", "skipgram")


class Settings(Shared, frozen=True):
    inputs: str = "words-chars"
    embeddings_type: str | None = None
    """By default the file of vectors if there is one, and else the shipped table."""
    embeddings_trainable: bool | None = None
    """By default only random vectors are trained."""
    embeddings_size: Count = 100
    word_dropout: Share = 0.0
    char_encoder: Literal["lstm", "cnn"] = "lstm"
    char_size: Count = 50
    projection: Whole = 0
    pos_column: int | str = 2

    def __post_init__(self) -> None:
        _check_parts("inputs", self.inputs, INPUTS)
        if self.embeddings_type is not None:
            _check_parts("embeddings_type", self.embeddings_type, EMBEDDINGS)

    def takes(self, part: str) -> bool:
        return part in self.inputs.split("-")

    def embeddings(self, has_file: bool) -> list[str]:
        """The kinds of word vector that are joined. `glove` is the paper's name for a file."""
        kinds = (self.embeddings_type or ("file" if has_file else "shipped")).replace("glove", "file")
        return sorted(set(kinds.split("-"))) if self.takes("words") else []


def _check_parts(key: str, value: str, known: Collection[str]) -> None:
    if not set(value.split("-")) <= set(known):
        raise ValueError(f"{key!r} takes one or more of {', '.join(known)}, joined by hyphens, and not {value!r}")
