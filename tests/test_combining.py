import pickle
from dataclasses import replace

import numpy as np
import pytest
from scenes import awkward_scene, evaluated, per_image

from mlmetrics import detection
from mlmetrics.rules import RULES, YOLO_RULES

pytestmark = pytest.mark.filterwarnings("ignore::mlmetrics.detection.InputWarning")


def assert_same(merged, whole):
    np.testing.assert_equal(merged.summary, whole.summary)
    np.testing.assert_equal(merged.per_class, whole.per_class)
    assert merged.interval(resamples=5) == whole.interval(resamples=5)


@pytest.mark.parametrize("seed", range(10))
def test_pickled_shards_merge_into_exactly_the_whole(seed):
    targets, predictions = per_image(*awkward_scene(seed, images=8))
    shards = [evaluated(targets[i::5], predictions[i::5]) for i in range(5)] + [evaluated([], [])]
    merged = detection.merge(pickle.loads(pickle.dumps(shard)) for shard in shards)
    assert_same(merged, evaluated(targets, predictions))


@pytest.mark.slow
def test_shards_from_a_dask_cluster_merge_into_exactly_the_whole():
    from distributed import Client

    def evaluate_shard(targets, predictions):
        return detection.evaluate(*detection.from_images(targets, predictions, box_format="xywh"))

    targets, predictions = per_image(*awkward_scene(0, images=12))
    parts = [targets[i::3] for i in range(3)], [predictions[i::3] for i in range(3)]
    with Client(n_workers=2, host="127.0.0.1", dashboard_address=None) as client:
        merged = client.submit(detection.merge, client.map(evaluate_shard, *parts)).result()
    assert_same(merged, evaluated(targets, predictions))


@pytest.mark.parametrize("protocol", ["coco", "ultralytics", "yolov5"])
def test_merging_can_drop_the_repeats_of_a_distributed_sampler(protocol):
    targets, predictions = per_image(*awkward_scene(1, images=7))
    padded = targets + targets[:2], predictions + predictions[:2]
    shards = [evaluated(*(side[i::3] for side in padded), protocol=protocol) for i in range(3)]
    merged = detection.merge(shards, drop_repeats=True)
    whole = evaluated(targets, predictions, protocol=protocol)
    assert merged.summary == pytest.approx(whole.summary, abs=1e-12, nan_ok=True)
    assert (len(merged.truth), len(merged.found)) == (len(whole.truth), len(whole.found))


def test_a_message_about_merged_sides_names_them():
    merged = detection.merge([evaluated(*per_image(*awkward_scene(0)))])
    with pytest.raises(ValueError, match="but the merged truth has no"):
        detection.evaluate(merged.truth, merged.found, protocol="lvis")


def test_two_different_images_with_one_id_are_no_repeat():
    shards = [
        evaluated([{"image_id": 0, "boxes": [[x, 0, 9, 9]], "labels": [1]}], [{"boxes": []}])
        for x in (0, 5)
    ]
    with pytest.raises(ValueError, match=r"Image 0 .* with different objects"):
        detection.merge(shards, drop_repeats=True)


def test_merging_refuses_repeats_missing_ids_and_mixed_protocols():
    targets, predictions = per_image(*awkward_scene(0))
    first = evaluated(targets[:3], predictions[:3])
    with pytest.raises(ValueError, match=rf"Image {targets[2]['image_id']} .* distributed sampler"):
        detection.merge([first, evaluated(targets[2:], predictions[2:])])
    with pytest.raises(ValueError, match="differ in iou"):
        detection.merge([first, evaluated(targets[3:], predictions[3:], iou=0.5)])
    unnamed = evaluated([{"boxes": []}], [{"boxes": []}])
    with pytest.raises(ValueError, match="Evaluation 1 has no image ids"):
        detection.merge([first, unnamed])


@pytest.mark.parametrize("rule", RULES | YOLO_RULES)
@pytest.mark.parametrize("seed", range(6))
def test_a_resample_equals_evaluating_copies_of_the_drawn_images(seed, rule):
    targets, predictions = per_image(*awkward_scene(seed, images=6))
    rng = np.random.default_rng(seed)
    for guess in predictions:  # Copies of tied detections would interleave differently.
        guess["scores"] = rng.random(len(guess["scores"]))
    by_id = sorted(zip(targets, predictions, strict=True), key=lambda pair: pair[0]["image_id"])
    drawn = np.random.default_rng(seed).integers(6, size=6)
    copies = ([by_id[i][side] | {"image_id": n} for n, i in enumerate(drawn)] for side in (0, 1))
    protocol = replace(detection.COCO, rule=rule)
    e = replace(evaluated(targets, predictions), protocol=protocol)
    resample = e.ap_of(np.bincount(drawn, minlength=6))
    expected = replace(evaluated(*copies), protocol=protocol).summary["AP"]
    assert resample == pytest.approx(expected, abs=1e-12)


def cats(*found):
    """Images with one cat each. `found` says in which of them the detector finds it."""
    cat = {"boxes": [[0, 0, 9, 9]], "labels": ["cat"]}
    guesses = [cat | {"scores": [1]} if hit else {"boxes": []} for hit in found]
    return evaluated([cat] * len(found), guesses, protocol="voc12")


def test_with_half_of_the_objects_found_the_interval_is_the_binomial_one():
    interval = cats(*[True, False] * 50).interval(resamples=2000)
    assert interval.value == pytest.approx(0.5)
    assert [interval.low, interval.high] == pytest.approx([0.40, 0.60], abs=0.015)


@pytest.mark.parametrize(("found", "ends"), [(9, [0.6, 0.98]), (1, [0.02, 0.4])])
def test_an_interval_near_an_end_is_a_little_wider_than_wilsons(found, ends):
    interval = cats(*[True] * found, *[False] * (10 - found)).interval(resamples=400)
    assert 0 <= interval.low < ends[0] and ends[1] < interval.high <= 1
    assert [interval.low, interval.high] == pytest.approx(ends, abs=0.15)


def test_a_comparison_is_paired():
    targets, predictions = per_image(*awkward_scene(2, images=12))
    e = evaluated(targets, predictions)
    silent = evaluated(targets, [{"boxes": []} for _ in targets])
    itself = detection.compare(e, e, resamples=20)
    assert (itself.value, itself.low, itself.high) == (0, 0, 0)
    lead = detection.compare(e, silent, resamples=20)
    assert lead.low < lead.value == e.summary["AP"] < lead.high
    with pytest.raises(ValueError, match="same truth"):
        detection.compare(e, evaluated(targets[:2], predictions[:2]))


@pytest.mark.parametrize(("start", "end"), [("voc07", "coco"), ("coco", "voc12"), ("coco", "coco")])
def test_a_reconciliation_runs_from_one_protocol_to_the_other(start, end):
    scene = per_image(*awkward_scene(4))
    steps = detection.reconcile(*detection.from_images(*scene, box_format="xywh"), start, end)
    first, last = (evaluated(*scene, protocol=name).summary["AP"] for name in (start, end))
    assert (steps[0].convention, steps[0].ap, steps[-1].ap) == (start, first, last)
    assert sum(step.change for step in steps) == pytest.approx(last - first)
    assert len(steps) == (1 if start == end else 8)
    for step in steps:
        assert evaluated(*scene, protocol=step.protocol).summary["AP"] == step.ap
