import pytest
import torch

from fgeo_parser.parsing.loading import SHIPPED
from fgeo_parser.runtime.source_tokenizer import encode_source
from fgeo_parser.training.networks.weights import load_model

SOURCES = ["in △ @0 T , @1 = #0 and ∠ @2 P = #1 ° . find @3 .", "find #0 V .", "@0 是 ⊙ @1 P 的直径 , 求 ⌒ @2 ."]


@pytest.fixture(scope="module")
def model():
    return load_model(SHIPPED / "text")


def test_greedy_search_agrees_with_transformers(model):
    tokenizer = model.tokenizer
    for source, [ours] in zip(SOURCES, model.generate(SOURCES), strict=True):
        ids = torch.tensor([encode_source(model.source_tokenizer, source)])
        settings = {"decoder_start_token_id": tokenizer.bos_id, "eos_token_id": tokenizer.eos_id}
        theirs = model.t5.generate(ids, max_new_tokens=80, **settings)
        assert ours.text == tokenizer.decode(theirs[0, 1:].tolist())


@torch.no_grad()
def test_the_best_beams_score_is_its_likelihood_under_the_training_loss(model):
    for source, outputs in zip(SOURCES, model.generate(SOURCES, beams=4, best=3), strict=True):
        assert len({output.text for output in outputs}) > 1
        assert [output.score for output in outputs] == sorted((output.score for output in outputs), reverse=True)
        ids = torch.tensor([encode_source(model.source_tokenizer, source)])
        loss = model(ids, torch.tensor([model.tokenizer.encode(outputs[0].text)]))
        assert outputs[0].score == pytest.approx(-loss.item(), abs=1e-3)
