"""The network of `honor_core.sketch.classifier` in PyTorch, and its export as whole numbers."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from honor_core.sketch.arrays import np
from honor_core.sketch.classifier import BRIGHTEST, LAYERS
from honor_core.sketch.preprocess import SIDE


class WholeImageConv(nn.Conv2d):
    """A kernel as large as its input is a matrix product, and several times faster as one."""

    def forward(self, images: Tensor) -> Tensor:
        rows, weights = (t.permute(0, 2, 3, 1).flatten(1) for t in (images, self.weight))
        return nn.functional.linear(rows, weights)[:, :, None, None]


def build(labels: int) -> nn.Sequential:
    blocks: list[nn.Module] = []
    channels, side = 1, SIDE
    for layer in LAYERS:
        conv = (WholeImageConv if layer.kernel == side else nn.Conv2d)(
            channels, layer.channels, layer.kernel, layer.stride, layer.padding, bias=False
        )
        pool = nn.MaxPool2d(2) if layer.pool else nn.Identity()
        blocks.append(nn.Sequential(conv, pool, nn.BatchNorm2d(layer.channels), nn.ReLU(True)))
        channels = layer.channels
        side = ((side + 2 * layer.padding - layer.kernel) // layer.stride + 1) >> layer.pool
    head = nn.Sequential(nn.Flatten(), nn.Dropout(0.1), nn.Linear(channels * side * side, labels))
    return nn.Sequential(*blocks, head).to(memory_format=torch.channels_last)


class Muon:
    """Momentum whose steps are made orthogonal, which learns far more from each pass than Adam.

    PyTorch's own takes no convolutions, and works in bfloat16, which is slow on most CPUs.
    """

    def __init__(self, filters: Sequence[Tensor]) -> None:
        self._filters = [(weights, torch.zeros_like(weights)) for weights in filters]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for weights, momentum in self._filters:
            momentum.mul_(0.9).add_(weights.grad)
            step = weights.grad.add(momentum, alpha=0.9).reshape(len(weights), -1)
            step /= step.norm() + 1e-7
            # Newton-Schulz rounds, with Keller Jordan's coefficients.
            for _ in range(3):
                square = step @ step.T
                step = 3.4445 * step + (2.0315 * square @ square - 4.775 * square) @ step
            weights.sub_(step.view(weights.shape), alpha=rate)
            # Batch norm undoes any scale, so a fixed one keeps the rate meaning the same.
            weights.mul_(len(weights) ** 0.5 / weights.norm())
            weights.grad = None


@torch.no_grad()
def export(model: nn.Sequential, labels: Sequence[str], sample: Tensor, path: Path) -> None:
    """Folds in the batch norms and rounds to int8. The sample sets each layer's range."""
    model.eval()
    arrays: dict[str, Any] = {"labels": np.array(labels)}

    def keep(number: int, weights: Tensor, gain: Tensor, bias: Tensor) -> None:
        flat = weights.permute(0, 2, 3, 1).flatten(1)
        # The second bound keeps every sum exact in float32.
        step = torch.maximum(flat.abs().amax(1) / 127, flat.abs().sum(1) * BRIGHTEST / 2**24 * 1.05)
        arrays[f"weights{number}"] = (flat / step[:, None]).round().to(torch.int8).T.numpy().copy()
        arrays[f"scale{number}"] = (step * gain).numpy()
        arrays[f"bias{number}"] = bias.detach().numpy()

    unit = 1 / BRIGHTEST
    for number, block in enumerate(model[:-1]):
        conv, _, norm, _ = block
        sample = block(sample)
        next_unit = float(sample.max()) / BRIGHTEST
        gain = norm.weight / (norm.running_var + norm.eps).sqrt()
        bias = norm.bias - norm.running_mean * gain
        keep(number, conv.weight, gain * unit / next_unit, bias / next_unit)
        unit = next_unit
    dense = model[-1][-1]
    keep(len(LAYERS), dense.weight.view(-1, *sample.shape[1:]), torch.tensor(unit), dense.bias)
    np.savez_compressed(path, **arrays)
