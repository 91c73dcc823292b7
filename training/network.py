"""The head in PyTorch, and its training. `voice_host.hearing.engines.spotter` runs the same sums in NumPy."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from voice_host.hearing.audio import Samples
from voice_host.hearing.engines.symbols import ALPHABET, BLANK

_BATCH = 2400  # frames
_PASSING = 0.5  # the share of another voice's sounds that may pass for a blank


@dataclass(frozen=True)
class Label:
    """What one talker says in these frames."""

    start: int
    stop: int
    symbols: tuple[int, ...]
    weight: float = 1.0


@dataclass(frozen=True)
class Example:
    features: Any  # frames × width, in 16 bits
    labels: Sequence[Label]


class Head(nn.Module):  # type: ignore[misc, unused-ignore]
    def __init__(self, sample: Samples, width: int, blocks: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.from_numpy(sample.mean(axis=0)))
        self.register_buffer("spread", torch.from_numpy(sample.std(axis=0)))
        hidden = width * 5 // 4
        self.first = nn.Linear(2 * sample.shape[1], width)
        self.mix = nn.ModuleList(nn.Conv1d(width, width, 7, padding=3, groups=width) for _ in range(blocks))
        self.up = nn.ModuleList(nn.Linear(width, hidden) for _ in range(blocks))
        self.down = nn.ModuleList(nn.Linear(hidden, width) for _ in range(blocks))
        self.last = nn.Linear(width, 2 * len(ALPHABET))

    def forward(self, features: Any) -> Any:
        count, frames, width = features.shape
        scale = functional.dropout(torch.ones(count, 1, width), 0.15, self.training) / self.spread
        state = self.first(((features - self.mean) * scale).reshape(count, frames // 2, 2 * width))
        state = functional.dropout(state, 0.1, self.training)
        for mix, up, down in zip(self.mix, self.up, self.down, strict=True):
            mixed = functional.layer_norm(mix(state.transpose(1, 2)).transpose(1, 2), state.shape[-1:])
            state = state + down(functional.relu(up(mixed)))
        logits = self.last(functional.layer_norm(state, state.shape[-1:]))
        return logits.reshape(count, frames, -1).log_softmax(-1)

    def odds(self, features: Any) -> Samples:
        with torch.no_grad():
            return np.asarray(self.eval()(torch.from_numpy(features).float()[None])[0])


def trained(examples: Sequence[Example], checks: Sequence[Example], width: int, blocks: int, epochs: int) -> Head:
    torch.manual_seed(0)
    rng = random.Random(0)
    sample = np.concatenate([each.features for each in rng.sample(examples, min(200, len(examples)))])
    head = Head(sample.astype(np.float32), width, blocks)
    optimiser = torch.optim.AdamW(head.parameters(), weight_decay=0.1, betas=(0.9, 0.98), fused=True)
    steps = epochs * len(_batches(examples, rng))
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 2e-3, total_steps=steps, pct_start=0.1, anneal_strategy="linear", cycle_momentum=False
    )
    for epoch in range(epochs):
        losses = []
        for batch in _batches(examples, rng):
            loss = _loss(head.train(), batch)
            optimiser.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(head.parameters(), 2.0)
            optimiser.step()
            schedule.step()
            losses.append(loss.item())
        with torch.no_grad():
            checked = [_loss(head.eval(), batch).item() for batch in _batches(checks, rng)]
        print(f"epoch {epoch + 1}: loss {np.mean(losses):.3f}, on other speakers {np.mean(checked):.3f}", flush=True)
    return head


def _batches(examples: Sequence[Example], rng: random.Random) -> list[list[Example]]:
    batches: list[list[Example]] = [[]]
    for example in sorted(rng.sample(examples, len(examples)), key=lambda each: len(each.features)):
        if len(batches[-1]) * len(example.features) >= _BATCH:
            batches.append([])
        batches[-1].append(example)
    return rng.sample(batches, len(batches))


def _loss(head: Head, batch: Sequence[Example]) -> Any:
    """For each symbol. Every talker has a CTC loss on their own frames, and frames with no talker are blank."""
    features = nn.utils.rnn.pad_sequence([torch.from_numpy(each.features) for each in batch], batch_first=True)
    odds = head(features.float())
    labels = [(row, label) for row, example in enumerate(batch) for label in example.labels]
    talkers = torch.zeros(odds.shape[:2])
    for row, label in labels:
        talkers[row, label.start : label.stop] += 1
    passing, blank = _PASSING * (talkers > 1), odds[..., BLANK]
    widened = torch.where(talkers > 1, torch.log(passing + (1 - passing) * blank.exp() + 1e-9), blank)
    lengths = torch.tensor([label.stop - label.start for _, label in labels])
    steps = torch.arange(int(lengths.max()))[:, None]
    frames = (steps + torch.tensor([label.start for _, label in labels])).clamp(max=odds.shape[1] - 1)
    own = torch.cat([widened[..., None], odds[..., 1:]], -1)[torch.tensor([row for row, _ in labels]), frames]
    counts = torch.tensor([len(label.symbols) for _, label in labels])
    symbols = torch.tensor([symbol for _, label in labels for symbol in label.symbols])
    losses = functional.ctc_loss(own, symbols, lengths, counts, reduction="none", zero_infinity=True)
    # PyTorch's gradient is right only for frames that sum to 1. This takes out the difference, and leaves the value.
    total = (own.exp().sum(-1) * (steps < lengths)).sum(0) * (losses > 0)
    weights = torch.tensor([label.weight for _, label in labels])
    spoken = (weights * (losses - total + total.detach())).sum()
    return (spoken - (blank * (talkers == 0)).sum()) / (weights * counts).sum()
