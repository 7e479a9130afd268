"""Several evaluations at once: shards of one test set, or two detectors on the same one."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import compress
from typing import Any

import numpy as np

from mlmetrics._common.arrays import Bools, Ints
from mlmetrics._common.inputs import quote
from mlmetrics.detection.annotations import (
    Catalog,
    Detections,
    Federation,
    Id,
    LabelledBoxes,
    Truth,
    columns,
    in_order,
    take,
)
from mlmetrics.detection.evaluation import Evaluation
from mlmetrics.halves import Progress, Statistic, from_halves
from mlmetrics.intervals import Interval


def merge(evaluations: Iterable[Evaluation], *, drop_repeats: bool = False) -> Evaluation:
    """Combine evaluations of disjoint sets of images into the evaluation of them all.

    The result is exactly what evaluating them together gives, which a mean of their APs is not.
    Every image needs an id of its own. A distributed sampler pads its last batch with images that
    another worker also has: `drop_repeats` keeps each from the first evaluation that has it.
    """
    shards = list(evaluations)
    if not shards:
        raise ValueError("evaluations is empty. Give at least one evaluation to merge.")
    _check_alike(shards)
    if len({shard.truth.relative for shard in shards}) > 1:
        raise ValueError("Some evaluations are in pixels and some are not. Give all image sizes.")
    fresh = _first_appearances(shards, drop_repeats)
    images = _union([shard.truth.images for shard in shards])
    classes = _union([shard.truth.classes for shard in shards])

    def stacked(sides: Sequence[LabelledBoxes], noun: str) -> dict[str, Any]:
        sides = [take(side, new[side.image]) for side, new in zip(sides, fresh, strict=True)]
        rows = {key: np.concatenate([columns(s)[key] for s in sides]) for key in columns(sides[0])}
        return rows | {
            "images": images,
            "classes": classes,
            "relative": sides[0].relative,
            "source": f"the merged {noun}",
            "geometry": sides[0].geometry.stacked([side.geometry for side in sides]),
            "image": _renumbered([(side.images, side.image) for side in sides], images),
            "label": _renumbered([(side.classes, side.label) for side in sides], classes),
        }

    truth = Truth(
        **stacked([shard.truth for shard in shards], "truth"), federation=_federation(shards, fresh)
    )
    unscored = tuple(dict.fromkeys(kind for shard in shards for kind in shard.found.unscored))
    found = Detections(
        **stacked([shard.found for shard in shards], "detections"), unscored=unscored
    )
    return Evaluation(truth, found, shards[0].protocol)


def compare(
    evaluation: Evaluation,
    baseline: Evaluation,
    *,
    level: float = 0.95,
    resamples: int = 1000,
    seed: int = 0,
    progress: Progress | None = None,
) -> Interval:
    """The AP of `evaluation` minus that of `baseline`, with its interval.

    Both must use the same truth and protocol. They face the same halves of the images, so the
    luck that they share cancels. If their biases differ, the interval allows for that.
    """
    _check_alike([evaluation, baseline])
    ours, theirs = _objects_per_image(evaluation), _objects_per_image(baseline)
    if differing := (ours - theirs) + (theirs - ours):
        image = next(iter(differing))
        raise ValueError(
            f"Image {quote(image)} has {ours[image]} objects in one evaluation and "
            f"{theirs[image]} in the other. Evaluate both detectors against the same truth."
        )
    # A YOLO image without objects is known only to the detector that reported it.
    images = _union([evaluation.truth.images, baseline.truth.images])
    labels = [c for c, objects in evaluation.object_counts.items() if objects]
    if unshared := set(labels) ^ {c for c, objects in baseline.object_counts.items() if objects}:
        raise ValueError(
            f"The class {quote(min(unshared, key=str))} has objects in only one evaluation. "
            "Evaluate both detectors against the same truth, with the same class names."
        )
    ap, base = (_of_halves(e, images, labels) for e in (evaluation, baseline))
    evidence = evaluation._evidence._replace(units=len(images))
    return from_halves(ap, evidence, level, resamples, seed, progress, baseline=base)


def _of_halves(e: Evaluation, images: Catalog, labels: list[Id]) -> Statistic:
    own = _renumbered([(e.truth.images, np.arange(len(e.truth.images)))], images)
    places = np.array([e._class_index(label) for label in labels], np.int64)
    return lambda half: e._class_aps(half[own])[places]


def _objects_per_image(e: Evaluation) -> Counter[Id]:
    return Counter(e.truth.images.ids[i] for i in e.truth.image.tolist())


def _check_alike(evaluations: list[Evaluation]) -> None:
    for i, e in enumerate(evaluations):
        if not isinstance(e, Evaluation):
            raise ValueError(f"Evaluation {i} is {quote(e)}. Pass what detection.evaluate returns.")
        first, this = (
            {"iou_type": each.iou_type, "sigmas": "COCO's"} | each.protocol.conventions()
            for each in (evaluations[0], e)
        )
        for name in first:
            if first[name] != this[name]:
                raise ValueError(
                    f"The evaluations differ in {name}: {first[name]} against {this[name]}. "
                    "Evaluate them under one protocol."
                )


def _first_appearances(shards: list[Evaluation], drop_repeats: bool) -> list[Bools]:
    """For each shard, which of its images no earlier shard has."""
    seen: dict[Id, tuple[int, int]] = {}
    fresh = []
    for number, shard in enumerate(shards):
        images = shard.truth.images
        if len(images) and not images.explicit:
            raise ValueError(
                f"Evaluation {number} has no image ids, so a repeated image could not be noticed. "
                'Give each target an "image_id".'
            )
        fresh.append(np.ones(len(images), bool))
        for place, image in enumerate(images.ids):
            first, first_place = seen.setdefault(image, (number, place))
            if first == number:
                continue
            where = f"Image {quote(image)} is in evaluations {first} and {number}"
            if _labels_of(shard.truth, place) != _labels_of(shards[first].truth, first_place):
                raise ValueError(f"{where}, with different objects. Give each image its own id.")
            if not drop_repeats:
                raise ValueError(
                    f"{where}. The usual cause is a distributed sampler, which pads the last "
                    "batch with repeats. To count each image once, pass drop_repeats=True."
                )
            fresh[-1][place] = False
    return fresh


def _federation(shards: list[Evaluation], fresh: list[Bools]) -> Federation | None:
    """LVIS's fields for the images that each shard brings."""
    absent, partial, frequency = {}, {}, dict[Id, str]()
    for shard, new in zip(shards, fresh, strict=True):
        if not (own := shard.truth.federation):
            return None
        for image in compress(shard.truth.images.ids, new):
            absent[image], partial[image] = own.absent[image], own.partial[image]
        for label, group in own.frequency.items():
            if frequency.setdefault(label, group) != group:
                raise ValueError(
                    f"The class {quote(label)} has the frequency {quote(frequency[label])} in one "
                    f"evaluation and {quote(group)} in another. Give them all the same categories."
                )
    return Federation(absent, partial, frequency)


