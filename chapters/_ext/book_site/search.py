"""The search index. It has one entry for each section, so a result lands on its answer."""

import json
import posixpath
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from book_site.python_files import RUNTIME

LIBRARY = RUNTIME.with_name("minisearch")  # tools/runtime.py fetches it.
FOLDED_CODE = {"tag_hide-input", "tag_hide-cell"}
QUESTIONS = "chapters/questions"
SIGNS = {"beta": "β", "sigma": "σ", "kappa": "κ", "sum": "Σ", "cdot": "×", "text": ""}
Entry = dict[str, Any]


def own_nodes(node: nodes.Node) -> Iterator[nodes.Node]:
    """What a reader sees in a node, without the parts that have their own entries."""
    for child in node.children:
        if isinstance(child, nodes.Element) and not is_left_out(child):
            yield from (child, *own_nodes(child))


def prose(node: nodes.Node) -> str:
    """A node's own words, without blocks of code and what they print."""
    parts = []
    for child in node.children:
        if isinstance(child, nodes.Text):
            parts.append(child.astext())
        elif isinstance(child, nodes.math):
            parts.append(without_tex(child.astext()))
        elif not (is_left_out(child) or isinstance(child, nodes.literal_block)):
            parts.append(prose(child) if isinstance(child, nodes.Inline) else f" {prose(child)} ")
    return "".join(parts)


def without_tex(formula: str) -> str:
    """A result shows its text as it is, so a formula is written with plain signs."""
    signs = re.sub(r"\\([a-z]+)", lambda command: SIGNS.get(command[1], command[1]), formula)
    return re.sub("[{}]", "", signs)


def is_left_out(node: Any) -> bool:
    if node.get("nb_element") == "cell_code_source":
        return any(
            FOLDED_CODE.intersection(n["classes"]) for n in (node.parent, node.parent.parent)
        )
    is_heading = isinstance(node, nodes.title) and isinstance(node.parent, nodes.section)
    apart = (nodes.section, addnodes.desc, nodes.raw, nodes.math_block, nodes.comment)
    return is_heading or isinstance(node, apart) or "solution" in node["classes"]


def entries(tree: nodes.document, page: str, *, is_chapter: bool) -> Iterator[Entry]:
    title = tree.next_node(nodes.title).astext()

    def entry(kind: str, heading: str, address: str, node: nodes.Node) -> Entry:
        inside = list(own_nodes(node))
        paragraphs = (prose(part) for part in inside if isinstance(part, nodes.paragraph))
        code = (part.astext() for part in inside if isinstance(part, nodes.literal_block))
        texts = {"answer": next(paragraphs, ""), "text": prose(node), "code": " ".join(code)}
        place = {"kind": kind, "page": title, "heading": heading, "address": address}
        return place | {name: " ".join(text.split()) for name, text in texts.items()}

    if page == QUESTIONS:  # Each question leads straight to the section that answers it.
        for item in tree.findall(nodes.definition_list_item):
            if (link := item[0].next_node(nodes.reference)) and link.get("internal"):
                address = posixpath.join(posixpath.dirname(page), link.get("refuri", ""))
                yield entry("question", item[0].astext(), posixpath.normpath(address), item[-1])
        return
    for section in tree.findall(nodes.section):
        if section["ids"] and isinstance(section[0], nodes.title):
            anchor = "" if section.parent is tree else f"#{section['ids'][0]}"
            kind = "chapter" if is_chapter else "page"
            yield entry(kind, section[0].astext(), f"{page}.html{anchor}", section)
    for definition in tree.findall(addnodes.desc):
        for name in definition[0]["ids"][:1]:
            yield entry("api", name, f"{page}.html#{name}", definition[-1])


def part_of(app: Sphinx, page: str) -> Path:
    """A page's entries are kept between builds, since a build may write only some pages."""
    return Path(app.doctreedir, f"{page}.search.json")


def index_page(app: Sphinx, tree: nodes.document, page: str) -> None:
    if app.builder.name == "html" and tree.next_node(nodes.title):
        found = entries(tree, page, is_chapter=page in app.env.toc_secnumbers)
        part_of(app, page).write_text(json.dumps(list(found)), encoding="utf-8")


def write_index(app: Sphinx) -> None:
    """The index is a script, and not JSON, so that a page that is opened from disk can load it."""
    parts = (part_of(app, page) for page in sorted(app.env.found_docs))
    index = [entry for part in parts if part.exists() for entry in json.loads(part.read_bytes())]
    script = f"globalThis.bookSearch = {{ entries: {json.dumps(index)} }};"
    folder = Path(app.outdir, "_static", "search")
    (folder / "entries.js").write_text(script, encoding="utf-8")
    shutil.rmtree(folder / LIBRARY.name, ignore_errors=True)
    if LIBRARY.exists():  # If not, the search page says what it lacks.
        shutil.copytree(LIBRARY, folder / LIBRARY.name)
