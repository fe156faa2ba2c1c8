"""`watch`."""

from argparse import Namespace

from .screens import need_terminal, show


def watch(args: Namespace) -> int:
    if args.json or args.plain:
        from ..lines import modes

        return modes.watch(args)
    need_terminal("watch")
    from ..wall.app import WallApp

    return show(
        WallApp(
            args.target,
            code=args.code,
            behind=args.behind,
            web_port=args.web,
            interface=args.interface,
            chat=args.chat,
            new_event=args.new_event,
        )
    )
