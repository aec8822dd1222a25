"""Published models are stood in for by small ones of the same classes, saved to a folder."""

from types import SimpleNamespace

import pytest
import torch
import transformers
from omegaconf import OmegaConf
from PIL import Image
from safetensors.torch import save_file

from fgeo_parser.errors import InputError
from fgeo_parser.figure import Figure, formalise
from fgeo_parser.files import write_json
from fgeo_parser.intergps import to_diagram
from fgeo_parser.parsing.loading import load_diagram_parser
from fgeo_parser.paths import CONF_DIR
from fgeo_parser.runtime.backends import Generation
from fgeo_parser.training.networks.captioner import square_pixels
from fgeo_parser.training.networks.form_parser import FormParser
from fgeo_parser.training.networks.language_tokenizer import END_TOKEN, LanguageTokenizer
from fgeo_parser.training.networks.tinyllava import TinyLlava
from fgeo_parser.training.networks.tinyllava_loading import FACTORY_TEMPLATE, load_tinyllava, published_tokenizer

TOKENIZER = LanguageTokenizer.train(["Line(A, B)"])
SIZES = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}


def load(folder, vision=None, image_size=32):
    backend, end_token = published_tokenizer(str(folder))
    settings = {"language_tokenizer": backend, "end_token": end_token, "max_target_tokens": 5, "image_size": image_size}
    return load_tinyllava(str(folder), vision and str(vision), {"merge": 1, "template": "<image>?"}, **settings).eval()


@pytest.fixture
def vision(tmp_path):
    transformers.PreTrainedTokenizerFast(tokenizer_object=TOKENIZER.backend, eos_token=END_TOKEN).save_pretrained(
        tmp_path
    )
    return transformers.SiglipVisionModel(transformers.SiglipVisionConfig(**SIZES, image_size=32)).eval()


@pytest.mark.parametrize(("name", "millions"), [("tinyllava", 3186), ("tinyllava_small", 187)])
def test_the_shapes_in_the_settings_build(name, millions):
    config = OmegaConf.to_container(OmegaConf.load(CONF_DIR / "model" / f"{name}.yaml"))
    with torch.device("meta"):
        model = TinyLlava(TOKENIZER.backend, config["model"]["architecture"], 8, config["data"]["image_size"])
    assert sum(parameter.numel() for parameter in model.parameters()) // 10**6 == millions


@pytest.mark.parametrize("image_size", [32, 64])
def test_the_parts_keep_their_weights_and_the_features_are_of_the_last_layer_but_one(vision, tmp_path, image_size):
    config = transformers.LlamaConfig(**SIZES, vocab_size=len(TOKENIZER), tie_word_embeddings=True)
    language = transformers.LlamaForCausalLM(config).eval()
    language.save_pretrained(tmp_path)
    vision.save_pretrained(tmp_path / "siglip")
    model = load(tmp_path, tmp_path / "siglip", image_size)
    pixels, ids = torch.randn(1, 3, image_size, image_size), torch.tensor([[5, 6, 7]])
    expected = vision(pixels, interpolate_pos_encoding=True, output_hidden_states=True).hidden_states[-2]
    torch.testing.assert_close(model.vision(pixels).last_hidden_state, expected)
    torch.testing.assert_close(model.language(ids).logits, language(ids).logits)
    assert model.language.lm_head.weight is model.language.get_input_embeddings().weight
    assert 0.01 < model.connector[0].weight.std() < 1
    with pytest.raises(InputError, match="language model alone"):
        load(tmp_path)


