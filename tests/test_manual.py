"""The manual's links lead somewhere, and it shows every screenshot."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def links(page):
    """Each link's file and anchor."""
    for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page)):
        file, _, anchor = target.partition("#")
        yield (page.parent / file).resolve() if file else page, anchor


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    broken = [(f.name, a) for f, a in links(page) if not f.exists() or (a and a not in anchors(f))]
    assert broken == []


def test_every_page_and_screenshot_is_linked():
    linked = {file for page in PAGES for file, _ in links(page)}
    files = [*(ROOT / "docs").rglob("*.*"), *(ROOT / "screenshots").iterdir()]
    assert [file.name for file in files if file.resolve() not in linked] == []


def test_every_page_that_the_code_names_exists():
    code = [
        file for top in ("engine", "net", "tui", "tests") for file in (ROOT / top).rglob("*.py")
    ]
    text = "".join(file.read_text(encoding="utf-8") for file in [ROOT / "run.py", *code])
    named = set(re.findall(r"docs/[\w/-]+\.(?:md|html)", text + "".join(map(prose, PAGES))))
    assert named
    assert [path for path in named if not (ROOT / path).exists()] == []
