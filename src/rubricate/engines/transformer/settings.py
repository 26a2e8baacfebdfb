"""What a config may set for the `transformer` engine."""

from typing import Literal

from rubricate.engines.neural.settings import Count, Length, Rate, Share, Shared, Whole


class Settings(Shared, frozen=True):
    """The defaults fine-tune the whole encoder under a linear layer and the CRF."""

    encoder: str = "google-bert/bert-base-multilingual-cased"
    encoder_rate: Rate = 5e-5
    tuned_layers: Whole | None = None
    pooled_layers: Count = 1
    int8: bool = True

    rnn_num_layers: Whole = 0
    spatial_dropout: Share = 0.0
    output: Literal["softmax", "crf"] = "crf"
    window: Length = 256
    overlap: Whole = 64
    optimizer: Literal["rmsprop", "adam"] = "adam"
    schedule: Literal["constant", "linear"] = "linear"
    batch_size: Count = 4
    max_epochs: Count = 6
