"""The page as one response, with a policy that lets only its own style and script run."""

import base64
import gzip
import hashlib
import html
import re
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from string import Template

_STYLES = ("base.css", "felt.css", "hand.css", "layout.css", "keeping.css", "season.css")
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w.]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)
_SPARE = re.compile(r"^ *(?://.*\n|/\*(?:[^*]|\*(?!/))*\*/\n|\n)|^ +", re.MULTILINE)
_STATIC = files(__package__).joinpath("static")
_NOTICE = Template(
    '<!doctype html><html lang="en"><meta charset="utf-8"><title>Liar\'s Dice</title>'
    '<meta name="viewport" content="width=device-width, initial-scale=1"><style>$style</style>'
    '<main class="sorry"><h1>Liar\'s Dice</h1><p class="notice">$sentence</p></main></html>'
)


@dataclass(frozen=True)
class Page:
    html: bytes
    policy: str
    edition: str  # an open page reloads when its server comes back with another

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.html, compresslevel=4)


@cache
def load_page() -> Page:
    template, style = _read("page.html"), _trimmed("".join(map(_read, _STYLES)))
    script = '"use strict";\n' + _trimmed(_joined("main.js", set()))
    video = base64.b64encode(_STATIC.joinpath("awake.mp4").read_bytes()).decode()
    edition = hashlib.sha256((template + style + script).encode()).hexdigest()[:8]
    parts = {"style": style, "script": script, "video": video, "edition": edition}
    whole = Template(template).substitute(parts).encode()
    return Page(whole, _policy(style, script), edition)


@lru_cache(1)  # a room that scans together is sent the same bytes
def page_with(scene: bytes) -> Page:
    """The page, holding the JSON of a scene to draw until its stream opens."""
    page, held = load_page(), f'data-scene="{html.escape(scene.decode())}"'
    return replace(page, html=page.html.replace(b'data-scene="{}"', held.encode(), 1))


def notice_page(sentence: str) -> Page:
    """What a browser is shown in place of the page, when it is refused."""
    style = _read(_STYLES[0])
    whole = _NOTICE.substitute(style=style, sentence=html.escape(sentence)).encode()
    return Page(whole, _policy(style, ""), "")


def _joined(module: str, included: set[str]) -> str:
    """A module after those that it imports, in one scope: a phone then needs one request."""
    if module in included:
        return ""
    included.add(module)
    source = _read(module)
    imported = [_joined(name, included) for name in _IMPORT.findall(source)]
    return "".join([*imported, _EXPORT.sub("", _IMPORT.sub("", source))])


def _trimmed(source: str) -> str:
    """Less its indentation, and comments that have lines to themselves. No string spans lines."""
    return _SPARE.sub("", source)


def _read(name: str) -> str:
    return _STATIC.joinpath(name).read_text(encoding="utf-8")


def _policy(style: str, script: str) -> str:
    return (
        f"default-src 'none'; script-src {_source(script)}; style-src {_source(style)}; "
        "connect-src 'self'; img-src data:; media-src data:; base-uri 'none'; "
        "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    )


def _source(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
