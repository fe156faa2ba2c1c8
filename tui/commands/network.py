"""`tables` and `doctor`: what is on this network, and why it might not be seen."""

import asyncio
import json
import sys
from argparse import Namespace

from raider_tui.net.lan.browser import Browser
from raider_tui.net.lan.doctor import diagnose
from raider_tui.net.lan.help import NO_TABLE_HELP
from raider_tui.net.lan.listing import Listing

from ..lines.listings import listing_line, listing_text


def tables(args: Namespace) -> int:
    found, problem = asyncio.run(_look(args.interface))
    for listing in sorted(found, key=lambda each: (each.name.casefold(), each.id)):
        print(json.dumps(listing_line(listing)) if args.json else listing_text(listing))
    if not found:
        why = problem or f"No table was found. {NO_TABLE_HELP}"
        print(why, file=sys.stderr if args.json else sys.stdout)
    return int(bool(problem) and not found)


async def _look(interface: str | None) -> tuple[list[Listing], str | None]:
    async with Browser(interface) as browser:
        return await browser.look(), browser.problem


def doctor(args: Namespace) -> int:
    findings = asyncio.run(diagnose(args.interface))
    for finding in findings:
        print(f"{'ok' if finding.ok else 'PROBLEM':<8} {finding.text}")
    return int(not all(finding.ok for finding in findings))
