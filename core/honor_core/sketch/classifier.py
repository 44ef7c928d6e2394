"""The convolutional network that names a picture.

Weights and activations are small whole numbers held in float32, and no sum of their products
can reach 2**24. So BLAS is exact in whatever order it adds, and a seeded game has the same
guesses on every machine.
"""

from functools import cache
from importlib.resources import files
from typing import IO

from honor_core.frozen import frozen
from honor_core.sketch.arrays import Floats, NDArray, np
from honor_core.sketch.preprocess import see

SCRIBBLE = ""
"""The network's label for a picture of nothing."""
BRIGHTEST = 255


@frozen
class Layer:
    channels: int
    kernel: int
    padding: int
    stride: int = 1
    pool: bool = False


LAYERS = (
    Layer(32, kernel=6, padding=2, stride=2, pool=True),
    Layer(64, kernel=3, padding=1),
    Layer(128, kernel=3, padding=1, pool=True),
    Layer(224, kernel=3, padding=1, pool=True),
    Layer(512, kernel=2, padding=0),
)
"""Each is a convolution and a ReLU. One dense layer follows, with a score for each label."""


class Network:
    def __init__(self, file: IO[bytes]) -> None:
        with np.load(file) as saved:
            self.labels: tuple[str, ...] = tuple(saved["labels"].tolist())
            self.stages: list[tuple[Floats, Floats, Floats]] = [
                (saved[f"weights{n}"].astype(np.float32), saved[f"scale{n}"], saved[f"bias{n}"])
                for n in range(len(LAYERS) + 1)
            ]

    def beliefs(self, pixels: bytes | bytearray) -> dict[str, float]:
        """Each label's probability, likeliest first."""
        image = see(pixels)[:, :, None]
        # Mirroring does not change what a picture is, and scoring both ways is more accurate.
        scores = self._scores(np.stack((image, image[:, ::-1]))).mean(axis=0, dtype=np.float64)
        odds = np.exp(scores - scores.max())
        chances = (odds / odds.sum()).tolist()
        return {self.labels[n]: chances[n] for n in np.argsort(-scores, kind="stable").tolist()}

    def _scores(self, images: Floats) -> Floats:
        for layer, (weights, scale, bias) in zip(LAYERS, self.stages, strict=False):
            count, side, _, channels = images.shape
            flat = np.zeros((count, side * side + 1, channels), np.float32)
            flat[:, :-1] = images.reshape(count, -1, channels)
            windows = _windows(side, layer)
            sums = flat.take(windows, axis=1).reshape(-1, len(weights)) @ weights
            sums = sums.reshape(count, len(windows), len(windows), -1)
            if layer.pool:
                sums = np.maximum(sums[:, ::2], sums[:, 1::2])
                sums = np.maximum(sums[:, :, ::2], sums[:, :, 1::2])
            images = np.rint(sums * scale + bias).clip(0, BRIGHTEST)
        weights, scale, bias = self.stages[-1]
        return images.reshape(len(images), -1) @ weights * scale + bias


@cache
def _windows(side: int, layer: Layer) -> NDArray[np.intp]:
    """For each output pixel, its input pixels' numbers. Padding is the one past the last."""
    numbers = np.arange(side * side).reshape(side, side)
    padded = np.pad(numbers, layer.padding, constant_values=side * side)
    windows = np.lib.stride_tricks.sliding_window_view(padded, (layer.kernel, layer.kernel))
    return windows[:: layer.stride, :: layer.stride].copy()


@cache
def shipped() -> Network:
    """The network for all of `guessable_words`."""
    return _load("weights.npz")


@cache
def first_network() -> Network:
    """Release 1.0's, for `first_words`. Seeded games from that release depend on its guesses."""
    return _load("weights-1.0.npz")


def _load(name: str) -> Network:
    with (files(__package__) / "data" / name).open("rb") as file:
        return Network(file)
