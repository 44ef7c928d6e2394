"""numpy, held to one thread. The bot's other modules import it from here."""

import os

# BLAS reads these once, as it loads. The matrices are so small that more threads only spin,
# and on a server they would do so for every guest.
for _name in "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS":
    os.environ[_name] = "1"

import numpy as np  # noqa: E402
from numpy.typing import NDArray  # noqa: E402

__all__ = ["Floats", "NDArray", "np"]

Floats = NDArray[np.float32]
