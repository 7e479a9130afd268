"""COCO's run-length strings. Many are read at once, from one text and the `bounds` of each in it.

pycocotools can unpack a string only to a grid of pixels, and its IoU never returns from a string
that was cut short, so the lengths are read and checked here.

The lengths alternate between outside the mask and inside it. A character less 48 holds five bits
of a signed number, lowest first, and a sixth bit that says whether more follow. From the fourth on,
a number is the change from two lengths before. Lengths are held unsigned, so a negative one wraps
round and is too long for its image. They have 32 bits, unless a number needs more.
"""

from typing import NamedTuple

import numpy as np

from mlmetrics._common.arrays import Array, Ints
from mlmetrics._common.inputs import quote
from mlmetrics.detection.formats.columns import Describe
from mlmetrics.detection.masks import Masks
from mlmetrics.detection.scoring import running_total

LONGEST_NUMBER = 7  # characters
Text = bytes | memoryview


class Lengths(NamedTuple):
    """The run lengths of several masks, end to end."""

    pairs: Array  # (2, runs) the pixels outside the mask before each run, and those in the run
    starts: Ints  # (n + 1,) where each mask's runs begin
    rest: Array  # (n,) the pixels after each mask's last run

    def runs(self) -> Array:
        """(runs, 2): each run's first pixel, and the pixel after its last."""
        start, end = edges = np.empty_like(self.pairs)
        # NumPy adds up a column faster than a row.
        steps = np.empty((len(end), 2), end.dtype)[:, 0]
        _add_up(np.add(self.pairs[0], self.pairs[1], out=steps), self.starts, out=end)
        np.subtract(end, self.pairs[1], out=start)
        return edges.T


def from_strings(text: Text, bounds: Ints, grid: Ints, describe: Describe) -> Masks:
    """From strings, none of them empty, and the (n, 2) heights and widths."""
    lengths = _lengths(text, bounds, describe)
    runs, starts = lengths.runs(), lengths.starts
    total, some = lengths.rest.astype(np.uint64), starts[1:] > starts[:-1]
    total[some] += runs[starts[1:][some] - 1, 1]
    wrong = (total != grid.prod(axis=1)) | (lengths.rest > total)
    if (wrapped := lengths.pairs > runs.T).any():  # Only then is a term more than the sum.
        wrong[starts.searchsorted(wrapped.any(axis=0).argmax(), "right") - 1] = True
    if wrong.any():
        row = int(wrong.argmax())
        raise not_adding_up(describe(row), grid[row])
    return Masks.from_runs(runs, starts, grid)


def not_adding_up(where: str, size: Ints) -> ValueError:
    return ValueError(
        f'{where}: the "counts" of the mask do not add up to its "size" of {size.tolist()}. '
        "It may have been cut short: encode the mask again."
    )


def runs_in(text: Text, bounds: Ints) -> Array:
    """The runs, end to end, in strings that `from_strings` has accepted."""
    return _lengths(text, bounds, str).runs().astype(np.uint32, copy=False)


def _lengths(text: Text, bounds: Ints, describe: Describe) -> Lengths:
    """The lengths 5, 2, 2, 2, 5, 1 and 4 are written as 5, 2, 2, 0, 3, -1 and -1.

    >>> pairs, _, rest = _lengths(b"52203OO", np.array([0, 7]), str)
    >>> pairs.tolist(), rest.tolist()
    ([[5, 2, 5], [2, 2, 1]], [4])
    """
    numbers, is_top, counts = _numbers(text, bounds, describe)
    unpaired, final = counts % 2 == 1, bounds[1:] - 1
    rest = numbers[final] * unpaired
    is_top[final[unpaired]] = False
    changes = numbers[is_top].reshape(-1, 2).T

    starts = running_total(counts // 2).astype(np.intp)  # 32 bits in a browser
    first = starts[:-1][counts > 1]
    opening, changes[0, first] = changes[0, first], 0
    outside, inside = pairs = np.empty(changes.shape, changes.dtype)
    _add_up(changes[0], starts, out=outside)
    _add_up(changes[1], starts, out=inside)
    outside[first] = opening
    changed = unpaired & (counts > 3)
    rest[changed] += outside[starts[1:][changed] - 1]
    return Lengths(pairs, starts, rest)


def _numbers(text: Text, bounds: Ints, describe: Describe) -> tuple[Array, Array, Ints]:
    """Each number at the place of its top digit, a mark on those places, and their counts."""

    def refuse(places: Ints) -> None:
        if len(places):
            row = int(bounds.searchsorted(places[0], "right")) - 1
            string = str(text[bounds[row] : bounds[row + 1]], errors="replace")
            raise ValueError(
                f'{describe(row)}: the "counts" {quote(string)} are no run-length code of '
                "COCO's. Write them with counts.decode(), not str()."
            )

    digits = np.frombuffer(text, np.uint8) - np.uint8(48)
    is_top = digits < 32
    lower, final = np.flatnonzero(~is_top), bounds[1:] - 1
    refuse(lower[digits[lower] >= 64])
    refuse(final[~is_top[final]])
    # The top digit carries the sign. The few numbers that have more take them in, from the top.
    numbers: Array = ((digits ^ 16).view(np.int8) - 16).astype(np.uint32)
    longer = lower[is_top[lower + 1]] + 1
    for below in range(1, LONGEST_NUMBER):
        if below == LONGEST_NUMBER - 1 and len(longer):  # Seven digits have 35 bits.
            numbers = numbers.view(np.int32).astype(np.uint64)
        numbers[longer] = numbers[longer] * 32 + (digits[longer - below] & 31)
        longer = longer[~is_top[longer - below - 1]]
    refuse(longer)
    return numbers, is_top, np.diff(bounds - lower.searchsorted(bounds))


def _add_up(values: Array, starts: Ints, out: Array) -> None:
    """A running total that begins again at each of `starts`. It spoils the values."""
    first = starts[:-1][starts[1:] > starts[:-1]]
    values[first[1:]] -= np.add.reduceat(values, first, dtype=values.dtype)[:-1]
    np.cumsum(values, out=out, dtype=values.dtype)  # In place, it would stop the other thread.
