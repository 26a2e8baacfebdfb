"""Invented sentences, and networks small enough to learn them in a moment."""

import random

PEOPLE = ["Zephira Vrane", "Oskar Tull", "Mirela", "Ivo Brandt", "Tamsin Okoro", "Perrin"]
PLACES = ["Norvale", "Port Essel", "Quillby", "East Harrow"]
FRAMES = ["PER lives in LOC .", "we met PER near LOC today .", "LOC is far .", "ask PER .", "nobody came ."]
QUICK = {"optimizer": "adam", "learning_rate": 0.03, "batch_size": 8, "max_epochs": 4, "rnn_hidden_size": 12}
RNN = QUICK | {"rnn_type": "LSTM", "embeddings_type": "random", "embeddings_size": 8, "char_size": 8}
SAMPLE, FOUND = "we met Oskar Tull near Norvale today.", [("Oskar Tull", "PER"), ("Norvale", "LOC")]


def sentences(n, seed=0):
    chance, made = random.Random(seed), []
    for _ in range(n):
        tokens, tags = [], []
        for slot in chance.choice(FRAMES).split():
            names = {"PER": PEOPLE, "LOC": PLACES}.get(slot)
            words = chance.choice(names).split() if names else [slot]
            tokens += words
            tags += [f"{'I' if i else 'B'}-{slot}" if names else "O" for i in range(len(words))]
        made.append({"tokens": tokens, "tags": tags})
    return made


def write_conll(path, n, seed=0):
    """With a column of parts of speech."""
    rows = [
        [f"{word} {'NAME' if word.istitle() else 'WORD'} {tag}\n" for word, tag in zip(*one.values(), strict=True)]
        for one in sentences(n, seed)
    ]
    path.write_text("\n".join(map("".join, rows)), encoding="utf-8")
    return path


def found(model, text=SAMPLE):
    return [(span.text, span.label) for span in model.tag(text).spans]


def write_encoder(folder):
    """A random BERT whose vocabulary has the frames' words, and cuts names into letters."""
    import torch
    import transformers

    letters = sorted(set("".join(PEOPLE + PLACES).replace(" ", "")))
    words = sorted(set(" ".join(FRAMES).split()) - {"PER", "LOC"})
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words, *letters, *(f"##{letter}" for letter in letters)]
    folder.mkdir(exist_ok=True)
    (folder / "vocab.txt").write_text("\n".join(pieces), encoding="utf-8")
    transformers.BertTokenizerFast.from_pretrained(folder, do_lower_case=False).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 24, "intermediate_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2}
    config = transformers.BertConfig(vocab_size=len(pieces), max_position_embeddings=48, **sizes)
    transformers.BertModel(config).save_pretrained(folder)
    return QUICK | {"encoder": str(folder), "encoder_rate": 0.005}
