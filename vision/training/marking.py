"""How stored samples become batches, and what each network is marked on."""

import math

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from vision import crops
from vision.faces import Array
from vision.training.samples import CLOSE_UP_EDGES, CLOSE_UP_PIXELS, ILLEGIBLE, SCENE_PIXELS

Marks = dict[str, Tensor]
_MIRRORED = 0.15  # the share of numerals that are shown as a mirror would
_ANY_WAY_UP = math.sin(math.radians(39))


def _answers(network: torch.nn.Module, images: Array) -> Tensor:
    batch = torch.from_numpy(crops.as_input(images)).contiguous(memory_format=torch.channels_last)
    answers: Tensor = network(batch)
    return answers


def _recoloured(rng: Generator, images: Array) -> tuple[Array, Array]:
    gains = np.exp(rng.normal(0, 0.025, (len(images), 3))).astype(np.float32)
    return np.minimum(images * gains[:, None, None], 255), gains


def _looks_blank(image: Array, label: Array) -> bool:
    """Glare can hide a die's mark. Calling that a die would teach that a blank cube is one."""
    edge = CLOSE_UP_PIXELS / CLOSE_UP_EDGES
    centre = (CLOSE_UP_PIXELS - 1) / 2 + label["normal"] * edge / 2
    face = cv2.blur(cv2.getRectSubPix(image, (round(0.5 * edge),) * 2, centre.tolist()), (3, 3))
    return bool(np.ptp(face, (0, 1)).max() < 0.07 * face.max() + 3)


def reader_marks(
    network: torch.nn.Module, rng: Generator, images: Array, labels: Array, pixels: int
) -> tuple[Marks, Array]:
    """The losses on a batch of close-ups, each cut as loosely as the finder might.

    Also says which of them were false alarms or were missed.
    """
    count, middle, edge = len(images), (CLOSE_UP_PIXELS - 1) / 2, CLOSE_UP_PIXELS / CLOSE_UP_EDGES
    steep = np.hypot(*labels["normal"].T) > _ANY_WAY_UP
    turns = np.where(steep, rng.normal(0, 0.12, count), rng.uniform(0, 2 * math.pi, count))
    shifts, zooms = rng.normal(0, 0.06, (count, 2)), np.exp(rng.normal(0, 0.1, count))
    has_numeral = (labels["is_die"] != 0) & (labels["pips"] == 0)
    mirrored = rng.random(count) < np.where(has_numeral, _MIRRORED, 0.5)
    cuts = [
        crops.cut(image, middle + dx * edge, middle + dy * edge, edge * zoom, turn)
        for image, (dx, dy), zoom, turn in zip(images, shifts, zooms, turns, strict=True)
    ]
    cuts = [cv2.flip(cut, 1) if flip else cut for cut, flip in zip(cuts, mirrored, strict=True)]
    batch, gains = _recoloured(rng, np.array([crops.shrunk(cut, pixels) for cut in cuts]))
    brighter = np.array([crops.brightening(crop) for crop in batch], np.float32)
    out = _answers(network, batch * brighter[:, None, None, None])
    is_die = torch.from_numpy(labels["is_die"] != 0)

    def in_crop(vectors: Array) -> Array:
        x, y, cos, sin = *vectors.T, np.cos(turns), np.sin(turns)
        return np.stack([(cos * x + sin * y) * (1 - 2 * mirrored), cos * y - sin * x], 1)

    def error(part: slice, wanted: Array, beta: float = 0.05) -> Tensor:
        target = torch.from_numpy(wanted.astype(np.float32))
        return functional.smooth_l1_loss(out[is_die, part], target[is_die], beta=beta)

    def surprise(output: int, wanted: Array, known: Array) -> Tensor:
        target, weight = (torch.from_numpy(array).float() for array in (wanted, known))
        return functional.binary_cross_entropy_with_logits(out[:, output], target, weight)

    def lit(name: str) -> Array:
        colour: Array = np.minimum(labels[name] * gains, 1) * brighter[:, None] * 255
        return colour

    value = torch.from_numpy(labels["value"].astype(np.int64) - 1)[is_die]
    camel_loss = torch.zeros(())
    for edition, part in crops.CAMEL.items():
        own = is_die & torch.from_numpy(labels["edition"] == edition)
        # A strange die's camel is -1, which wraps round to the last output.
        camel = torch.from_numpy(labels["camel"].astype(np.int64))[own] % (part.stop - part.start)
        camel_loss += functional.cross_entropy(out[own, part], camel, reduction="sum") / count
    place = np.column_stack([in_crop(-shifts) / zooms[:, None], -np.log(zooms)])
    blank = np.array([*map(_looks_blank, images, labels)]) | (labels["is_die"] == ILLEGIBLE)
    marks = {
        "is die": 2 * surprise(crops.IS_DIE, is_die.numpy(), ~(blank & is_die.numpy())),
        "value": 2 * functional.cross_entropy(out[is_die, crops.VALUE], value),
        "camel": 2 * camel_loss,
        "place": 3 * error(crops.PLACE, place),
        "normal": 4 * error(crops.NORMAL, in_crop(labels["normal"])),
        "colours": 2 * (error(crops.BODY, lit("body")) + error(crops.INK, lit("ink"))),
        "mirrored": 0.5 * surprise(crops.MIRRORED, mirrored, has_numeral),
        "cast": error(crops.CAST, labels["cast"], 0.2),
    }
    said = out[:, crops.IS_DIE].detach().numpy()
    return marks, np.where(is_die.numpy(), (said < -1) & ~blank, said > -1)


def finder_marks(
    network: torch.nn.Module, rng: Generator, images: Array, labels: Array
) -> tuple[Marks, Array]:
    """The losses on a batch of scenes: every cell near a die's centre should point at it.

    No scene counts as a false alarm, since the finder is meant to propose too much.
    """
    labels = labels.copy()
    for axis in (0, 1):
        if rng.random() < 0.5:
            images = np.flip(images, 2 - axis)
            labels[..., axis] = SCENE_PIXELS - 1 - labels[..., axis]
    if rng.random() < 0.5:
        images = images[..., rng.permutation(3)]
    out = _answers(network, _recoloured(rng, images)[0] / 255)

    centres = (torch.arange(out.shape[-1]) + 0.5) * crops.FINDER_STRIDE - 0.5
    x, y, edge = (torch.from_numpy(labels[..., i])[..., None, None] for i in range(3))
    dx, dy, size = torch.broadcast_tensors(x - centres, y - centres[:, None], edge.clamp(min=1))
    reach = (0.25 * size).clamp(min=0.72 * crops.FINDER_STRIDE)
    distance, nearest = (torch.hypot(dx, dy) / reach + 99 * (edge == 0)).min(1, keepdim=True)
    wanted = torch.stack([dx / size, dy / size, (size / crops.FINDER_EDGE).log()], -1)
    wanted = wanted.gather(1, nearest[..., None].expand(-1, -1, -1, -1, 3))[:, 0]
    on, near = distance[:, 0] < 1, distance[:, 0] < 1.5
    surprise = functional.binary_cross_entropy_with_logits(out[:, 0], on.float(), reduction="none")
    focus = (out[:, 0].sigmoid() - on.float()).abs()
    place = functional.smooth_l1_loss(out[:, 1:].permute(0, 2, 3, 1)[near], wanted[near], beta=0.05)
    marks = {
        "found": (surprise * focus)[on | ~near].sum() / on.sum().clamp(min=1),
        "place": 4 * place,
    }
    return marks, np.zeros(len(images), bool)
