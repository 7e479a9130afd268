"""The report's tables, as HTML. Whatever came from a user passes through `text`."""

import math
from functools import cache
from html import escape
from itertools import zip_longest

from mlmetrics._common import drawing
from mlmetrics._common.tables import safe
from mlmetrics.report.matrix import Matrix
from mlmetrics.report.result import Section, formatted, words

NAMES = ("class", "image", "query", "actual", "predicted")  # Columns in which digits are names.
SORTABLE = ("per_class", "per_query")  # The script in page.html sorts these.
FEW_CLASSES = 5  # The largest errors of such a matrix are easy to see in it.


def text(value: object) -> str:
    return escape(safe(str(value)))


def element(tag: str, *children: str, **attributes: str) -> str:
    """An element round some HTML.

    >>> element("p", text("<script>"), class_="note")
    '<p class="note">&lt;script&gt;</p>'
    """
    named = {name.rstrip("_").replace("_", "-"): value for name, value in attributes.items()}
    pairs = "".join(f' {name}="{text(value)}"' for name, value in named.items() if value)
    return f"<{tag}{pairs}>{''.join(children)}</{tag}>"


def paragraph(content: str, *, style: str = "note") -> str:
    return element("p", text(content), class_=style) if content else ""


def cards(summary: Section) -> str:
    """Each figure of the summary, large, with its meaning."""
    items = [
        element("div", element("dt", name), element("dd", value), element("dd", text(meaning)))
        for name, value, meaning in summary.table.rows
    ]
    return element("dl", *items, class_="cards") + paragraph(summary.note)


def scrolling(
    title: str, header: list[str], rows: list[list[str]], *, style: str = "", footer: int = 0
) -> str:
    """A table of ready-made cells that scrolls inside the page, by keyboard too."""
    head = element("thead", element("tr", *header)) if header else ""
    lines, cut = [element("tr", *row) for row in rows], len(rows) - footer
    foot = element("tfoot", *lines[cut:]) if footer else ""
    grid = element("table", head, element("tbody", *lines[:cut]), foot, class_=style)
    return element("div", grid, class_="scroll", tabindex="0", role="group", aria_label=title)


def span_bar(left: float, length: float, scale: float, *, style: str = "") -> str:
    """A bar on a track that runs from 0 to `scale`."""
    if math.isnan(left + length) or not scale > 0:
        return ""
    place = f"margin-left:{left / scale:.1%};width:{abs(length) / scale:.1%}"
    return element("div", element("i", class_=style, style=place), class_="track")


def table(section: Section) -> str:
    """A section's table, with a bar in each cell of the column that it names."""
    grid, bar = section.table, section.bar
    header, rows = list(grid.header), grid.rows
    if not rows:
        return ""
    is_lone_record = (
        len(rows) == 1 and isinstance(section.data, dict) and section.noun not in header
    )
    if is_lone_record and header:  # As a list, it wraps on a phone.
        pairs = zip(header, rows[0], strict=True)
        items = [element("div", element("dt", name), element("dd", cell)) for name, cell in pairs]
        return element("dl", *items, class_="record")
    styles = ["number" if side == "right" else "" for side in grid.sides()]
    styles = ["" if name in NAMES else style for name, style in zip_longest(header, styles)]
    escaped = cache(text)  # Thousands of classes have few different cells.
    cells = [[escaped(cell) for cell in row] for row in rows]
    if bar and words(bar) in header:
        values = [record[bar] for record in section.records()]
        scale = 1 if bar == "AP" else max((v for v in values if v > 0), default=0)
        column = header.index(words(bar))
        bars = {value: span_bar(0, value, scale) for value in set(values)}
        for row, value in zip(cells, values, strict=True):
            row[column] = bars[value] + row[column]

    @cache
    def cell_of(tag: str, content: str, style: str) -> str:
        return element(tag, content, class_=style)

    def styled(tag: str, row: list[str]) -> list[str]:
        return [cell_of(tag, cell, style) for cell, style in zip(row, styles, strict=False)]

    body, style = [styled("td", row) for row in cells], "sortable" * (section.key in SORTABLE)
    return scrolling(
        section.title, styled("th", header), body, style=style, footer=section.averages
    )


def waterfall(section: Section) -> str:
    """The steps from one protocol to another, each a bar from the AP before it to the AP after."""
    steps = section.records()
    aps = [step["AP"] for step in steps]
    bars = [(0.0, aps[0]), *drawing.waterfall(aps)[1:], (0.0, aps[-1])]
    rows: list[list[str]] = []
    for step, (left, length) in zip([*steps, {"AP": aps[-1]}], bars, strict=True):
        change = step.get("change") if rows else None
        style = "" if change is None else "rise" if change >= 0 else "fall"
        name = text(step.get("convention", "Result")) + span_bar(
            left, length, max(aps), style=style
        )
        numbers = [
            "" if change is None else formatted("change", change),
            formatted("AP", step["AP"]),
        ]
        rows.append([element("td", name), *(element("td", n, class_="number") for n in numbers)])
    header = [element("th", "convention")]
    header += [element("th", name, class_="number") for name in ("change", "AP")]
    grid = scrolling(section.title, header, rows, style="waterfall")
    return element("h3", text(section.title)) + grid + paragraph(section.note)


def matrix_tables(matrix: Matrix) -> str:
    """A confusion matrix, cut to its commonest classes, and its largest errors."""
    kept, support = matrix.commonest(), matrix.support()
    background = "(no object)" if "background" in matrix.labels else "background"
    names = [text(background if label is None else label) for label in kept]
    upright = max(map(len, names)) > 3
    header = [element("th", "actual ↓ predicted →")]
    header += [
        element("th", element("span", name) if upright else name, scope="col") for name in names
    ]
    rows = [
        [element("th", name, scope="row")]
        + [matrix_cell(matrix.cells[row, column], support[row], row == column) for column in kept]
        for row, name in zip(kept, names, strict=True)
    ]
    if None in kept:
        rows[-1][-1] = element("td", "–")  # Detection has no true negatives.
    style = "matrix with-background" if None in kept else "matrix"
    html = element("h3", matrix.title) + scrolling(matrix.title, header, rows, style=style)
    html += paragraph(matrix.note())
    if len(matrix.labels) <= FEW_CLASSES:
        return html
    confused = Section("confusions", "Classes most often confused", matrix.confusions())
    return html + (element("h3", confused.title) + table(confused) if confused.data else "")


def matrix_cell(count: int, row_total: int, right: bool) -> str:
    if not count:
        return element("td", "·")
    shade = f"--share:{8 + 37 * count / row_total:.0f}%"
    return element("td", f"{count:,}", class_="right" if right else "wrong", style=shade)
