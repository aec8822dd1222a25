import pytest

from fgeo_parser.errors import InputError
from fgeo_parser.runtime.source_tokenizer import encode_source, train_source_tokenizer


def test_words_merge_but_points_and_slots_do_not():
    tokenizer = train_source_tokenizer(["Find AB in triangle @1, 三角形ABC #12"] * 5, 2000)
    tokens = [tokenizer.id_to_token(token) for token in encode_source(tokenizer, " Find\tAB\n triangle@40 三角形C#2")]
    assert tokens == ["Find", "A", "B", "triangle", "@40", "三角形", "C", "#2", "[EOS]"]


@pytest.mark.parametrize("family", ["t5"])
def test_unknown_symbols_are_listed_once(untrained):
    assert untrained.model.unknown_symbols("∠A < {x} \\ ♞ 点 龘♞") == ["♞", "龘"]


@pytest.mark.parametrize("family", ["t5"])
def test_a_long_text_is_refused_rather_than_cut(untrained):
    with pytest.raises(InputError, match="2,001 tokens, and the limit is 1,024"):
        untrained.model.generate(["AB" * 1000])
