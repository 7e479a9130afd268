"""The page that `--report` writes, opened from disk."""

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from command_runner import birds, coco_files, run, thing, write
from figure_harness import drag, number, point

import mlmetrics as mm

NAMES = ("</script><script>window.ran=1</script>", "$x_1$", "<b>" + "long" * 30)


def open_report(page, folder, *arguments):
    """Open the report of a run, and return its live figure."""
    report = folder / "report.html"
    assert run(*arguments, "--report", report).code == 0
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(report.as_uri())
    figure = page.locator(".mm-live > .mm-figure")
    figure.wait_for()
    assert [url for url in requests if not url.startswith("data:")] == [report.as_uri()]
    return figure


def detector(folder):
    return ["detection", *birds(folder, NAMES), "--reconcile", "voc07", "--interval"]


def tagger(folder):
    first, second, _ = NAMES
    table = write(folder / "t.csv", f"{first},{second},p,q\n1,0,0.9,0.4\n0,1,0.2,0.3\n")
    pairs = ["--truth", first, "--scores", "p", "--truth", second, "--scores", "q"]
    return ["classification", table, *pairs, "--threshold", 0.5]


def counts(figure, kinds=("tp", "fp", "fn")):
    return [number(figure, kind) for kind in kinds]


@pytest.mark.parametrize("task", [detector, tagger])
@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (390, "dark")])
def test_a_report_fits_is_accessible_and_keeps_names_as_text(page, tmp_path, task, width, scheme):
    page.set_viewport_size({"width": width, "height": 900})
    page.emulate_media(color_scheme=scheme)
    open_report(page, tmp_path, *task(tmp_path))
    assert (page.errors, page.evaluate("window.ran")) == ([], None)
    assert page.locator(".thumbnails b").all_inner_texts() == list(NAMES[:2])
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert Axe().run(page, options={"preload": False}).response["violations"] == []


def test_the_classes_sort_by_click_and_by_key_in_a_sandboxed_frame(page, tmp_path):
    sizes = {"undefined": 9, "c10": 1000, "c9": 20, "absent": 0}
    objects = [
        thing([20 * i, 0, 9, 9], label=label)
        for label, size in enumerate(sizes.values(), 1)
        for i in range(size)
    ]
    found = [{**one, "score": 0.5} for one in objects[:109]]
    open_report(page, tmp_path, "detection", *coco_files(tmp_path, objects, found, names=sizes))
    frame = '<iframe sandbox="allow-scripts" src="report.html" width="900" height="600"></iframe>'
    page.goto(write(tmp_path / "frame.html", frame).as_uri())
    table = page.frame_locator("iframe").get_by_role("group", name="Per class")
    names, sorted_by = table.locator("td:first-child"), table.locator("[aria-sort]")
    table.get_by_role("button", name="class").wait_for()
    assert names.all_inner_texts() == ["c9", "c10", "undefined", "absent"]
    for column, key, direction, expected in [
        ("objects", None, "ascending", "absent undefined c9 c10"),
        ("AP", "Enter", "ascending", "c9 c10 undefined absent"),
        ("AP", "Space", "descending", "undefined c10 c9 absent"),
        ("class", None, "ascending", "absent c9 c10 undefined"),
    ]:
        button = table.get_by_role("button", name=column, exact=True)
        button.press(key) if key else button.click()
        assert names.all_inner_texts() == expected.split()
        assert (sorted_by.inner_text(), sorted_by.get_attribute("aria-sort")) == (column, direction)


def test_a_classifiers_classes_and_a_search_systems_queries_sort_too(page, tmp_path):
    labels = write(tmp_path / "t.csv", "a,b\nx,x\nx,y\nx,y\ny,y\nz,z\nz,x\n")
    qrels = write(tmp_path / "qrels.txt", "x 0 d 1\ny 0 d 1\nz 0 d 1\n")
    ranks = "x Q0 e 1 2 r\ny Q0 d 1 2 r\nz Q0 e 1 2 r\nz Q0 d 2 1 r\n"
    averages = [f"{kind} average" for kind in ("macro", "weighted", "micro")]
    for title, column, last, arguments in [
        (
            "Per class",
            "recall",
            averages,
            ["classification", labels, "--truth", "a", "--predicted", "b"],
        ),
        ("Per query", "RR", [], ["retrieval", qrels, write(tmp_path / "run.txt", ranks)]),
    ]:
        assert run(*arguments, "--report", tmp_path / "report.html").code == 0
        page.goto((tmp_path / "report.html").as_uri())
        table = page.get_by_role("group", name=title)
        for expected in ("xzy", "yzx"):
            table.get_by_role("button", name=column, exact=True).click()
            assert table.locator("td:first-child").all_inner_texts() == [*expected, *last]


def test_a_detectors_figure_starts_at_the_recommended_confidence_and_moves(page, tmp_path):
    figure = open_report(page, tmp_path, *detector(tmp_path))
    assert (number(figure, "threshold"), counts(figure)) == (0.6, [2, 2, 2])
    figure.get_by_role("slider").press("Home")
    assert counts(figure) == [2, 4, 2]


def test_a_classifiers_figure_is_exact_though_it_offers_fewer_thresholds(page, tmp_path):
    random = np.random.default_rng(0)
    truth = random.integers(2, size=5000)
    scores = random.normal(truth)
    rows = "".join(f"{label},{score}\n" for label, score in zip(truth, scores, strict=True))
    table = write(tmp_path / "t.csv", "a,b\n" + rows)
    figure = open_report(page, tmp_path, "classification", table, "--truth", "a", "--scores", "b")
    before, strip = number(figure, "threshold"), figure.get_by_role("slider")
    drag(page, point(strip), point(strip, 0.8))
    threshold = number(figure, "threshold")
    assert threshold > before
    shown = mm.Confusion(*counts(figure, ("tp", "fp", "fn", "tn")))
    assert shown == mm.confusion(truth, scores >= threshold)
