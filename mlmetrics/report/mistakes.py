"""A detector's false positives and false negatives, one by one, and as a CSV file."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mlmetrics._common.arrays import Bools, Ints
from mlmetrics._common.tables import safe
from mlmetrics.detection import Diagnosis, Evaluation, diagnose
from mlmetrics.detection.annotations import Id, LabelledBoxes
from mlmetrics.detection.errors import KIND_NAMES, deployed, sort_errors
from mlmetrics.detection.evaluation import Confidence
from mlmetrics.detection.pairs import Pairs

COLUMNS = ["image", "image_id", "outcome", "class", "confidence", "error"]
COLUMNS += ["x", "y", "width", "height", "units", "labelled_class", "iou"]
TOO_LOW = "below the threshold"
# Where a spreadsheet could see a formula begin. In many countries it splits a row at semicolons.
FORMULA = re.compile(r"(^|;)(?=[\s\"]*[-=+@－＝＋＠])")


@dataclass(frozen=True, eq=False)
class Mistakes:
    """The outcomes at one confidence, and at the protocol's lowest IoU threshold."""

    evaluation: Evaluation
    tp: Bools  # (detections,)
    fp: Bools  # (detections,)
    fn: Bools  # (objects,)
    diagnosis: Diagnosis

    @classmethod
    def of(cls, e: Evaluation, confidence: Confidence) -> "Mistakes":
        tp, fp, fn = deployed(e, confidence, None)
        return cls(e, tp, fp, fn, diagnose(e))

    def most_confident(self) -> Ints:
        """The rows of the false positives, from the highest confidence down."""
        rows = np.flatnonzero(self.fp)
        return rows[np.argsort(-self.evaluation.found.scores[rows], kind="stable")]

    def worst_images(self, count: int) -> Ints:
        """The positions of the images that `detection.worst_images` names, in its order."""
        e = self.evaluation
        totals = np.bincount(np.append(e.found.image[self.fp], e.truth.image[self.fn]))
        worst = np.argsort(-totals, kind="stable")[:count]
        return worst[totals[worst] > 0]

    def kind(self, row: int) -> str:
        return KIND_NAMES[self.diagnosis.kinds[row]]

    def attempts(self) -> Pairs:
        """Each classification or localisation error, at any confidence, with its object."""
        return sort_errors(self.evaluation, self.evaluation.verdicts(), None)[1]

    def causes(self) -> list[Counter[str]]:
        """For each class, its false positives and false negatives by kind.

        An object that nothing matched takes the kind of the most confident attempt on it.
        """
        e, attempts = self.evaluation, self.attempts()
        rows = attempts.position
        rows, targets, _ = attempts.take(np.lexsort((rows, e.found.scores[rows])))
        why = dict(zip(targets.tolist(), map(self.kind, rows), strict=True))
        why |= dict.fromkeys(np.flatnonzero(e.verdicts().objects == "found").tolist(), TOO_LOW)
        causes = [Counter[str]() for _ in e.classes]
        for row in np.flatnonzero(self.fp).tolist():
            causes[e.found.label[row]][self.kind(row)] += 1
        for row in np.flatnonzero(self.fn).tolist():
            causes[e.truth.label[row]][why.get(row, KIND_NAMES["miss"])] += 1
        return causes


def as_csv(mistakes: Mistakes) -> bytes:
    """The byte-order mark tells Excel that the file is UTF-8."""
    content = io.StringIO()
    csv.writer(content).writerows([COLUMNS, *csv_rows(mistakes)])
    return content.getvalue().encode("utf-8-sig")


def csv_rows(mistakes: Mistakes) -> Iterator[list[object]]:
    """The false positives, most confident first, and then the false negatives, image by image."""
    e = mistakes.evaluation
    images, units = e.truth.images, "fractions" if e.truth.relative else "pixels"
    pairs = zip(images.paths or images.labels, images.ids, strict=True)
    names = [[as_text(path or id), as_text(id)] for path, id in pairs]
    classes = [as_text(label) for label in e.classes]

    def line(side: LabelledBoxes, row: int, outcome: str, score: object, why: str) -> list[object]:
        box = [f"{number:.10g}" for number in side.boxes[row].tolist()]
        return [*names[side.image[row]], outcome, classes[side.label[row]], score, why, *box, units]

    aimed_at = {
        row: [classes[e.truth.label[target]], f"{iou:.10g}"]
        for row, target, iou in zip(*mistakes.attempts(), strict=True)
    }
    for row in mistakes.most_confident().tolist():
        cells = line(e.found, row, "FP", e.found.scores[row].item(), mistakes.kind(row))
        yield [*cells, *aimed_at.get(row, ["", ""])]
    verdicts = e.verdicts()
    hits = verdicts.detections == "hit"
    score_of = dict(
        zip(verdicts.matched[hits].tolist(), e.found.scores[hits].tolist(), strict=True)
    )
    missed = np.flatnonzero(mistakes.fn)
    for row in missed[np.argsort(e.truth.image[missed], kind="stable")].tolist():
        why = TOO_LOW if row in score_of else "not matched"
        yield [*line(e.truth, row, "FN", score_of.get(row, ""), why), "", ""]


def as_text(name: Id) -> Id:
    """A name that a spreadsheet will show, and not run.

    >>> print(as_text("=1+1"), as_text("a;@b"), as_text("t-shirt"), as_text(-1))
    '=1+1 a;'@b t-shirt -1
    """
    return FORMULA.sub(r"\1'", safe(name)) if isinstance(name, str) else name
