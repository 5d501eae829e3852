"""The two networks. They use only layers that OpenCV 4.6 can load from ONNX."""

from pathlib import Path

import torch
from torch import Tensor, nn

from vision import crops


def _layer(inputs: int, outputs: int, stride: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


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
        answer = nn.Conv2d(32, 4, 1)
        assert answer.bias is not None
        answer.bias.data[0] = -4  # most cells hold no die
        self.head = nn.Sequential(_layer(40, 32), answer)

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
        features = self.features(x)
        return torch.cat([self.head(features), features], 1)


def export(network: nn.Module, size: int, path: Path) -> None:
    example = (torch.zeros(1, 3, size, size),)
    torch.onnx.export(network.eval(), example, path, opset_version=11, dynamo=False)
