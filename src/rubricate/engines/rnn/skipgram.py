"""Word vectors learned from the user's own text (Mikolov et al. 2013)."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from rubricate.errors import CorpusError
from rubricate.extras import require
from rubricate.text.tokens import END, START, Tokens
from rubricate.text.vectors import Vectors

_LONGEST = 10_000  # words of a text, past which gensim reads no further
_WORDS_READ = 5_000_000  # a small corpus is read more often


def skipgram_vectors(batches: Sequence[Tokens], width: int, seed: int) -> Vectors:
    require("neural", "Learning word vectors", "gensim")
    from gensim.models import Word2Vec

    texts = [words for tokens in batches for words in _texts(tokens)]
    epochs = min(max(_WORDS_READ // sum(map(len, texts)), 3), 20)
    model = Word2Vec(vector_size=width, sg=1, min_count=2, workers=1, seed=seed % (1 << 32))  # one worker, one result
    model.build_vocab(texts)
    if len(model.wv) < 2:
        raise CorpusError("There is too little text to learn word vectors from; give more with --unlabelled.")
    model.train(texts, total_examples=len(texts), epochs=epochs)
    matrix = model.wv.get_normed_vectors()
    return Vectors.of(model.wv.index_to_key, matrix - matrix.mean(axis=0))


def _texts(tokens: Tokens) -> Iterator[list[str]]:
    text, known = tokens.codes.tobytes().decode("utf-32-le", "replace"), dict[str, str]()
    for first, stop in pairwise(tokens.texts[:, 1].tolist()):
        for at in range(first, stop, _LONGEST):
            words = (text[a:b].lower() for a, b in tokens.table[at : min(stop, at + _LONGEST), [START, END]].tolist())
            yield [known.setdefault(word, word) for word in words]
