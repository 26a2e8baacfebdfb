"""A trained CRF: features in, scores out, with each word's share of the work remembered."""

from collections.abc import Mapping
from functools import cached_property, partial
from typing import Any

import numpy as np

from rubricate.compiled import Array
from rubricate.compiled.hashing import index_of, numbered
from rubricate.compiled.matrices import on_cache_line
from rubricate.engines import Role, Units
from rubricate.engines.crf.context import describe_context
from rubricate.engines.crf.features import WINDOW, Bags, Features, Items, input_start
from rubricate.engines.crf.lines import describe_lines, line_vector_width
from rubricate.engines.crf.network import Network
from rubricate.engines.crf.word_cache import LONGEST_BATCH, WordCache
from rubricate.engines.crf.words import describe_words
from rubricate.lattice.tags import width_for
from rubricate.text.shipped import shipped_digest, shipped_vectors
from rubricate.text.tokens import FORM, Tokens
from rubricate.text.vectors import Vectors


class Crf:
    name = "crf"

    def __init__(self, role: Role, keys: Array, network: Network, transitions: Array) -> None:
        self.role, self.keys, self.transitions = role, keys, transitions
        self.network = Network(*map(on_cache_line, network))
        self._cache = WordCache(self.network)

    def score(self, units: Units) -> Array:
        if self.role.unit == "token" and units.size <= LONGEST_BATCH:
            known = self._cache.look_up(units.tokens.table, partial(self._describe_words, units.tokens))
            if known:
                return self.network.score(*known, _describe_own(units, self.role).to_rows(self._index), units.bounds)
        return self.network.score_afresh(describe(units, self.role).to_rows(self._index), units.bounds)

    def state(self) -> tuple[dict[str, Any], dict[str, Array]]:
        state: dict[str, Any] = {"vectors": shipped_digest()}
        if self.role.edition > 1:
            state["edition"] = self.role.edition
        return state, {"keys": self.keys, "moves": self.transitions, **self.network._asdict()}

    def _describe_words(self, tokens: Tokens, chosen: Array) -> Items:
        items = describe_words(tokens, chosen, tables_for(self.role), self.role)
        items.bags.to_rows(self._index)
        return items

    @cached_property
    def _index(self) -> Array:
        return index_of(self.keys)


def tables_for(role: Role) -> list[Vectors]:
    return [shipped_vectors(), *filter(None, [role.knowledge.vectors])]


def describe(units: Units, role: Role) -> Features:
    """All features of some units, as keys. Items are numbered in the order in which they first appear."""
    if role.unit == "line":
        return describe_lines(units, role)
    ids, fresh = numbered(units.tokens.table[:, FORM])
    items = describe_words(units.tokens, np.append(-1, fresh), tables_for(role), role)
    return Features(items, ids + 1, _describe_own(units, role))


def _describe_own(units: Units, role: Role) -> Bags:
    own = describe_context(units, role)
    if role.by_sentence or role.edition < 2:
        return own
    from rubricate.engines.crf.whole import describe_in_document, united  # a model of sentences starts without them

    return united([own, *describe_in_document(units)])


def restore(role: Role, state: Mapping[str, Any], arrays: Mapping[str, Array]) -> Crf:
    """Kernels do not check bounds, so every array's type and shape is checked here."""
    if state["vectors"] != shipped_digest():
        raise ValueError("it was trained on other word vectors than this Rubricate ships")
    role = role._replace(edition=int(state.get("edition", 1)))
    (n_features,), (n_common, n_hidden) = arrays["keys"].shape, arrays["hidden"].shape
    n_tags = 4 * width_for(role.n_labels)
    width = line_vector_width() if role.unit == "line" else sum(table.width for table in tables_for(role))
    expected: dict[str, object] = {
        "keys": (np.uint32, (n_features,)),
        "moves": (np.float32, (role.n_labels + 1,) * 2),
        "linear": (np.int8, (n_features, n_tags)),
        "hidden": (np.int8, (n_common, n_hidden // 32 * 32)),
        "scales": (np.float32, (2,)),
        "inner": (np.float32, (input_start(WINDOW, width), n_hidden)),
        "outer": (np.float32, (n_hidden, n_tags)),
        "bias": (np.float32, (1, n_hidden + n_tags)),
    }
    for name, wanted in expected.items():
        if (arrays[name].dtype, arrays[name].shape) != wanted:
            raise ValueError(f"its array {name!r} has the wrong shape")
    return Crf(role, arrays["keys"], Network(*(arrays[name] for name in Network._fields)), arrays["moves"])
