"""The log-mel spectrogram that Whisper was trained on.

CTranslate2 has none. The packages that do bring much more with them: faster-whisper brings PyAV's FFmpeg, librosa
brings numba and SciPy, and transformers is larger than all of this product.
"""

from functools import cache

import numpy as np

from voice_host.hearing.audio import RATE, Samples

HOP = 160
_FFT = 400
_PEAK = 0.2
_HANN = np.hanning(_FFT + 1)[:-1].astype(np.float32)


@cache
def _filters(bands: int) -> Samples:
    """Slaney's scale: linear up to 1 kHz, which is 15 mel, and logarithmic above."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / step, bands + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp(step * (mels - 15)))[:, None]
    hertz = np.fft.rfftfreq(_FFT, 1 / RATE)
    low, middle, high = edges[:-2], edges[1:-1], edges[2:]
    triangles = np.maximum(0, np.minimum((hertz - low) / (middle - low), (high - hertz) / (high - middle)))
    return np.asarray(triangles * 2 / (high - low), dtype=np.float32)


def log_mel(samples: Samples, seconds: float, bands: int) -> Samples:
    """`bands` × an even number of frames. The sound is brought to one level, and padded with silence."""
    frames = round(seconds * RATE / HOP / 2) * 2
    samples = samples[: frames * HOP] * np.float32(_PEAK / max(float(np.abs(samples).max()), 1e-6))
    padded = np.pad(np.pad(samples, (0, frames * HOP - len(samples))), _FFT // 2, mode="reflect")
    windows = np.lib.stride_tricks.sliding_window_view(padded, _FFT)[::HOP][:frames]
    power = np.abs(np.fft.rfft(windows * _HANN)) ** 2
    logs = np.log10(np.maximum(_filters(bands) @ power.T, 1e-10))
    return np.ascontiguousarray((np.maximum(logs, logs.max() - 8) + 4) / 4, dtype=np.float32)
