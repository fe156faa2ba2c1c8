"""A class name means one thing in the whole source."""

import re
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_no_two_classes_share_a_name():
    files = [path for part in ("engine", "net", "tui") for path in (ROOT / part).rglob("*.py")]
    text = "\n".join(path.read_text("utf-8") for path in files)
    names = Counter(re.findall(r"(?m)^class (\w+)", text))
    assert len(names) > 100 and [name for name, count in names.items() if count > 1] == []
