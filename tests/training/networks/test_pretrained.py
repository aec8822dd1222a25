"""Published models are stood in for by small ones of the same classes, saved to a folder."""

import string

import pytest
import torch
import transformers
from PIL import Image

from fgeo_parser.errors import InputError
from fgeo_parser.runtime.geotokenizer import GeoTokenizer
from fgeo_parser.runtime.source_tokenizer import encode_source
from fgeo_parser.training.networks.blip import BlipCaptioner
from fgeo_parser.training.networks.text_model import TextModel
from fgeo_parser.training.networks.weights import load_model, save_weights

TOKENIZER = GeoTokenizer.train([])


def test_t5_keeps_its_weights_and_gains_the_symbols_it_lacks(tmp_path):
    pieces = ["<pad>", "</s>", "<unk>", "▁", *string.ascii_letters, *string.digits]
    original = transformers.T5Tokenizer(vocab=[(piece, -1.0) for piece in pieces], extra_ids=0)
    config = transformers.T5Config(
        vocab_size=len(pieces) + 5, d_model=16, d_kv=4, d_ff=16, num_heads=2, num_layers=1, decoder_start_token_id=0
    )
    published = transformers.T5ForConditionalGeneration(config).eval()
    published.save_pretrained(tmp_path)
    original.save_pretrained(tmp_path)
    text = "∠A < {x²} \\ 圆 @12 #3"
    assert original.unk_token_id in original.encode(text)

    save_weights(TextModel.from_pretrained(str(tmp_path), TOKENIZER, ["圆"], 8), tmp_path / "ours", half=False)
    model = load_model(tmp_path / "ours")
    tokens = [model.source_tokenizer.id_to_token(token) for token in encode_source(model.source_tokenizer, text)]
    assert [token for token in tokens if token != "▁"] == [*"∠A<{x²}\\圆", "@12", "#3", "</s>"]
    assert model.unknown_symbols(text + "♞") == ["♞"]
    ids = torch.tensor([original.encode("Find AB")])
    assert encode_source(model.source_tokenizer, "Find AB") == ids[0].tolist()
    torch.testing.assert_close(model.t5.encoder(ids)[0], published.encoder(ids)[0])
    assert len(model.generate([text, "AB"], beams=2)) == 2


@pytest.mark.parametrize(("image_size", "max_target_tokens"), [(32, 6), (64, 20)])
def test_blip_is_resized_to_our_pictures_and_targets(tmp_path, image_size, max_target_tokens):
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *string.ascii_lowercase]
    transformers.BertTokenizer(vocab={word: index for index, word in enumerate(words)}).save_pretrained(tmp_path)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    text = {**sizes, "vocab_size": len(words), "max_position_embeddings": 10, "bos_token_id": 2, "sep_token_id": 3}
    vision = {**sizes, "image_size": 48, "patch_size": 16, "initializer_range": 0.5}
    config = transformers.BlipConfig(text_config=text, vision_config=vision)
    published = transformers.BlipForConditionalGeneration(config).eval()
    published.save_pretrained(tmp_path)

    model = BlipCaptioner.from_pretrained(str(tmp_path), TOKENIZER, max_target_tokens, image_size).eval()
    pixels = torch.randn(1, 3, image_size, image_size)
    expected = published.vision_model(pixels, interpolate_pos_encoding=True)[0]
    torch.testing.assert_close(model.blip.vision_model(pixels)[0], expected)
    table = model.blip.get_input_embeddings().weight
    assert not torch.equal(table[TOKENIZER.vocabulary["A"]], table[TOKENIZER.vocabulary["a"]])
    assert len(model.generate([Image.new("RGB", (9, 9))] * 2, beams=3)) == 2


def test_weights_that_cannot_be_had_are_named(tmp_path):
    with pytest.raises(InputError, match=r"Cannot load the pretrained model .* null for random weights"):
        BlipCaptioner.from_pretrained(str(tmp_path), TOKENIZER, 10, 32)
