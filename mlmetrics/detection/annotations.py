"""The objects in a set of images, and a detector's guesses, held as columns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import numpy as np

from mlmetrics._common.arrays import Array, Bools, Floats, Ints, frozen
from mlmetrics._common.tables import quantity
from mlmetrics.detection.geometry import Geometry

Id = int | str
FREQUENCIES = ("r", "c", "f")  # LVIS's rare, common and frequent classes.
Side = TypeVar("Side", bound="LabelledBoxes")


class InputWarning(UserWarning):
    """The input can be evaluated, but may not be what was meant."""


def in_order(ids: Sequence[Id]) -> list[int]:
    """The positions that sort `ids`: numbers first, then strings."""
    numbers = [i for i, id in enumerate(ids) if not isinstance(id, str)]
    strings = [i for i, id in enumerate(ids) if isinstance(id, str)]
    return sorted(numbers, key=ids.__getitem__) + sorted(strings, key=ids.__getitem__)


@dataclass(frozen=True)
class Catalog:
    """The images, or the classes, that one side knows. Rows refer to them by position."""

    ids: tuple[Id, ...]
    names: tuple[str, ...] | None = None  # Class names, or the stems of the image files.
    explicit: bool = True  # False if the list was inferred from the rows, or merely numbered.
    complete: bool = True  # False for YOLO labels, which may leave out images with no objects.
    paths: tuple[str, ...] | None = None  # Image files as written; they tell equal stems apart.
    first: int | None = None  # The number of the first class, where it has been stated.

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def labels(self) -> tuple[Id, ...]:
        """What to call each entry: its name if it has one, else its id."""
        if self.names is None:
            return self.ids
        return tuple(name or id for name, id in zip(self.names, self.ids, strict=True))


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class LabelledBoxes:
    """One row per box."""

    images: Catalog
    classes: Catalog
    image: Ints  # (n,) positions in `images`
    label: Ints  # (n,) positions in `classes`
    boxes: Floats  # (n, 4) x, y, width, height
    geometry: Geometry = field(default_factory=Geometry)  # what is matched: the boxes, or more
    relative: bool = False  # True if boxes are fractions of the image and not pixels.
    source: str = ""  # The file or argument that they came from, for messages.
    sizes: Floats | None = None  # (len(images), 2) width and height in pixels; NaN if unknown

    def __post_init__(self) -> None:
        for name, column in vars(self).items():
            if isinstance(column, np.ndarray):
                object.__setattr__(self, name, frozen(column))

    def __len__(self) -> int:
        return len(self.boxes)

    def __repr__(self) -> str:
        nouns = self.geometry.noun, "images", "classes"
        counts = ", ".join(map(quantity, (len(self), len(self.images), len(self.classes)), nouns))
        return f"<{type(self).__name__}: {counts}>"


def columns(side: LabelledBoxes) -> dict[str, Any]:
    """The arrays that have an entry for each row."""
    return {k: v for k, v in vars(side).items() if isinstance(v, np.ndarray) and k != "sizes"}


def take(side: Side, rows: Array) -> Side:
    """The rows that an index or a mask selects."""
    chosen = {name: column[rows] for name, column in columns(side).items()}
    return replace(side, geometry=side.geometry.take(rows), **chosen)


@dataclass(frozen=True, repr=False)
class Federation:
    """What LVIS records beside the objects. It goes by ids, which outlast any renumbering."""

    absent: Mapping[Id, Sequence[Id]]  # For each image, the classes checked and not found.
    partial: Mapping[Id, Sequence[Id]]  # For each image, the classes not labelled exhaustively.
    frequency: Mapping[Id, str]  # For each class, one of FREQUENCIES.


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Truth(LabelledBoxes):
    """The labelled objects."""

    area: Floats  # (n,) decides the area range; COCO stores the area of the mask
    crowd: Bools  # (n,)
    difficult: Bools  # (n,)
    # (n,) a checksum of each polygon, mask or pose, which tells apart two objects with one box
    outline: Ints = field(default_factory=lambda: np.zeros(0, np.int64))
    ignore: Bools = field(default_factory=lambda: np.zeros(0, bool))  # (n,) LVIS's "ignore"
    federation: Federation | None = None

    def __post_init__(self) -> None:
        for name, kind in (("outline", np.int64), ("ignore", bool)):
            if len(getattr(self, name)) != len(self):
                object.__setattr__(self, name, np.zeros(len(self), kind))
        super().__post_init__()


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Detections(LabelledBoxes):
    """A detector's boxes, each with its confidence."""

    scores: Floats  # (n,)
    unscored: tuple[str, ...] = ()  # the other IoU types that the input has shapes for
