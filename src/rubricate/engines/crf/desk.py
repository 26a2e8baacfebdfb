"""The arrays that the inner loop of training works on, in named groups."""

from typing import NamedTuple

from rubricate.compiled import Array


class Lesson(NamedTuple):
    """The training data: `Features` with rows for keys, and the right answers."""

    item_rows: Array
    item_bounds: Array
    vectors: Array
    windows: Array
    """int32 [n_units, WINDOW]: the items around each unit."""
    own_rows: Array
    own_bounds: Array
    groups: Array
    """uint8 [n_features]."""
    rarity: Array
    """uint8 [n_items]: of 256, how often an item passes for one that training never met."""
    masks: Array
    gold: Array


class Sparse(NamedTuple):
    """A matrix with a row for each feature, and what it takes to update a few rows at a time."""

    weights: Array
    squares: Array
    slots: Array
    """int32 [n_rows]: where in `pending` a row's gradient is being summed, or -1."""
    touched: Array
    pending: Array


class Dense(NamedTuple):
    """Views of one run of numbers: the dense weights, or their gradients."""

    flat: Array
    inner: Array
    outer: Array
    bias: Array
    moves: Array


class Rates(NamedTuple):
    linear: float
    hidden: float
    dense: float
    keep: float
    """The chance that a feature is seen."""
    keep_group: float
    keep_context: float
    sharing: float
    """How much of a tag's gradient also goes to the other tags of its label."""
    margin: float
    """By how much the right tag must win: it is taken off that tag's score."""
    outside_margin: float


class Desk(NamedTuple):
    """Room for one batch."""

    rows: Array
    bounds: Array
    inputs: Array
    active: Array
    scores: Array
    errors: Array
    blame: Array
    """The gradient by `active`."""
    kept: Array
    odds: Array
    work: Array
    free: Array
    moves: Array
    move_counts: Array
    outer: Array
    """`outer` transposed."""
    noise: Array
    """float32 [256, n]: rows of dropout masks."""
    hidden_noise: Array
