"""The first stage of training: release 1.0's network, from random weights."""

import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import torch
from torch import Tensor, nn

from honor_core.sketch.arrays import np
from honor_core.sketch.classifier import BRIGHTEST, SCRIBBLE
from scripts.training import quickdraw
from scripts.training.augment import Example, redraw, scribble
from scripts.training.model import Muon, build, export

SEED = 1
STEPS = 4500
WARM_UP = 20
COOL_DOWN = 2500
BATCH = 320
CHUNK = 64
"""A batch goes through in pieces small enough to stay in the processor's cache."""
SCRIBBLES = 2
"""Scribbles come up this many times as often as any one word."""


def labelled_examples(words: Sequence[str], chance: Random) -> Iterator[tuple[Example, int]]:
    """Every word equally often, and each of its drawings in turn."""

    def shuffled(examples: list[Example]) -> Iterator[Example]:
        while True:
            yield from chance.sample(examples, len(examples))

    piles = [shuffled([Example(d) for d in quickdraw.drawings(word, "train")]) for word in words]
    labels = [*range(len(words)), *[len(words)] * SCRIBBLES]
    while True:
        for label in chance.sample(labels, len(labels)):
            yield next(piles[label]) if label < len(words) else Example(scribble(chance)), label


def schedule(steps: int) -> Iterator[float]:
    """The share of the full learning rate at each step."""
    for step in range(steps):
        yield min((step + 1) / WARM_UP, 1, (steps - step) / COOL_DOWN)


def train(words: Sequence[str], steps: int, path: Path) -> None:
    torch.manual_seed(SEED)
    chance = Random(SEED)
    source = labelled_examples(words, chance)

    def take(count: int) -> tuple[Tensor, Tensor]:
        examples, labels = zip(*(next(source) for _ in range(count)), strict=True)
        images = np.stack([redraw(example, chance) for example in examples])
        return torch.from_numpy(images)[:, None] / BRIGHTEST, torch.tensor(labels)

    model = build(len(words) + 1)
    filters = [block[0].weight for block in model[1:-1]]
    muon = Muon(filters)
    rest = [p for p in model.parameters() if all(p is not weights for weights in filters)]
    adam = torch.optim.AdamW(rest, betas=(0.9, 0.99), weight_decay=0.05)
    for step, rate in enumerate(schedule(steps)):
        for _ in range(BATCH // CHUNK):
            images, labels = take(CHUNK)
            loss = nn.functional.cross_entropy(model(images), labels, label_smoothing=0.05)
            loss.backward()
        muon.step(0.03 * rate)
        adam.param_groups[0]["lr"] = 0.003 * rate
        adam.step()
        adam.zero_grad()
        # Pooling comes before the scaling, which is the same thing only for a positive gain.
        for block in model[:-1]:
            block[2].weight.data.clamp_(min=0.01)
        if step % 50 == 0:
            print(
                f"step {step} of {steps}: loss {loss.item():.2f}, {time.process_time():.0f} s",
                flush=True,
            )
    export(model, [*words, SCRIBBLE], take(1024)[0], path)
