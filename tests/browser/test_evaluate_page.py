"""The page "Evaluate your files" gives what the command gives."""

import json
import re
import shutil
from contextlib import chdir

import pytest
from built_site import PATIENCE, PHONE, SITE, audit, scrolls_sideways, visit
from command_runner import run, write
from PIL import Image
from playwright.sync_api import expect

from book_site import evaluate_form
from mlmetrics import datasets

pytestmark = pytest.mark.usefixtures("runtime")


def choose(page, picker, path):
    kind = "webkitdirectory" if path.is_dir() else "multiple"
    field = page.locator(f"[data-picker='{picker}']:visible input[{kind}]")
    field.set_input_files(path)
    expect(field.locator("xpath=../../*[@class='chosen']")).to_contain_text(path.name)


def field(page, flag):
    return page.locator(f"[data-task]:visible [data-flag='{flag}']").locator("input, select").first


def evaluate(page, button="Evaluate"):
    """What the page shows in the end: the printed text, and the messages."""
    page.get_by_role("button", name=button, exact=True).click()
    expect(page.locator(".stop")).to_be_hidden(timeout=PATIENCE)
    printed = "".join(page.locator(".printed").all_text_contents())
    return printed, page.locator(".result .message").all_text_contents()


def command(folder, line):
    with chdir(folder):
        outcome = run(*line.split())
    return outcome.out, [line.split(": ", 2)[2] for line in outcome.err.splitlines()]


def as_yolo(folder):
    """The book's COCO sample and DETR's detections, as YOLO's text files and blank images."""
    truth = json.loads(datasets.path("coco-truth.json").read_bytes())
    found = json.loads(datasets.path("coco-detr.json").read_bytes())
    number = {category["id"]: i for i, category in enumerate(truth["categories"])}
    (folder / "images").mkdir()
    for i, image in enumerate(truth["images"]):
        width, height = image["width"], image["height"]
        exif = Image.Exif()
        exif[274] = 6 if i % 2 else 1  # Every other image is stored on its side.
        stored = Image.new("L", (height, width) if i % 2 else (width, height))
        stored.save(folder / "images" / f"{image['id']}.jpg", exif=exif)
        for side, records in (("labels", truth["annotations"]), ("found", found)):
            lines = [
                f"{number[r['category_id']]} {(x + w / 2) / width} {(y + h / 2) / height} "
                f"{w / width} {h / height} {r.get('score', '')}"
                for r in records
                if r["image_id"] == image["id"]
                for x, y, w, h in [r["bbox"]]
            ]
            write(folder / side / f"{image['id']}.txt", "\n".join(lines))
    write(folder / "data.yaml", f"names: {[c['name'] for c in truth['categories']]}")


def words_of(report):
    """A report's text and figures, with the last digits that depend on the processor cut off."""
    return re.sub(r"(\.\d{9})\d+", r"\1", report.read_text(encoding="utf-8"))


