"""Masks from the ways that they are written: pixels, run lengths, COCO's strings and polygons."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from mlmetrics._common.arrays import Array, Floats, Ints
from mlmetrics._common.inputs import quote
from mlmetrics.detection.formats.columns import Describe
from mlmetrics.detection.formats.polygons import filled
from mlmetrics.detection.formats.run_strings import from_strings, not_adding_up
from mlmetrics.detection.masks import MOST_PIXELS, Masks
from mlmetrics.detection.scoring import running_total


def from_pixels(masks: Array, where: str) -> Masks:
    """From one image's (n, height, width) array of booleans, or of 0 and 1, or of 0 and 255."""
    if masks.ndim == 4 and masks.shape[1] == 1:  # as torchvision's models give them
        masks = masks[:, 0]
    if masks.ndim != 3 or masks.dtype.kind not in "biuf" or not 0 < masks[0].size <= MOST_PIXELS:
        raise ValueError(
            f"{where} has the shape {masks.shape} and the type {masks.dtype}, but must be "
            "booleans of shape (masks, height, width)."
        )
    edges = []
    for number, mask in enumerate(masks):
        inside = mask != 0
        if mask.dtype != bool and (odd := inside & (mask != 1) & (mask != 255)).any():
            raise ValueError(
                f"{where}, mask {number} holds the value {mask[odd][0]:g}, but a pixel is in a "
                "mask or is not. If these are probabilities, pass masks > 0.5."
            )
        edges.append(np.flatnonzero(np.diff(inside.ravel("F"), prepend=False, append=False)))
    return _from_edges(edges, np.tile(masks.shape[1:], (len(masks), 1)))


def from_segmentations(given: Sequence[Any], sizes: Floats, describe: Describe) -> Masks:
    """From COCO's "segmentation" values. Polygons need the (n, 2) image widths and heights."""
    drawn = [row for row, value in enumerate(given) if isinstance(value, list) and value]
    made = filled([given[row] for row in drawn], sizes[drawn], lambda i: describe(drawn[i]))
    sound = {row: (code["size"], code["counts"]) for row, code in zip(drawn, made, strict=True)}
    codes = [sound.get(row) or _as_code(value, row, describe) for row, value in enumerate(given)]
    grid = np.array([size for size, _ in codes], np.int64).reshape(-1, 2)

    written = [row for row, (_, counts) in enumerate(codes) if isinstance(counts, bytes)]
    strings = [codes[row][1] for row in written]
    bounds = running_total(np.fromiter(map(len, strings), np.int64))
    masks = from_strings(b"".join(strings), bounds, grid[written], lambda i: describe(written[i]))
    if len(written) == len(codes):
        return masks
    spans = dict(zip(written, map(slice, masks.first, masks.last), strict=True))
    edges = [
        masks.runs[spans[row]].ravel() if row in spans else _edges(counts, grid[row], describe(row))
        for row, (_, counts) in enumerate(codes)
    ]
    return _from_edges(edges, grid)


def _from_edges(edges: list[Array], grid: Ints) -> Masks:
    """From the pixels at which each mask begins and ends, in turn."""
    starts = running_total(np.array([len(part) // 2 for part in edges]))
    return Masks.from_runs(np.concatenate(edges).reshape(-1, 2), starts, grid)


def _edges(lengths: Ints, size: Ints, where: str) -> Ints:
    """Lengths alternate between outside the mask and inside it, so an odd last one is no run."""
    edges = lengths.cumsum()
    if lengths.min() < 0 or edges[-1] != size.prod():
        raise not_adding_up(where, size)
    return edges[: len(edges) // 2 * 2]


def _as_code(value: Any, row: int, describe: Describe) -> tuple[Any, Any]:
    """A mask's [height, width], and its run lengths as bytes or as an array."""
    try:
        (height, width), counts = map(float, value["size"]), value["counts"]
        if isinstance(counts, str | bytes):
            counts = counts.encode() if isinstance(counts, str) else counts
        else:  # A length that is cut here no longer adds up, and is refused for that.
            counts = np.fromiter(counts, np.int64).clip(-1, MOST_PIXELS + 1)
    except (TypeError, ValueError, KeyError, IndexError, OverflowError):
        height = width = 0
    whole = not height % 1 + width % 1
    if whole and height > 0 and 0 < height * width <= MOST_PIXELS and len(counts):
        return (height, width), counts
    found = f"the mask is {quote(value)}" if value else "it has no mask"
    raise ValueError(
        f'{describe(row)}: {found}, but "segmentation" must be a list of polygons, or a '
        'run-length code with "size" ([height, width], in whole numbers) and "counts".'
    )
