"""Check polygons, and have pycocotools fill them, since its choice of pixels is the standard."""

from collections.abc import Sequence
from itertools import groupby, islice
from typing import Any

import numpy as np

from mlmetrics._common.arrays import Floats
from mlmetrics._common.extras import needs_extra
from mlmetrics._common.inputs import quote
from mlmetrics.detection.formats.columns import Describe
from mlmetrics.detection.scoring import running_total

LONGEST_OUTLINE = 5_000_000  # pixels. Filling a polygon needs memory for each step along it.
ADVICE = "A mask is a list of polygons in pixels: [[x1, y1, x2, y2, x3, y3, ...]]."


def filled(masks: Sequence[list[Any]], sizes: Floats, describe: Describe) -> list[Any]:
    """The run-length code of each list of polygons, on images of (n, 2) widths and heights."""
    if not masks:
        return []
    pixels = sizes.prod(axis=1)
    if not (usable := (pixels >= 1) & (pixels < 2**31)).all():
        width, height = sizes[row := int(usable.argmin())]
        raise ValueError(
            f'{describe(row)}: a polygon needs the "width" and "height" of its image in a COCO '
            f"file, with fewer than 2**31 pixels, but they are {width:g} and {height:g}."
        )
    masks = [_polygons(mask) for mask in masks]
    outlines = iter(_checked_outlines(masks, describe))
    with needs_extra("masks"):
        from pycocotools import mask as codec  # type: ignore[import-untyped,unused-ignore]

    codes: list[Any] = []
    for (width, height), rows in groupby(range(len(masks)), sizes.astype(int).tolist().__getitem__):
        counts = [len(masks[row]) for row in rows]
        parts = iter(codec.frPyObjects(list(islice(outlines, sum(counts))), height, width))
        codes += [codec.merge(list(islice(parts, n))) if n > 1 else next(parts) for n in counts]
    return codes


def _polygons(mask: list[Any]) -> list[Any]:
    """A mask may also be the numbers, or the points, of one polygon."""
    for part in mask:
        if isinstance(part, list) and len(part) > 2:
            return mask
    return [mask]


def _outline(polygon: Any) -> Floats:
    """x1, y1, x2, y2, ... from such numbers or from points. Anything else gives NaN."""
    try:
        numbers = np.array(polygon, float).ravel()
        is_flat_or_points = len(numbers) in (len(polygon), 2 * len(polygon))
        if is_flat_or_points and len(numbers) > 0 and len(numbers) % 2 == 0:
            return numbers
    except (TypeError, ValueError, OverflowError):
        pass
    return np.full(2, np.nan)


def _checked_outlines(masks: list[list[Any]], describe: Describe) -> list[Floats]:
    polygons = [polygon for mask in masks for polygon in mask]
    outlines = [_outline(polygon) for polygon in polygons]
    numbers, sizes = np.concatenate(outlines), np.array([len(line) for line in outlines])
    start = running_total(sizes)[:-1].astype(np.intp)  # of each polygon's numbers
    first = running_total(np.array([len(mask) for mask in masks]))[:-1].astype(np.intp)

    before = np.roll(numbers, 2)
    before[start] = before[start + 1] = 0
    with np.errstate(invalid="ignore", over="ignore"):
        sound = np.add.reduceat(abs(numbers - before), start) <= LONGEST_OUTLINE
    if not sound.all():
        index = int(sound.argmin())
        where = describe(int(first.searchsorted(index, "right")) - 1)
        raise ValueError(f"{where}: {quote(polygons[index])} is no polygon on this image. {ADVICE}")
    if (flat := np.maximum.reduceat(sizes, first) < 6).any():
        where, mask = describe(row := int(flat.argmax())), masks[row]
        raise ValueError(f"{where}: {quote(mask)} has fewer than three corners. {ADVICE}")
    for row in np.flatnonzero(np.maximum.reduceat(numbers, start[first]) <= 1.01).tolist():
        if any(0 < number < 1 for number in outlines[first[row]]):
            raise ValueError(
                f"{describe(row)}: the polygon {quote(outlines[first[row]].tolist())} is in "
                "fractions of the image. Multiply x by the image's width, and y by its height."
            )
    # pycocotools would take four numbers for a box. A repeated corner changes no pixel.
    return [line if len(line) > 4 else np.append(line, [line[-2:]] * 2) for line in outlines]
