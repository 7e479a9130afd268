"""A classification report and confusion matrix, from predicted labels."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

import mlmetrics as mm
from mlmetrics._common.arrays import Array, Bools, Ints
from mlmetrics._common.inputs import positions
from mlmetrics._common.tables import Table, count
from mlmetrics.multiclass import RATES
from mlmetrics.report import result
from mlmetrics.report.matrix import MOST_CLASSES, Matrix
from mlmetrics.report.result import INTERVAL_SETTINGS, LEVEL, Record, Section, ends, why_none

MEANINGS = {
    "accuracy": "the fraction of items whose class was predicted correctly",
    "balanced_accuracy": "the mean of the classes' recalls",
    "MCC": "Matthews correlation: 1 is perfect, and 0 is chance",
    "F1_macro": "the mean of the classes' F1 scores",
}


def in_natural_order(labels: set[str]) -> list[str]:
    """Sorted, with whole numbers by their value.

    >>> in_natural_order({"10", "9", "owl"})
    ['9', '10', 'owl']
    """
    return sorted(labels, key=lambda x: (0, float(x), x) if x.isdecimal() else (1, 0, x))


def rate_intervals(actual: Bools, predicted: Bools, groups: Ints | None) -> dict[str, mm.Interval]:
    """Precision, recall and F1 with their intervals. Wilson's need independent rows."""
    if groups is None:
        counts = mm.confusion(actual, predicted)
        return {rate: counts.interval(rate, level=LEVEL) for rate in result.RATES}
    options: Record = {"threshold": 1, "groups": groups, **INTERVAL_SETTINGS}
    return {rate: mm.interval(actual, predicted, metric=rate, **options) for rate in result.RATES}


def per_class(
    report: mm.ClassificationReport, sides: Sequence[Array], groups: Ints | None, *, interval: bool
) -> Section:
    """A row for each class, from the actual and predicted labels. People also see the averages."""
    figures: dict[str, Record] = report.per_class
    notes = []
    if interval:
        actual, predicted = (positions(side, list(figures), "labels") for side in sides)
        for i, name in enumerate(figures):
            found = rate_intervals(actual == i, predicted == i, groups)
            figures[name] |= ends(found)
            notes += [why_none(each, f"the {rate} of {name!r}") for rate, each in found.items()]
    summary, total = report.summary, sum(row["support"] for row in figures.values())
    view = [{"class": name, **row} for name, row in figures.items()]
    for average in ("macro", "weighted", "micro"):
        rates = {name: summary[f"{name}_{average}"] for name in RATES}
        view.append({"class": f"{average} average", **rates, "support": total})
    note = " ".join([*report.left_out(), next(filter(None, notes), "")])
    return Section(
        "per_class",
        "Per class",
        figures,
        note.strip(),
        view=view,
        averages=len(view) - len(figures),
    )


def accuracy_interval(right: Bools, groups: Ints | None) -> Section:
    interval = rate_intervals(np.ones_like(right), right, groups)["recall"]
    record = {"accuracy": interval.value, "low": interval.low, "high": interval.high}
    note = "Wilson's interval, as for the rates of each class."
    if groups is not None:
        note = "How much accuracy would vary with another sample of groups."
    note = why_none(interval, "accuracy") or note
    return Section("interval", "Interval", {**record, "level": LEVEL}, note)


def matrix(labels: Sequence[str], actual: Sequence[str], predicted: Sequence[str]) -> Matrix:
    return Matrix(labels, Counter(zip(actual, predicted, strict=True)), "Confusion matrix")


def matrix_section(matrix: Matrix) -> Section:
    """The whole matrix if a terminal has room for it, and otherwise its largest errors."""
    labels, cells = matrix.labels, matrix.by_row()
    if len(labels) > MOST_CLASSES:
        return Section(
            "confusion_matrix", "Classes most often confused", cells, view=matrix.confusions()
        )
    rows = [[a, *(count(matrix.cells[a, p]) for p in labels)] for a in labels]
    grid = Table(["actual", *labels], rows)
    return Section("confusion_matrix", matrix.title, cells, matrix.note(), view=grid)
