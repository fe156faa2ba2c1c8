"""The manual's pages, so that tests can run what they show."""

import json
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def page(name):
    [file] = (ROOT / "docs").rglob(f"{name}.md")
    return file.read_text("utf-8")


def blocks(name, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```$", page(name))


def transcripts(name):
    """Each transcript on a page, with the verdict printed after it."""
    return list(zip(blocks(name, "toml"), map(json.loads, blocks(name, "json")), strict=True))
