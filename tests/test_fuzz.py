"""The fuzz targets on their seeds and on a few mutations of each, which needs no atheris."""

import pytest

from fuzz import TARGETS
from fuzz.mutation import Mutator
from fuzz.target import load_target, pack, unpack


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_accepts_its_seeds_and_survives_their_mutations(name, tmp_path):
    target = load_target(name, tmp_path)
    mutator = Mutator(target.words, lambda data, _: data[1:], seed=0)
    for seed in target.seeds:
        target.check(unpack(pack(seed)))
        mutations = [mutator.mutate(seed) for _ in range(5)]
        assert any(files != seed for files in mutations)
        for files in mutations:
            target.run(files)
