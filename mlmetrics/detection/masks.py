"""Masks as runs of pixels, and their IoU. No mask is held as a grid of pixels."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from mlmetrics._common.arrays import Array, Floats, Ints, ratio
from mlmetrics.detection.annotations import Detections, Truth
from mlmetrics.detection.geometry import Geometry, IouType, Similarity
from mlmetrics.detection.pairs import blocks_of
from mlmetrics.detection.protocols import Protocol
from mlmetrics.detection.scoring import running_total

MOST_PIXELS = 2**32 - 1  # in one image, so that a pixel's number fits in four bytes
PER_MASK = ("first", "last", "grid", "pixels", "stated_area")


@dataclass(frozen=True, eq=False, repr=False)
class PackedRuns:
    """Runs that stay in COCO's strings, at a third of the size. Most are never needed again."""

    text: bytearray
    bounds: Ints  # (n + 1,) where each mask's string begins
    starts: Ints  # (n + 1,) where its runs would begin
    unpack: Callable[[bytes, Ints], Array]

    def between(self, first: Ints, last: Ints) -> Array:
        """The runs of these masks, end to end."""
        rows = self.starts.searchsorted(first[last > first], "right") - 1
        start, end = self.bounds[rows], self.bounds[rows + 1]
        spans = zip(start.tolist(), end.tolist(), strict=True)
        text = memoryview(self.text)
        return self.unpack(b"".join([text[a:b] for a, b in spans]), running_total(end - start))

    def __getitem__(self, mask: slice) -> Array:
        return self.between(np.array([mask.start]), np.array([mask.stop]))

    def tobytes(self) -> bytes:
        first, last = self.starts[:-1], self.starts[1:]
        blocks = (self.between(first[a:b], last[a:b]) for a, b in blocks_of(last - first))
        return b"".join(runs.tobytes() for runs in blocks)


@dataclass(frozen=True, eq=False, repr=False)
class Masks(Geometry):
    """Pixels are numbered down each column in turn, as in COCO. A mask is its runs of numbers."""

    iou_type: ClassVar[IouType] = "segm"

    runs: Array | PackedRuns  # (runs, 2) a run's first pixel, and the pixel after its last
    first: Ints  # (n,) mask i is runs[first[i] : last[i]]
    last: Ints
    grid: Ints  # (n, 2) the height and the width of each mask's image
    pixels: Ints  # (n,) how many are in each mask
    stated_area: Floats  # (n,) if not NaN, it decides a detection's area range

    @classmethod
    def from_runs(cls, runs: Array, starts: Ints, grid: Ints) -> "Masks":
        """Masks whose runs lie end to end. `starts` is where each begins, and the total."""
        unstated = np.full(len(grid), np.nan)
        starts = starts.astype(np.intp)  # In a browser, positions must have 32 bits.
        runs, first, last = runs.astype(np.uint32, copy=False), starts[:-1], starts[1:]
        pixels, some = np.zeros(len(grid), np.int64), last > first
        pixels[some] = np.add.reduceat(runs[:, 1] - runs[:, 0], first[some], dtype=np.uint32)
        return cls(runs, first, last, grid, pixels, unstated)

    def boxes(self) -> Floats:
        """(n, 4): the bounding box of each mask, for masks whose runs lie end to end."""
        boxes, some = np.zeros((len(self.grid), 4)), self.last > self.first
        first, last, height = self.first[some], self.last[some], self.grid[some, 0]
        start, end = np.asarray(self.runs).T
        y = start % height.astype(np.uint32).repeat(last - first)
        top, bottom = np.minimum.reduceat(y, first), np.maximum.reduceat(y + (end - start), first)
        top[bottom > height] = 0  # That run goes on in the next column.
        left, right = start[first] // height, -(-end[last - 1].astype(np.int64) // height)
        boxes[some] = np.column_stack([left, top, right - left, np.minimum(bottom, height) - top])
        return boxes

    def on_a_line(self, rows: Ints | slice, stretch: Ints) -> Floats:
        """The start and the end of every run of these masks, each mask moved to its stretch."""
        first, last = self.first[rows], self.last[rows]
        if isinstance(self.runs, PackedRuns):
            runs = self.runs.between(first, last)
        else:
            spans = zip(first.tolist(), last.tolist(), strict=True)
            runs = np.concatenate([self.runs[a:b] for a, b in spans])
        line: Array = (stretch * (MOST_PIXELS + 1.0)).repeat(2 * (last - first))
        line[::2] += runs[:, 0]
        line[1::2] += runs[:, 1]
        return line

    def similarity(
        self, truth: Truth, found: Detections, protocol: Protocol, least: float
    ) -> Similarity:
        """The pixels that two masks share, over the pixels that they cover."""
        objects = truth.geometry
        assert isinstance(objects, Masks)
        regions = truth.crowd & (protocol.crowd_overlap == "detection")

        def iou(rows: Ints, targets: Ints) -> Floats:
            ours, theirs = self.pixels[rows], objects.pixels[targets]

            def if_sharing(shared: Array) -> Floats:
                union = np.where(regions[targets], ours, ours + theirs - shared)
                return np.asarray(ratio(shared, np.maximum(union, 1)))

            # Masks share no more than their boxes do, which rules most pairs out.
            a, b = found.boxes[rows], truth.boxes[targets]
            corner = np.minimum(a[:, :2] + a[:, 2:], b[:, :2] + b[:, 2:])
            most = np.maximum(corner - np.maximum(a[:, :2], b[:, :2]), 0).prod(axis=1)
            most = np.minimum(most, np.minimum(ours, theirs))
            hopeful = (most > 0) & (if_sharing(most) >= least)
            shared = np.zeros(len(rows))
            shared[hopeful] = shared_pixels(self.take(rows[hopeful]), objects, targets[hopeful])
            return if_sharing(shared)

        return iou

    def area(self, found: Detections) -> Floats:
        return np.where(np.isnan(self.stated_area), self.pixels, self.stated_area)

    def take(self, rows: Array) -> "Masks":
        return replace(self, **{name: getattr(self, name)[rows] for name in PER_MASK})

    @classmethod
    def stacked(cls, parts: Iterable["Masks"]) -> "Masks":
        runs = bytearray()  # It grows in place, so that the runs are never held twice.
        moved = [cls.from_runs(np.empty((0, 2), int), np.zeros(1, int), np.empty((0, 2), int))]
        for part in parts:
            shift = len(runs) // 8
            runs += part.runs.tobytes()
            first, last = part.first + shift, part.last + shift
            moved.append(replace(part, runs=moved[0].runs, first=first, last=last))
        columns = {name: np.concatenate([getattr(m, name) for m in moved]) for name in PER_MASK}
        return cls(np.frombuffer(runs, np.uint32).reshape(-1, 2), **columns)


