"""Muon (Jordan et al., 2024): a layer steps along its momentum made orthogonal, so rare directions are learnt too."""

from collections import defaultdict
from typing import Any

import torch
from torch import Tensor

_MOMENTUM = 0.95
_QUINTIC = (3.4445, -4.7750, 2.0315)  # each round of it moves the singular values towards 1
_ROUNDS = 5
_ADAM_STEP = 0.2  # the typical size of an entry of Adam's step, which is matched so that one learning rate serves


class MuonAdamW(torch.optim.AdamW):
    """Muon for the groups that set "muon", and AdamW for the rest.

    PyTorch's own Muon takes no convolutions, and would be a second optimiser, which Lightning does not step.
    """

    def step(self, closure: Any = None) -> Any:
        loss = closure() if closure else None
        for group in self.param_groups:
            if group.get("muon"):
                self._step_layers(group)
        super().step()
        return loss

    @torch.no_grad()
    def _step_layers(self, group: dict[str, Any]) -> None:
        by_shape = defaultdict(list)
        for weight in group["params"]:
            if weight.grad is not None:
                momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
                self.state[weight].setdefault("step", torch.zeros(()))  # AdamW looks for it when it loads its state
                momentum.lerp_(weight.grad, 1 - _MOMENTUM)
                by_shape[weight.shape].append((weight, weight.grad.lerp(momentum, _MOMENTUM).flatten(1)))
                weight.grad = None  # so that AdamW passes over it
        for layers in by_shape.values():
            steps = orthogonal(torch.stack([direction for _, direction in layers]))
            rate = group["lr"] * _ADAM_STEP * max(steps.shape[1:]) ** 0.5
            for (weight, _), step in zip(layers, steps, strict=True):
                weight.mul_(1 - group["lr"] * group["weight_decay"]).sub_(step.reshape(weight.shape), alpha=rate)


def orthogonal(matrices: Tensor) -> Tensor:
    """Each of (count, rows, columns), with its singular values brought near to 1."""
    if matrices.shape[1] > matrices.shape[2]:
        return orthogonal(matrices.mT).mT
    linear, cubic, quintic = _QUINTIC
    result = torch.nn.functional.normalize(matrices.flatten(1)).view(matrices.shape)  # bfloat16 is slow on most CPUs
    for _ in range(_ROUNDS):
        gram = result @ result.mT
        result = linear * result + (cubic * gram + quintic * gram @ gram) @ result
    return result
