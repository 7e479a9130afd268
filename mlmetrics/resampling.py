"""Error bars for a classifier: how much would its score move on another test set?"""

import math
from collections.abc import Callable, Hashable
from typing import Any, Literal, get_args

import numpy as np

from mlmetrics import rules
from mlmetrics._common import inputs
from mlmetrics._common.arrays import Array, Bools, Floats, Ints, ratio
from mlmetrics._common.class_columns import LinedUp, line_up
from mlmetrics.counts import Confusion
from mlmetrics.curves import rank, roc_area
from mlmetrics.halves import Evidence, Progress, Statistic, evidence_of, from_halves
from mlmetrics.intervals import Interval
from mlmetrics.ranking import warn_about_the_mean

# One class's metric, from how much each item counts.
Measure = Callable[[Array], float]
Metric = Literal["average_precision", "roc_auc", "precision", "recall", "f1"]

AREAS = {"average_precision": "AP", "roc_auc": "ROC AUC"}
MANY_ITEMS = 2**20


def interval(
    truth: Any,
    scores: Any,
    *,
    level: float = 0.95,
    resamples: int = 1000,
    seed: int = 0,
    positive: Hashable = None,
    rule: rules.RuleName = "step",
    progress: Progress | None = None,
    metric: Metric = "average_precision",
    labels: Any = None,
    threshold: float | None = None,
    groups: Any = None,
    weights: Any = None,
    ignore: Hashable = None,
) -> Interval:
    """AP with its confidence interval, from `resamples` random halves of the items.

    Scores with a column per class give the mean over classes, and `labels` names the columns.
    `metric` may also be "roc_auc", or "precision", "recall" or "f1" at a `threshold`. Items with
    the same value in `groups`, such as one patient's, stay together. `weights` says how much each
    item counts; it does not make more items. `progress` is called with the halves done and their
    total.

    >>> print(interval([1, 1, 0, 0], [0.9, 0.8, 0.2, 0.1]))
    1.000 (no 95% interval: it needs at least 5 positives, and the test set has 2)
    """
    scored = line_up(truth, scores, positive, labels=labels, ignore=ignore)
    (statistic,), evidence = _prepared([scored], metric, rule, threshold, groups, weights)
    return from_halves(statistic, evidence, level, resamples, seed, progress)


def compare(
    truth: Any,
    scores: Any,
    baseline_scores: Any,
    *,
    level: float = 0.95,
    resamples: int = 1000,
    seed: int = 0,
    positive: Hashable = None,
    rule: rules.RuleName = "step",
    progress: Progress | None = None,
    metric: Metric = "average_precision",
    labels: Any = None,
    threshold: float | None = None,
    groups: Any = None,
    weights: Any = None,
    ignore: Hashable = None,
) -> Interval:
    """The AP, or other `metric`, of `scores` minus that of `baseline_scores`, with its interval.

    Both models face the same halves, so the luck that they share cancels. The other arguments are
    as in `interval`.

    >>> compare([1, 0, 1, 0], [4, 1, 3, 2], [1, 1, 1, 1]).value
    0.5
    """
    models = paired(truth, scores, baseline_scores, positive, labels, ignore)
    (ours, theirs), evidence = _prepared(models, metric, rule, threshold, groups, weights)
    return from_halves(ours, evidence, level, resamples, seed, progress, baseline=theirs)


def paired(
    truth: Any,
    scores: Any,
    baseline_scores: Any,
    positive: Hashable,
    labels: Any = None,
    ignore: Hashable = None,
) -> list[LinedUp]:
    """Check the truth and two models' scores, and line all three up."""
    options = {"labels": labels, "ignore": ignore}
    ours = line_up(truth, scores, positive, **options)
    theirs = line_up(
        truth, baseline_scores, positive, "baseline_scores", order=ours.names, **options
    )
    if theirs.scores.size != ours.scores.size:
        raise ValueError(
            f"scores has shape {ours.scores.shape} but baseline_scores has shape "
            f"{theirs.scores.shape}. Both need a column for each class."
        )
    return [ours, theirs]


def measures(
    scored: LinedUp, metric: str, rule: str = "step", threshold: float | None = None
) -> list[Measure]:
    """The metric of each class, as a function of how much each item counts."""
    columns = zip(_as_table(scored.actual).T, _as_table(scored.scores).T, strict=True)
    if threshold is None:
        return [_area(actual, scores, rules.named(rule), metric) for actual, scores in columns]
    several = _as_table(scored.scores).shape[1] > 1
    return [_rate(actual, scores >= threshold, metric, several) for actual, scores in columns]