def shared_pixels(masks: Masks, others: Masks, partner: Ints) -> Floats:
    """(n,): how many pixels mask i has in common with the mask `partner[i]` of `others`.

    Count the partner's pixels that come before each pixel. A run shares that count at its end,
    minus the count at its start. The count rises by 1 a pixel inside the partner's runs and is
    level between them, so it can be read from straight lines through their ends. No mask may be
    empty.

    Pixels 2 to 6 share pixels 2, 5 and 6 with the mask of pixels 0 to 2 and 5 to 8:

    >>> runs, grid = np.array([[2, 7], [0, 3], [5, 9]]), np.array([[3, 3], [3, 3]])
    >>> both = Masks.from_runs(runs, np.array([0, 1, 3]), grid)
    >>> shared_pixels(both.take([0]), both, np.array([1])).tolist()
    [3.0]
    """
    shared, sizes = np.zeros(len(partner)), masks.last - masks.first
    first = running_total(sizes).astype(np.intp)

    def measure(a: int, b: int) -> None:
        # Put this block's partners on one line, each in a stretch of its own.
        partners, stretch = np.unique(partner[a:b], return_inverse=True)
        theirs = others.on_a_line(partners, np.arange(len(partners)))
        so_far = running_total((theirs[1::2] - theirs[::2]).astype(np.int64)).repeat(2)[1:-1]
        before = np.interp(masks.on_a_line(slice(a, b), stretch), theirs, so_far)
        shared[a:b] = np.add.reduceat(before[1::2] - before[::2], first[a:b] - first[a])

    in_two_threads(measure, sizes)
    return shared


def in_two_threads(work: Callable[[int, int], None], runs: Ints) -> None:
    """Call `work(first, last)` on blocks of masks that have about these numbers of runs.

    NumPy lets the other thread go on while it computes, which pays only in large blocks.
    """
    blocks = list(blocks_of(runs // 4))
    if len(blocks) < 2 or sys.platform == "emscripten":  # Python in a browser has one thread.
        for first, last in blocks:
            work(first, last)
    else:
        from concurrent.futures import ThreadPoolExecutor  # Slow to load, and boxes need none.

        with ThreadPoolExecutor(2) as pool:
            list(pool.map(work, *zip(*blocks, strict=True)))
