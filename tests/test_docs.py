import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parents[1]
APPS = ("palestra", "combat", "warriors", "campaigns")
DJANGOS_OWN = {"models", "migrations", "templatetags"}
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
MARKDOWN = MarkdownIt().enable("table")


def paths_in(page):
    pattern = rf"`((?:{'|'.join(APPS)}|tests|templates|static)/[\w./-]*)`"
    return set(re.findall(pattern, page.read_text(encoding="utf-8")))


def links_in(page):
    """The file and the anchor of each relative link and picture."""
    html = MARKDOWN.render(page.read_text(encoding="utf-8"))
    for url in map(urlsplit, re.findall(r'<(?:a href|img src)="([^"]*)"', html)):
        if not url.scheme:
            yield (page.parent / unquote(url.path)).resolve() if url.path else page, unquote(url.fragment)


def anchors_in(page):
    """As GitHub makes them from the headings."""
    tokens = MARKDOWN.parse(page.read_text(encoding="utf-8"))
    headings = [tokens[at + 1].content for at, token in enumerate(tokens) if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_map_lists_every_feature():
    folders = {path.parent for app in APPS for path in (ROOT / app).glob("*/__init__.py")}
    features = {f"{one.relative_to(ROOT).as_posix()}/" for one in folders if one.name not in DJANGOS_OWN}
    assert features - paths_in(ROOT / "docs/architecture.md") == set()


def test_every_path_in_the_docs_exists():
    named = {path for page in PAGES for path in paths_in(page)}
    invented_for_the_recipe = {path for path in named if "wagers" in path}
    assert {path for path in named - invented_for_the_recipe if not (ROOT / path).exists()} == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_and_anchor_resolves(page):
    broken = [
        f"{file}#{anchor}"
        for file, anchor in links_in(page)
        if not file.exists() or (anchor and anchor not in anchors_in(file))
    ]
    assert broken == []


def test_every_page_is_listed_by_its_manual_and_every_manual_by_the_readme():
    def listed_by(page):
        if page.name == "README.md":
            return ROOT / "README.md"
        return (ROOT / "docs/developers" if page.parent == ROOT / "docs" else page.parent) / "README.md"

    assert [page for page in PAGES[1:] if page not in dict(links_in(listed_by(page)))] == []


def test_every_page_that_the_code_names_exists():
    files = [ROOT / "compose.yaml", ROOT / "Containerfile"]
    files += [path for folder in (*APPS, "tests") for path in (ROOT / folder).rglob("*.py")]
    named = {name for path in files for name in re.findall(r"\bdocs/[\w/-]+\.md", path.read_text("utf-8"))}
    assert named
    assert {name for name in named if not (ROOT / name).exists()} == set()