def test_each_kind_of_file_gives_the_commands_result(page, address, server, tmp_path):
    for name in ("coco-truth.json", "coco-detr.json", "spam.csv"):
        shutil.copy(datasets.path(name), tmp_path)
    visit(page, f"{address}/chapters/evaluate.html")
    assert [path for path in server.asked if "/python/" in path] == []
    assert evaluate(page) == ("", ["Choose a file or a folder under “Ground truth”."])

    choose(page, "ground-truth", tmp_path / "coco-truth.json")
    choose(page, "predictions", tmp_path / "coco-detr.json")
    page.get_by_text("More about the errors").click()
    field(page, "--errors").check()
    line = "detection coco-truth.json coco-detr.json --errors errors.csv --report report.html"
    assert evaluate(page) == command(tmp_path, line)
    assert page.locator(".typed").text_content() == f"mlmetrics {line}"
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the report").click()
    assert words_of(download.value.path()) == words_of(tmp_path / "report.html")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download errors.csv").click()
    assert words_of(download.value.path()) == words_of(tmp_path / "errors.csv")
    field(page, "--errors").uncheck()
    expect(page.frame_locator("iframe").locator(".mm-live")).to_be_visible()
    assert audit(page) == []

    as_yolo(tmp_path)
    asked = len(server.asked)
    choose(page, "ground-truth", tmp_path / "labels")
    choose(page, "predictions", tmp_path / "found")
    printed, (error,) = evaluate(page)
    assert (printed, [error]) == command(tmp_path, "detection labels found") and "--format" in error
    expect(page.locator(".is-named[data-flag='--format']")).to_be_visible()
    field(page, "--format").select_option("yolo")
    choose(page, "names", tmp_path / "data.yaml")
    choose(page, "images", tmp_path / "images")
    line = "detection labels found --format yolo --names data.yaml --images images"
    for protocol in ("coco", "ultralytics"):
        field(page, "--protocol").select_option(label=protocol)
        printed, (*messages, no_pictures) = evaluate(page)
        assert "The report has no pictures" in no_pictures
        assert printed and (printed, messages) == command(tmp_path, f"{line} --protocol {protocol}")
    assert server.asked[asked:] == []  # Nothing is sent, not even to the site itself.

    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    line = "classification spam.csv --truth spam --scores score"
    assert evaluate(page, "Try a classifier") == command(tmp_path, line)
    line = "retrieval dbpedia-qrels.txt dbpedia-minilm.txt"
    assert evaluate(page, "Try a search system") == command(datasets.path("spam.csv").parent, line)
    assert audit(page) == [] and not scrolls_sideways(page)

    evaluate(page, "Try a detector")
    square = {"image_id": 1, "category_id": 1, "segmentation": [[0, 0, 9, 0, 9, 9, 0, 9]]}
    truth = {
        "images": [{"id": 1, "width": 10, "height": 10}],
        "categories": [{"id": 1, "name": "cat"}],
        "annotations": [{**square, "id": 1, "bbox": [0, 0, 9, 9], "area": 81}],
    }
    choose(page, "ground-truth", write(tmp_path / "masks.json", truth))
    choose(page, "predictions", write(tmp_path / "found.json", [{**square, "score": 1}]))
    field(page, "--iou-type").select_option("segm")
    assert "pycocotools, a compiled library" in evaluate(page)[1][0]
    assert page.errors + page.outside == []


def test_a_report_lasts_only_as_long_as_its_files_and_its_choices(page, address, tmp_path):
    visit(page, f"{address}/chapters/evaluate.html")
    evaluate(page, "Try a detector")
    report = page.frame_locator("iframe")
    link = report.locator("header nav a").last
    section = report.locator(link.get_attribute("href"))
    expect(section).not_to_be_in_viewport()
    link.click()
    expect(section).to_be_in_viewport()
    classes = report.get_by_role("group", name="Per class")
    before = classes.locator("td:first-child").all_inner_texts()
    classes.get_by_role("button", name="class").click()
    assert classes.locator("td:first-child").all_inner_texts() == sorted(before) != before

    choice = field(page, "--iou-type")
    original = choice.input_value()
    choice.select_option("segm")
    expect(page.locator(".out-of-date")).to_be_visible()
    choice.select_option(original)
    expect(page.locator(".out-of-date")).to_have_count(0)

    found = json.loads(datasets.path("coco-detr.json").read_bytes())
    corners = [{**r, "bbox": [x, y, x + w, y + h]} for r in found for x, y, w, h in [r["bbox"]]]
    choose(page, "predictions", write(tmp_path / "corners.json", corners))
    expect(page.locator(".result > *")).to_have_count(0)
    evaluate(page)
    diagnosis = page.locator(".result > :first-child .message").first
    expect(diagnosis).to_contain_text("[x1, y1, x2, y2]")
    expect(diagnosis).to_be_in_viewport()


def test_a_dropped_file_past_the_limit_is_refused_before_python_loads(page, address, server):
    visit(page, f"{address}/chapters/evaluate.html")
    expect(page.get_by_role("button", name="Evaluate")).to_be_enabled()
    drop = """(side, size) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(size)], "<i>large.json"));
      side.dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }"""
    for side in page.locator(".side").all():
        side.evaluate(drop, evaluate_form.MOST_MEGABYTES * 510_000)
        expect(side).to_contain_text("<i>large.json")
    assert f"This page takes up to {evaluate_form.MOST_MEGABYTES} MB." in evaluate(page)[1][0]
    assert [path for path in server.asked if "/python/" in path] == []


def test_from_disk_the_page_says_how_to_serve_it(page):
    visit(page, (SITE / "chapters" / "evaluate.html").as_uri())
    expect(page.get_by_text("opened from disk cannot run Python")).to_be_visible()
    expect(page.get_by_role("button", name="Evaluate")).to_be_disabled()
