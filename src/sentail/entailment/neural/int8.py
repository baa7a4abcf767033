"""Eight-bit arithmetic for the linear layers of the default models, on x86 processors.

Plain quantising ruins mDeBERTa, because a few channels of its activations dwarf the rest. Two
changes that cancel out in exact arithmetic level them first. Channels are centred and rescaled,
with the inverse moved into the weights (SmoothQuant, arXiv:2211.10438). Then both sides are
rotated by a Hadamard matrix, which spreads what peaks remain (QuaRot, arXiv:2404.00456).

Each token is rounded on a scale of its own, so the rest of a batch has no say in its result.
"""

from collections.abc import Callable
from typing import Any

import torch
from scipy.linalg import hadamard
from torch import Tensor

_BLOCK = 32
_ROTATION = torch.tensor(hadamard(_BLOCK) / _BLOCK**0.5, dtype=torch.float32)
_WEIGHT_LIMIT = 127
# Activations get seven bits: with eight, AVX2's 16-bit sums of products overflow.
_ACTIVATION_LIMIT = 63
_ZERO = _ACTIVATION_LIMIT + 1


def kernel_works() -> bool:
    """Try the kernel: PyTorch does not promise it on every build, nor its signature."""
    if not torch.backends.cpu.get_cpu_capability().startswith("AVX"):
        return False
    rows = torch.arange(_BLOCK * _BLOCK, dtype=torch.float32).view(_BLOCK, _BLOCK).square().sin()
    try:
        product = _Linear(rows, rows[0], rows)(rows)
    except (AttributeError, RuntimeError, TypeError):
        return False
    return bool(torch.allclose(product, rows @ rows.T + rows[0], atol=0.5))


def quantise(encoder: Any, run_sample: Callable[[], object]) -> None:
    """Replace the linear layers of `encoder`, through which `run_sample` passes a few pairs."""
    names = {
        layer: name for name, layer in encoder.named_modules() if isinstance(layer, torch.nn.Linear)
    }
    seen: dict[Any, Tensor] = {}
    for layer in names:
        layer.register_forward_pre_hook(lambda layer, inputs: seen.update({layer: inputs[0]}))
    with torch.inference_mode():
        run_sample()
        while names:
            layer, name = names.popitem()
            encoder.set_submodule(name, _Linear(layer.weight, layer.bias, seen.pop(layer)))


class _Linear(torch.nn.Module):  # type: ignore[misc]
    """`rows @ weight.T + bias` in integers, for rows that resemble those of `sample`."""

    def __init__(self, weight: Tensor, bias: Tensor, sample: Tensor) -> None:
        super().__init__()
        centre = sample.mean(0)
        spread = (sample - centre).square().mean(0).sqrt()
        # A channel that is quiet in so small a sample may not be quiet elsewhere.
        spread = spread.clamp(min=spread.median())
        self._gain = (weight.square().mean(0).sqrt() / spread).sqrt()
        self._shift = -centre * self._gain
        self._bias = bias + weight @ centre

        weight = _rotated(weight / self._gain)
        self._steps = weight.abs().amax(1) / _WEIGHT_LIMIT
        self._zeros = torch.zeros(len(weight), dtype=torch.long)
        whole = weight.div_(self._steps[:, None]).round_().to(torch.int8)
        self._packed = torch.ops.onednn.qlinear_prepack(whole, None)

    def forward(self, rows: Tensor) -> Tensor:
        rows = _rotated(torch.addcmul(self._shift, rows, self._gain))
        peak = torch.maximum(rows.amax(1, keepdim=True), -rows.amin(1, keepdim=True))
        step = peak.clamp_(min=1e-12) / _ACTIVATION_LIMIT
        whole = rows.div_(step).add_(_ZERO + 0.5).to(torch.uint8)
        product = torch.ops.onednn.qlinear_pointwise(
            *(whole, 1.0, _ZERO),
            *(self._packed, self._steps, self._zeros),
            *(None, 1.0, 0, torch.float32),  # No bias, and plain floats out.
            *("none", [], ""),  # No activation function.
        )
        return torch.addcmul(self._bias, product, step, out=product)


def _rotated(rows: Tensor) -> Tensor:
    return (rows.reshape(-1, _BLOCK) @ _ROTATION).view(rows.shape)
