"""Results whose masks stay in COCO's strings, against the same results read in the general way."""

import json

import numpy as np
import pytest
from pycocotools import mask as codec
from test_shapes import as_string, mask_scene

from mlmetrics import detection
from mlmetrics.detection import pairs
from mlmetrics.detection.formats import json_records
from mlmetrics.detection.masks import Masks, PackedRuns

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:pycocotools.mask")


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.setattr(json_records, "BATCH_BYTES", 2000)
    monkeypatch.setattr(pairs, "BLOCK", 50)  # Many blocks, and so two threads.

    def read(results):
        path = tmp_path / "results.json"
        path.write_text(json.dumps(results))
        return detection.read_detections(path, iou_type="segm")

    return read


@pytest.mark.parametrize("seed", [0, 1])
def test_packed_masks_have_the_same_runs_boxes_and_areas(seed, read):
    results = mask_scene(seed)[1]
    packed, plain = read(results), read({"annotations": results})
    ours, theirs = packed.geometry, plain.geometry
    assert isinstance(ours.runs, PackedRuns)
    assert np.array_equal(packed.boxes, plain.boxes)
    assert np.array_equal(ours.area(packed), theirs.area(plain))
    assert np.array_equal(Masks.stacked([ours]).runs, theirs.runs)
    for first, last in zip(ours.first, ours.last, strict=True):
        assert np.array_equal(ours.runs[first:last], theirs.runs[first:last])


@pytest.mark.parametrize("counts", ["52203", "5220o", "ooooooo1", "b'52'", "", "5é2", "52猫"])
@pytest.mark.parametrize("rows", [[-1], [-2], [3, 4, 20, -1]])
def test_the_first_bad_string_is_named_by_its_record(counts, rows, read):
    results = mask_scene(0)[1]
    for row in rows:
        results[row]["segmentation"]["counts"] = counts
    with pytest.raises(
        ValueError, match=rf"results\.json, detection {rows[0] % len(results) + 1}: "
    ):
        read(results)


def test_a_bad_string_is_quoted_whole(read):
    with pytest.raises(ValueError, match="'5é2猫' are no run-length code"):
        read([result({"size": [3, 3], "counts": "5é2猫"})])


def written(lengths):
    """COCO's string for any whole numbers, even those that no mask has."""
    letters = []
    for place, length in enumerate(lengths):
        number = length - (lengths[place - 2] if place > 2 else 0)
        while not -16 <= number < 16:
            number, digit = divmod(number, 32)
            letters.append(80 + digit)
        letters.append(48 + number % 32)
    return bytes(letters).decode()


def result(code):
    return {"image_id": 1, "category_id": 1, "score": 1, "segmentation": code}


@pytest.mark.parametrize(
    "lengths",
    [
        [12, -2, 90],
        [12, 5, -2, 85],
        [-2, 12, 90],
        [12, 90, -2],
        [5, 5, 5, 5, 5, -1, 76],
        [2**31, 2**31 + 1, 99],
        [1, 2**31, 1, 2**31, 98],
        [12, 2**32 + 2, 86],
        [12, 2 - 2**32, 86],
        [12, 2, 2**32 + 86],
        [12, 5, 3, 2**32 + 3, 77],
        [12, 2**31, 88 - 2**31],
    ],
)
def test_lengths_that_add_up_only_by_going_backwards_or_overflowing_are_refused(lengths, read):
    good, bad = (result({"size": [10, 10], "counts": written(n)}) for n in ([12, 2, 86], lengths))
    assert read([good]).geometry.pixels.tolist() == [2]
    with pytest.raises(ValueError, match=r"detection 2: .* do not add up"):
        read([good, bad, good])


def test_areas_and_boxes_are_those_of_pycocotools_on_noise(read):
    rng = np.random.default_rng(0)
    codes = [
        as_string(rng.random(rng.integers(1, 30, 2)) < rng.choice([0, 0.01, 0.5, 0.99, 1]))
        for _ in range(300)
    ]
    found = read([result(code) for code in codes])
    assert found.geometry.pixels.tolist() == [codec.area(code) for code in codes]
    assert found.boxes.tolist() == [codec.toBbox(code).tolist() for code in codes]


@pytest.mark.parametrize("cuts", range(1, 9))
def test_the_longest_numbers_are_read_on_an_image_of_four_billion_pixels(cuts, read):
    edges = np.sort(np.random.default_rng(cuts).integers(65_535**2, size=cuts))
    lengths = np.diff([0, *edges, 65_535**2]).tolist()
    masks = read([result({"size": [65_535, 65_535], "counts": written(lengths)})]).geometry
    assert masks.pixels.tolist() == [sum(lengths[1::2])]
    assert masks.runs[0 : masks.last[0]].ravel().tolist()[:cuts] == edges.tolist()
