import json
import subprocess
import sys

import numpy as np
import pytest
import torch
from msgspec.structs import replace
from tiny_networks import FOUND, RNN, SAMPLE, found, sentences, write_conll

import rubricate
from rubricate import extras
from rubricate.cli import main
from rubricate.engines.neural.export import export
from rubricate.engines.neural.graph import Graph
from rubricate.engines.rnn import Settings
from rubricate.engines.rnn.context import neighbours_elsewhere
from rubricate.engines.rnn.lexicon import Lexicon
from rubricate.engines.rnn.network import WordNetwork
from rubricate.model.calibration import Calibration
from rubricate.model.config import read_config
from rubricate.model.training import Progress
from rubricate.text.shipped import shipped_vectors
from rubricate.text.tokens import FOLDED, cut

PAPER = """{"max_epochs": 10, "batch_size": 32, "save_path": "models/gru-words-pos-chars/", "inputs": "words-pos-chars",
 "embeddings_trainable": false, "embeddings_type": "glove", "rnn_type": "GRU", "rnn_num_layers": 3,
 "rnn_bidirectional": true, "rnn_hidden_size": 100, "rnn_dropout": 0.2, "model_name": "GRU-example"}"""


@pytest.fixture(scope="module")
def model():
    return rubricate.train(sentences(120), config=RNN | {"output": "crf", "window": 32})


def test_the_papers_config_trains_unchanged_and_its_model_tags_raw_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "paper.json").write_text(PAPER)
    words = sorted({word.lower() for one in sentences(60) for word in one["tokens"]})
    rows = np.random.default_rng(0).normal(size=(len(words), 16))
    lines = (f"{word} {' '.join(map(str, row))}\n" for word, row in zip(words, rows, strict=True))
    (tmp_path / "glove.txt").write_text("".join(lines))
    with pytest.raises(SystemExit, match=r"^0$"):
        main(["train", write_conll(tmp_path / "a.conll", 100).name, "--config", "paper.json", "--vectors", "glove.txt"])
    (path,) = (tmp_path / "models/gru-words-pos-chars").iterdir()
    model = rubricate.load(path)
    assert (path.name, model.card["layers"][0]["engine"]) == ("GRU-example.rubricate", "rnn")
    assert model.layers[0].engine.reader.inputs.tagger.name == "crf"
    assert found(model) == FOUND


@pytest.mark.parametrize(
    "config",
    [
        {"embeddings_type": "shipped", "inputs": "words", "embeddings_trainable": True, "stop_on": "loss"},
        {"inputs": "words-names-context"},
        {"embeddings_type": "skipgram", "inputs": "words-shape", "optimizer": "rmsprop", "learning_rate": 0.01},
        {
            "inputs": "chars",
            "char_encoder": "cnn",
            "char_size": 32,
            "projection": 16,
            "schedule": "linear",
            "margin": 1,
        },
    ],
)
def test_each_kind_of_input_learns_and_survives_the_archive(config, tmp_path):
    texts = [" ".join(one["tokens"]) for one in sentences(300, 1)] if "skipgram" in config.values() else ()
    model = rubricate.train(sentences(200), config=RNN | config, unlabelled=texts)
    model.save(tmp_path / "m.rubricate")
    assert rubricate.load(tmp_path / "m.rubricate").tag(SAMPLE).spans == model.tag(SAMPLE).spans
    assert found(model) == FOUND


@pytest.mark.parametrize("encoder", ["lstm", "cnn"])
def test_exported_and_torch_word_networks_agree(encoder):
    tokens = cut(["a Norvale incomprehensibilities दिल्ली , a 2019"], [False])
    lexicon = Lexicon([shipped_vectors()], np.unique(tokens.table[:3, FOLDED]), np.arange(97, 123))
    network = WordNetwork(Settings(char_encoder=encoder, projection=8), lexicon, True, True).eval()
    words = lexicon.describe(tokens)[0]
    graph = Graph(export(network, {name: array[:2] for name, array in words.items()}))
    expected = network({name: torch.from_numpy(array) for name, array in words.items()}).detach().numpy()
    np.testing.assert_allclose(graph(words), expected, atol=1e-5)


def test_a_name_hears_of_its_neighbours_elsewhere_in_its_own_text_only():
    texts = ["Voss Medical rose and Dr Voss left and VOSS fell", "so Voss"]
    words = np.array(" ".join(texts).split())
    beside = words[neighbours_elsewhere(cut(texts, [True, True]))].tolist()
    assert beside[5] == [["Voss", "Voss", "and"], ["Medical", "Medical", "fell"]]
    assert beside[0] == [["Voss", "and", "Dr"], ["Medical", "fell", "left"]]
    assert beside[3] == [["rose"] * 3, ["Dr"] * 3]
    assert beside[11] == [["so"] * 3, ["Voss"] * 3]


