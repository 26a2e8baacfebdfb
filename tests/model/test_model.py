import itertools
import random
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import invented
import pytest
from invented import found

import rubricate
from rubricate.engines.crf import engine, network, word_cache


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("Based in Norvale", [("PLACE", "Norvale")]),
        ("Based in Norvale.", [("PLACE", "Norvale")]),
        ("Norvale's mayor met Mara Voss today.", [("PLACE", "Norvale"), ("PERSON", "Mara Voss")]),
        ("Greta Holm lives in Westfold.", [("PERSON", "Greta Holm"), ("PLACE", "Westfold")]),
        (
            ["We", "wrote", "to", "Ivo", "Brandt", "at", "Ferrolux", "."],
            [("PERSON", "Ivo Brandt"), ("FIRM", "Ferrolux")],
        ),
        ("", []),
        (" \n", []),
        ([], []),
    ],
)
def test_tagging(names_model, text, spans):
    assert found(names_model.tag(text)) == spans


def test_offsets_count_code_points(names_model):
    text = "🚀 Team\u200c lead \u2714\ufe0f\r\n\r\nWe wrote to Asha Rao at Quillworks."
    spans = names_model.tag(text).spans
    assert ("FIRM", "Quillworks") in found(names_model.tag(text))
    assert all(text[span.start : span.end] == span.text and 0 < span.score <= 1 for span in spans)


def test_composed_and_decomposed_text_get_the_same_spans(names_model):
    one, other = (names_model.tag(unicodedata.normalize(form, "Zoé Müller lives in Nîmes.")) for form in ("NFC", "NFD"))
    assert len(one.spans) == 2
    assert [(unicodedata.normalize("NFC", s.text), s.score) for s in other.spans] == [
        (s.text, s.score) for s in one.spans
    ]


def test_a_model_of_sentences_does_as_well_on_a_document(names_model):
    parts = invented.sentences(60, seed=5)
    whole = invented.joined([{"text": p["text"].rstrip(".") + ".", "spans": p["spans"]} for p in parts])
    whole["text"] = whole["text"].replace("\n", " ")
    assert rubricate.evaluate(names_model, [whole]).strict.f1 > 97


def test_a_batch_gives_what_each_text_gives_alone_and_nothing_is_cut_off(names_model):
    texts = [record["text"] for record in invented.sentences(50, seed=1)]
    texts.insert(20, "Nothing happened on that day. " * 40_000 + "Based in Dunmoor")
    together = [result.spans for result in names_model.tag_many(texts)]
    assert together == [names_model.tag(text).spans for text in texts]
    assert together[20][-1].text == "Dunmoor"


@pytest.mark.parametrize("cache_bytes", [200_000, 5_000_000])
def test_threads_change_no_result(names_model, tmp_path, monkeypatch, cache_bytes):
    names_model.save(tmp_path / "m")
    monkeypatch.setattr(word_cache, "_BYTES", cache_bytes)
    texts = [f"Ann Zed{i} lives in Town{i % 70} . " * 20 for i in range(400)]
    alone = [result.spans for result in names_model.tag_many(texts, threads=1)]
    shared = [result.spans for result in rubricate.load(tmp_path / "m").tag_many(texts, threads=3)]
    assert shared == alone
    assert any(alone)


def test_a_full_word_cache_changes_no_result(names_model, tmp_path, monkeypatch):
    names_model.save(tmp_path / "m")
    monkeypatch.setattr(word_cache, "_BYTES", 20_000)
    cramped = rubricate.load(tmp_path / "m")
    texts = [f"Ann Zed{i} lives in Town{i} " + " ".join(f"w{j}" for j in range(i % 30)) for i in range(60)]
    assert [cramped.tag(text).spans for text in texts] == [names_model.tag(text).spans for text in texts]


def test_words_that_an_interrupted_call_left_half_done_are_worked_out_again(names_model, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    names_model.save(tmp_path / "m")
    fresh, text = rubricate.load(tmp_path / "m"), "Ann Zed lives in Dunmoor"
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(network.Network, "embed", interrupt)
        fresh.tag(text)
    assert fresh.tag(text).spans == names_model.tag(text).spans != []


def test_threads_can_share_a_model(names_model):
    texts = [f"Ann Yew{i} lives in Ford{i}." for i in range(400)]
    with ThreadPoolExecutor(4) as threads:
        shared = [result.spans for result in threads.map(names_model.tag, texts)]
    assert shared == [result.spans for result in names_model.tag_many(texts)]


def test_plain_texts_tokens_and_documents_may_be_mixed_and_each_result_has_its_own_document(names_model):
    given = rubricate.Document("Based in Dunmoor", source="a.txt")
    results = list(names_model.tag_many(["Based in Norvale", given, ["Based", "in", "Norvale"], ""]))
    assert [found(result) for result in results] == [[("PLACE", n)] for n in ("Norvale", "Dunmoor", "Norvale")] + [[]]
    results[0].document.warnings.append("Mine alone.")
    assert results[1].document is given
    assert [result.document.warnings for result in results] == [["Mine alone."], [], [], []]
    assert [result.text for result in results] == ["Based in Norvale", given.text, "Based in Norvale", ""]


def test_tag_many_is_lazy(names_model):
    results = names_model.tag_many(itertools.repeat("Based in Norvale"))
    assert found(next(results)) == [("PLACE", "Norvale")]


def test_files_before_a_bad_one_still_come_out(names_model, tmp_path):
    results = names_model.extract_many([b"Based in Norvale", tmp_path / "missing.pdf"])
    assert found(next(results)) == [("PLACE", "Norvale")]
    with pytest.raises(rubricate.ReadError, match=r"missing\.pdf"):
        next(results)


def test_layers_give_a_tree(layered_model):
    text = "Greta Holm\nLives in Dunmoor\nExperience\nClerk, Ferrolux\nKept the books.\nHobbies\nChess"
    assert [label for label, _ in found(layered_model.tag(text))] == [
        *["CONTACT", "PERSON", "PLACE", "WORK", "JOB", "TITLE", "FIRM", "HOBBIES"]
    ]
    assert layered_model.tag(text).record["WORK"][0]["JOB"][0]["FIRM"] == ["Ferrolux"]


def test_spans_nest_even_in_nonsense(layered_model):
    chance = random.Random(0)
    words = " ".join(profile["text"] for profile in invented.profiles(3)).split(" ") + ["\n"] * 8
    n_jobs = 0
    for result in layered_model.tag_many(" ".join(chance.choices(words, k=60)) for _ in range(100)):
        assert all(a.end <= b.start or a.contains(b) for a, b in itertools.combinations(result.spans, 2))
        for job in (span for span in result.spans if span.label == "JOB"):
            n_jobs += 1
            assert any(span.label == "WORK" and span.contains(job) for span in result.spans)
    assert n_jobs > 10


def test_the_last_layer_is_not_run_where_none_of_its_parents_is_found(monkeypatch):
    model, roles, score = (
        rubricate.train(invented.profiles(24), config={"labels": ["WORK", "FIRM"]}),
        [],
        engine.Crf.score,
    )
    monkeypatch.setattr(engine.Crf, "score", lambda crf, units: roles.append(crf.role.unit) or score(crf, units))
    assert (model.tag("Hobbies\nChess").spans, roles) == ([], ["line"])
    assert {span.label for span in model.tag(invented.profiles(1)[0]["text"]).spans} == {"WORK", "FIRM"}
