"""The reader starts from the first release's, which takes an hour off its training.

That one was trained from nothing on rendered dice, by this package as it was at that commit.
"""

import subprocess
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from vision import crops
from vision.training.networks import Reader

_FIRST_RELEASE = "5cd697b:vision/models/reader.onnx"
# Where its outputs go among today's, which add "none of these" for each edition, and more.
_ROWS = [*range(10), *range(11, 18), *range(19, 30)]
_USUAL_WEIGHT = 0.08


def _released_layers() -> list[tuple[str, list[Tensor]]]:
    command = ["git", "-C", str(Path(__file__).parent), "show", _FIRST_RELEASE]
    graph = onnx.load_from_string(subprocess.check_output(command)).graph
    weights = {w.name: torch.tensor(onnx.numpy_helper.to_array(w)) for w in graph.initializer}
    found = [
        (node.op_type, [weights[i] for i in node.input if i in weights]) for node in graph.node
    ]
    return [layer for layer in found if layer[1]]


def _unfold(convolution: nn.Conv2d, norm: nn.BatchNorm2d, weight: Tensor, bias: Tensor) -> None:
    """Exporting folded each normalisation into its convolution. The first batch parts them."""
    scale = _USUAL_WEIGHT / (weight.flatten(1).std(1) + 1e-9)
    convolution.weight.data.copy_(weight * scale[:, None, None, None])

    def match(_: nn.Module, inputs: tuple[Tensor]) -> None:
        sums = inputs[0].detach().float()
        norm.weight.data.copy_(sums.std((0, 2, 3)) / scale)
        norm.bias.data.copy_(sums.mean((0, 2, 3)) / scale + bias)
        once.remove()

    once = norm.register_forward_pre_hook(match)


def released_reader() -> Reader:
    reader = Reader()
    *convolutions, (_, (linear,)), (_, norm), (_, (head, offsets)) = _released_layers()
    pairs = [m for m in reader.modules() if isinstance(m, nn.Conv2d | nn.BatchNorm2d)]
    for convolution, its_norm, (_, weights) in zip(
        pairs[::2], pairs[1::2], convolutions, strict=True
    ):
        _unfold(convolution, its_norm, *weights)
    reader.features[-3].weight.data.copy_(linear.T)
    reader.features[-2].weight.data, reader.features[-2].bias.data = norm[:2]
    reader.head.weight.data.zero_()[_ROWS] = head
    reader.head.bias.data.fill_(-2)[_ROWS] = offsets
    reader.head.bias.data[crops.CAST] = 0
    return reader
