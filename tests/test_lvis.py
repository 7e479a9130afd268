"""LVIS's rules: cases worked by hand, and random scenes against the `lvis` package."""

import json
import math
import sys
from dataclasses import replace
from unittest.mock import Mock

import numpy as np
import pytest
from pycocotools import mask as codec

from mlmetrics import cli, detection, widgets

pytestmark = pytest.mark.filterwarnings("ignore::mlmetrics.detection.InputWarning")

NAMES = ["AP", "AP50", "AP75", "APs", "APm", "APl", "APr", "APc", "APf"]
HERE, AWAY = [0, 0, 50, 50], [100, 100, 50, 50]


def image(id, absent=(), partial=()):
    lists = {"neg_category_ids": list(absent), "not_exhaustive_category_ids": list(partial)}
    return {"id": id, "width": 200, "height": 200, **lists}


def thing(image, label, box=HERE, **more):
    return {"image_id": image, "category_id": label, "bbox": box, **more}


def truth_of(images, objects, frequencies="rcf"):
    categories = [{"id": i, "frequency": f} for i, f in enumerate(frequencies, 1)]
    return {"images": images, "annotations": objects, "categories": categories}


@pytest.fixture
def read(tmp_path):
    def read(truth, results, iou_type="bbox"):
        (tmp_path / "t.json").write_text(json.dumps(truth))
        (tmp_path / "d.json").write_text(json.dumps(results))
        return (
            detection.read_truth(tmp_path / "t.json", iou_type=iou_type),
            detection.read_detections(tmp_path / "d.json", iou_type=iou_type),
        )

    return read


def lvis(sides, **options):
    return detection.evaluate(*sides, protocol="lvis", **options)


