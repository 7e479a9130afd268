"""The search lands on the page that answers."""

import os
from urllib.parse import unquote, urlencode, urlsplit

import pytest
from built_site import PHONE, SITE, anchors, audit, parsed, scrolls_sideways
from playwright.sync_api import expect

# Each query, and the pages that may come first.
ANSWERS = {
    "maxDets": ["coco"],
    "mAP50-95": ["detection-ap", "coco", "yolo"],
    "what is precison": ["confusion-matrix"],
    "interpolaton": ["detection-ap", "tools-disagree"],
    "treshold": ["threshold", "reference/glossary"],
    "--fail-under": ["manual/command"],
    "F1": ["threshold"],
    "IoU": ["boxes", "reference/glossary"],
    "AP": ["average-precision"],
    "recall": ["confusion-matrix"],
    "micro or macro": ["many-classes", "ingredients"],
    "true negative in detection": ["boxes"],
    "with_precision": ["manual/package"],
    "f-measure": ["threshold"],
    "cocoapi max detections": ["coco"],
    "how is average iou calculated": ["tools-disagree"],
    "mAP lower than precision and recall": ["yolo"],
}


@pytest.fixture
def find(page, address):
    """Search, and give the results' addresses without their queries."""
    if not (SITE / "_static" / "search" / "minisearch" / "LICENSE.txt").exists():
        stop = pytest.fail if os.environ.get("REQUIRE_RUNTIME") else pytest.skip
        stop("The site was built without the search. Run `make book` while online.")

    def results(query):
        page.goto(f"{address}/search.html?{urlencode({'q': query})}")
        expect(page.locator("#search-count")).to_contain_text(f"“{query}”")
        links = [link.get_attribute("href") for link in page.locator("ul.search a").all()]
        return [urlsplit(link)._replace(query="") for link in links]

    return results


def test_each_spelling_of_a_metric_finds_the_same_section(find):
    (first,) = {find(query)[0] for query in ("mAP50-95", "mAP@0.5:0.95", "mAP@[.5:.95]")}
    assert first.path == "chapters/detection-ap.html"


def test_code_is_searched_only_for_a_query_that_looks_like_code(page, find):
    find("important")
    assert "import" not in map(str.lower, page.locator("ul.search mark").all_inner_texts())
    assert find("average_precision_score")
    in_prose = "/print/i.test(e.page + e.heading + e.text)"
    in_code = f"bookSearch.rank('%s').entries.filter((e) => !{in_prose})"
    assert page.evaluate(in_code % "print") == []
    assert page.evaluate(in_code % "print()")


def test_a_result_shows_the_first_paragraph_of_its_section(page, find):
    link = find("IoU")[0]
    section = parsed(SITE / link.path).find(id=link.fragment)
    expect(page.locator("ul.search p").first).to_have_text(section.p.get_text())


def test_a_formula_in_a_result_is_written_without_tex(page, find):
    find("what is f-beta")
    expect(page.locator("ul.search p").first).to_contain_text("with a weight, β (beta)")


def test_without_its_library_the_search_page_says_so(page, server, address):
    server.missing.append("minisearch")
    page.goto(f"{address}/search.html?q=recall")
    expect(page.locator("#search-count")).to_contain_text("not available")


def test_the_first_result_is_a_real_place_on_the_page_that_answers(page, find):
    find("precision")
    wrong = {}
    for query, names in ANSWERS.items():
        page.get_by_role("searchbox").fill(query)
        expect(page.locator("#search-count")).to_contain_text(f"“{query}”")
        link = urlsplit(page.locator("ul.search a").first.get_attribute("href"))
        answers = link.path in [f"chapters/{name}.html" for name in names]
        if not (answers and unquote(link.fragment) in {"", *anchors(SITE / link.path)}):
            wrong[query] = link.geturl()
    assert wrong == {}
    assert audit(page) + page.errors + page.outside == []


@pytest.mark.usefixtures("find")
def test_from_disk_on_a_phone_a_result_opens_at_its_marked_match(page):
    page.set_viewport_size(PHONE)
    page.goto(f"{(SITE / 'search.html').as_uri()}?q=maxdets")
    expect(page.locator("ul.search mark").first).to_have_text("maxDets")
    assert not scrolls_sideways(page)
    page.locator("ul.search a").first.tap()
    page.wait_for_function("CSS.highlights.get('search')?.size")
    page.evaluate("MathJax.startup.promise")
    expect(page.locator(":target > :is(h1, h2, h3, h4)")).to_be_in_viewport()
    assert page.errors == []


def test_a_query_that_matches_nothing_says_so_and_stays_text(page, find):
    assert find("<qqqq>") == []
    expect(page.locator("#search-count")).to_contain_text("Nothing matches “<qqqq>”")
