"""LaBSE's view of a word or a word piece alone. Needs PyTorch and Transformers."""

from functools import cache
from typing import Any

import numpy as np
import torch
from torch.ao import quantization
from transformers import AutoModel, AutoTokenizer

TEACHER = "sentence-transformers/LaBSE"
BATCH = 256
# How much of the range of a layer's inputs is moved into its weights (Xiao et al., SmoothQuant, 2023).
SMOOTHING = 0.6


@cache
def tokeniser() -> Any:
    return AutoTokenizer.from_pretrained(TEACHER)


@torch.no_grad()
def encode(texts: list[list[int]]) -> np.ndarray:
    """The pooled output for runs of pieces of one length. Eight-bit arithmetic nearly halves the time."""
    model, inputs = AutoModel.from_pretrained(TEACHER).eval(), {}
    framed = torch.tensor([[tokeniser().cls_token_id, *text, tokeniser().sep_token_id] for text in texts])
    layers = {name: layer for name, layer in model.encoder.named_modules() if type(layer) is torch.nn.Linear}
    hooks = [layer.register_forward_pre_hook(inputs.__setitem__) for layer in layers.values()]
    model(framed[:: 1 + len(framed) // BATCH])
    for hook, (name, layer) in zip(hooks, layers.items(), strict=True):
        hook.remove()
        model.encoder.set_submodule(name, _EightBit(layer, inputs.pop(layer)[0]))
    return torch.cat([model(batch).pooler_output.half() for batch in framed.split(BATCH)]).numpy()


class _EightBit(torch.nn.Module):
    def __init__(self, layer: torch.nn.Linear, sample: torch.Tensor) -> None:
        super().__init__()
        self.mean = sample.mean(0)
        self.base = layer(self.mean)
        self.scale = (sample - self.mean).abs().amax((0, 1)).clamp(min=1e-3) ** -SMOOTHING
        layer.weight /= self.scale
        layer.bias = None
        config = {torch.nn.Linear: quantization.per_channel_dynamic_qconfig}
        self.layer = quantization.quantize_dynamic(torch.nn.Sequential(layer), config)

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        return self.layer((inputs - self.mean).mul_(self.scale)).add_(self.base)