def scene(seed, iou_type="bbox"):
    """Tied scores and IoUs, empty shapes, flags, an unlisted class and an image over the cap."""
    rng = np.random.default_rng(seed)

    def some(share):
        return [label for label in range(1, 7) if rng.random() < share]

    def box():
        return [
            *(8 * rng.integers(0, 5, 2)).tolist(),
            *rng.choice([0, 16, 32, 40, 96, 120], 2).tolist(),
        ]

    def shaped(row):
        if iou_type == "segm":
            (x, y, w, h), pixels = row["bbox"], np.zeros((200, 200), np.uint8, order="F")
            pixels[y : y + h, x : x + w] = np.tri(h, w, w // 2)
            counts = codec.encode(pixels)["counts"].decode()
            row["segmentation"] = {"size": [200, 200], "counts": counts}
        return row

    images = [image(id, some(0.3), some(0.2)) for id in rng.permutation(12).tolist()]
    objects, results = [], []
    for id in range(1, 61):
        row = thing(int(rng.integers(11)), int(rng.integers(1, 6)), box(), id=id)
        row["area"] = row["bbox"][2] * row["bbox"][3] * float(rng.choice([0, 0.5, 1, 1, 1, 1]))
        flags = {name: int(rng.random() < 0.1) for name in ("ignore", "iscrowd")}
        objects.append(shaped(row | flags))
    for number in range(600):
        near = objects[rng.integers(60)]
        row = thing(near["image_id"], near["category_id"], [*near["bbox"]])
        row["bbox"][rng.integers(4)] += int(rng.choice([0, 4, 8]))
        if number % 3:
            row = thing(
                3 if number % 6 < 5 else int(rng.integers(12)), int(rng.integers(1, 8)), box()
            )
        row = shaped(row | {"score": int(rng.integers(1, 12 if number % 3 else 20)) / 20})
        results.append(
            {k: v for k, v in row.items() if k != "bbox" or iou_type == "bbox" or seed % 2}
        )
    return truth_of(images, objects, "rcfrcf" if seed % 3 else "ccffff"), results


@pytest.mark.parametrize("iou_type", ["bbox", "segm"])
@pytest.mark.parametrize("seed", range(4))
def test_the_summary_equals_that_of_the_lvis_package(seed, iou_type, read, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "lvis.vis", Mock())  # Only its pictures need OpenCV.
    monkeypatch.setattr("logging.basicConfig", Mock())
    monkeypatch.setattr(np, "float", float, raising=False)
    from lvis import LVISEval

    summary = lvis(read(*scene(seed, iou_type), iou_type)).summary
    reference = LVISEval(str(tmp_path / "t.json"), str(tmp_path / "d.json"), iou_type)
    reference.run()
    expected = {n: math.nan if reference.results[n] == -1 else reference.results[n] for n in NAMES}
    assert list(summary) == NAMES
    assert summary == pytest.approx(expected, abs=1e-12, rel=0, nan_ok=True)


@pytest.mark.parametrize(
    ("second", "objects", "verdict", "ap"),
    [
        (image(2), [], "ignored", 1),
        (image(2, absent=[1]), [], "false alarm", 1 / 2),
        (image(2, absent=["1", 99]), [], "false alarm", 1 / 2),
        (image(2), [thing(2, 1)], "false alarm", 2 / 3),
        (image(2, partial=[1]), [thing(2, 1)], "ignored", 1),
        (image(2), [thing(2, 1, area=0)], "ignored", 1),
    ],
)
def test_a_stray_detection_counts_only_where_its_class_was_fully_checked(
    read, second, objects, verdict, ap
):
    results = [thing(2, 1, AWAY, score=0.9), thing(1, 1, score=0.8), thing(2, 1, score=0.7)]
    e = lvis(read(truth_of([image(1), second], [thing(1, 1), *objects]), results))
    assert e.verdicts().detections[0] == verdict
    assert e.at(0.85).fp == (verdict != "ignored")
    figures = (
        e.summary["AP"],
        e.curve(1).average_precision(rule="101-point"),
        detection.diagnose(e).ap,
    )
    assert figures == pytest.approx((ap, ap, ap))


@pytest.mark.parametrize(("others", "verdict"), [(299, "hit"), (300, "over cap")])
def test_detections_of_unchecked_classes_use_up_the_300_of_an_image(read, others, verdict):
    results = [thing(1, 2 + i % 2, score=0.5) for i in range(others)] + [thing(1, 1, score=0.5)]
    assert (
        lvis(read(truth_of([image(1)], [thing(1, 1)]), results)).verdicts().detections[-1]
        == verdict
    )


def test_the_note_on_the_cap_gives_a_maximum_that_keeps_all(read):
    results = [thing(1, 2 + i % 2, score=0.5) for i in range(300)] + [thing(1, 1, score=0.1)]
    sides = read(truth_of([image(1)], [thing(1, 1)]), results)
    with pytest.warns(detection.InputWarning, match="max_detections=301"):
        assert lvis(sides).summary["AP"] == 0
    assert lvis(sides, max_detections=301).summary["AP"] == 1


def test_a_crowd_is_an_object_and_an_ignored_object_is_taken_once(read):
    truth = truth_of([image(1)], [thing(1, 1, iscrowd=1), thing(1, 1, AWAY, ignore=1)])
    verdicts = lvis(read(truth, [thing(1, 1, b, score=0.5) for b in (HERE, AWAY) * 2])).verdicts()
    assert verdicts.detections.tolist() == ["hit", "ignored", "duplicate", "duplicate"]
    assert verdicts.objects.tolist() == ["found", "ignored"]


def test_each_frequency_group_has_the_mean_of_its_classes(read):
    truth = truth_of([image(1)], [thing(1, label) for label in (1, 2, 3)], "frf")
    summary = lvis(read(truth, [thing(1, label, score=0.5) for label in (1, 2)])).summary
    assert [summary[n] for n in NAMES[-3:]] == pytest.approx([1, math.nan, 0.5], nan_ok=True)


def test_the_truth_and_the_protocol_need_each_other(read):
    truth, results = scene(0)
    with pytest.raises(ValueError, match=r't\.json.*protocol="lvis"'):
        detection.evaluate(*read(truth, results))
    truth["images"] = [{"id": each["id"]} for each in truth["images"]]
    with pytest.raises(ValueError, match=r"t\.json.*neg_category_ids"):
        lvis(read(truth, results))


@pytest.mark.parametrize(
    ("section", "record", "field", "value"),
    [
        ("images", "image 2", "neg_category_ids", None),
        ("images", "image 2", "not_exhaustive_category_ids", 3),
        ("categories", "category 2", "frequency", "rare"),
    ],
)
def test_a_faulty_field_is_named(read, section, record, field, value):
    truth, results = scene(0)
    truth[section][1][field] = value
    with pytest.raises(ValueError, match=f'{record}: "{field}"'):
        read(truth, results)


def test_shards_and_resamples_agree_with_whole_evaluations(read):
    sides = read(*scene(1))
    whole, ids = lvis(sides), [str(id) for id in range(12)]
    shards = [lvis(sides, split=ids[:7]), lvis(sides, split=ids[5:])]
    merged = detection.merge(shards, drop_repeats=True)
    assert merged.summary == pytest.approx(whole.summary, nan_ok=True)
    assert whole.ap_of(np.array([1] * 7 + [0] * 5)) == pytest.approx(shards[0].summary["AP"])
    interval = whole.interval(resamples=200)
    assert interval.value == pytest.approx(whole.summary["AP"])
    assert interval.low < interval.value < interval.high
    assert detection.compare(whole, merged, resamples=200).value == pytest.approx(0)


def test_reconcile_goes_between_the_rules_of_lvis_and_those_of_coco(read):
    truth, results = scene(2)
    sides = read(truth, results)
    truth["images"] = [{"id": each["id"]} for each in truth["images"]]
    ends = lvis(sides).summary["AP"], detection.evaluate(*read(truth, results)).summary["AP"]
    there, back = (detection.reconcile(*sides, *p) for p in (("lvis", "coco"), ("coco", "lvis")))
    assert (there[0].ap, there[-1].ap) == (back[-1].ap, back[0].ap) == ends
    assert ends[0] != ends[1]


def test_the_command_advises_its_flag_and_then_writes_a_report(read, tmp_path, capsys):
    expected = lvis(read(*scene(1))).summary
    command = ["detection", str(tmp_path / "t.json"), str(tmp_path / "d.json")]
    assert cli.main(command) == 2
    assert "--protocol lvis" in capsys.readouterr().err
    command += ["--protocol", "lvis", "--reconcile", "coco", "--report", str(tmp_path / "r.html")]
    assert cli.main([*command, "--errors", str(tmp_path / "e.csv"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["summary"] == pytest.approx(expected)
    assert "rare classes" in (tmp_path / "r.html").read_text(encoding="utf-8")


def test_evaluations_under_other_rules_do_not_merge(read):
    e = lvis(read(*scene(0)))
    other = replace(e, protocol=replace(detection.LVIS, federated=False))
    with pytest.raises(ValueError, match="differ"):
        detection.merge([other, e])


def test_figures_that_draw_cocos_rules_refuse_those_of_lvis(read):
    sides = read(*scene(0))
    with pytest.raises(ValueError, match="twelve numbers need COCO's"):
        widgets.SummaryExplorer(lvis(sides))
    with pytest.raises(ValueError, match=r"Use detection\.reconcile"):
        widgets.ProtocolExplorer(*sides, start="lvis")
