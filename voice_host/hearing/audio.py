"""The one format of sound inside the recogniser."""

import math

import numpy as np

from voice_host.sound.messages import RATE
from voice_host.sound.tones import Samples

__all__ = ["RATE", "Samples", "clarity", "decibels"]


def decibels(samples: Samples) -> float:
    """Mean power, relative to full scale."""
    return 10 * math.log10(float(np.square(samples).mean()) + 1e-12)


def clarity(samples: Samples) -> float:
    """0 where the words stand up to 20 dB over what is between them, and 1 from 35 dB."""
    frames = np.square(samples[: len(samples) // 512 * 512]).reshape(-1, 512).mean(axis=1)
    soft, loud = 10 * np.log10(np.percentile(frames, [15, 95]) + 1e-12)
    return float(np.clip((loud - soft - 20) / 15, 0, 1))
