import numpy as np
import pytest
import torch
from tiny_networks import FOUND, SAMPLE, found, sentences, write_encoder

import rubricate
from rubricate.engines.neural.graph import Graph
from rubricate.engines.transformer.encoder import open_encoder
from rubricate.text.tokens import cut


@pytest.fixture(scope="module")
def config(tmp_path_factory):
    return write_encoder(tmp_path_factory.mktemp("encoder"))


@pytest.mark.parametrize(("int8", "error"), [(False, 1e-4), (True, 0.1)])
def test_windows_exported_alone_agree_with_a_padded_batch_in_torch(config, int8, error):
    encoder, splitter = open_encoder(config["encoder"], 2, 512, 8)
    pieces = splitter.split(cut([SAMPLE * 5, "ask Perrin", "far"], [False] * 3))
    padded = pieces.inputs(pieces.windows)
    assert padded["pieces"].shape[0] > 3 and padded["pieces"].shape[1] <= 48 and not padded["present"].all()
    expected = encoder({name: torch.from_numpy(array) for name, array in padded.items()}).detach().numpy()
    graph = Graph(encoder.exported(splitter.framing, int8=int8))
    alone = np.vstack([graph(pieces.inputs(window[None])) for window in pieces.windows])
    np.testing.assert_allclose(alone, expected, atol=error)


@pytest.mark.parametrize(
    "changes", [{}, {"tuned_layers": 0, "rnn_num_layers": 1, "max_epochs": 6}], ids=["fine-tuned", "frozen"]
)
def test_it_learns_and_cuts_nothing_off(config, changes, tmp_path):
    rubricate.train(sentences(160), config=config | changes).save(tmp_path / "m.rubricate")
    model = rubricate.load(tmp_path / "m.rubricate")
    assert (model.card["layers"][0]["engine"], found(model)) == ("transformer", FOUND)
    texts = [SAMPLE, "", "\ud800 \u200b " + "x" * 500, "Nobody came. " * 200 + "ask Perrin."]
    together = [[span[:4] for span in result.spans] for result in model.tag_many(texts)]
    assert together == [[span[:4] for span in model.tag(text).spans] for text in texts]
    assert together[-1][-1][3] == "Perrin"


def test_only_the_top_layers_are_tuned(config):
    encoder, _ = open_encoder(config["encoder"], 1, 64, 8)
    encoder.tune_only(1)
    tuned = {name.split(".")[3] for name, weight in encoder.named_parameters() if weight.requires_grad}
    assert tuned == {"1"}


def test_a_folder_that_holds_no_encoder_is_named(tmp_path):
    with pytest.raises(rubricate.UsageError, match="this encoder cannot be opened"):
        rubricate.train(sentences(20), config={"encoder": str(tmp_path)})
