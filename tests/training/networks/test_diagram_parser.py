import pytest
from PIL import Image

from fgeo_parser.errors import InputError
from fgeo_parser.parsing.loading import load_diagram_parser
from fgeo_parser.runtime.backends import Generation
from fgeo_parser.training.networks.caption_parser import CaptionParser
from fgeo_parser.training.networks.captioner import square_pixels
from fgeo_parser.training.networks.weights import save_weights


@pytest.mark.parametrize("family", ["blip"])
def test_pictures_become_problems_in_their_order(trained, tmp_path):
    save_weights(trained.model, tmp_path)
    problems = load_diagram_parser(tmp_path, beams=8).parse([picture.convert("RGBA") for picture in trained.sources])
    assert [problem.construction_cdl[0] for problem in problems] == [
        "Shape(AB,BC,CA)",
        "Collinear(ABC)",
        "Shape(OAB,BA)",
    ]
    assert [problem.image_cdl for problem in problems] == [["Equal(LengthOfLine(AB),5)"], [], []]
    assert not any(problem.warnings for problem in problems)


def test_a_caption_that_loops_to_the_limit_keeps_its_good_statements():
    class Looping:
        def generate(self, pictures, beams):
            return [[Generation("Shape(AB,BC,CA);" + "Collinear(ADB);" * 9 + "Collinear(A", -1.0, cut=True)]]

    (problem,) = CaptionParser(Looping()).parse([Image.new("RGB", (8, 8))])
    assert problem.construction_cdl == ["Shape(AB,BC,CA)", "Collinear(ADB)"]
    assert all(any(word in warning for warning in problem.warnings) for word in ("loops", "length limit", "Dropped"))


@pytest.mark.parametrize("family", ["t5"])
def test_a_text_model_is_refused(untrained, tmp_path):
    save_weights(untrained.model, tmp_path)
    with pytest.raises(InputError, match="holds a text model"):
        load_diagram_parser(tmp_path)


@pytest.mark.parametrize("family", ["blip"])
def test_a_model_for_drawings_sees_blank_paper_as_nothing_also_after_loading(untrained, tmp_path):
    plain = untrained.model
    save_weights(type(plain)(plain.tokenizer, {**plain.architecture, "for_drawings": True}, 60, 32), tmp_path)
    parser, seen = load_diagram_parser(tmp_path), []
    patches = parser.model.blip.vision_model.embeddings.patch_embedding
    patches.register_forward_pre_hook(lambda module, inputs: seen.extend(inputs[0]))
    parser.parse([Image.new("RGB", (9, 9), colour) for colour in ("white", "black")])
    assert [bool(pixels.any()) for pixels in seen] == [False, True]


@pytest.mark.parametrize(("size", "ink_rows"), [((100, 50), 16), ((4, 1), 8), ((5000, 1), 1)])
def test_a_picture_keeps_its_proportions(size, ink_rows):
    pixels = square_pixels(Image.new("RGB", size, "black"), 32)
    assert pixels.shape == (3, 32, 32)
    assert (pixels[0] == 0).all(1).sum() == ink_rows == (pixels[0] < 255).any(1).sum()
