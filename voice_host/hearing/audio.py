"""The one format of sound inside the recogniser."""

import math

import numpy as np
from numpy.typing import NDArray

RATE = 16_000
Samples = NDArray[np.float32]


def decibels(samples: Samples) -> float:
    """Mean power, relative to full scale."""
    return 10 * math.log10(float(np.square(samples).mean()) + 1e-12)
