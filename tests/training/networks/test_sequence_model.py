import pytest
import torch

from fgeo_parser.errors import InputError


@pytest.mark.parametrize("beams", [1, 3])
def test_a_batch_is_learnt_exactly_and_written_in_full(trained, beams):
    outputs = trained.model.generate(trained.sources, beams)
    assert [(best.text, best.cut) for (best,) in outputs] == [(target, False) for target in trained.targets]


def test_beams_in_a_batch_equal_beams_alone(trained):
    together = trained.model.generate(trained.sources, beams=4, best=2)
    for source, outputs in zip(trained.sources, together, strict=True):
        (alone,) = trained.model.generate([source], beams=4, best=2)
        assert [output.text for output in outputs] == [output.text for output in alone]
        assert [output.score for output in outputs] == pytest.approx([output.score for output in alone], abs=1e-3)
        assert outputs[0].score > outputs[1].score


@pytest.mark.parametrize("beams", [1, 3])
def test_the_score_is_the_log_probability_that_training_sees(trained, beams):
    for row, (best,) in enumerate(trained.model.generate(trained.sources, beams)):
        loss = trained.model(trained.inputs[row : row + 1], trained.tokens[row : row + 1])
        assert best.score == pytest.approx(-loss.item(), abs=1e-3)


@pytest.mark.parametrize("beams", [1, 2])
def test_output_is_flagged_exactly_when_the_limit_cuts_it(trained, beams, monkeypatch):
    needed = len(trained.model.tokenizer.encode(trained.targets[2]))
    for limit, cut in ((needed, False), (needed - 1, True)):
        monkeypatch.setattr(trained.model, "max_target_tokens", limit)
        _, (short,), (long,) = trained.model.generate(trained.sources, beams)
        assert (short.cut, long.cut, long.text) == (False, cut, trained.targets[2])


def test_the_decoder_cannot_see_ahead(untrained):
    model, changed = untrained.model.eval(), untrained.tokens.clone()
    changed[:, 3:] = 9
    before, after = (model.logits(untrained.inputs, tokens) for tokens in (untrained.tokens, changed))
    assert torch.allclose(before[:, :3], after[:, :3], atol=1e-5)
    assert not torch.allclose(before[:, 3:], after[:, 3:], atol=1e-5)


def test_gradient_checkpointing_keeps_every_gradient(untrained):
    def gradients():
        loss = untrained.model(untrained.inputs, untrained.tokens)
        # This also fails for a parameter that the loss does not use, as DDP would.
        return torch.autograd.grad(loss, list(untrained.model.parameters()))

    plain = gradients()
    untrained.model.enable_gradient_checkpointing()
    torch.testing.assert_close(gradients(), plain)


def test_mixed_precision_gives_the_same_answers(trained):
    with torch.autocast("cpu", torch.bfloat16):
        assert [best.text for (best,) in trained.model.generate(trained.sources, beams=2)] == trained.targets


def test_empty_and_impossible_requests(trained):
    assert trained.model.generate([]) == []
    with pytest.raises(InputError, match="2 beams cannot return 3"):
        trained.model.generate(trained.sources, beams=2, best=3)
