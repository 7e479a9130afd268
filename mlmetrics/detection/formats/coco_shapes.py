"""The masks and the keypoints in COCO JSON. `coco` reads everything else in the same records."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Annotated, Any, BinaryIO

import msgspec
import numpy as np

from mlmetrics._common.arrays import Bools, Floats, Ints
from mlmetrics._common.files import from_start
from mlmetrics._common.inputs import quote
from mlmetrics.detection.annotations import Detections, Side, Truth
from mlmetrics.detection.formats import json_records as records
from mlmetrics.detection.formats.columns import Describe
from mlmetrics.detection.formats.run_strings import from_strings, runs_in
from mlmetrics.detection.formats.shapes import (
    Outlines,
    decoded,
    with_keypoints,
    with_masks,
    with_measured_masks,
)
from mlmetrics.detection.keypoints import Keypoints
from mlmetrics.detection.masks import Masks, PackedRuns, in_two_threads
from mlmetrics.detection.scoring import running_total

NO_BOX = (-1e99, -1e99, 0.0, 0.0)  # Stands in for a box that a record does not state.
POLYGONS = re.compile(rb'"segmentation"\s*:\s*\[')
SIGNS = {
    "segm": re.compile(rb'"segmentation"\s*:\s*(\{|\[\s*\[\s*[-\d])'),
    "keypoints": re.compile(rb'"keypoints"\s*:\s*\[\s*[-\d]'),
}


def _box_or_stand_in(record: Any) -> None:
    if record.bbox and len(record.bbox) != 4:
        raise ValueError("field `bbox` needs four numbers")
    record.bbox = tuple(record.bbox or NO_BOX)


class Annotation(records.Annotation, kw_only=True, gc=False):
    bbox: tuple[float, ...] | None = None  # type: ignore[assignment]
    segmentation: Any = None
    keypoints: Any = None
    num_keypoints: float | None = None

    __post_init__ = _box_or_stand_in  # type: ignore[misc]


class Result(records.Result, kw_only=True, gc=False):
    bbox: tuple[float, ...] | None = None  # type: ignore[assignment]
    segmentation: Any = None
    keypoints: Any = None

    __post_init__ = _box_or_stand_in  # type: ignore[misc]


class TruthFile(records.TruthFile):
    annotations: list[Annotation]  # type: ignore[assignment]


class ResultsFile(records.ResultsFile):
    annotations: list[Result]  # type: ignore[assignment]


Length = Annotated[int, msgspec.Meta(gt=0, lt=2**16)]


class Code(msgspec.Struct, gc=False):
    size: tuple[Length, Length]
    counts: Annotated[str, msgspec.Meta(min_length=1)]


class CodedResult(records.Result, kw_only=True, gc=False):
    """The usual result with a mask, which is quicker to read than any `Result`."""

    bbox: records.Box = msgspec.field(default_factory=partial(records.Box, *NO_BOX))
    segmentation: Code


class CodedMasks:
    """Takes the strings out of the results as they go by."""

    def __init__(self) -> None:
        self.text = bytearray()
        self.letters: list[Ints] = []
        self.sizes: list[Ints] = []

    def batches(self, stream: BinaryIO) -> Iterator[list[CodedResult]]:
        for batch in records.result_batches(stream, CodedResult):
            strings = [row.segmentation.counts.encode() for row in batch]
            sizes = chain.from_iterable([row.segmentation.size for row in batch])
            self.text += b"".join(strings)
            self.letters.append(np.fromiter(map(len, strings), np.int64, len(batch)))
            self.sizes.append(np.fromiter(sizes, np.int64, 2 * len(batch)))
            yield batch

    def put_on(self, found: Detections, describe: Describe) -> Detections:
        """Check and measure every mask, but keep it as its string."""
        letters, grid = np.concatenate(self.letters), np.concatenate(self.sizes).reshape(-1, 2)
        self.letters, self.sizes = [], []
        bounds, text = running_total(letters), memoryview(self.text)
        runs, pixels = np.empty_like(letters), np.empty_like(letters)
        boxes = np.empty((len(found), 4))

        def measure(a: int, b: int) -> None:
            strings = text[bounds[a] : bounds[b]], bounds[a : b + 1] - bounds[a]
            part = from_strings(*strings, grid[a:b], lambda i: describe(a + i))
            runs[a:b], pixels[a:b], boxes[a:b] = part.last - part.first, part.pixels, part.boxes()

        in_two_threads(measure, letters // 3)  # A run takes about three letters.
        starts = running_total(runs).astype(np.intp)
        packed = PackedRuns(self.text, bounds, starts, runs_in)
        found, _, area = _stated_areas(found)
        masks = Masks(packed, starts[:-1], starts[1:], grid, pixels, area)
        return with_measured_masks(found, masks, boxes, describe)


def other_shapes(stream: BinaryIO) -> tuple[str, ...]:
    """Which shapes the results hold besides boxes. In a list, the first results tell."""
    head = from_start(stream, records.BATCH_BYTES)
    content = head if re.match(rb"\s*\[", head) else from_start(stream)
    return tuple(iou_type for iou_type, sign in SIGNS.items() if sign.search(content))


def on_truth(truth: Truth, rows: Sequence[Any], iou_type: str, describe: Describe) -> Truth:
    """The objects with their masks or their keypoints."""
    truth, has_box = _stated_boxes(truth)
    area = np.array([row.area for row in rows], float)
    if iou_type == "segm":
        parts = decoded((row.segmentation for row in rows), truth, describe)
        return with_masks(truth, parts, area, describe)
    points = _points(rows, describe)
    truth = with_keypoints(truth, points, has_box, area, describe)
    shapes = truth.geometry
    assert isinstance(shapes, Keypoints)
    stated = np.array([row.num_keypoints for row in rows], float)
    counted = np.where(np.isnan(stated), shapes.counted, stated != 0)
    if (placed := (points[..., :2] > 0).any(axis=(1, 2))).any() and not (
        counted & shapes.counted
    ).any():
        raise ValueError(
            f'{describe(int(placed.argmax()))} has keypoints, but "num_keypoints" or every v is 0, '
            "here and in all the others. Give labelled points v = 2, and count them."
        )
    return replace(truth, geometry=replace(shapes, counted=counted))


def on_results(
    found: Detections, stream: BinaryIO, whole: Sequence[Any], iou_type: str, describe: Describe
) -> Detections:
    """The detections with their shapes, from the `whole` list, or else from the file in batches."""
    rows: Iterable[Any] = whole
    if len(whole) < len(found):
        rows = chain.from_iterable(records.result_batches(stream, Result))
    found, has_box, area = _stated_areas(found)
    if iou_type == "keypoints":
        return with_keypoints(found, _points(rows, describe), has_box, area, describe)
    masks = (row.segmentation for row in rows)
    if POLYGONS.search(from_start(stream)):
        return replace(found, geometry=Outlines(list(masks), np.arange(len(found)), area))
    return with_masks(found, decoded(masks, found, describe), area, describe)


def _stated_areas(found: Detections) -> tuple[Detections, Bools, Floats]:
    """As in pycocotools, the first result decides whether boxes give the detections' areas."""
    found, has_box = _stated_boxes(found)
    has_box &= has_box[:1].any()
    return found, has_box, np.where(has_box, found.boxes[:, 2] * found.boxes[:, 3], np.nan)


def _stated_boxes(side: Side) -> tuple[Side, Bools]:
    has_box = side.boxes[:, 0] != NO_BOX[0]
    return replace(side, boxes=np.where(has_box[:, None], side.boxes, 0)), has_box


def _points(rows: Iterable[Any], describe: Describe) -> Floats:
    """(n, points, 3): x, y and v."""
    each: list[Floats] = []
    for number, row in enumerate(rows):
        try:
            values = msgspec.convert(row.keypoints, list[float], strict=False)
            each.append(np.array(values).reshape(len(values) // 3, 3))
        except (msgspec.ValidationError, ValueError):
            fault = "missing" if row.keypoints is None else quote(row.keypoints)
            raise ValueError(
                f'{describe(number)}: "keypoints" is {fault}, but must be a list with three '
                "numbers for each point: [x1, y1, v1, x2, y2, v2, ...]."
            ) from None
        if not len(each[-1]) or len(each[-1]) != len(each[0]):
            raise ValueError(
                f"{describe(number)} has {len(each[-1])} keypoints, and the first record has "
                f"{len(each[0])}. All need the same points; one that is not labelled is 0, 0, 0."
            )
    return np.array(each) if each else np.empty((0, 0, 3))
