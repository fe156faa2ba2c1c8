"""What a laptop can do for the phones that it serves."""

from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.text import clean, listed

from .command import Actor, FollowUp, Option, Order, PhoneLink, Power, Section
from .reading import closest, named_entrant

SWITCH = Section(
    "Phones",
    "A laptop at a table",
    lambda actor: actor.switch,
    "Phones cannot be turned on or off here.",
)
PHONES = Section(
    "Phones",
    "A laptop with phones",
    lambda actor: actor.server,
    "No phone has a seat on this laptop.",
    Power.ALL,
)


@SWITCH("phones", "Phones", "w", aliases=("phones on",))
def phones(actor: Actor, _: str) -> Order:
    """Let phones join, and show their link."""
    if not (actor.member and actor.source.addresses) or actor.view.link == "ended":
        raise IllegalMove("Phones can sit only at a table on the network: host or join one.")
    return Order(SWITCH.of(actor).start, topic="phones", listed=not actor.view.table.reserved)


@SWITCH("phones off", "Turn phones off", "x", subject="phones")
def phones_off(actor: Actor, _: str) -> Order:
    """They leave the table."""
    names = listed(actor.phones)
    question, cost = ("Turn phones off?", f"{names} will leave the table.") if names else ("", "")
    return Order(SWITCH.of(actor).stop, "Phones are off.", question, cost)


def _guests(actor: Actor, rest: str) -> FollowUp | None:
    guests = sorted(PHONES.of(actor).guests, key=lambda guest: guest[1])
    text = "For someone whose browser has forgotten them, or who has changed phones."
    options = (Option(name, name, "connected" if here else "offline") for name, here in guests)
    return None if rest else FollowUp(text, options)


@PHONES(
    "give back NAME", "Give a seat back", "b", aliases=("link",), asks=_guests, subject="person"
)
def give_back(actor: Actor, typed: str) -> Order:
    """A link for another phone. It moves that seat there, even in mid-game."""
    server = PHONES.of(actor)
    if not typed:
        raise IllegalMove("Type give back and the name of someone who sits here on a phone.")
    entrant = actor.organiser and named_entrant(actor.organiser.state.entrants.values(), typed)
    name = closest(entrant.name if entrant else typed, actor.phones)
    if not name and entrant:
        raise IllegalMove(f"{entrant.name} is not on a phone: use move instead.")
    who = name or clean(typed, 40)  # the server also knows those who have left
    text = f"Show this to {who} alone: the first phone to tap it gets their seat and cup."
    return Order(lambda: PhoneLink("give_back", who, server.give_back(who), text), listed=name)


def _answer(actor: Actor, typed: str, granted: bool) -> Order:
    server = PHONES.of(actor)
    if not server.seat_request:
        raise IllegalMove("No phone is asking for a seat back.")
    phone, name, _ = server.seat_request
    if typed not in ("", str(phone)):
        raise IllegalMove(f"It is phone {phone} that asks now, for {name}'s seat.")
    done = f"Phone {phone} {'gets' if granted else 'does not get'} {name}'s seat."
    label = f"Let phone {phone} in as {name}" if granted else f"Keep phone {phone} out"
    return Order(lambda: server.answer(phone, granted), done, label=label, rest=str(phone))


@PHONES("let in [PHONE]", "Let a phone in")
def let_in(actor: Actor, typed: str) -> Order:
    """Give a seat to the phone that asks for it back."""
    return _answer(actor, typed, True)


@PHONES("keep out [PHONE]", "Keep a phone out")
def keep_out(actor: Actor, typed: str) -> Order:
    """Refuse that."""
    return _answer(actor, typed, False)


def _addresses(actor: Actor, rest: str) -> FollowUp | None:
    server = PHONES.of(actor)
    text = f"The link is {server.url}. Choose the network that the phones are on."
    options = (Option(ip, ip, kind) for ip, kind in server.other_addresses)
    return None if rest else FollowUp(text, options)


@PHONES("address IP", "Use another address", "i", asks=_addresses, power=Power.OWN)
def address(actor: Actor, ip: str) -> Order:
    """Put another of this laptop's addresses in the phones' link."""
    server = PHONES.of(actor)
    others = [other for other, _ in server.other_addresses]
    if not others:
        raise IllegalMove("The page is served at no other address.")
    if ip not in others:
        raise IllegalMove(f"Type address and {listed(others, 'or')}.")
    return Order(lambda: server.use_address(ip))
