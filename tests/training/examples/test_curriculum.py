import random
import re
from types import SimpleNamespace

import numpy as np
import torch

from fgeo_parser.cdl import normal_form
from fgeo_parser.cdl.sequence import read_diagram_output
from fgeo_parser.datasets.generator import generate
from fgeo_parser.errors import InputError
from fgeo_parser.runtime.geotokenizer import GeoTokenizer
from fgeo_parser.training.examples import curriculum
from fgeo_parser.training.examples.batches import Sampling
from fgeo_parser.training.examples.curriculum import Curriculum, CurriculumBatches, UnletteredFigure


def batches(limit=400, rank=0, showings=1):
    model = SimpleNamespace(tokenizer=GeoTokenizer.train(["Shape(AB)"]), max_target_tokens=limit, image_size=48)
    model.patches_a_side = 12
    return CurriculumBatches(
        Curriculum(steps=100, letterings=2, showings=showings), model, Sampling(batch_size=6), rank
    )


def test_figures_grow_and_a_batch_depends_on_its_number_and_rank_alone():
    first, late = batches()[0], batches()[100]
    assert first.inputs.shape == (6, 3, 48, 48) and late.tokens > 1.5 * first.tokens
    assert torch.equal(batches()[0].inputs, first.inputs) and not torch.equal(batches(rank=1)[0].inputs, first.inputs)


def test_a_figure_is_drawn_once_for_several_batches_and_a_resumed_run_sees_the_same(monkeypatch):
    monkeypatch.setattr(curriculum, "_RETURN_AFTER", 2)
    resumed, unbroken, drawn = batches(showings=3)[7], batches(showings=3), []
    monkeypatch.setattr(curriculum, "generate", lambda *given: drawn.append(given) or generate(*given))
    last = [unbroken[number] for number in range(8)][-1]
    assert len(drawn) == 8 and torch.equal(last.inputs, resumed.inputs)


def test_the_hints_name_the_letters_of_the_target():
    batch, vocabulary = batches()[0], GeoTokenizer.train(["Shape(AB)"]).vocabulary
    letters = {vocabulary[letter] for letter in "ABCDEFGHIJKLMNQRSTUVWXYZ"}
    for hints, target in zip(batch.hints.tolist(), batch.targets.tolist(), strict=True):
        assert letters & set(hints) == letters & set(target) != set()


def test_a_short_run_can_keep_to_the_construction_of_simple_figures():
    for seed in range(4):
        _, target, places = UnletteredFigure(random.Random(seed), 1.0, 48, False, 3).lettered(random.Random(0))
        assert target.endswith("|") and len(places.keys() - {"O", "P"}) <= 3  # those two name circles


def test_a_limit_that_nothing_fits_is_named(monkeypatch):
    monkeypatch.setattr(curriculum, "_MAX_DRAWS", 1)
    assert isinstance(batches(limit=3)[0], InputError)


def test_a_target_is_the_generators_cdl_in_the_letters_that_are_drawn(monkeypatch):
    for seed in range(8):
        figure, problem = generate(seed)
        monkeypatch.setattr(curriculum, "generate", lambda *_, made=(figure, problem): made)
        unlettered = UnletteredFigure(random.Random(seed), 1.0, 224)
        names = {}

        def sample(letters, count, names=names, unlettered=unlettered):
            names.update(zip(unlettered._points, "ZYXWVUTSRQNMLK"[:count], strict=True))
            return list(names.values())

        picture, target, places = unlettered.lettered(SimpleNamespace(sample=sample))
        read = read_diagram_output(target)
        gold = ";".join(problem.construction_cdl + problem.image_cdl)
        renamed = re.sub(r"[A-Z](?![a-z])", lambda letter, names=names: names.get(letter[0], letter[0]), gold)
        assert {*map(normal_form, read.construction_cdl + read.image_cdl)} == {*map(normal_form, renamed.split(";"))}
        changed = (np.asarray(picture) != np.asarray(unlettered._picture)).any(axis=2)
        assert set(places) == {names.get(name, name) for name in figure.points}
        assert all(changed[int(224 * y) - 3 :, int(224 * x) - 3 :][:7, :7].any() for x, y in places.values())
