"""What a detector gets wrong, and what each kind of error costs.

The kinds, and the idea of fixing one kind at a time, are from TIDE (Bolya, Foley, Hays and
Hoffman, 2020).
"""

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np

from mlmetrics._common import inputs
from mlmetrics._common.arrays import Array, Bools, Floats, Ints, frozen, mean_of_defined
from mlmetrics._common.tables import Table, Tabular, count, decimal
from mlmetrics.counts import MOST_CLASSES, Confusion, ConfusionMatrix
from mlmetrics.detection.annotations import Id
from mlmetrics.detection.evaluation import Confidence, Evaluation, Verdicts
from mlmetrics.detection.matching import ALMOST_ONE, claim_objects
from mlmetrics.detection.pairs import Pairs, first_of_each_run, stable_order
from mlmetrics.detection.scoring import areas, every_point

BACKGROUND_IOU = 0.1  # A box that overlaps no object by more than this was aimed at none.
# The key of each kind of error, and its printed name.
KIND_NAMES = {
    "wrong class": "classification error",
    "poor box": "localisation error",
    "wrong class and box": "both errors",
    "duplicate": "duplicate",
    "background": "background",
    "miss": "missed object",
}
KINDS = tuple(KIND_NAMES)


@dataclass(frozen=True, eq=False)
class Diagnosis(Tabular):
    """A detector's errors by kind, at one IoU threshold."""

    #: The AP before anything is fixed.
    ap: float
    #: For each detection: "hit", "ignored", or its kind of error.
    kinds: Array
    #: How many errors there are of each kind.
    counts: dict[str, int]
    #: The AP that fixing only that kind would gain. The gains do not add up to 1 - AP.
    gains: dict[str, float]
    #: The classes that have only missed objects and no detections. Fixing the misses takes these
    #: classes out of the mean, which is part of that gain.
    emptied: tuple[Id, ...] = ()

    def table(self) -> Table:
        """A row for each kind of error."""
        rows = [[KIND_NAMES[kind], count(n), self.gains[kind]] for kind, n in self.counts.items()]
        note = f"AP is {decimal(self.ap)}."
        if self.emptied:
            note += f" Fixing the misses takes {inputs.listed(self.emptied, 3)} out of the mean."
        return Table(["error", "count", "AP gain"], rows, note)


def diagnose(evaluation: Evaluation, *, iou: float | None = None) -> Diagnosis:
    """Sort the errors into kinds, and find the AP that fixing each kind would gain.

    A false positive is the first of these that fits, as in TIDE's code:

    - "poor box" (localisation): its best IoU in its own class is from 0.1 to the threshold.
    - "wrong class" (classification): it reaches the threshold on an object of another class.
    - "duplicate": it is on an object of its class that was already taken.
    - "wrong class and box": it overlaps an object of another class by more than 0.1.
    - "background": it is near no object.

    The first two are attempts on an object. Fixing a kind deletes its false positives, except
    that the most confident attempt on an object that was not found becomes a true positive.
    A "miss" is an object with no attempt, and fixing it takes it out of the truth. A class that
    loses all its objects that way keeps an AP of 0, unless it has no detections either.
    """
    e, verdicts = evaluation, evaluation.verdicts(iou=iou)
    kinds, tried = sort_errors(e, verdicts, iou)
    aimed_at = np.full(len(e.found), -1)
    aimed_at[tried.position] = tried.target
    objects, missed = verdicts.objects != "ignored", verdicts.objects == "missed"
    counted, is_tp = kinds != "ignored", kinds == "hit"
    order = np.lexsort((e.found.image, -e.found.scores))

    def class_aps(kept: Bools, is_tp: Bools, label: Ints, objects: Bools) -> Floats:
        rows = order[kept[order]]
        rows = rows[stable_order(label[rows])]
        points = every_point(is_tp[rows], label[rows].searchsorted(np.arange(len(e.classes) + 1)))
        positives = np.bincount(e.truth.label[objects], minlength=len(e.classes))
        return areas(points, positives, e.protocol.rule)

    attempts = order[aimed_at[order] >= 0]
    attempts = attempts[missed[aimed_at[attempts]]]
    best_attempts = attempts[np.unique(aimed_at[attempts], return_index=True)[1]]
    before = class_aps(counted, is_tp, e.found.label, objects)
    counts, after = {}, {}
    for kind in KINDS[:-1]:
        wrong = kinds == kind
        rows = best_attempts[wrong[best_attempts]]
        fixed, label = np.zeros_like(is_tp), e.found.label.copy()
        fixed[rows], label[rows] = True, e.truth.label[aimed_at[rows]]
        counts[kind] = int(wrong.sum())
        after[kind] = class_aps((counted & ~wrong) | fixed, is_tp | fixed, label, objects)

    missed[aimed_at[attempts]] = False
    counts["miss"] = int(missed.sum())
    after["miss"] = class_aps(counted, is_tp, e.found.label, objects & ~missed)
    emptied = np.isnan(after["miss"]) & ~np.isnan(before)
    detected = np.bincount(e.found.label[counted], minlength=len(e.classes)) > 0
    after["miss"][emptied & detected] = 0

    ap = mean_of_defined(before)
    gains = {kind: mean_of_defined(aps) - ap for kind, aps in after.items()}
    gone = tuple(e.classes[i] for i in np.flatnonzero(emptied & ~detected))
    return Diagnosis(ap, frozen(kinds), counts, gains, gone)


