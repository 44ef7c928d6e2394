"""Keeps the garbage collector out of the way, above all until the first frame.

Starting makes some 200,000 objects, and nearly all are modules, classes and functions that last
until the end. Searching them for garbage would take a tenth of the start-up time.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


def collect_less_often() -> None:
    """Imports and long logs make many long-lived objects, which the default rescans too often."""
    gc.set_threshold(30_000)


@contextmanager
def paused() -> Iterator[None]:
    """No garbage is collected until `resume` is called, or the block ends."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def resume() -> None:
    """Collect garbage again, but only among the objects that are made from now on."""
    if not gc.isenabled():
        gc.freeze()
        gc.enable()
