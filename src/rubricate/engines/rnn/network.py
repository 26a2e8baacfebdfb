"""The network from what is known of a word to its vector."""

from collections.abc import Mapping

import torch
from torch import nn
from torch.nn.functional import dropout

from rubricate.engines.rnn.context import token_parts
from rubricate.engines.rnn.lexicon import Lexicon
from rubricate.engines.rnn.settings import Settings

_LETTER_WIDTH = 24
_SPREAD = 0.4  # of the values of an input; at 1, as in the tables, the gates saturate


class WordNetwork(nn.Module):
    """Given vectors stay as they are; training them means learning an offset for each known word, from zero."""

    def __init__(self, settings: Settings, lexicon: Lexicon, random: bool, trained: bool) -> None:
        super().__init__()
        self.settings, self.given_width = settings, sum(table.width for table in lexicon.tables)
        rows = [torch.zeros(len(lexicon.words) + 1, self.given_width)] if trained else []
        rows += [0.1 * torch.randn(len(lexicon.words) + 1, settings.embeddings_size)] if random else []
        self.rows = nn.ModuleList(nn.Embedding.from_pretrained(own, freeze=not trained) for own in rows)
        self.has_offsets = trained
        self.width = self.given_width + settings.embeddings_size * random
        if settings.takes("chars"):
            self.letters = nn.Embedding(len(lexicon.letters) + 1, _LETTER_WIDTH)
            nn.init.normal_(self.letters.weight, std=_SPREAD)
            cnn = settings.char_encoder == "cnn"
            self.speller = nn.Linear(3 * _LETTER_WIDTH, settings.char_size) if cnn else _lstm(settings.char_size)
            self.width += settings.char_size
        if settings.projection and self.width:
            self.projection = nn.Linear(self.width, settings.projection)
            self.width = settings.projection

    def forward(self, inputs: Mapping[str, torch.Tensor]) -> torch.Tensor:
        """With `word_of`, a vector for each token and not for each word."""
        vectors, rows = _SPREAD * inputs["given"], [table(inputs["words"]) for table in self.rows]
        if self.has_offsets:
            vectors = vectors + rows.pop(0)
        vectors = torch.cat([vectors, *rows], 1)
        if self.training and self.settings.word_dropout:
            vectors = vectors * (torch.rand_like(vectors[:, :1]) >= self.settings.word_dropout)
        if self.settings.takes("chars"):
            vectors = torch.cat([vectors, self._spell(self.letters(inputs["letters"]))], 1)
        if hasattr(self, "projection"):
            vectors = self.projection(dropout(vectors, self.settings.input_dropout, self.training))
        if "word_of" not in inputs:
            return vectors
        return torch.cat(token_parts(vectors, inputs["word_of"], inputs.get("beside"), _rows_of), 1)

    def _spell(self, letters: torch.Tensor) -> torch.Tensor:
        """[n_words, n_letters, width], with the blanks first."""
        if self.settings.char_encoder == "lstm":
            return self.speller(letters)[0][:, -1]
        edged = torch.cat([letters, torch.zeros_like(letters[:, :1])], 1)
        return self.speller(torch.cat([edged[:, :-2], edged[:, 1:-1], edged[:, 2:]], 2)).max(1).values


def _rows_of(table: torch.Tensor, rows: torch.Tensor) -> torch.Tensor:
    return table.index_select(0, rows)


def _lstm(width: int) -> nn.Module:
    return nn.LSTM(_LETTER_WIDTH, width, batch_first=True)
