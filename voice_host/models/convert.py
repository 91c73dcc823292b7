"""Turns OpenAI's Whisper weights into an int8 CTranslate2 model, without PyTorch."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from safetensors import safe_open


class _Weights:
    def __init__(self, file: Any) -> None:
        self._file = file
        self._names = set(file.keys())

    def get(self, name: str) -> Any:
        return self._file.get_tensor(f"model.{name}").astype(np.float32, copy=False)

    def norm(self, spec: Any, name: str) -> None:
        spec.gamma, spec.beta = self.get(f"{name}.weight"), self.get(f"{name}.bias")

    def linear(self, spec: Any, *names: str) -> None:
        """CTranslate2 wants the projections of one input fused. Whisper's key projections have no bias."""
        weights = [self.get(f"{name}.weight") for name in names]
        biases = [
            self.get(f"{name}.bias") if f"model.{name}.bias" in self._names else np.zeros(len(weight), np.float32)
            for name, weight in zip(names, weights, strict=True)
        ]
        spec.weight, spec.bias = np.concatenate(weights), np.concatenate(biases)

    def stack(self, spec: Any, name: str) -> None:
        """What the encoder and the decoder have in common."""
        spec.position_encodings.encodings = self.get(f"{name}.embed_positions.weight")
        self.norm(spec.layer_norm, f"{name}.layer_norm")
        for number, layer in enumerate(spec.layer):
            at = f"{name}.layers.{number}"
            self.norm(layer.self_attention.layer_norm, f"{at}.self_attn_layer_norm")
            self.linear(layer.self_attention.linear[0], *(f"{at}.self_attn.{part}_proj" for part in "qkv"))
            self.linear(layer.self_attention.linear[1], f"{at}.self_attn.out_proj")
            self.norm(layer.ffn.layer_norm, f"{at}.final_layer_norm")
            self.linear(layer.ffn.linear_0, f"{at}.fc1")
            self.linear(layer.ffn.linear_1, f"{at}.fc2")


def _fill(spec: Any, weights: _Weights) -> None:
    weights.linear(spec.encoder.conv1, "encoder.conv1")
    weights.linear(spec.encoder.conv2, "encoder.conv2")
    weights.stack(spec.encoder, "encoder")
    weights.stack(spec.decoder, "decoder")
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = weights.get("decoder.embed_tokens.weight")
    for number, layer in enumerate(spec.decoder.layer):
        at = f"decoder.layers.{number}.encoder_attn"
        weights.norm(layer.attention.layer_norm, f"{at}_layer_norm")
        weights.linear(layer.attention.linear[0], f"{at}.q_proj")
        weights.linear(layer.attention.linear[1], f"{at}.k_proj", f"{at}.v_proj")
        weights.linear(layer.attention.linear[2], f"{at}.out_proj")


def _vocabulary(source: Path, size: int) -> list[str]:
    described = json.loads((source / "tokenizer.json").read_text(encoding="utf-8"))
    tokens = {number: token for token, number in described["model"]["vocab"].items()}
    tokens |= {added["id"]: added["content"] for added in described["added_tokens"]}
    # Older tokenizers leave out the time stamps, which come last.
    return [tokens.get(number, f"<|{(number - len(tokens)) * 0.02:.2f}|>") for number in range(size)]


def convert(source: Path, target: Path) -> None:
    config = json.loads((source / "config.json").read_text(encoding="utf-8"))
    generation = source / "generation_config.json"
    if generation.exists():
        config |= json.loads(generation.read_text(encoding="utf-8"))
    layers, heads = config["decoder_layers"], config["decoder_attention_heads"]
    spec = WhisperSpec(config["encoder_layers"], config["encoder_attention_heads"], layers, heads)
    with safe_open(source / "model.safetensors", framework="numpy") as file:
        _fill(spec, _Weights(file))
    spec.register_vocabulary(_vocabulary(source, config["vocab_size"]))
    spec.config.suppress_ids = config.get("suppress_tokens", [])
    spec.config.suppress_ids_begin = config.get("begin_suppress_tokens", [])
    spec.config.lang_ids = sorted(config.get("lang_to_id", {}).values())
    spec.config.alignment_heads = config.get("alignment_heads") or [(layers - 1, head) for head in range(heads)]
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(target))
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")
