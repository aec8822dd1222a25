import pytest
import torch
from PIL import Image

from fgeo_parser.runtime.geotokenizer import GeoTokenizer
from fgeo_parser.runtime.source_tokenizer import train_source_tokenizer
from fgeo_parser.training.examples.encoders import PictureEncoder
from fgeo_parser.training.networks.blip import BlipCaptioner
from fgeo_parser.training.networks.text_model import TextModel
from fgeo_parser.training.networks.weights import load_model, save_weights

TOKENIZER = GeoTokenizer.train(["Shape(AB)"])
SIZES = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}


def blip(**architecture):
    torch.manual_seed(0)
    sizes = {"vision": {**SIZES, "patch_size": 16}, "text": {**SIZES, "initializer_range": 0.5}}
    return BlipCaptioner(TOKENIZER, sizes | architecture, 9, 32)


def loss(model):
    pixels = torch.randint(256, (8, 3, 32, 32), generator=torch.Generator().manual_seed(0))
    return model(pixels, torch.tensor([TOKENIZER.encode("Shape(AB)")] * 8)).item()


@pytest.mark.parametrize("rates", [(0.5, 0), (0, 0.5)])
def test_dropout_and_stochastic_depth_act_in_training_alone(rates):
    model, plain = blip(), loss(blip())
    model.regularise(*rates)
    assert loss(model.train()) != plain == loss(model.eval())


def test_label_smoothing_and_the_pixel_statistics_change_the_loss():
    smoothed = blip()
    smoothed.label_smoothing = 0.1
    assert len({loss(blip()), loss(smoothed), loss(blip(pixel_statistics="imagenet"))}) == 3


def test_a_repetition_penalty_lessens_repeats_and_is_saved(tmp_path):
    torch.manual_seed(0)
    sizes = {"d_model": 16, "d_kv": 8, "d_ff": 16, "num_heads": 2, "num_layers": 1, "num_decoder_layers": 1}
    model = TextModel(TOKENIZER, train_source_tokenizer(["AB = 5"], 300), sizes, 8).eval()
    [[plain]] = model.generate(["AB = 5"])
    model.repetition_penalty = 1.000001
    assert model.generate(["AB = 5"])[0][0].text == plain.text
    model.repetition_penalty = 50
    save_weights(model, tmp_path, half=False)
    [[penalised]] = load_model(tmp_path).generate(["AB = 5"])
    assert len(set(penalised.text)) > len(set(plain.text)) and not list(tmp_path.glob("*.onnx"))


def test_a_large_picture_is_shrunk_once(tmp_path):
    Image.effect_noise((200, 100), 50).save(tmp_path / "1.png")
    first = PictureEncoder([], blip(), tmp_path / "shrunk").stack([tmp_path / "1.png"])
    (tmp_path / "1.png").unlink()
    assert torch.equal(PictureEncoder([], blip(), tmp_path / "shrunk").stack([tmp_path / "1.png"]), first)
