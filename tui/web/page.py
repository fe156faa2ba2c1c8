"""The page as one response, with a policy that lets only its own style and script run."""

import base64
import gzip
import hashlib
from importlib.resources import files
from string import Template
from typing import NamedTuple


class Page(NamedTuple):
    html: bytes
    gzipped: bytes
    policy: str
    edition: str  # an open page reloads when its server comes back with another


def load_page() -> Page:
    html, style, script = (
        files(__package__).joinpath(f"page.{kind}").read_text(encoding="utf-8")
        for kind in ("html", "css", "js")
    )
    edition = hashlib.sha256((html + style + script).encode()).hexdigest()[:8]
    whole = Template(html).substitute(style=style, script=script, edition=edition).encode()
    policy = (
        f"default-src 'none'; script-src {_source(script)}; style-src {_source(style)}; "
        "connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'; require-trusted-types-for 'script'"
    )
    return Page(whole, gzip.compress(whole), policy, edition)


def _source(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
