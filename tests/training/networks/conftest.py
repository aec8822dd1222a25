"""One very small model of each family, trained by hand until it knows three problems."""

from functools import cache
from types import SimpleNamespace

import pytest
import torch
from PIL import Image, ImageDraw
from torch.nn.utils.rnn import pad_sequence

from fgeo_parser.runtime.geotokenizer import GeoTokenizer
from fgeo_parser.runtime.source_tokenizer import encode_source, train_source_tokenizer
from fgeo_parser.training.networks.blip import BlipCaptioner
from fgeo_parser.training.networks.captioner import square_pixels
from fgeo_parser.training.networks.language_tokenizer import LanguageTokenizer
from fgeo_parser.training.networks.resnet_lstm import ResNetLSTM
from fgeo_parser.training.networks.text_model import TextModel
from fgeo_parser.training.networks.tinyllava import TinyLlava

TEXTS = ["A triangle with AB=5.", "点B在AC上", "Four points lie on ⊙O, and nothing else is known about them."]
TARGETS = [
    "Shape(AB,BC,CA)|Equal(LengthOfLine(AB),5)",
    "Collinear(ABC)|",
    # Longer than the 20 tokens at which Hugging Face stops by default, and repetitive as real CDL is.
    "Shape(OAB,BA);Shape(OBC,CB);Shape(OCD,DC);Cocircular(O,ABCD)|",
]


def pictures():
    drawn = [Image.new("RGB", size, "white") for size in ((40, 40), (60, 30), (30, 40))]
    ImageDraw.Draw(drawn[0]).polygon([(2, 38), (38, 38), (20, 2)], fill="black")
    ImageDraw.Draw(drawn[1]).line([(0, 15), (60, 15)], fill="blue", width=5)
    ImageDraw.Draw(drawn[2]).ellipse((0, 0, 29, 29), outline="red", width=5)
    return drawn


def build(family):
    torch.manual_seed(0)
    tokenizer = GeoTokenizer.train(TARGETS)
    if family == "t5":
        sizes = {"d_model": 32, "d_kv": 8, "d_ff": 64, "num_heads": 4, "num_layers": 1, "dropout_rate": 0.0}
        return TextModel(tokenizer, train_source_tokenizer(TEXTS, 300), sizes, 60, slots=True)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 1, "num_attention_heads": 2}
    if family == "tinyllava":
        parts = {"vision": {**sizes, "patch_size": 8}, "text": {**sizes, "model_type": "phi"}}
        architecture = {**parts, "merge": 2, "template": "Q<image>A"}
        return TinyLlava(LanguageTokenizer.train(TARGETS).backend, architecture, 60, 32, "cdl")
    if family == "blip":
        return BlipCaptioner(tokenizer, {"vision": {**sizes, "patch_size": 16}, "text": sizes}, 60, 32)
    return ResNetLSTM(tokenizer, {"backbone": "test_resnet", "width": 48, "layers": 1, "dropout": 0.0}, 60, 64)


def lesson(model):
    """The three problems: as `generate` takes them, and as the tensors that training takes."""
    if model.family == "t5":
        sources = TEXTS
        inputs = pad_sequence([torch.tensor(encode_source(model.source_tokenizer, t)) for t in TEXTS], batch_first=True)
    else:
        sources = pictures()
        inputs = torch.stack([square_pixels(picture, model.image_size) for picture in sources])
    tokens = pad_sequence([torch.tensor(model.tokenizer.encode(target)) for target in TARGETS], batch_first=True)
    return SimpleNamespace(model=model, sources=sources, targets=TARGETS, inputs=inputs, tokens=tokens)


@cache
def overfit(family):
    case = lesson(build(family))
    optimizer = torch.optim.Adam(case.model.parameters(), 1e-2, (0.9, 0.95), fused=True)
    for step in range(300):
        if step == 30:
            case.model.eval()  # three pictures give batch norm poor statistics: learn to live with them
        loss = case.model(case.inputs, case.tokens)
        if step >= 30 and loss < 0.3:  # each target is then far likelier than all other outputs together
            break
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    return case


@pytest.fixture(params=["t5", "blip", "resnet_lstm", "tinyllava"])
def family(request):
    return request.param


@pytest.fixture
def untrained(family):
    return lesson(build(family))


@pytest.fixture
def trained(family):
    """Shared between tests, which must not change it."""
    return overfit(family)
