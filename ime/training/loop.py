"""Trains one network for a set time, on any device and in any number of processes."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional as F

from ime.core.errors import ImeError
from ime.lm.network import AttentionLSTM
from ime.lm.shape import WINDOW, Shape
from ime.lm.weights import Weights
from ime.training import stream
from ime.training.corpus import Corpus
from ime.training.muon import Muon
from ime.training.process_group import ProcessGroup

CHECKPOINT_SECONDS = 60
LONGEST_UPDATE = 20.0
"""In seconds. An update that took longer was paused, and the pause is no training time."""
NEGATIVES = 1200
"""Tokens sampled for the softmax beside the batch's own, which is a fraction of the full cost."""
_FLATTENING = 0.6
"""They are drawn by frequency to this power, so that rare tokens come up too."""
_BLANK_START = 0.12
"""The share of rows that forget their past at each update, as a typist's context does."""
_DECAY = 0.85
"""The last share of the run, over which the learning rate falls to zero."""
_LOSS_SCALE = 1024
"""cuDNN may run the LSTM in float16, where the gradients of a mean over a large batch are zero."""
TABLE_RATES = {"tokens.weight": 5e-3, "pairs.weight": 1.2e-2, "ends.weight": 2e-3}
"""A table's row is seldom updated, so it takes larger steps: the rarer, the larger."""


@dataclass(frozen=True)
class Plan:
    """The learning rate reaches zero at the earlier of two limits. Resumed runs count together."""

    minutes: float = math.inf
    updates: float = math.inf
    rows: int = 64
    steps: int = 64
    rate: float = 2.5e-3
    dropout: float = 0.0
    drop_context: float = 0.05
    warm_up: int = 30
    """Updates over which the learning rate rises."""
    peak: float = 1.0
    """The share of each learning rate that is reached."""
    table_decay: float = 0.0
    """Weight decay for the tables, whose rare rows would learn a long run's text by heart."""
    weighting: float = 1.0
    """The power to which passages' weights are raised. Text read dozens of times adds little."""


