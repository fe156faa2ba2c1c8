"""`night` and `tournament`."""

from argparse import Namespace
from functools import partial
from typing import TYPE_CHECKING

from raider_tui.engine.tournament.plan import Plan, event_rules

from ..tournament.venue import EventOptions, open_venue
from ..typed_settings import read_settings
from .arguments import UsageError, as_usage
from .screens import need_terminal, show

if TYPE_CHECKING:
    from ..lines.terminal import Terminal

_PLANNED = ("title", "table_size", "minutes", "start_at")
_OF_ROUNDS = ("rounds", "final", "break_seconds", "wait")


def tournament(args: Namespace) -> int:
    return _open(args, night=False)


def night(args: Namespace) -> int:
    return _open(args, night=True)


def _open(args: Namespace, night: bool) -> int:
    setup = _setup(args, night)
    if args.plain or args.json:
        from ..lines.terminal import run

        return run(args, partial(organise, args, setup))
    need_terminal(args.command)
    from ..app.shell import RaiderApp

    return show(RaiderApp(name=args.name, interface=args.interface, event=setup), args.wifi)


def _setup(args: Namespace, night: bool) -> EventOptions:
    phones, web_port = night or bool(args.web), args.web.port if args.web else None
    plan, stored = _plan(args, night), args.resume or None
    return EventOptions(plan, args.private, phones, web_port, args.port, stored, night=night)


def _plan(args: Namespace, night: bool) -> Plan | None:
    keys = _PLANNED if night else _PLANNED + _OF_ROUNDS
    chosen = {key: value for key in keys if (value := getattr(args, key)) is not None}
    if args.resume is not None:
        if chosen or args.game or args.preset or args.rule or args.private:
            raise UsageError(
                f"--resume goes on as the {args.command} was set up: leave its settings out."
            )
        return None
    with as_usage():
        rules = event_rules(night, args.game or "raider", args.preset, read_settings(args.rule))
        plan = Plan.usual(rules, night).but(**chosen)
        plan.check()
    return plan


async def organise(args: Namespace, setup: EventOptions, terminal: "Terminal") -> None:
    from ..tournament.organiser_lines import OrganiserLines, offer_unfinished

    async with await open_venue(await offer_unfinished(setup, terminal), args.interface) as venue:
        await OrganiserLines(venue, terminal, terminal.player).run()