def test_a_whole_tinyllava_brings_its_connector(vision, tmp_path):
    language = transformers.PhiForCausalLM(transformers.PhiConfig(**SIZES, vocab_size=len(TOKENIZER)))
    connector = torch.nn.Sequential(torch.nn.Linear(16, 16), torch.nn.GELU(), torch.nn.Linear(16, 16))
    state = language.state_dict(prefix="language_model.") | connector.state_dict(prefix="connector._connector.")
    parts = {"text_config": language.config.to_dict(), "vision_config": vision.config.to_dict()}
    write_json(tmp_path / "config.json", {"model_type": "tinyllava", **parts})
    save_file(
        state | vision.state_dict(prefix="vision_tower._vision_tower.vision_model."), tmp_path / "model.safetensors"
    )
    model = load(tmp_path)
    torch.testing.assert_close(model.connector.state_dict(), connector.state_dict())
    torch.testing.assert_close(model.language.state_dict(), language.state_dict())

    save_file(state, tmp_path / "model.safetensors")
    with pytest.raises(InputError, match=r"do not fit the model, starting at vision\."):
        load(tmp_path)
    with pytest.raises(InputError, match="Cannot load the pretrained model"):
        load(tmp_path / "absent")


def test_a_factory_checkpoint_is_read_with_the_factorys_input(vision, tmp_path):
    language = transformers.PhiForCausalLM(transformers.PhiConfig(**SIZES, vocab_size=len(TOKENIZER))).eval()
    connector = torch.nn.Sequential(torch.nn.Linear(16, 16), torch.nn.GELU(), torch.nn.Linear(16, 16))
    state = language.state_dict(prefix="language_model.") | connector.state_dict(prefix="connector._connector.")
    state |= vision.state_dict(prefix="vision_tower._vision_tower.vision_model.")
    parts = {"text_config": language.config.to_dict(), "vision_config": vision.config.to_dict()}
    write_json(tmp_path / "config.json", {"model_type": "tinyllava", **parts})
    save_file(state, tmp_path / "part.safetensors")
    write_json(tmp_path / "model.safetensors.index.json", {"weight_map": dict.fromkeys(state, "part.safetensors")})
    (tmp_path / "instruction.txt").write_text("What is drawn?\n")
    parser = load_diagram_parser(tmp_path)
    assert (type(parser), parser.beams) == (FormParser, 4)

    picture = Image.effect_noise((50, 20), 80).convert("RGB")
    pixels = transformers.SiglipImageProcessorPil(size={"height": 32, "width": 32})(picture, return_tensors="pt")
    features = vision(**pixels, output_hidden_states=True).hidden_states[-2][:, 1:]
    system = FACTORY_TEMPLATE.partition("USER")[0]
    before, after = (
        language.get_input_embeddings()(torch.tensor([TOKENIZER.pieces(text)]))
        for text in (f"{system}USER: ", "\nWhat is drawn? ASSISTANT: Line(A, B)")
    )
    model = parser.model
    answer = torch.tensor([[0, *model.tokenizer.encode("Line(A, B)")[:-1]]])
    expected = language(inputs_embeds=torch.cat([before, connector(features), after], 1)).logits[:, -answer.shape[1] :]
    torch.testing.assert_close(model.logits(square_pixels(picture, 32, model.fit)[None], answer), expected)
    assert OmegaConf.load(CONF_DIR / "model" / "tinyllava.yaml").model.architecture.template == FACTORY_TEMPLATE


def test_detected_points_turn_the_models_forms_into_cdl():
    form = "Equals(MeasureOf(Angle(C, B, A)), 40)"
    model = SimpleNamespace(beams=4, generate=lambda pictures, beams: [[Generation(f"{form}; {form}", -1.0, False)]])
    figure = Figure.build({"A": (10, -90), "B": (90, -90), "C": (50, -20)}, ["ABCA"])
    detection = SimpleNamespace(parse=lambda pictures: [formalise(figure)])
    [alone], [joined] = (
        FormParser(model, detection=each).parse([Image.new("RGB", (9, 9))]) for each in (None, detection)
    )
    assert to_diagram(alone).forms == to_diagram(joined).forms == [form]
    assert (alone.construction_cdl, len(alone.warnings)) == ([], 1)
    assert (joined.construction_cdl, joined.image_cdl) == (["Shape(AB,BC,CA)"], ["Equal(MeasureOfAngle(ABC),40)"])
    assert Figure.from_dict(joined.figure).points == figure.points
    assert to_diagram(joined).positions["C"] == 40
