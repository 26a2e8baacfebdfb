"""What a config may set for both neural engines."""

from typing import Annotated, Literal

import msgspec

Count = Annotated[int, msgspec.Meta(ge=1)]
Whole = Annotated[int, msgspec.Meta(ge=0)]
Share = Annotated[float, msgspec.Meta(ge=0, lt=1)]
Rate = Annotated[float, msgspec.Meta(gt=0, le=1)]
Length = Annotated[int, msgspec.Meta(ge=32)]


class Shared(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """docs/engines.md explains each key. The defaults are those of the recurrent-taggers paper."""

    rnn_type: Literal["LSTM", "GRU"] = "LSTM"
    rnn_num_layers: Whole = 1
    rnn_bidirectional: bool = True
    rnn_hidden_size: Count = 100
    rnn_dropout: Share = 0.2
    input_dropout: Share = 0.1
    spatial_dropout: Share = 0.3
    output: Literal["softmax", "crf"] = "softmax"
    margin: Annotated[float, msgspec.Meta(ge=0, le=30)] = 0.0
    window: Length = 128
    overlap: Whole = 32
    optimizer: Literal["rmsprop", "adam"] = "rmsprop"
    learning_rate: Rate = 0.001
    schedule: Literal["constant", "linear"] = "constant"
    batch_size: Count = 32
    max_epochs: Count = 30
    patience: Count = 5
    stop_on: Literal["f1", "loss"] = "f1"
