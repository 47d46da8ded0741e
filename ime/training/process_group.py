"""The device to train on, and the other processes when run under torchrun."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

import torch
from torch import distributed, nn

from ime.core.memory import keep_freed_memory


@dataclass(frozen=True)
class ProcessGroup:
    device: torch.device
    rank: int = 0
    size: int = 1

    @property
    def leads(self) -> bool:
        """The first process alone reports and writes files."""
        return self.rank == 0

    def autocast(self) -> torch.autocast:
        """bfloat16 where the hardware has it. Emulating it is slower than float32."""
        if self.device.type == "cuda":
            native = torch.cuda.is_bf16_supported(including_emulation=False)
        else:
            native = torch.cpu._is_avx512_bf16_supported()
        return torch.autocast(self.device.type, torch.bfloat16, enabled=native)

    def average_gradients(self, network: nn.Module) -> None:
        if self.size == 1:
            return
        for parameter in network.parameters():
            if parameter.grad is not None:
                summed = parameter.grad.to_dense() / self.size  # NCCL cannot sum sparse tensors
                distributed.all_reduce(summed)
                parameter.grad = summed.to_sparse(1) if parameter.grad.is_sparse else summed

    def agree(self, value: float) -> float:
        """The first process's value, so that all keep one schedule and stop together."""
        if self.size == 1:
            return value
        shared = torch.tensor(value, device=self.device)
        distributed.broadcast(shared, 0)
        return shared.item()

    def wait(self) -> None:
        if self.size > 1:
            distributed.barrier()


@contextmanager
def join() -> Iterator[ProcessGroup]:
    keep_freed_memory()
    torch.set_flush_denormal(True)
    device = torch.device("cpu")
    if torch.cuda.is_available():
        device = torch.device("cuda", int(os.environ.get("LOCAL_RANK", 0)))
        torch.cuda.set_device(device)
    if not distributed.is_torchelastic_launched():
        yield ProcessGroup(device)
        return
    # The others wait while the first process reads the corpus, which can take an hour.
    distributed.init_process_group(
        "nccl" if device.type == "cuda" else "gloo", timeout=timedelta(hours=12)
    )
    try:
        group = ProcessGroup(device, distributed.get_rank(), distributed.get_world_size())
        yield group
        group.wait()
    finally:
        distributed.destroy_process_group()
