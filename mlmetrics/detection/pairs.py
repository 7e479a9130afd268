"""Put detections in order, and find the objects that each one overlaps.

Few pairs matter. A detection can match only an object of its own image and class, and two sorts
find those pairs. In most, one is above the other, which two comparisons show. In dense images, the
detections are first sorted from left to right, and each object looks only at those near it. The
geometry measures the rest, and a pair under the lowest threshold never enters the matching.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mlmetrics._common.arrays import Array, Bools, Floats, Ints
from mlmetrics.detection.annotations import Detections, LabelledBoxes, Truth
from mlmetrics.detection.protocols import Protocol

BLOCK = 32_768  # Rows handled at once: few enough to stay in the processor's cache.
DENSE = 16  # With more pairs than this to a detection, sorting along x saves time.
Span = tuple[Floats, Floats]  # The low and the high end of each row, along x or y.


class Ranking(NamedTuple):
    """The detections under the cap, class after class, most confident first."""

    rows: Ints  # (n,) rows of the detections
    place: Ints  # (n,) 0 for the most confident of its image and class, then 1, ...
    starts: Ints  # (classes + 1,) where each class begins
    by_image: Ints  # (n,) positions in `rows`, sorted by image, then class, then confidence


class Pairs(NamedTuple):
    """Detections and objects that overlap, one pair to a row."""

    position: Ints  # in the ranking
    target: Ints  # row of the truth
    iou: Floats  # or whatever similarity the geometry has

    def take(self, rows: Array) -> "Pairs":
        """The pairs that an index or a mask selects."""
        return Pairs(self.position[rows], self.target[rows], self.iou[rows])

    @classmethod
    def stacked(cls, parts: list["Pairs"]) -> "Pairs":
        """The pairs of all the parts, end to end."""
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


def rank_detections(found: Detections, cap: int | None) -> Ranking:
    """Sort by class and falling confidence. Ties go by image, then by order of input."""
    sizes = np.bincount(found.label, minlength=len(found.classes))
    starts = np.append(0, sizes.cumsum())
    rows, image = stable_order(found.label), np.empty(len(found), np.int32)
    for first, last in blocks_of(sizes):  # A few classes at a time, to stay in the cache.
        block = slice(starts[first], starts[last])
        part, label = rows[block], np.arange(last - first).repeat(sizes[first:last])
        image[block] = found.image[part]
        order = stable_order(label, highest_first(found.scores[part]), image[block])
        rows[block], image[block] = part[order], image[block][order]

    by_image = stable_order(image)
    place = np.empty_like(rows)
    place[by_image] = place_in_run(groups(found)[rows[by_image]])
    if cap is not None and place.max(initial=0) >= cap:
        kept = place < cap
        kept_before = np.append(0, kept.cumsum())
        by_image = kept_before[by_image[kept[by_image]]]
        return Ranking(rows[kept], place[kept], kept_before[starts], by_image)
    return Ranking(rows, place, starts, by_image)


def candidate_pairs(
    truth: Truth,
    found: Detections,
    ranking: Ranking,
    protocol: Protocol,
    least_iou: float,
    any_class: bool = False,
) -> Pairs:
    """Pairs of one image and class that reach `least_iou`, each detection's best object first."""
    position, rows = ranking.by_image, ranking.rows[ranking.by_image]
    ours, theirs = (found.image, truth.image) if any_class else (groups(found), groups(truth))
    objects = stable_order(theirs)  # In the same order as the detections, to stay in the cache.
    ours, theirs = ours[rows], theirs[objects]
    first, last = ours.searchsorted(theirs, "left"), ours.searchsorted(theirs, "right")
    if (last - first).sum() > DENSE * len(rows):
        across = _core(found, rows, 0, protocol, least_iou), _core(truth, objects, 0, protocol)
        order, first, last = _windows(ours, theirs, *across)
        position, rows = position[order], rows[order]
    top, bottom = _core(found, rows, 1, protocol, least_iou)
    start, end = _core(truth, objects, 1, protocol)
    similarity = found.geometry.similarity(truth, found, protocol, least_iou)

    blocks = [Pairs(np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0))]
    for target, index in expand_ranges(first, last):
        near = np.flatnonzero((top[index] <= end[target]) & (start[target] <= bottom[index]))
        target, index = objects[target[near]], index[near]
        iou = similarity(rows[index], target)
        close = np.flatnonzero(iou >= least_iou)
        blocks.append(Pairs(position[index[close]], target[close], iou[close]))
    pairs = Pairs.stacked(blocks)
    if protocol.matching == "best-free":  # COCO gives equal IoUs to the last object.
        pairs = pairs.take(np.arange(len(pairs.iou))[::-1])
    return pairs.take(stable_order(pairs.position, highest_first(pairs.iou)))


