"""Runs Whisper. The spotter and the verifier share its first layers.

Whisper expects long silence after a word, and that silence would be most of the work. But the layers make nearly the
same of it whatever was said. So it is encoded once, and each sound's frames only attend to what was kept of it.
"""

import math
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from voice_host.hearing.audio import RATE, Samples
from voice_host.hearing.engines.checkpoint import Checkpoint
from voice_host.hearing.engines.mel import log_mel

if TYPE_CHECKING:  # only a process that loads a model imports ONNX, which is slow and may be broken
    from voice_host.hearing.engines.graphs import Built

LAYERS = 9  # of the encoder, up to the one that the spotter reads

_WINDOW, _OWN_SILENCE = 8.0, 0.4  # seconds: in all, and of silence that is encoded with each sound
_KEPT = range(100, 400, 4)  # the frames of the silence. Each counts for those that are left out after it
_EVEN = np.zeros(1, np.float32)

Memory = Sequence[Samples]  # keys and values, layer by layer


@dataclass(frozen=True)
class Encoded:
    memory: Memory = field(repr=False)
    weights: Samples = field(repr=False)  # the logarithm of what each frame counts for


class _Runner:
    def __init__(self, model: "Built", threads: int | None) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or int(os.environ.get("OMP_NUM_THREADS") or min(4, os.cpu_count() or 1))
        options.add_session_config_entry("session.force_spinning_stop", "1")  # or idle threads would take a core each
        options.add_session_config_entry("session.x64quantprecision", "1")  # or sums overflow on AVX2 without VNNI
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED  # which that needs
        options.enable_mem_pattern = False  # there would be one for each length of sound
        matrices = list(map(onnxruntime.OrtValue.ortvalue_from_numpy, model.matrices.values()))
        options.add_external_initializers(list(model.matrices), matrices)
        self._session = onnxruntime.InferenceSession(model.graph, options, providers=["CPUExecutionProvider"])
        self._inputs = [each.name for each in self._session.get_inputs()]
        self._result = [self._session.get_outputs()[0].name]

    def __call__(self, *inputs: Any, remembers: bool = True) -> list[Samples]:
        given = dict(zip(self._inputs, inputs, strict=True))
        return list(self._session.run(None if remembers else self._result, given))


class FirstLayers:
    def __init__(self, folder: Path, threads: int | None = None) -> None:
        from voice_host.hearing.engines import graphs

        weights = Checkpoint(folder / "model.bin")
        self.layers = weights.layers("encoder")[:LAYERS]
        self._run = _Runner(graphs.front(weights, self.layers), threads)
        self._positions = weights.floats("encoder/position_encodings/encodings")
        width, self._bands, _ = weights.shape("encoder/conv1/weight")
        self.nothing: Samples = np.zeros((width // graphs.HEAD, 0, graphs.HEAD), np.float32)

    def features(self, samples: Samples, seconds: float) -> Samples:
        """A row for every 20 ms of a window of so many seconds, which is padded with silence."""
        return normalised(self.states(samples, seconds, remembers=False)[0])

    def states(
        self,
        samples: Samples,
        seconds: float,
        memory: Memory = (),
        weights: Samples = _EVEN,
        *,
        first: int = 0,
        remembers: bool = True,
    ) -> list[Samples]:
        """The last layer's state, and then the memory with these frames in it. `first` is their place."""
        mel = np.ascontiguousarray(log_mel(samples, seconds, self._bands).T)
        memory, positions = memory or [self.nothing] * 2 * len(self.layers), self._positions[first:][: len(mel) // 2]
        return self._run(mel, positions, weights, *memory, remembers=remembers)


class Network:
    def __init__(self, folder: Path, threads: int | None = None) -> None:
        from voice_host.hearing.engines import graphs

        weights, self.first = Checkpoint(folder / "model.bin"), FirstLayers(folder, threads)
        later, self._decoding = weights.layers("encoder")[LAYERS:], len(weights.layers("decoder"))
        self._later = _Runner(graphs.back(weights, later), threads)
        self._decoder = _Runner(graphs.decoder(weights), threads)
        embeddings, self._steps = weights.in_bytes("decoder/embeddings/weight")
        self._embeddings, self._positions = embeddings.copy(), weights.floats("decoder/position_encodings/encodings")
        self.tokens, self.longest = len(embeddings), len(self._positions)
        self._silence: Memory = [self.first.nothing] * 2 * (len(weights.layers("encoder")) + self._decoding)
        whole = self._memory(noise(), _WINDOW, self._silence, _EVEN)
        self._silence = [np.ascontiguousarray(each[:, _KEPT]) for each in whole]

    def encode(self, samples: Samples) -> Encoded:
        frames = round((len(samples) / RATE + _OWN_SILENCE) * 50)
        after = sum(at < frames for at in _KEPT)
        weights = np.repeat(np.array([math.log(_KEPT.step), 0], np.float32), [len(_KEPT) - after, frames])
        memory = self._memory(samples, frames / 50, [each[:, after:] for each in self._silence], weights)
        return Encoded(memory[-2 * self._decoding :], weights)

    def logits(self, sound: Encoded, tokens: Sequence[int], last: int = 1, read: Memory = ()) -> tuple[Samples, Memory]:
        """What may follow each of the `last` tokens. The memory is that of all tokens, with those `read` before."""
        read = read or [self.first.nothing] * 2 * self._decoding
        before, count = read[0].shape[1], len(tokens)
        state = (
            self._embeddings[list(tokens)] * self._steps[list(tokens), None] + self._positions[before : before + count]
        )
        unseen = np.triu(np.full((count, before + count), -1e9, np.float32), before + 1)
        memories = [
            each[at + part] for at in range(0, len(read), 2) for each in (read, sound.memory) for part in (0, 1)
        ]
        logits, *read = self._decoder(state, unseen, sound.weights, np.array([count - last], np.int64), *memories)
        return logits, read

    def _memory(self, samples: Samples, seconds: float, silence: Memory, weights: Samples) -> Memory:
        split = 2 * len(self.first.layers)
        state, *memory = self.first.states(samples, seconds, silence[:split], weights)
        return memory + self._later(state, weights, *silence[split:])[1:]


def normalised(state: Samples) -> Samples:
    centred = state - state.mean(axis=1, keepdims=True)
    return np.asarray(centred / np.sqrt(np.square(centred).mean(axis=1, keepdims=True) + 1e-5), np.float32)


def noise() -> Samples:
    """Pink, and as long as a word."""
    spectrum = np.fft.rfft(np.random.default_rng(0).normal(size=20_000))
    return np.fft.irfft(spectrum / np.sqrt(np.arange(len(spectrum)) + 100)).astype(np.float32)
