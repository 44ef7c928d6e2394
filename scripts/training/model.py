"""The network of `honor_core.sketch.classifier` in PyTorch, and its export as whole numbers."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from honor_core.sketch.arrays import np
from honor_core.sketch.classifier import BRIGHTEST, LAYERS, Network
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

    PyTorch's own takes no convolutions, and always works in bfloat16, which is slow on most CPUs.
    """

    def __init__(self, filters: Sequence[Tensor], precision: torch.dtype = torch.float32) -> None:
        self._precision = precision
        self.filters = [(weights, torch.zeros_like(weights)) for weights in filters]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for weights, momentum in self.filters:
            momentum.mul_(0.9).add_(weights.grad)
            step = weights.grad.add(momentum, alpha=0.9).reshape(len(weights), -1)
            step = (step / (step.norm() + 1e-7)).to(self._precision)
            # Newton-Schulz rounds, with Keller Jordan's coefficients.
            for _ in range(3):
                square = step @ step.T
                step = 3.4445 * step + (2.0315 * square @ square - 4.775 * square) @ step
            weights.sub_(step.view(weights.shape), alpha=rate)
            # Batch norm undoes any scale, so a fixed one keeps the rate meaning the same.
            weights.mul_(len(weights) ** 0.5 / weights.norm())
            weights.grad = None


@torch.no_grad()
def restore(network: Network, labels: Sequence[str], sample: Tensor) -> nn.Sequential:
    """The reverse of `export`. Labels new to the network start with no weights.

    The sample gives the batch norms their means and variances.
    """
    model = build(len(labels)).eval()
    unit = 1 / BRIGHTEST
    for block, stage in zip(model[:-1], network.stages, strict=False):
        conv, pool, norm, _ = block
        weights, scale, bias = map(torch.from_numpy, stage)
        lengths = weights.norm(dim=0)
        filters = (weights / lengths).T.reshape(len(bias), *conv.kernel_size, -1)
        conv.weight.copy_(filters.permute(0, 3, 1, 2))
        variance, mean = torch.var_mean(pool(conv(sample)), dim=(0, 2, 3))
        gain = scale * lengths / unit
        spread = gain * (variance + norm.eps).sqrt()
        unit = 1 / float(spread.mean())
        norm.running_mean.copy_(mean)
        norm.running_var.copy_(variance)
        norm.weight.copy_(spread * unit)
        norm.bias.copy_((bias + gain * mean) * unit)
        sample = block(sample)
    dense = model[-1][-1]
    weights, scale, bias = map(torch.from_numpy, network.stages[-1])
    rows = [labels.index(label) for label in network.labels]
    dense.weight.zero_()[rows] = (weights * scale / unit).T
    dense.bias.zero_()[rows] = bias
    return model


@torch.no_grad()
def keep_labels(model: nn.Sequential, rows: Sequence[int]) -> None:
    """Drops the scores of all other labels."""
    dense = model[-1][-1]
    dense.weight, dense.bias = (nn.Parameter(each[rows]) for each in (dense.weight, dense.bias))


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