class Reader:
    """Runs the network along the rows of consecutive batches, carrying its state between them."""

    def __init__(self, network: AttentionLSTM, rows: int) -> None:
        self.network = network
        self.carry, self.earlier = network.blank(rows)

    def read(self, coded: NDArray[np.int32], plan: Plan | None) -> tuple[Tensor, Tensor, Tensor]:
        """Output vectors, next tokens and word ends. With a plan, as in training."""
        batch = torch.from_numpy(coded.astype(np.int64)).to(self.earlier.device)
        if plan:
            keep = (torch.rand(len(batch), 1, device=batch.device) > _BLANK_START).float()
            self.carry = [(h * keep, c * keep) for h, c in self.carry]
            self.earlier = self.earlier * keep[..., None]
        dropout, drop = (plan.dropout, plan.drop_context) if plan else (0.0, 0.0)
        context, carry = self.network.encode(batch[:, :-1] // 2, self.carry, dropout)
        context = torch.cat([self.earlier.to(context.dtype), context], 1)
        self.carry = [(h.detach().float(), c.detach().float()) for h, c in carry]
        self.earlier = context[:, 1 - WINDOW :].detach()
        following = batch[:, 2:].flatten()
        return self.network.decode(context, drop).flatten(0, 1), following // 2, following % 2


class Trainer:
    def __init__(
        self,
        corpus: Corpus,
        spelling: stream.Spelling,
        start: Shape | Weights,
        plan: Plan,
        group: ProcessGroup,
    ) -> None:
        torch.manual_seed(0)
        self.plan, self.group = plan, group
        self.vocabulary = spelling.vocabulary
        self.unigram = torch.tensor(spelling.frequencies(corpus), device=group.device).float()
        if isinstance(start, Weights):
            self.network = AttentionLSTM.from_weights(start).to(group.device)
        else:
            self.network = AttentionLSTM(start).to(group.device).initialise(self.unigram)
        self.optimisers = _optimisers(self.network, plan)
        weighted = replace(corpus, weights=corpus.weights**plan.weighting)
        self.batches = stream.batches(weighted, spelling, plan.rows * group.size, plan.steps)
        self.updates, self.seconds, self.loss = 0, 0.0, 0.0
        torch.manual_seed(group.rank)

    @property
    def done(self) -> float:
        return max(self.updates / self.plan.updates, self.seconds / (60 * self.plan.minutes))

    @property
    def tokens(self) -> int:
        return self.updates * self.plan.rows * self.plan.steps * self.group.size

    def run(self, checkpoint: Path | None, report: Callable[[Trainer], None]) -> AttentionLSTM:
        """Train to the end of the plan, going on from `checkpoint` if it exists."""
        if checkpoint and checkpoint.exists():
            self._restore(checkpoint)
        reader = Reader(self.network, self.plan.rows)
        saved = self.seconds
        for coded in islice(self.batches, self.updates, None):
            if self.done >= 1:
                break
            began = time.monotonic()
            self._update(reader, coded[self.group.rank :: self.group.size])
            self.seconds += self.group.agree(min(time.monotonic() - began, LONGEST_UPDATE))
            report(self)
            if checkpoint and (self.seconds - saved > CHECKPOINT_SECONDS or self.done >= 1):
                self._save(checkpoint)
                saved = self.seconds
        return self.network

    def _update(self, reader: Reader, coded: NDArray[np.int32]) -> None:
        with self.group.autocast():
            output, targets, ends = reader.read(coded, self.plan)
            loss = total = self._sampled_loss(output, targets)
            if self.network.shape.word_ends:
                logits = self.network.end_logits(output, targets)
                total = loss + F.binary_cross_entropy_with_logits(logits, ends.float())
        (total * _LOSS_SCALE).backward()
        self.group.average_gradients(self.network)
        dense = [
            p for p in self.network.parameters() if p.grad is not None and not p.grad.is_sparse
        ]
        torch.nn.utils.clip_grad_norm_(dense, _LOSS_SCALE)
        self.updates += 1
        rising, falling = self.updates / self.plan.warm_up, max(0.0, 1 - self.done) / _DECAY
        factor = self.plan.peak * min(rising, 1.0, falling)
        for optimiser in self.optimisers:
            for tensors in optimiser.param_groups:
                tensors["lr"] = tensors.setdefault("peak", tensors["lr"]) * factor
            with self.group.autocast():
                optimiser.step()
            optimiser.zero_grad()
        if self.plan.table_decay:
            self._decay_tables(factor)
        self.loss += (loss.item() - self.loss) * max(0.02, 1 / self.updates)

    @torch.no_grad()
    def _decay_tables(self, factor: float) -> None:
        for name, table in self.network.named_parameters():
            if name in TABLE_RATES:
                table.mul_(1 - factor * TABLE_RATES[name] * self.plan.table_decay)

    def _sampled_loss(self, output: Tensor, targets: Tensor) -> Tensor:
        """Cross-entropy over the batch's own tokens and a sample of the others."""
        spread = self.unigram**_FLATTENING
        probability = (spread * (NEGATIVES / spread.sum())).clamp(max=1)
        chosen = torch.rand_like(probability) < probability
        chosen[targets] = True
        classes = chosen.nonzero()[:, 0]
        present = 1 - (1 - probability) * torch.exp(-len(targets) * self.unigram)
        bias = (self.network.bias - present.log())[classes]
        logits = F.linear(output, self.network.tokens(classes), bias)
        own = (chosen.cumsum(0) - 1)[targets, None]
        return -logits.log_softmax(1).gather(1, own).float().mean()

    def _save(self, path: Path) -> None:
        if not self.group.leads:
            return
        state = {
            "network": self.network.state_dict(),
            "optimisers": [optimiser.state_dict() for optimiser in self.optimisers],
            "progress": (self.updates, self.seconds, self.loss),
        }
        partial = path.with_suffix(".partial")
        torch.save(state, partial)
        partial.replace(path)

    def _restore(self, path: Path) -> None:
        try:
            state = torch.load(path, self.group.device, weights_only=True)
            self.network.load_state_dict(state["network"])
            for optimiser, saved in zip(self.optimisers, state["optimisers"], strict=True):
                optimiser.load_state_dict(saved)
        except Exception as error:  # torch raises many kinds for a foreign or damaged file
            raise ImeError(
                f"{path} is damaged or from another run. Delete it to start again."
            ) from error
        self.updates, self.seconds, self.loss = state["progress"]


def _optimisers(network: AttentionLSTM, plan: Plan) -> list[torch.optim.Optimizer]:
    rest = dict(network.named_parameters())
    tables = [
        {"params": [rest.pop(name)], "lr": rate}
        for name, rate in TABLE_RATES.items()
        if name in rest
    ]
    chosen: list[torch.optim.Optimizer] = [torch.optim.SparseAdam(tables, betas=(0.8, 0.99))]
    matrices = [rest.pop(name) for name, p in list(rest.items()) if p.ndim == 2 and len(p) > 32]
    chosen.append(Muon(matrices, plan.rate))
    chosen.append(torch.optim.Adam(rest.values(), plan.rate, (0.9, 0.98), fused=True))
    return chosen


@torch.no_grad()
def perplexity(network: AttentionLSTM, coded: NDArray[np.int32], group: ProcessGroup) -> float:
    """Per token, with the full softmax."""
    reader, losses = Reader(network, 32), []
    batches: Iterator[NDArray[np.int32]] = stream.cut(coded, 32, 32)
    for batch in batches:
        with group.autocast():
            output, targets, _ = reader.read(batch, None)
            logits = network.logits(output)
        losses.append(F.cross_entropy(logits.float(), targets).item())
    return math.exp(sum(losses) / len(losses))