def _core(side: LabelledBoxes, rows: Ints, axis: int, protocol: Protocol, iou: float = 0) -> Span:
    """Along x (0) or y (1), a match must end at `low` or later, and begin at `high` or earlier.

    For an IoU of 0.3, a match covers at least 0.3 of a box's width and of its height, so it reaches
    that far in from each edge. A mask may match at its very edge, and keypoints from anywhere.
    """
    if not side.geometry.inside_box:
        return np.zeros(len(rows)), np.zeros(len(rows))
    inset = 0.99 * iou if side.geometry.iou_type == "bbox" else 0  # 0.99 allows for rounding.
    low, size = side.boxes[:, axis], side.boxes[:, axis + 2] + protocol.extra_pixel
    return (low + inset * size)[rows], (low + (1 - inset) * size)[rows]


def _windows(ours: Ints, theirs: Ints, cores: Span, objects: Span) -> tuple[Ints, Ints, Ints]:
    """The detections by group and from left to right, and the range of them near each object."""
    # Put all groups on one line: a group's number, plus its x shrunk to lie from 0 to 0.5.
    width = objects[1].max(initial=1)
    low, high = (ours + x.clip(0, width) / width / 2 for x in cores)
    start, end = (theirs + x.clip(0, width) / width / 2 for x in objects)
    order = low.argsort()
    first = np.maximum.accumulate(high[order]).searchsorted(start, "left")
    return order, first, np.maximum(first, low[order].searchsorted(end, "right"))


def expand_ranges(first: Ints, last: Ints) -> Iterator[tuple[Ints, Ints]]:
    """Every (i, j) with first[i] <= j < last[i], as two arrays, a block at a time."""
    # Linux's allocator gives each block's memory back to the system, which can double the time.
    # It stops doing so once a larger array has been made and freed.
    np.empty(8 * BLOCK)
    sizes = last - first
    before = sizes.cumsum() - sizes
    for start, end in blocks_of(sizes):
        i = np.arange(start, end).repeat(sizes[start:end])
        shift = (first[start:end] - before[start:end] + before[start]).repeat(sizes[start:end])
        yield i, np.arange(len(i)) + shift


def blocks_of(sizes: Ints) -> Iterator[tuple[int, int]]:
    """Cut a list into slices whose sizes add up to about BLOCK, or more if one size is more."""
    before = sizes.cumsum() - sizes
    return pairwise([*np.flatnonzero(first_of_each_run(before // BLOCK)).tolist(), len(sizes)])


def groups(side: LabelledBoxes) -> Ints:
    """One number for each combination of image and class."""
    return side.image * len(side.classes) + side.label


def stable_order(*keys: Array) -> Ints:
    """The positions that sort by the first key, then by the next. Ties keep their order.

    Keys are whole numbers, none of them negative. Each is cut into digits of 16 bits, which NumPy
    sorts by counting (a radix sort). That is several times as fast as comparing whole keys.

    >>> stable_order(np.array([7, 4, 7, 4]), np.array([70_000, 0, 5, 0])).tolist()
    [1, 3, 2, 0]
    """
    digits = [
        (key >> shift if shift else key).astype(np.uint16)
        for key in reversed(keys)
        for shift in range(0, int(key.max(initial=1)).bit_length(), 16)
    ]
    order: Ints = np.lexsort(digits)
    return order


def highest_first(values: Floats) -> Array:
    """Whole numbers that rise as the values fall, for `stable_order`.

    The bits of a float, read as a whole number, rise with its distance from 0, and the top bit
    is set if it is negative. So it is enough to flip the other bits of the positive ones.

    >>> stable_order(highest_first(np.array([0.1, -2.0, 0.9, -1.0]))).tolist()
    [2, 0, 3, 1]
    """
    bits = (values + 0.0).view(np.uint64)  # Adding 0 turns -0.0 into 0.0.
    return np.bitwise_xor(bits, np.uint64(2**63 - 1), out=bits, where=values >= 0)


def first_of_each_run(values: Ints) -> Bools:
    """Mark where each run of equal values begins."""
    starts = np.ones(len(values), bool)
    starts[1:] = values[1:] != values[:-1]
    return starts


def place_in_run(values: Ints) -> Ints:
    """Count from 0 within each run of equal values.

    >>> place_in_run(np.array([4, 4, 4, 7, 9, 9])).tolist()
    [0, 1, 2, 0, 0, 1]
    """
    index = np.arange(len(values))
    run_start = index * first_of_each_run(values)
    index -= np.maximum.accumulate(run_start, out=run_start)
    return index
