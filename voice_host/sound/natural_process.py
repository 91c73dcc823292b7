"""The child that keeps one of Piper's voices loaded, and renders text after text on one thread."""

import json
from pathlib import Path
from typing import Any

from voice_host.system.errors import Unavailable
from voice_host.system.worker import Parent, give_way
from voice_host.words.texts import localised


def _load(weights: Path) -> Any:
    try:
        import onnxruntime
        from piper import PiperConfig, PiperVoice
    except ImportError as error:
        raise Unavailable(localised("voice.no_piper")) from error
    onnxruntime.disable_telemetry_events()  # on Windows there are some that no variable turns off
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # Optimising the graph triples the time to load, and makes no sentence faster.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.enable_cpu_mem_arena = False  # it would keep the longest sentence's memory all evening
    try:
        config = PiperConfig.from_dict(json.loads(Path(f"{weights}.json").read_bytes()))
        return PiperVoice(onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"]), config)
    except Exception as error:  # ONNX Runtime's errors have no base of their own
        raise Unavailable(localised("voice.damaged", name=weights.stem)) from error


def speak(parent: Parent) -> None:
    weights, slowness = parent.receive()
    voice = _load(weights)
    from piper import SynthesisConfig

    manner = SynthesisConfig(length_scale=voice.config.length_scale * slowness)

    def render_next() -> None:
        chunks = voice.synthesize(parent.receive(), manner)
        parent.send((b"".join(chunk.audio_float_array.tobytes() for chunk in chunks), voice.config.sample_rate))

    parent.send("ready")
    render_next()  # the greeting, which must not starve while the recogniser and the browser load
    give_way()  # from now on hearing comes first
    while True:
        render_next()