def worst_images(
    evaluation: Evaluation, confidence: Confidence, *, iou: float | None = None, count: int = 10
) -> list[tuple[Id, Confusion]]:
    """The images with the most false positives plus false negatives, and their counts."""
    inputs.check_whole(count, "count", 0)
    e = evaluation
    hits, wrong, missed = deployed(e, confidence, iou)
    columns = e.found.image[hits], e.found.image[wrong], e.truth.image[missed]
    tp, fp, fn = (np.bincount(image, minlength=len(e.truth.images)) for image in columns)
    worst, names = np.argsort(-(fp + fn), kind="stable")[:count], e.truth.images.labels
    return [
        (names[i], Confusion(int(tp[i]), int(fp[i]), int(fn[i]), np.nan))
        for i in worst
        if fp[i] + fn[i]
    ]


def confusion_matrix(
    evaluation: Evaluation, confidence: Confidence, *, iou: float | None = None
) -> ConfusionMatrix:
    """Which classes are predicted as which, at a confidence. The last label is the background.

    The diagonal holds the evaluation's own true positives, so each class's TP, FP and FN agree
    with `Evaluation.at`. False positives then take missed objects of other classes, most confident
    first. Background predicted as background is not counted, so ignore any rate that needs TN.
    """
    classes = evaluation.classes
    if len(classes) > MOST_CLASSES:
        raise ValueError(
            f"There are {len(classes):,} classes; the limit for a matrix is {MOST_CLASSES:,}. "
            "detection.confusion_cells gives the cells that are not 0."
        )
    labels = (*classes, "(no object)" if "background" in classes else "background")
    place = {label: i for i, label in enumerate((*classes, None))}
    counts = np.zeros((len(labels), len(labels)), np.int64)
    for (actual, predicted), n in confusion_cells(evaluation, confidence, iou=iou).items():
        counts[place[actual], place[predicted]] = n
    return ConfusionMatrix(labels, frozen(counts))


def confusion_cells(
    evaluation: Evaluation, confidence: Confidence, *, iou: float | None = None
) -> Counter[tuple[Id | None, Id | None]]:
    """The cells of `confusion_matrix` that are not 0, by actual and predicted class.

    The background is None. This needs little memory, however many classes there are.
    """
    e = evaluation
    hits, wrong, missed = deployed(e, confidence, iou)
    pairs = e.overlaps(_threshold(e, iou), any_class=True)
    row, target, _ = pairs
    pairs = pairs.take(wrong[row] & missed[target] & (e.found.label[row] != e.truth.label[target]))
    pairs = pairs.take(np.lexsort((pairs.position, -e.found.scores[pairs.position])))
    row, target, _ = pairs.take(claim_objects(pairs, np.ones_like(pairs.target), missed) > 0)
    missed[target] = False

    names, background = (*e.classes, None), len(e.classes)
    actual = np.where(hits, e.found.label, background)
    actual[row] = e.truth.label[target]
    actual = np.append(actual[hits | wrong], e.truth.label[missed])
    predicted = np.append(e.found.label[hits | wrong], np.full(missed.sum(), background))
    cells, counts = np.unique(actual.astype(np.int64) * len(names) + predicted, return_counts=True)
    keys = ((names[cell // len(names)], names[cell % len(names)]) for cell in cells.tolist())
    return Counter(dict(zip(keys, counts.tolist(), strict=True)))


def deployed(e: Evaluation, confidence: Confidence, iou: float | None) -> tuple[Bools, ...]:
    """The true and the false positives that reach the confidence, and the objects then missed."""
    verdicts, kept = e.verdicts(iou=iou), e.kept(confidence)
    hits = kept & (verdicts.detections == "hit")
    missed = verdicts.objects != "ignored"
    missed[verdicts.matched[hits]] = False
    return hits, kept & np.isin(verdicts.detections, ["duplicate", "false alarm"]), missed


def sort_errors(e: Evaluation, verdicts: Verdicts, iou: float | None) -> tuple[Array, Pairs]:
    """Each detection's kind, and each classification or localisation error with its object."""
    kinds = verdicts.detections.astype("U19")
    kinds[kinds == "over cap"] = "ignored"
    false = (kinds == "false alarm") | (kinds == "duplicate")
    kinds[false] = "background"
    threshold = _threshold(e, iou)
    pairs = e.overlaps(min(BACKGROUND_IOU, threshold), any_class=True)
    pairs = pairs.take(false[pairs.position] & (verdicts.objects != "ignored")[pairs.target])
    pairs = pairs.take(np.lexsort((pairs.target, -pairs.iou, pairs.position)))
    same_class = e.found.label[pairs.position] == e.truth.label[pairs.target]
    own, other = pairs.take(same_class), pairs.take(~same_class)
    own, other = (side.take(first_of_each_run(side.position)) for side in (own, other))

    # From the last kind to the first, so that the first that fits is the one that stays.
    kinds[other.position[other.iou > BACKGROUND_IOU]] = "wrong class and box"
    kinds[own.position] = "duplicate"
    wrong_class, poor_box = other.take(other.iou >= threshold), own.take(own.iou <= threshold)
    kinds[wrong_class.position] = "wrong class"
    kinds[poor_box.position] = "poor box"
    wrong_class = wrong_class.take(kinds[wrong_class.position] == "wrong class")
    return kinds, Pairs.stacked([wrong_class, poor_box])


def _threshold(e: Evaluation, iou: float | None) -> float:
    """The IoU threshold as the matching applied it."""
    same = (known for known in e.protocol.iou if iou is None or math.isclose(known, iou))
    return min(next(same, iou or 0), ALMOST_ONE)
