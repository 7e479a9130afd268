"""What a run found, in one structure that is shown as text, as JSON and as a web page."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Final
from warnings import WarningMessage

import numpy as np

from mlmetrics import Confusion, Curve, Interval
from mlmetrics._common.inputs import warn
from mlmetrics._common.tables import Table, decimal, in_full, quantity
from mlmetrics.detection.protocols import TITLES
from mlmetrics.report.matrix import Matrix

Record = dict[str, Any]

LEVEL = 0.95
INTERVAL_SETTINGS: Record = {"level": LEVEL, "resamples": 1000, "seed": 0}
RATES: Final = ("precision", "recall", "f1")
HEADINGS = {
    "tp": "TP",
    "fp": "FP",
    "fn": "FN",
    "tn": "TN",
    "f1": "F1",
    "f1_interval": "F1 interval",
    "AP_to_win": "AP gain",
    **TITLES,
}
SIGNED = {"change", "difference", "AP_to_win"}


@dataclass(frozen=True)
class Section:
    """One key of the JSON object, and one table of the text and of the page."""

    key: str
    title: str
    data: Record | list[Record]  # One record, a record for each name, or a list of records.
    note: str = ""
    meanings: Mapping[str, str] | None = None  # If given, these figures get a row each.
    view: list[Record] | Table | None = None  # What people see, if that is not `data`.
    averages: int = 0  # How many of the last rows are averages, and so stay last.
    noun: str = "class"  # What the keys of `data` name, if it holds a record for each.
    bar: str | None = None  # The column that the page draws as well as writes.
    shown_in: tuple[str, ...] = ("text", "page")  # The JSON has every section.

    def records(self) -> list[Record]:
        if isinstance(self.view, list):
            return self.view
        if isinstance(self.data, list):
            return self.data
        if all(isinstance(value, dict) for value in self.data.values()):
            records = [{self.noun: name, **record} for name, record in self.data.items()]
            return sorted(records, key=lambda record: math.isnan(record["AP"]))  # Undefined last.
        return [self.data]

    @cached_property
    def table(self) -> Table:
        """The figures as they are shown to people. With `meanings` there is no header."""
        if isinstance(self.view, Table):
            return self.view
        records = self.records()
        if self.meanings is not None:
            pairs = [(key, records[0][key]) for key in self.meanings or records[0]]
            return Table(
                [], [[words(k), formatted(k, v), self.meanings.get(k, "")] for k, v in pairs]
            )
        keys = list(records[0]) if records else []
        rows = [[formatted(key, record.get(key, "")) for key in keys] for record in records]
        return Table([words(key) for key in keys], rows)


@dataclass(frozen=True)
class Pictures:
    """What only the web page shows."""

    curve: Curve  # All classes together.
    threshold: float
    curve_of: Callable[[str], Curve]
    note: str = ""
    scope: str = ""  # What the curves were drawn at, as the end of a sentence.
    sections: list[Section] = field(default_factory=list)
    galleries: dict[str, str] = field(default_factory=dict)  # HTML, by the key of its section


@dataclass(frozen=True)
class Result:
    """Everything that one evaluation has to say."""

    task: str
    sources: list[str]
    counts: dict[str, int]
    sections: list[Section]
    pictures: Pictures | None = None
    warnings: tuple[str, ...] = ()
    matrix: Matrix | None = None
    errors_csv: bytes = b""

    def __getitem__(self, key: str) -> Section:
        return next(section for section in self.sections if section.key == key)

    @property
    def headline(self) -> str:
        return ", ".join(quantity(count, name) for name, count in self.counts.items())

    def with_warnings(self, caught: Iterable[WarningMessage]) -> "Result":
        """The result, with each of these warnings once."""
        return replace(self, warnings=tuple(dict.fromkeys(str(w.message) for w in caught)))


def words(key: str) -> str:
    return HEADINGS.get(key, key.replace("_", " "))


def formatted(key: str, value: Any) -> str:
    """A value for people. A threshold keeps every digit, so that it can be copied."""
    if isinstance(value, str):
        return value
    if isinstance(value, int | np.integer):
        return f"{value:,}"
    if isinstance(value, list):  # The two ends of an interval.
        return "undefined" if math.isnan(value[0]) else " to ".join(map(decimal, value))
    if key in ("threshold", "level") and not math.isnan(value):
        return in_full(value)
    return f"{value:+z.4f}" if key in SIGNED and not math.isnan(value) else decimal(value, 4)


def undefined(classes: Any) -> list[str]:
    """The classes that have no AP or, if there are no scores, no precision or no recall."""
    return [
        name
        for name, record in classes.items()
        if math.isnan(record["AP"] if "AP" in record else record["precision"] + record["recall"])
    ]


def counted(counts: Confusion, *names: str) -> Record:
    """TP, FP and FN, and then the figures with these names."""
    cells = {cell: int(getattr(counts, cell)) for cell in ("tp", "fp", "fn")}
    return cells | {name: getattr(counts, name) for name in names}


def operating_point(threshold: float, counts: Confusion) -> Record:
    tn = {} if math.isnan(counts.tn) else {"tn": int(counts.tn)}
    return {"threshold": float(threshold), **counted(counts), **tn, **counted(counts, *RATES)}


def ends(intervals: Mapping[str, Interval]) -> Record:
    return {f"{rate}_interval": [found.low, found.high] for rate, found in intervals.items()}


def finds_anything(curve: Curve) -> bool:
    return bool((curve.recall > 0).any())


def working_threshold(curve: Curve, chosen: float | None) -> float:
    """The threshold that the report's figures use: the user's, or else the best by F1."""
    if chosen is not None:
        return chosen
    return curve.best_f().rounded_threshold if finds_anything(curve) else 0.5


def operating_points(curve: Curve, threshold: float | None, *, scope: str) -> list[Section]:
    """The counts at the chosen threshold, if there is one, and at the one with the best F1."""
    sections = []
    if threshold is not None:
        if threshold > 1 >= curve.thresholds.max(initial=0):
            advice = f"--threshold {in_full(threshold)} is above every score. For 50%, give 0.5."
            warn(advice)
        record = operating_point(threshold, curve.at(threshold))
        sections.append(Section("at_threshold", f"At your threshold{scope}", record))
    if finds_anything(curve):
        best = curve.best_f()
        record = operating_point(best.threshold, best.confusion)
        note = "It was chosen on these data, so expect a lower F1 on new data."
        title = f"At the threshold with the best F1{scope}"
        view = [{**record, "threshold": best.rounded_threshold}]
        sections.append(Section("best_f1", title, record, note, view=view))
    return sections


def why_none(interval: Interval, name: str = "") -> str:
    """A sentence for a figure that has no interval, or nothing."""
    subject = f" for {name}" if name else ""
    return f"There is no interval{subject}: {interval.reason}." if interval.reason else ""


def with_ends(
    key: str, title: str, figures: Record, interval: Interval, note: str, name: str
) -> Section:
    """The figures beside the ends of their interval, or above the reason why there is none."""
    data = {**figures, "low": interval.low, "high": interval.high, **INTERVAL_SETTINGS}
    if not interval.reason:
        return Section(key, title, data, note)
    data["reason"] = interval.reason
    return Section(key, title, data, why_none(interval, name), view=[figures])


def interval_section(interval: Interval, unit: str, metric: str = "AP", name: str = "") -> Section:
    note = f"How much {metric} would vary with another sample of {unit}, from random halves."
    return with_ends("interval", "Interval", {metric: interval.value}, interval, note, name)


def against_section(
    baseline: float, difference: Interval, unit: str, metric: str = "AP", name: str = ""
) -> Section:
    if difference.low > 0 or difference.high < 0:
        side = "above" if difference.low > 0 else "below"
        verdict = f"The interval is {side} 0: the choice of {unit} is unlikely to explain the gap."
    else:
        verdict = f"The interval does not exclude 0: these {unit} do not show which is better."
    record = {f"baseline_{metric}": baseline, "difference": difference.value}
    return with_ends("against", "Against the baseline", record, difference, verdict, name)
