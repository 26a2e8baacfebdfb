from rubricate import lattice
from rubricate.engines.crf import context, descent, network, phrases
from rubricate.engines.crf.precompile import compile_late_kernels


def test_precompiling_compiles_the_very_kernels_that_are_used(layered_model):
    layered_model.warm()
    kernels = [
        lattice._decode,
        network._embed,
        network._score,
        context._describe,
        phrases.find_phrases,
        descent.descend,
    ]
    used = [set(kernel.signatures) for kernel in kernels]
    for job in ("sentences", "documents", "training"):
        compile_late_kernels(job)
    assert [set(kernel.signatures) for kernel in kernels] == used
    assert [len(signatures) for signatures in used] == [1, 2, 2, 1, 1, 1]