def _labels_of(truth: Truth, image: int) -> Counter[tuple[Any, ...]]:
    rows = np.flatnonzero(truth.image == image)
    return Counter((truth.classes.ids[truth.label[i]], *truth.boxes[i].tolist()) for i in rows)


def _union(catalogs: list[Catalog]) -> Catalog:
    """Every entry of the catalogs, sorted by id. An id must mean the same thing in each."""
    if all(catalog == catalogs[0] for catalog in catalogs):
        return catalogs[0]
    labels: dict[Id, Id] = {}
    for catalog in catalogs:
        for key, label in zip(catalog.ids, catalog.labels, strict=True):
            if labels.setdefault(key, label) != label:
                raise ValueError(
                    f"The id {quote(key)} is {quote(labels[key])} in one evaluation and "
                    f"{quote(label)} in another. Give them all the same names."
                )
    seen = list(labels)
    ids = tuple(seen[i] for i in in_order(seen))
    named = any(catalog.names for catalog in catalogs)
    names = tuple(str(labels[key]) for key in ids) if named else None
    return Catalog(ids, names, all(catalog.explicit for catalog in catalogs if len(catalog)))


def _renumbered(parts: list[tuple[Catalog, Ints]], whole: Catalog) -> Ints:
    """Turn positions in each small catalog into positions in the whole, end to end."""
    place = {key: i for i, key in enumerate(whole.ids)}
    return np.concatenate(
        [np.array([place[key] for key in part.ids], np.int64)[rows] for part, rows in parts]
    )
