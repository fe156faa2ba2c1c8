"""The least that Textual and zeroconf can do, as scripts."""

BARE_APP = """
from textual.app import App
from textual.widgets import Static

class Bare(App):
    count = 0

    def compose(self):
        yield Static("count 0")

    def key_up(self):
        self.count += 1
        self.query_one(Static).update(f"count {self.count}")

Bare().run()
"""

BARE_BROWSE = """
import json, queue, time

began = time.monotonic()
from zeroconf import IPVersion, ServiceBrowser, Zeroconf

kind, names = "_raider-tui._tcp.local.", queue.Queue()
zeroconf = Zeroconf(ip_version=IPVersion.V4Only)
ServiceBrowser(zeroconf, kind, handlers=[lambda name, **_: names.put(name)])
assert zeroconf.get_service_info(kind, names.get())
print(json.dumps({"type": "state", "seconds": time.monotonic() - began}), flush=True)
zeroconf.close()
"""
