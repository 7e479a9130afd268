"""COCO JSON: a truth file, a list of results, or results as a whole object with its own ids."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, BinaryIO, TypeVar

import numpy as np

from mlmetrics._common.arrays import Floats, Ints
from mlmetrics._common.files import FilePath, from_start, opened, read_bytes
from mlmetrics._common.inputs import quote
from mlmetrics._common.spelling import look_up
from mlmetrics.detection.annotations import Catalog, Detections, Id, Truth
from mlmetrics.detection.boxes import checked_boxes
from mlmetrics.detection.formats import coco_shapes, lvis
from mlmetrics.detection.formats.catalogs import Numbering, class_catalog, stem
from mlmetrics.detection.formats.columns import (
    Describe,
    check_upright,
    checked_areas,
    checked_flags,
    checked_scores,
    warn,
)
from mlmetrics.detection.formats.json_records import (
    UNREADABLE,
    Angles,
    Annotation,
    Category,
    Image,
    PlainResult,
    Result,
    ResultsFile,
    TruthFile,
    decode,
    result_batches,
)
from mlmetrics.detection.formats.numeric_results import BOX, Columns, numeric_columns, packed

Entry = TypeVar("Entry", Image, Category)
Key = Id | tuple[Id | None, str] | None  # A result's image or class: its id, and any name.


def read_truth(path: FilePath, names: Mapping[int, str] | None, iou_type: str) -> Truth:
    source = str(path)
    kind = TruthFile if iou_type == "bbox" else coco_shapes.TruthFile
    file = decode(read_bytes(path), kind, source)
    rows = file.annotations

    def describe(row: int) -> str:
        return f"{source}, annotation {row + 1}"

    if not file.images:
        raise ValueError(f'{source}: "images" is empty. The truth must list every image.')
    images, sizes = _image_catalog(file.images, source)
    category_ids = [row.category_id for row in rows]
    if file.categories:
        classes = _class_catalog(file.categories, source)
        if _starts_with_parent(file.categories) and 0 not in category_ids:
            classes = replace(classes, first=1)
    else:
        used = list(dict.fromkeys(category_ids))
        classes = class_catalog(used, names)[0] if names else Catalog(tuple(used), explicit=False)
    boxes = checked_boxes(_boxes(rows), "xywh", describe)
    if iou_type == "bbox":
        _check_angles(rows, describe)
    crowd = np.array([row.iscrowd or 0 for row in rows], float)
    marks = (r.difficult or (bool(r.attributes) and _attribute(r, "difficult") == 1) for r in rows)
    difficult = np.fromiter(marks, float, len(rows))
    truth = Truth(
        images=images,
        classes=classes,
        image=_listed([row.image_id for row in rows], images, "image_id", describe),
        label=_listed(category_ids, classes, "category_id", describe),
        boxes=boxes,
        area=checked_areas(np.array([row.area for row in rows], float), boxes, describe),
        crowd=checked_flags(crowd, "iscrowd", describe),
        difficult=checked_flags(difficult, "difficult", describe),
        sizes=sizes,
        source=source,
    )
    truth = lvis.on_truth(truth, file)
    if not truth.federation:
        _check_what_is_not_read(file, source)
    return truth if iou_type == "bbox" else coco_shapes.on_truth(truth, rows, iou_type, describe)


def _attribute(row: Angles, name: str) -> object:
    return row.attributes.get(name) if isinstance(row.attributes, dict) else None


def _check_angles(rows: Iterable[Angles], describe: Describe, start: int = 0) -> None:
    for number, row in enumerate(rows, start):
        if row.angle or row.rotation or row.rbox or row.attributes:
            in_rbox = row.rbox[-1] if row.rbox and isinstance(row.rbox, list) else None
            for angle in (row.angle, row.rotation, in_rbox, _attribute(row, "rotation")):
                check_upright(angle or 0, describe(number))


def _check_what_is_not_read(file: TruthFile, source: str) -> None:
    """Point out the fields that would change the score in another tool."""
    if ignored := sum(row.ignore == 1 and not row.iscrowd for row in file.annotations):
        warn(
            f'{source}: "ignore" is set on {ignored:,} of its annotations. As in pycocotools, it '
            'has no effect, and they count as objects. To ignore one, set "iscrowd" to 1.'
        )


def read_detections(
    path: FilePath, names: Mapping[int, str] | None, first: int | None, iou_type: str
) -> Detections:
    with opened(path) as stream:
        return _detections(stream, str(path), names, first, iou_type)


def _detections(
    stream: BinaryIO, source: str, names: Mapping[int, str] | None, first: int | None, iou_type: str
) -> Detections:
    def describe(row: int) -> str:
        return f"{source}, detection {row + 1}"

    columns, file, masks = _read_results(stream, source, iou_type, describe)
    *seen, image, label, boxes, scores = columns
    keys, named = ([k if isinstance(k, tuple) else (k, None) for k in each] for each in seen)
    ids = [id for id, _ in named]
    images, sizes, image = _result_images(keys, image, file.images, source, describe)
    if file.categories:
        classes = replace(_class_catalog(file.categories, source), first=first)
        label = _listed(ids, classes, "category_id", _at_first(label, describe))[label]
    elif names:
        classes, position = class_catalog(ids, names, first)
        label = position[label]
    else:
        classes, position = _result_classes(named, first, _at_first(label, describe))
        label = position[label] if len(classes) < len(ids) else label
    found = Detections(
        images=images,
        classes=classes,
        image=image,
        label=label,
        boxes=checked_boxes(boxes, "xywh", describe),
        scores=checked_scores(scores, describe),
        sizes=sizes,
        source=source,
    )
    if iou_type == "bbox":
        return replace(found, unscored=coco_shapes.other_shapes(stream))
    if masks:
        return masks.put_on(found, describe)
    return coco_shapes.on_results(found, stream, file.annotations, iou_type, describe)


def _result_classes(
    keys: list[tuple[Id, str | None]], first: int | None, describe: Describe
) -> tuple[Catalog, Ints]:
    """The classes, with any "category_name" that says more than the id. `first` outranks it."""
    names: dict[Id, str] = {}
    for code, (id, name) in enumerate(keys):
        if name and name != str(id) and first is None and names.setdefault(id, name) != name:
            raise ValueError(
                f'{describe(code)}: the "category_name" is {quote(name)}, but the category_id '
                f"{quote(id)} was {quote(names[id])} before. Give each class its own id."
            )
    ids: Numbering[Id] = Numbering()
    position = ids.positions(id for id, _ in keys)
    spelt = tuple(names.get(id, "") for id in ids.seen) if names else None
    return Catalog(tuple(ids.seen), spelt, explicit=False, first=first), position


def _columns(batches: Iterable[list[Any]], iou_type: str, describe: Describe) -> Columns:
    """Batches of any results, turned into arrays as they come."""
    images: Numbering[Key] = Numbering()
    classes: Numbering[Key] = Numbering()
    start = 0

    def arrays(rows: list[Any]) -> tuple[Ints, Ints, Floats, Floats]:
        nonlocal start
        kinds = [row.category_id for row in rows]
        if rows and isinstance(rows[0], Result):
            _check_angles(rows if iou_type == "bbox" else (), describe, start)
            pairs = zip(kinds, rows, strict=True)
            kinds = [(id, str(r.category_name)) if r.category_name else id for id, r in pairs]
        start += len(rows)
        files = [(r.image_id, r.file_name) if r.file_name else r.image_id for r in rows]
        scores = np.fromiter([row.score for row in rows], float, len(rows))
        return images.positions(files), classes.positions(kinds), _boxes(rows), scores

    joined = [np.concatenate(parts) for parts in zip(*map(arrays, batches), strict=True)]
    return Columns(list(images.seen), list(classes.seen), *joined)


def _read_results(
    stream: BinaryIO, source: str, iou_type: str, describe: Describe
) -> tuple[Columns, ResultsFile, coco_shapes.CodedMasks | None]:
    one: Any = Result if iou_type == "bbox" else coco_shapes.Result
    whole = ResultsFile if iou_type == "bbox" else coco_shapes.ResultsFile
    if re.match(rb"\s*\[", from_start(stream, 1000)):
        if iou_type == "bbox" and (numeric := numeric_columns(stream)):
            return numeric, ResultsFile([]), None
        if iou_type == "segm":
            with suppress(*UNREADABLE):
                masks = coco_shapes.CodedMasks()
                columns = _columns(masks.batches(stream), iou_type, describe)
                return columns, ResultsFile([]), masks
        for kind in (PlainResult, one) if iou_type == "bbox" else (one,):
            with suppress(*UNREADABLE):
                columns = _columns(result_batches(stream, kind), iou_type, describe)
                return columns, ResultsFile([]), None
    content = from_start(stream)
    # Neither a byte-order mark nor the zero bytes of UTF-16 is a bracket.
    if re.match(rb"[^\[{]*\[", content):
        file = ResultsFile(decode(content, list[one], source))
    else:
        file = decode(content, whole, source)
    return _columns([file.annotations], iou_type, describe), file, None


def _boxes(rows: Sequence[Annotation | Result]) -> Floats:
    return packed([row.bbox for row in rows], BOX)["four"]["float"].astype(float)


def _distinct(entries: list[Entry], kind: str, source: str) -> list[Entry]:
    """The entries without exact repeats. Two different ones may not share an id."""
    by_id: dict[Id, Entry] = {}
    for number, entry in enumerate(entries, 1):
        if by_id.setdefault(entry.id, entry) != entry:
            raise ValueError(
                f"{source}, {kind} {number}: the id {quote(entry.id)} is repeated; it "
                f"belongs to a different {kind} already. Give each its own id."
            )
    return list(by_id.values())


def _image_catalog(entries: list[Image], source: str) -> tuple[Catalog, Floats]:
    images = _distinct(entries, "image", source)
    sizes = np.array([(_length(image.width), _length(image.height)) for image in images])
    sizes[~(np.isfinite(sizes) & (sizes > 0))] = np.nan
    return _with_files([(image.id, image.file_name) for image in images]), sizes


def _length(value: Any) -> float:
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        return np.nan


def _with_files(images: Sequence[tuple[Id, object]]) -> Catalog:
    ids = tuple(id for id, _ in images)
    paths = tuple("" if path is None else str(path) for _, path in images)
    return Catalog(ids, tuple(map(stem, paths)), paths=paths) if any(paths) else Catalog(ids)


def _class_catalog(entries: list[Category], source: str) -> Catalog:
    categories = _distinct(entries, "category", source)
    names = tuple("" if entry.name is None else str(entry.name).strip() for entry in categories)
    return Catalog(tuple(entry.id for entry in categories), names if any(names) else None)


def _starts_with_parent(categories: list[Category]) -> bool:
    """Whether category 0 only stands over the real ones, as in the exports of Roboflow."""
    head, *rest = categories
    children = [entry for entry in rest if head.name and entry.supercategory == head.name]
    return head.id == 0 and 0 < len(children) == len(rest)


def _at_first(codes: Ints, describe: Describe) -> Describe:
    """Name a distinct value by the first row that has it."""
    return lambda code: describe(int(np.argmax(codes == code)))


def _listed(ids: Sequence[Id], catalog: Catalog, field: str, describe: Describe) -> Ints:
    """The position of each id in the file's own list of images or categories."""
    position = {id: place for place, id in enumerate(catalog.ids)}
    strays = [id for id in dict.fromkeys(ids) if id not in position]
    for id, hits in zip(strays, look_up(strays, catalog.ids, loosely=str), strict=True):
        if not hits:
            section = "images" if field == "image_id" else "categories"
            raise ValueError(
                f"{describe(ids.index(id))}: the {field} {quote(id)} is unknown; it is not "
                f'in the file\'s "{section}". Add it there, or remove the record.'
            )
        position[id] = hits[0]
    return np.fromiter(map(position.__getitem__, ids), np.int64, len(ids))


def _result_images(
    keys: list[tuple[Id | None, str | None]],
    codes: Ints,
    listed: list[Image] | None,
    source: str,
    describe: Describe,
) -> tuple[Catalog, Floats | None, Ints]:
    """The images of the results, their sizes if stated, and the position of each row's image."""
    if (None, None) in keys:
        where = _at_first(codes, describe)(keys.index((None, None)))
        raise ValueError(f'{where}: COCO JSON needs "image_id" here, to say which image it is on.')
    named = [(stem(str(file or "")) if id is None else id, file) for id, file in keys]
    if not listed:
        return _with_files(named), None, codes
    images, sizes = _image_catalog(listed, source)
    position = _listed([id for id, _ in named], images, "image_id", _at_first(codes, describe))
    return images, sizes, position[codes]
