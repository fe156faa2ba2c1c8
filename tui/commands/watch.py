"""`watch`."""

from argparse import Namespace
from functools import partial
from typing import TYPE_CHECKING

from .arguments import UsageError
from .screens import need_terminal, show

if TYPE_CHECKING:
    from raider_tui.net.event.watcher import Watcher

    from ..web.server import WebServer


def _web_server(args: Namespace, watcher: "Watcher") -> "WebServer":
    from ..web.server import WebServer

    return WebServer(watcher, args.web, args.interface, args.chat, args.seats)


def watch(args: Namespace) -> int:
    if args.seats and args.web is None:
        raise UsageError("--seats are for phones: add --web.")
    if args.json or args.plain:
        from ..lines.spectator import Spectator
        from ..lines.terminal import run

        serve = None if args.web is None else partial(_web_server, args)
        return run(args, lambda terminal: Spectator(args, terminal, serve).run())
    need_terminal("watch")
    from ..wall.app import WallApp

    return show(
        WallApp(
            args.target,
            code=args.code,
            behind=args.behind,
            web_port=args.web,
            seats=args.seats,
            interface=args.interface,
            chat=args.chat,
            new_event=args.new_event,
            name=args.name,
        ),
        args.wifi,
    )
