"""What the lobby says about the table, its seats and the way in."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from textual.content import Content

from raider_tui.engine.games import game_of
from raider_tui.engine.rules import MAX_SEATS, MIN_SEATS
from raider_tui.engine.text import listed
from raider_tui.net.source import Source
from raider_tui.net.table.length import next_rules
from raider_tui.net.table.presence import absent
from raider_tui.net.table.state import Member, Table
from raider_tui.net.view import View

from ...actions.buttons import is_offered
from ...present.absence import absent_text
from ...present.length import about_minutes, table_length_text
from ...present.line import line_text, night_offer
from ...present.reach import out_of_reach
from ...present.rules import guide, stakes_text, twists, variety
from ...present.seats import presence
from ...widgets.rows import Row, labelled, muted

if TYPE_CHECKING:
    from ...web.server import WebServer

NONE_FOUND = (
    "No table with a free seat was found, so this one is yours, and others who join will land "
    "here. If a friend is already hosting, the network may be hiding them: press {} to ask the "
    "doctor, or to find their table by its address."
)
EMPTY = "\0"  # starts the id of an empty seat's row; no name can


def heading(view: View, covering: bool) -> Content:
    table = view.table
    name = Content.styled(table.name, "bold $primary")
    if not table.game or table.running:
        return name + muted(f" · {variety(table.rules)}")
    winners = listed(table.game.winners) or "Nobody"
    heading = name + muted(" · ") + f"★ {winners} won game {table.number}"
    link = Content.from_markup("   [b $primary]l[/] [@click=screen.last_game]look back[/]")
    return heading + link if covering else heading


def how_to_join(source: Source, url: str, scannable: bool) -> Content:
    if not (command := join_command(source)):
        return muted("This table is on this machine alone.")
    if why := out_of_reach(source.addresses):
        return Content.styled(why, "$error")
    code = source.code
    found = Content.assemble(muted("Friends run "), ("raider-tui join", "bold"))
    if code:
        found += Content.assemble(muted(" and give the code "), (code, "bold $primary"))
    others = ", ".join(host_addresses(source.view)[1:])
    also = muted(f" (also {others})" if others else "")
    laptops = Content.assemble(found, muted("\nor, by address, "), (command, "bold"), also)
    if not source.view.me or not source.addresses:
        return laptops
    if url:
        how = "scan, or open" if scannable else "open"
        return Content.assemble(laptops, muted(f"\nPhones {how} "), (url, "bold"))
    link = "[b $primary]p[/] [@click=screen.phones]Let friends play on their phones[/]"
    return laptops + Content.from_markup(f"\n{link}")


def about_the_link(server: "WebServer") -> list[Content]:
    """Why no phone can reach the page or has, and the laptop's other addresses."""
    if server.address.problem:
        return [Content.styled(f"Phones cannot join. {server.address.problem}", "$error")]
    lines = []
    if causes := server.address.causes:
        heading = Content.styled("No phone has reached the page. Check in order:", "$warning")
        lines += [heading, *map(Content, causes)]
    if others := listed(str(each) for each in server.other_addresses if each.is_real):
        link = Content.from_markup("[b $primary]a[/] [@click=screen.do('address')]switches[/]")
        lines.append(muted(f"The page is also at {others}: ") + link)
    return lines


def seats_title(table: Table) -> str:
    """It has the length, since the QR code may leave no room for the rules."""
    seats = len(table.names("seated"))
    minutes = about_minutes(table.rules, seats, table.minutes)
    return f"Seats · {seats} of {MAX_SEATS} · {f'~{minutes} min' if minutes else 'no end'}"


def unseated(table: Table) -> str:
    watching = listed(table.names("watching"))
    return " · ".join(filter(None, [line_text(table), watching and f"watching: {watching}"]))


def seat_rows(view: View, seated: list[Member], width: int) -> Iterator[Row]:
    table = view.table
    for member in seated:
        tags = {
            presence(member): bool(presence(member)),  # first, since a long name cuts the rest off
            "you": member.name == view.me,
            "owner": member.name == table.acting_owner,
            f"{member.level} bot": bool(member.level),
            f"phone via {member.at}": bool(member.at),
        }
        name = Content.styled(member.name, "$primary" if member.name == view.me else "")
        about = muted(" " + ", ".join(tag for tag, applies in tags.items() if applies))
        about = about.truncate(max(width - name.cell_length, 1), ellipsis=True)
        cross = " ×" if view.owns and member.name != view.me else "  "
        yield Row(member.name, name, about + Content.styled(cross, "$error"))
    for n in range(MAX_SEATS - len(seated)):
        invite = view.owns and n == 0
        yield Row(f"{EMPTY}{n}", muted("+ add a bot") if invite else Content.styled("·", "$line"))


def rules_summary(view: View, width: int) -> Content:
    rules = next_rules(view.table)
    facts = {
        "Raise": game_of(rules).raise_rule if guide(rules).orders else "",
        "Dice": guide(rules).dice.format(rules.dice),
        "Stakes": stakes_text(rules),
        "Clock": f"{rules.clock:g} seconds a turn" if rules.clock else "none",
        "Length": table_length_text(view.table).lower().rstrip("."),
        "Also": "; ".join(twists(rules)),
    }
    return Content("\n").join(
        line for word, text in facts.items() for line in labelled(word, text, 7, width)
    )


def next_step(view: View) -> str:
    missing = absent_text(view.table, view.me)
    step = (
        "The menu can free a seat."
        if any(is_offered(view, f"stand up {name}") for name in absent(view.table))
        else _step(view)
    )
    return f"{missing} {step}".lstrip()


def _step(view: View) -> str:
    table = view.table
    seats = len(table.names("seated"))
    member = table.members.get(view.me or "")
    if member and member.role == "watching" and not view.owns:
        way_in = "A seat is free." if table.free_seats else "You can join the line for a seat."
        return f"You are watching. {way_in}"
    if table.start_at > seats:
        return f"The game starts by itself when {table.start_at} seats are filled."
    if seats < MIN_SEATS:
        return "Waiting for company" + (": a friend, or a bot." if view.owns else ".")
    if view.owns and (offer := night_offer(table)):
        return f"{offer} Press n for one, or take turns."
    if view.owns:
        return "Start when everyone is in."
    return f"{'You are in. ' if member else ''}{table.acting_owner} will start the game."


def host_addresses(view: View) -> tuple[str, ...]:
    """Empty for a solo game."""
    return view.table.members[view.table.host].addresses


def join_command(source: Source) -> str | None:
    """What a friend types if their list does not show this table."""
    if not (addresses := host_addresses(source.view)):
        return None
    code = f" --code {source.code}" if source.code else ""
    return f"raider-tui join {addresses[0]}{code}"
