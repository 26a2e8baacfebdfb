import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rubricate.text.style import PLAIN, learn_style
from rubricate.text.tokens import FLAGS, FORM, NEW_SENTENCE, START, cut, tokenize


def bars(text, style=PLAIN):
    return "|".join(text[start:end] for start, end in tokenize(text, style))


@pytest.mark.parametrize(
    ("text", "cuts"),
    [
        ("Ingénieur Київ об'єкт दिल्ली சென்னை 北京", "Ingénieur|Київ|об'єкт|दिल्ली|சென்னை|北|京"),
        ("Norvale's mayor, Norvale’s", "Norvale|'s|mayor|,|Norvale|’s"),
        ("O'Shea don't 'so'", "O'Shea|don't|'|so|'"),
        ("since mid-2019.", "since|mid|-|2019|."),
        ("Analyst/Quillworks  (Norvale)", "Analyst|/|Quillworks|(|Norvale|)"),
        ("Team\u200c lead \u2714\ufe0f at", "Team\u200c|lead|\u2714\ufe0f|at"),
        ("東京タワーはTokyo", "東|京|タ|ワ|ー|は|Tokyo"),
        ("राम आया।", "राम|आया|।"),
        ("Mail:a.b-c+d@mail.example.org.", "Mail|:|a.b-c+d@mail.example.org|."),
        ("a@b and @c", "a|@|b|and|@|c"),
        ("(https://example.org/a_(b)?q=1).", "(|https://example.org/a_(b)?q=1|)|."),
        ("www.example.org, example.com/in/x", "www.example.org|,|example.com/in/x"),
        ("Node.js/C++ ...", "Node|.|js|/|C|++|..."),
        (" \n\t", ""),
    ],
)
def test_cuts(text, cuts):
    assert bars(text) == cuts


def test_raw_text_is_cut_as_the_corpus_was():
    style = learn_style(["Acme Corp. did n't pay 1,200.50 to well-known U.S. firms .\nThey won ."] * 5)
    cuts = "Birch|Corp.|ca|n't|owe|3,100.25|to|far-off|U.K.|men|.|We|'ve|won|."
    assert bars("Birch Corp. can't owe 3,100.25 to far-off U.K. men. We've won.", style) == cuts


def test_a_corpus_of_characters_gives_characters():
    assert bars("1963年CEO", learn_style(["1 9 7 0 年 出 生"])) == "1|9|6|3|年|C|E|O"


@pytest.mark.parametrize(
    "sentences",
    [
        ["He left. ", '"Why?" ', "She asked, e.g. him."],
        ["A headline\n", "The story goes\non here."],
        ["This line is long enough to have been broken by the margin at New\nYork.\n\n", "next"],
        ["राम आया। ", "सीता गई।"],
        ["他来了。", "她走了。"],
    ],
)
def test_sentences(sentences):
    table = cut(["".join(sentences)], [False]).table
    starts = table[table[:, FLAGS] & NEW_SENTENCE > 0, START].tolist()
    assert starts == [sum(map(len, sentences[:i])) for i in range(len(sentences))]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ingénieur", unicodedata.normalize("NFD", "Ingénieur")),
        ("서울", unicodedata.normalize("NFD", "서울")),
        ("അവൻ", "അവന്\u200d"),
        ("ಕನ್\u200cನಡ", "ಕನ್ನಡ"),
        ("२०१९", "2019"),
        ("౨౦", "20"),
        ("।", "."),
        ("Львiв", "Львів"),
        ("об’єкт", "об'єкт"),
        ("Oﬃce", "Office"),
    ],
)
def test_variant_spellings_are_one_word(one, other):
    first, second, unlike = cut([one, other, "unlike"], [False] * 3).table[:, FORM]
    assert first == second != unlike


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text(st.sampled_from("aZ9 .'s@:/-\nwhtp()é\u0301北")))
def test_tokens_hold_all_but_white_space_in_order(text):
    assert "".join(text[start:end] for start, end in tokenize(text)) == "".join(text.split())