def test_context_labels_a_name_by_another_sentence():
    kinds = {"PER": "we met Dr {} today .", "LOC": "we flew to {} today ."}

    def document(name, label):
        text = kinds[label].format(name) + f"\nthen came {name} again ."
        starts = text.index(name), text.rindex(name)
        return {"text": text, "spans": [{"start": at, "end": at + len(name), "label": label} for at in starts]}

    data = [document(name, label) for name in ("Voss", "Tull", "Orne", "Quill") for label in kinds] * 12
    config = RNN | {"inputs": "words-context", "rnn_num_layers": 0, "max_epochs": 8}  # each token is judged alone
    model = rubricate.train(data, dev=data[:8], config=config)
    model.layers[0].outline = replace(model.layers[0].outline, calibration=Calibration())  # no echo
    assert [found(model, document("Voss", label)["text"]) for label in kinds] == [
        [("Voss", label)] * 2 for label in kinds
    ]


def test_a_long_sentence_loses_nothing_and_a_batch_changes_nothing(model):
    texts = ["", "we met Perrin near Quillby today " * 300, SAMPLE, "\ud800 ask Mirela."]
    together = [[span[:4] for span in result.spans] for result in model.tag_many(texts)]
    assert together == [[span[:4] for span in model.tag(text).spans] for text in texts]
    assert [span[3] for span in together[1]] == ["Perrin", "Quillby"] * 300


def test_an_interrupted_training_resumes_and_ends_as_an_unbroken_one(tmp_path, monkeypatch):
    from rubricate.engines.neural.training import Trainer

    class Interrupting(Progress):
        def advanced(self, layer, epoch):
            if epoch.number == 2:
                raise KeyboardInterrupt

    given = {"data": sentences(40), "dev": sentences(10, 1), "config": RNN}
    with pytest.raises(KeyboardInterrupt):
        rubricate.train(**given, checkpoints=tmp_path, progress=Interrupting())
    unbroken, learn, epochs = rubricate.train(**given), Trainer._learn, []
    monkeypatch.setattr(Trainer, "_learn", lambda *all: (epochs.append(all[2]), learn(*all)))
    assert rubricate.train(**given, checkpoints=tmp_path).digest == unbroken.digest
    rubricate.train(**given, checkpoints=tmp_path, seed=1)
    assert epochs == [3, 4, 1, 2, 3, 4]


def test_training_stops_when_patience_runs_out():
    model = rubricate.train(sentences(80), config=RNN | {"max_epochs": 50, "patience": 2})
    curve = model.card["training"]["layers"][0]["dev_f1_by_epoch"]
    assert len(curve) == np.argmax(curve) + 3


def test_a_token_layer_learns_under_line_layers_from_whole_documents():
    import invented

    model = rubricate.train(invented.profiles(16), config=RNN | {"window": 32, "output": "crf", "batch_size": 4})
    assert [layer["engine"] for layer in model.card["layers"]] == ["crf", "crf", "rnn"]
    assert rubricate.evaluate(model, invented.profiles(16)).strict.f1 > 95


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"rnn_type": "GRU", "rnn_hiden_size": 5}, "did you mean 'rnn_hidden_size'"),
        ({"rnn_typ": "GRU"}, "did you mean 'rnn_type'"),
        ({"rnn_hidden_size": 5}, 'add "engine": "rnn"'),
        ({"rnn_type": "gru"}, "it takes 'LSTM' or 'GRU'"),
        ({"rnn_type": "GRU", "rnn_num_layers": "3"}, "Expected `int`, got `str` - at `rnn_num_layers`"),
        ({"rnn_type": "GRU", "rnn_dropout": 1.5}, "< 1.0 - at `rnn_dropout`"),
        ({"rnn_type": "GRU", "inputs": "word-chars"}, "one or more of words, pos, chars, shape"),
    ],
)
def test_a_wrong_config_is_told_what_is_right(config, message):
    with pytest.raises(rubricate.UsageError, match=message):
        read_config(config)


@pytest.mark.parametrize(
    ("config", "more", "message"),
    [
        ({"embeddings_type": "glove"}, {}, "name it with --vectors"),
        ({"inputs": "words-pos"}, {}, "no parts of speech in column 2"),
        ({}, {"device": "abacus"}, "no device 'abacus'"),
        ({}, {"unlabelled": ["a text"]}, "for a --teacher"),
    ],
)
def test_what_training_lacks_is_named(config, more, message):
    with pytest.raises(rubricate.UsageError, match=message):
        rubricate.train(sentences(20), config=RNN | config, **more)


def test_a_missing_extra_gives_its_install_command(model, tmp_path, monkeypatch):
    model.save(tmp_path / "m.rubricate")
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    with pytest.raises(rubricate.RubricateError, match=r'pip install "rubricate\[neural\]"'):
        rubricate.train(sentences(20), config=RNN)
    with pytest.raises(rubricate.RubricateError, match=r'pip install "rubricate\[onnx\]"'):
        rubricate.load(tmp_path / "m.rubricate")


def test_only_training_imports_torch_and_only_neural_models_onnxruntime(model, names_model, tmp_path):
    model.save(tmp_path / "rnn")
    names_model.save(tmp_path / "crf")
    script = """import json, sys, rubricate, rubricate.model.training
for path in sys.argv[1:]:
    rubricate.load(path).warm()
    print(json.dumps([name for name in ("torch", "onnx", "onnxruntime") if name in sys.modules]))"""
    said = subprocess.check_output([sys.executable, "-c", script, tmp_path / "crf", tmp_path / "rnn"])
    assert list(map(json.loads, said.splitlines())) == [[], ["onnxruntime"]]
