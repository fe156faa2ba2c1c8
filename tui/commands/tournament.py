"""`tournament`."""

from argparse import Namespace

from raider_tui.engine.games import make_rules
from raider_tui.engine.tournament.plan import Plan

from ..tournament.venue import Setup, open_venue
from ..typed_settings import read_settings
from .arguments import UsageError, as_usage
from .screens import need_terminal, show

_PLANNED = ("title", "rounds", "table_size", "final", "minutes", "start_at", "break_seconds")


def tournament(args: Namespace) -> int:
    web_port = None if args.web is True else args.web
    setup = Setup(
        _plan(args), args.private, args.web is not None, web_port, args.port, args.resume or None
    )
    if args.plain or args.json:
        return _in_lines(args, setup)
    need_terminal("tournament")
    from ..tournament.organiser_app import OrganiserApp

    return show(OrganiserApp(setup, args.interface), args.wifi)


def _plan(args: Namespace) -> Plan | None:
    chosen = {key: value for key in _PLANNED if (value := getattr(args, key)) is not None}
    if args.resume is not None:
        if chosen or args.game or args.preset or args.rule or args.private:
            raise UsageError(
                "--resume goes on as the tournament was set up: leave its settings out."
            )
        return None
    with as_usage():
        rules = make_rules(
            args.game or "raider", args.preset or "standard", read_settings(args.rule)
        )
        plan = Plan(rules=rules, **chosen)
        plan.check()
    return plan


def _in_lines(args: Namespace, setup: Setup) -> int:
    from ..lines.terminal import Terminal, run
    from ..tournament.organiser_lines import OrganiserLines, offer_unfinished

    async def organise(terminal: Terminal) -> None:
        venue = await open_venue(await offer_unfinished(setup, terminal), args.interface)
        try:
            await OrganiserLines(venue, terminal).run()
        finally:
            await venue.close()

    return run(args, organise)
