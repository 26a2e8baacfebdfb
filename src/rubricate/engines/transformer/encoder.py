"""A pretrained Hugging Face encoder that gives a vector for each token."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
import transformers

from rubricate.compiled import Array
from rubricate.engines.neural.export import export
from rubricate.engines.transformer.pieces import Framing, Splitter
from rubricate.errors import UsageError


class Encoder(torch.nn.Module):
    """A token's vector is the mean of its first and last piece, over the top `n_pooled` layers."""

    def __init__(self, body: Any, n_pooled: int) -> None:
        super().__init__()
        self.body, self.n_pooled = body, n_pooled
        self.width: int = body.config.hidden_size

    def forward(self, inputs: Mapping[str, torch.Tensor]) -> torch.Tensor:
        found = self.body(input_ids=inputs["pieces"], attention_mask=inputs.get("present"), output_hidden_states=True)
        states = torch.stack(found.hidden_states[-self.n_pooled :]).mean(0)
        return states.reshape(-1, self.width)[inputs["ends"]].mean(0)

    def tune_only(self, n_layers: int) -> None:
        """Freeze all but the top layers."""
        depth = self.body.config.num_hidden_layers
        stacks = [part for part in self.body.modules() if isinstance(part, torch.nn.ModuleList) and len(part) == depth]
        if not stacks:
            raise UsageError("This encoder has no stack of separate layers, so leave out 'tuned_layers'.")
        self.body.requires_grad_(False)
        stacks[0][-n_layers:].requires_grad_(True)

    def exported(self, framing: Framing, *, int8: bool) -> Array:
        """For one window at a time, which needs no padding."""
        pieces = np.array([[*framing.opening, *[framing.unknown] * 5, *framing.closing]])
        self.body.set_attn_implementation("eager")
        return export(self, {"pieces": pieces, "ends": np.array([[0, 1, 3], [0, 2, 4]])}, int8=int8)


def open_encoder(name: str, n_pooled: int, window: int, overlap: int) -> tuple[Encoder, Splitter]:
    """`name` is a folder, or an id on the Hugging Face hub. No code of the encoder's own is run."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, add_prefix_space=True, trust_remote_code=False)
        body = transformers.AutoModel.from_pretrained(name, dtype=torch.float32, trust_remote_code=False)
    except (OSError, ValueError, ImportError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise UsageError(f"{name}: this encoder cannot be opened as a folder or a Hugging Face id ({cause})") from None
    if not tokenizer.is_fast or body.config.is_encoder_decoder:
        raise UsageError(f"{name}: the transformer engine takes an encoder alone, with a tokenizer.json.")
    sample = tokenizer(["a"], is_split_into_words=True)
    ids, words = sample["input_ids"], sample.word_ids()
    opening, closing = ids[: words.index(0)], ids[len(ids) - words[::-1].index(0) :]
    # RoBERTa and its kin number their positions from 2.
    longest = min(window, tokenizer.model_max_length, getattr(body.config, "max_position_embeddings", window + 2) - 2)
    framing = Framing(opening, closing, tokenizer.unk_token_id or 0, longest - len(opening) - len(closing), overlap)
    stored = np.frombuffer(tokenizer.backend_tokenizer.to_str().encode(), np.uint8)
    return Encoder(body, n_pooled), Splitter(stored, framing)
