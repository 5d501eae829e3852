"""The three networks, read from and written to ONNX, in layers that OpenCV 4.6 can load.

Training goes on from the shipped weights, in which each convolution includes its normalisation.
"""

import gzip
import io
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from vision import crops


def _layer(inputs: int, outputs: int, stride: int = 1) -> nn.Sequential:
    return nn.Sequential(nn.Conv2d(inputs, outputs, 3, stride, 1), nn.ReLU(inplace=True))


def _answer(head: nn.Linear, features: Tensor) -> Tensor:
    return torch.cat([head(features), features], 1)


class _Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.layer = _layer(width, width)

    def forward(self, x: Tensor) -> Tensor:
        total: Tensor = x + self.layer(x)
        return total


class Finder(nn.Module):
    """For each cell of the picture: is a die centred here, at what offset, and how large?"""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(3, 16, 2), _layer(16, 24, 2), _layer(24, 40, 2))
        self.fine.append(_Residual(40))
        self.coarse = nn.Sequential(_layer(40, 64, 2), *(_Residual(64) for _ in range(3)))
        self.coarse.extend([nn.Conv2d(64, 40, 1), nn.Upsample(scale_factor=2)])
        self.head = nn.Sequential(_layer(40, 32), nn.Conv2d(32, 4, 1))

    def forward(self, x: Tensor) -> Tensor:
        fine = self.fine(x)
        cells: Tensor = self.head(fine + self.coarse(fine))
        return cells


class Reader(nn.Module):
    """A crop in; the vector that `vision.crops` describes out, followed by the last features."""

    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(
            *(_layer(3, 32, 2), _Residual(32)),
            *(_layer(32, 64, 2), _Residual(64), _Residual(64)),
            *(_layer(64, 80, 2), _Residual(80)),
            _layer(80, 64, 2),
            *(nn.Flatten(), nn.Linear(64 * 9, 96, bias=False), nn.BatchNorm1d(96), nn.ReLU()),
        )
        self.head = nn.Linear(96, crops.OUTPUTS)

    def forward(self, x: Tensor) -> Tensor:
        return _answer(self.head, self.features(x))


class _Block(nn.Module):
    """A ResNet's basic block."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        stride = outputs // inputs
        self.change = _layer(inputs, outputs, stride).append(nn.Conv2d(outputs, outputs, 3, 1, 1))
        self.shortcut = nn.Conv2d(inputs, outputs, 1, stride) if stride > 1 else nn.Identity()

    def forward(self, x: Tensor) -> Tensor:
        total: Tensor = (self.change(x) + self.shortcut(x)).relu_()
        return total


def _pooled(x: Tensor) -> Tensor:
    """The largest of each two by two. Torch's own is slow in training, and OpenCV needs it."""
    if torch.onnx.is_in_onnx_export():
        return nn.functional.max_pool2d(x, 2)
    rows = torch.maximum(x[:, :, ::2], x[:, :, 1::2])
    return torch.maximum(rows[..., ::2], rows[..., 1::2])


class _Trunk(nn.Module):
    """Four of the first five blocks of a ResNet-18, which has seen real things."""

    def __init__(self) -> None:
        super().__init__()
        # The first filters suit any picture, and training them would take a third of the time.
        self.stem = nn.Conv2d(3, 64, 7, 2, 3).requires_grad_(False)
        self.blocks = nn.Sequential(
            _Block(64, 64), _Block(64, 128), _Block(128, 128), _Block(128, 256)
        )

    def forward(self, x: Tensor) -> Tensor:
        features: Tensor = self.blocks(_pooled(self.stem(x)).relu_())
        return features


class Judge(nn.Module):
    """A second opinion in the reader's terms, from a network that began on real photographs."""

    def __init__(self) -> None:
        super().__init__()
        self.trunk = _Trunk()
        self.neck = nn.Sequential(
            *(nn.Conv2d(256, 56, 1), nn.ReLU(), nn.Flatten()),
            *(nn.Linear(56 * 16, 160, bias=False), nn.BatchNorm1d(160), nn.ReLU()),
            *(nn.Linear(160, 96, bias=False), nn.BatchNorm1d(96), nn.ReLU()),
        )
        self.head = nn.Linear(96, crops.OUTPUTS)

    def forward(self, x: Tensor) -> Tensor:
        return _answer(self.head, self.neck(self.trunk(x)))


def load(network: nn.Module, path: Path) -> nn.Module:
    """The network with the weights of this file, whose layers come in the same order."""
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    graph = onnx.load_from_string(data).graph
    stored = {w.name: torch.tensor(onnx.numpy_helper.to_array(w)) for w in graph.initializer}
    weights = [
        stored[name].T if node.op_type == "MatMul" else stored[name]
        for node in graph.node
        for name in node.input
        if name in stored
    ]
    names = [name for name in network.state_dict() if "num_batches" not in name]
    network.load_state_dict(dict(zip(names, weights, strict=True)))
    return network


def export(network: nn.Module, size: int, path: Path) -> None:
    """A path ending in .gz gets weights rounded to 16 bits, which pack to half."""
    example, written = (torch.zeros(1, 3, size, size),), io.BytesIO()
    torch.onnx.export(network.eval(), example, written, opset_version=11, dynamo=False)
    if path.suffix != ".gz":
        path.write_bytes(written.getvalue())
        return
    model = onnx.load_from_string(written.getvalue())
    for weights in model.graph.initializer:
        if len(weights.dims) == 4:
            rounded = torch.tensor(onnx.numpy_helper.to_array(weights)).bfloat16().float()
            weights.raw_data = rounded.numpy().tobytes()
    path.write_bytes(gzip.compress(model.SerializeToString(), mtime=0))
