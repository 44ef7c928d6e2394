"""Trains the guessing bot on the training split, then scores it on the validation split."""

import argparse
import gc
import sys
import tempfile
from pathlib import Path

import torch

from honor_core.sketch.classifier import SCRIBBLE, Network, first_network
from honor_core.sketch.guessable import first_words, guessable_words
from scripts.training import choosing, first_stage, quickdraw, scoring, second_stage
from scripts.training.model import export, keep_labels

WEIGHTS = Path(__file__).resolve().parents[2] / "core/honor_core/sketch/data/weights.npz"


def main() -> None:
    options = _options()
    if not quickdraw.FOLDER.is_dir():
        sys.exit(quickdraw.ABSENT)
    words = [*first_words(), *quickdraw.CANDIDATES.read_text(encoding="utf-8").splitlines()]
    if missing := [word for word in guessable_words() if word not in words]:
        sys.exit(f"Add these words to {quickdraw.CANDIDATES}: {', '.join(missing)}.")
    torch.set_num_threads(1)
    # The drawings are millions of tuples, with no cycles for the collector to find.
    gc.disable()
    with tempfile.TemporaryDirectory() as folder:
        scratch, start = Path(folder, "weights.npz"), first_network()
        if options.from_scratch:
            first_stage.train(first_words(), options.steps, scratch)
            start = _read(scratch)
        checkpoint = options.checkpoint or Path(folder, "checkpoint.pt")
        model, sample = second_stage.train(start, words, options.passes, checkpoint)
        labels = [*words, SCRIBBLE]
        if options.rank:
            export(model, labels, sample, scratch)
            print(*choosing.report(_read(scratch), len(first_words())), sep="\n")
            return
    shipped = [*guessable_words(), SCRIBBLE]
    keep_labels(model, [labels.index(label) for label in shipped])
    export(model, shipped, sample, options.out)
    print(*scoring.report(_read(options.out)), sep="\n")


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/train", description=__doc__)
    add = parser.add_argument
    add("--from-scratch", action="store_true", help="run the first stage too")
    add("--steps", type=int, default=first_stage.STEPS, help="of the first stage")
    add("--passes", type=int, default=second_stage.PASSES, help="of the second stage")
    add("--checkpoint", type=Path, help="save the second stage here, and resume it from here")
    add("--rank", action="store_true", help="rank the candidate words, and write no weights")
    add("--out", type=Path, default=WEIGHTS, help="where the weights go")
    return parser.parse_args()


def _read(path: Path) -> Network:
    with path.open("rb") as file:
        return Network(file)


if __name__ == "__main__":
    main()