def _prepared(
    models: list[LinedUp], metric: str, rule: str, threshold: Any, groups: Any, weights: Any
) -> tuple[list[Statistic], Evidence]:
    inputs.check_choice(metric, "metric", get_args(Metric))
    if (threshold is None) != (metric in AREAS):
        need = "needs a threshold, such as" if threshold is None else "has no threshold. Remove"
        raise ValueError(f'metric="{metric}" {need} threshold={threshold or 0.5}.')
    first = models[0]
    if threshold is not None:
        inputs.check_between(threshold, "threshold", -math.inf, math.inf)
    elif first.actual.ndim == 2:
        undefined = ~first.actual.any(axis=0) | (first.actual.all(axis=0) & (metric == "roc_auc"))
        warn_about_the_mean(first, np.asarray(undefined), AREAS[metric])
    weight, group = inputs.as_weights(weights, first.actual, first.kept), _groups(groups, first)

    def statistic(model: LinedUp) -> Statistic:
        classes = measures(model, metric, rule, threshold)

        def of_half(half: Bools) -> Floats:
            items = half if group is None else half.take(group)
            counts = items if weight is None else items * weight
            return np.array([measure(counts) for measure in classes])

        return of_half

    evidence = (_evidence(model, metric, threshold, group, weight) for model in models)
    return list(map(statistic, models)), min(evidence)


def _groups(groups: Any, scored: LinedUp) -> Ints | None:
    """Each item's group, numbered from 0."""
    if groups is None:
        return None
    names, kept = inputs.as_array(groups, "groups").ravel(), scored.kept
    inputs.check_lengths(truth=scored.actual if kept is None else kept, groups=names)
    if names.dtype.kind == "O":
        names = inputs.as_labels(names, "groups")
    inputs.refuse(names != names, names, "groups", "so that item has no group. Give it one")
    return np.unique(names if kept is None else names[kept], return_inverse=True)[1]


def _evidence(
    scored: LinedUp, metric: str, threshold: float | None, group: Ints | None, weight: Floats | None
) -> Evidence:
    """What the metric divides by. ROC AUC has two such sides, and the smaller one decides."""
    actual = _as_table(scored.actual)
    sides = {"positive": actual}
    if metric == "precision":
        sides = {"predicted positive": _as_table(scored.scores) >= threshold}
    elif metric == "roc_auc":
        sides["negative"] = ~actual
    unit = np.arange(len(actual)) if group is None else group
    found = []
    for name, marks in sides.items():
        row, label = np.nonzero(marks if weight is None else marks & (weight > 0)[:, None])
        noun = f"{name}s" if group is None else f"groups with a {name}"
        evidence = evidence_of(unit[row], label, int(unit.max(initial=-1)) + 1, noun)
        worth = float(evidence.useful)
        if weight is not None and len(row):
            rivals = weight[row] if metric in ("recall", "roc_auc") else weight
            worth = min(worth, weight[row].sum() / rivals.max())
        if metric == "average_precision":  # One confident false positive lowers many precisions.
            worth /= max(1, math.log(1 + worth) / 2)
        found.append(evidence._replace(worth=worth))
    return min(found)


def _as_table(values: Array) -> Array:
    return values[:, None] if values.ndim == 1 else values


def _rate(actual: Bools, predicted: Bools, metric: str, in_a_mean: bool) -> Measure:
    rows = np.flatnonzero(actual | predicted)
    cell = 2 * actual[rows] + predicted[rows]

    def measure(counts: Array) -> float:
        _, fp, fn, tp = np.bincount(cell, counts.take(rows), minlength=4)
        if in_a_mean and fn and not tp:  # Never predicting a class must not raise the mean.
            return 0.0
        return float(getattr(Confusion(tp, fp, fn, math.nan), metric))

    return measure


def _area(actual: Bools, scores: Array, rule: rules.Rule, metric: str) -> Measure:
    """Sort once. A half changes which items count, but never their order."""
    if not actual.any():
        return lambda _: math.nan
    order, found, is_end = rank(actual, scores)
    ends, found = np.flatnonzero(is_end), found[is_end]
    if metric == "average_precision" and rule.points != "all":
        gains = np.diff(found, prepend=0) > 0
        ends, found = ends[gains], found[gains]
    order, starts = order[: ends[-1] + 1], np.append(0, ends[:-1] + 1)
    positives, in_order = np.flatnonzero(actual[order]), _taker(order)

    def measure(counts: Array) -> float:
        ranked, kind = in_order(counts), np.promote_types(counts.dtype, np.int32)
        added = np.add.reduceat(ranked, starts, dtype=kind)
        predicted, tp = added.cumsum(), np.append(0, ranked.take(positives).cumsum()).take(found)
        if not tp[-1]:
            return math.nan
        if metric == "roc_auc":
            negatives = ranked[~actual[order]].sum() if kind.kind == "f" else predicted[-1] - tp[-1]
            return roc_area(tp, predicted - tp, tp[-1], negatives) if negatives else math.nan
        tp, predicted = tp[added > 0], predicted[added > 0]
        return rule(ratio(tp, predicted), tp / tp[-1])

    return measure


def _taker(order: Ints) -> Callable[[Array], Array]:
    """`values.take(order)`. A million booleans fit in the processor's cache only as bits.

    >>> order = np.arange(MANY_ITEMS)[::-1]
    >>> np.array_equal(_taker(order)(np.arange(MANY_ITEMS) % 3 == 0), order % 3 == 0)
    True
    """
    if len(order) < MANY_ITEMS:
        return lambda values: values.take(order)
    byte, bit = order // 8, (128 >> order % 8).astype(np.uint8)

    def take(values: Array) -> Array:
        is_half = values.dtype == bool
        return (np.packbits(values).take(byte) & bit) > 0 if is_half else values.take(order)

    return take
