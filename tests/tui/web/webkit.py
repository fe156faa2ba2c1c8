"""Plays one game in WebKit, Safari's engine, over WebDriver. Run it on a sealed LAN."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.error import URLError
from urllib.request import ProxyHandler, Request, build_opener

from .browser import ESSENTIALS, MISFITS, READY, SEATS

PORT = 4444
PATIENCE = 120  # seconds
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
# Its own sandbox cannot be set up inside a test's namespace.
_HEADLESS = {
    "WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS": "1",
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
}


def until(find):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(URLError):  # the driver has yet to start, or the page has been redrawn
            if found := find():
                return found
        time.sleep(0.2)
    raise TimeoutError


class Driver:
    def __init__(self):
        self._url = f"http://127.0.0.1:{PORT}/session"
        browser = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
        options = {"webkitgtk:browserOptions": {"binary": str(browser), "args": ["--automation"]}}
        session = until(lambda: self.post("", capabilities={"alwaysMatch": options}))
        self._url += f"/{session['sessionId']}"

    def post(self, path, **body):
        request = Request(self._url + path, json.dumps(body).encode())
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as response:
            return json.load(response)["value"]

    def run(self, expression, *arguments):
        return self.post("/execute/sync", script=f"return {expression}", args=arguments)

    def find(self, selector):
        found = self.post("/elements", using="css selector", value=selector)
        return found and f"/element/{found[0][_ELEMENT]}"

    def click(self, selector):
        return (element := self.find(selector)) and not self.post(f"{element}/click")


def play(url):
    driver = Driver()
    driver.post("/window/rect", width=480, height=800)
    driver.post("/url", url=url)
    driver.post(until(lambda: driver.find(".entering #name")) + "/value", text="Bo")
    until(lambda: driver.click("#enter"))
    clicks, misfits = [], []

    def turn():
        if driver.find(".winner"):
            return True
        for key in ("call", "bid") if len(clicks) % 2 else ("bid", "call"):
            if driver.find(button := f"#actions {READY}[data-key={key}]"):
                misfits.extend(driver.run(f"({MISFITS})(arguments[0])", ESSENTIALS + SEATS))
                clicks.append(driver.click(button))
                break
        return False

    until(turn)
    headline = driver.run("document.querySelector('.winner').textContent")
    driver.post("/refresh")
    kept = bool(until(lambda: driver.find(".seated .winner")))
    return {"headline": headline, "clicks": len(clicks), "misfits": misfits, "kept_seat": kept}


def main():
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={PORT}"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=os.environ | _HEADLESS, process_group=0, **quiet) as driver:
        try:
            result = play(sys.argv[1])
        finally:
            os.killpg(driver.pid, signal.SIGTERM)
    print(json.dumps({"type": "played", **result}), flush=True)
