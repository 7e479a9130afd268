"""A made-up detector on made-up images, for experiments that need many test sets."""

from typing import Any

import numpy as np

from mlmetrics.detection import Detections, Truth
from mlmetrics.detection.annotations import Catalog

SIDE = 100  # of every box, in pixels


def simulated_detector(
    images: int,
    classes: int,
    seed: int,
    *,
    skill: float = 0,
    change: float = 0,
    boxes_apart: bool = False,
) -> tuple[Truth, Detections]:
    """Images with seven objects on average, each with one aimed detection and one stray.

    The objects in an image tend to share a class and a difficulty. With the same seed, the images
    are the same: `skill` makes the detector better, and `change` (0 to 1) draws its own luck
    afresh. `boxes_apart` puts each object in an image of its own, which leaves AP as it is.
    """
    rng = np.random.default_rng(seed)
    image = np.repeat(np.arange(images), rng.geometric(1 / 7, images))
    n = len(image)
    frequency = 1 / np.arange(1, classes + 1)
    theme, other = (rng.choice(classes, k, p=frequency / frequency.sum()) for k in (images, n))
    label = np.where(rng.random(n) < 0.5, theme[image], other)
    ease = 0.6 * rng.normal(size=images)[image] + 0.6 * rng.normal(size=n) + skill
    first, second = rng.normal(size=(2, 3, n))
    aim, nerve, stray = np.sqrt(1 - change**2) * first + change * second

    place = np.arange(n) - image.searchsorted(image)
    objects = np.column_stack([3.0 * SIDE * place, np.zeros(n), np.full((n, 2), SIDE)])
    aimed, strays = objects.copy(), objects.copy()
    aimed[:, 0] += rng.choice([-1, 1], n) * SIDE * np.minimum(1, 0.15 * np.exp(-ease + 0.5 * aim))
    strays[:, 1] += SIDE * rng.uniform(2, 20, n)
    logits = np.concatenate([ease + 0.7 * nerve, stray - 1.5])

    if boxes_apart:
        images, image = n, np.arange(n)
    lists: dict[str, Any] = {
        "images": Catalog(tuple(range(images))),
        "classes": Catalog(tuple(range(classes))),
        "source": "the simulation",
    }
    never = np.zeros(n, bool)
    area = np.full(n, float(SIDE**2))
    truth = Truth(
        **lists, image=image, label=label, boxes=objects, area=area, crowd=never, difficult=never
    )
    found = Detections(
        **lists,
        image=np.tile(image, 2),
        label=np.tile(label, 2),
        boxes=np.vstack([aimed, strays]),
        scores=1 / (1 + np.exp(-logits)),
    )
    return truth, found
