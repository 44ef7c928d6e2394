"""The second stage of training: teaches the first stage's network every candidate word."""

import time
from collections.abc import Sequence
from pathlib import Path
from random import Random

import torch
from torch import Tensor, nn

from honor_core.sketch.arrays import np
from honor_core.sketch.classifier import BRIGHTEST, SCRIBBLE, Network
from scripts.training import quickdraw
from scripts.training.augment import Example, redraw, scribble
from scripts.training.model import Muon, restore

SEED = 2
PASSES = 12
"""A pass redraws `DRAWINGS` of each word, and shows them all plain and then all mirrored."""
DRAWINGS = 320
SCRIBBLES = 4
"""Scribbles come up this many times as often as any one word."""
FROZEN = 2
"""The first layers find lines and corners, whatever the words. Leaving them saves time."""
WARM_UP = 40
COOL_DOWN = 0.75
"""The learning rate falls to nothing over this share of the steps."""
BATCH = 512
CHUNK = 128


def pictures(piles: Sequence[list[Example]], count: int, chance: Random) -> tuple[Tensor, Tensor]:
    """So many pictures from each pile, and scribbles, with their labels."""
    chosen = [
        (example, label)
        for label, pile in enumerate(piles)
        for example in (chance.sample(pile, len(pile)) * 2)[:count]
    ]
    chosen += [(Example(scribble(chance)), len(piles)) for _ in range(SCRIBBLES * count)]
    images = np.stack([redraw(example, chance).astype(np.uint8) for example, _ in chosen])
    return torch.from_numpy(images)[:, None], torch.tensor([label for _, label in chosen])


def train(
    start: Network, words: Sequence[str], passes: int, checkpoint: Path
) -> tuple[nn.Sequential, Tensor]:
    """The model and a sample of its input. It goes on from the checkpoint, if there is one."""
    piles = [[Example(d) for d in quickdraw.drawings(word, "train")] for word in words]
    sample = pictures(piles, 4, Random(SEED))[0] / BRIGHTEST
    model = restore(start, [*words, SCRIBBLE], sample)
    model[:FROZEN].requires_grad_(False)
    learning = model[FROZEN:].train()
    # Twice as fast where the processor has it, and far slower where it has not.
    halved = torch.cpu._is_avx512_bf16_supported()
    filters = [block[0].weight for block in learning[:-1]]
    muon = Muon(filters, torch.bfloat16 if halved else torch.float32)
    rest = [p for p in learning.parameters() if all(p is not weights for weights in filters)]
    adam = torch.optim.AdamW(rest, betas=(0.9, 0.99), weight_decay=0.05)

    done = 0
    if checkpoint.exists():
        done, model_state, adam_state, momenta = torch.load(checkpoint)
        model.load_state_dict(model_state)
        adam.load_state_dict(adam_state)
        muon.filters = list(zip(filters, momenta, strict=True))
    for number in range(done, passes):
        torch.manual_seed(SEED + number)
        images, labels = pictures(piles, DRAWINGS, Random(f"{SEED} {number}"))
        order = torch.cat([torch.randperm(len(labels)), torch.randperm(len(labels)) + len(labels)])
        images, labels = torch.cat([images, images.flip(3)]), labels.repeat(2)
        steps, total = len(order) // BATCH, 0.0
        for step, batch in enumerate(order.split(BATCH)[:steps], number * steps):
            for chunk in batch.split(CHUNK):
                with torch.autocast("cpu", enabled=halved):
                    scores = model(images[chunk] / BRIGHTEST)
                    loss = nn.functional.cross_entropy(scores, labels[chunk], label_smoothing=0.05)
                loss.backward()
                total += loss.item() * CHUNK / BATCH / steps
            rate = min((step + 1) / WARM_UP, 1, (1 - step / (passes * steps)) / COOL_DOWN)
            muon.step(0.025 * rate)
            adam.param_groups[0]["lr"] = 0.003 * rate
            adam.step()
            adam.zero_grad()
            # Pooling comes before the scaling, which is the same thing only for a positive gain.
            for block in learning[:-1]:
                block[2].weight.data.clamp_(min=0.01)
        momenta = [momentum for _, momentum in muon.filters]
        unfinished = checkpoint.with_suffix(".part")
        torch.save((number + 1, model.state_dict(), adam.state_dict(), momenta), unfinished)
        unfinished.replace(checkpoint)
        seconds = time.process_time()
        print(f"pass {number + 1} of {passes}: loss {total:.3f}, {seconds:.0f} s", flush=True)
    return model, sample
