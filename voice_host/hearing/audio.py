"""The one format of sound inside the recogniser."""

import math

import numpy as np

from voice_host.sound.messages import RATE
from voice_host.sound.tones import Samples

__all__ = ["RATE", "Samples", "decibels"]


def decibels(samples: Samples) -> float:
    """Mean power, relative to full scale."""
    return 10 * math.log10(float(np.square(samples).mean()) + 1e-12)
