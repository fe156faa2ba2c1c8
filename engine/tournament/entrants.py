"""P7: entering, leaving, names and devices."""

from ..errors import IllegalMove, RaiderError
from ..text import NAME_LENGTH, clean_name, same_name
from .events import Entered, Moved
from .limits import MAX_ENTRANTS
from .state import Entrant, Status, Tournament

ORGANISER = "Organiser"  # the name under which the organiser's laptop sits in on every table
NAME_FIXED = "Only the organiser can change your name now: ask them."
NOT_ADMITTED = "Only the organiser can let you in: ask them to admit you."
MAX_LISTED = 2 * MAX_ENTRANTS  # with those who wait or have withdrawn


class NameInUse(RaiderError):
    pass


class NoRoom(RaiderError):
    pass


def enter(tournament: Tournament, event: Entered) -> Tournament:
    """A newcomer waits to be admitted if entries are closed, or only the final is left."""
    if tournament.with_key(event.key):
        raise IllegalMove("That device has entered already.")
    _check_name(tournament, event.name, None)
    night = tournament.plan.night
    if night and tournament.phase == "over":
        raise IllegalMove("This night is over: ask the host to open another.")
    waits = tournament.entries_closed or not (night or tournament.rounds_left)
    if not waits:
        _check_room(tournament)
    if len(tournament.entrants) >= MAX_LISTED and not night:
        raise NoRoom("This tournament has had all the entrants that it can list: watch it instead.")
    number = tournament.entered + 1
    status: Status = "waiting" if waits else "playing"
    entrant = Entrant(number, event.key, event.name, event.phone, status)
    tournament = _in_use_again(tournament, event.key)
    return tournament.but(entrants={**tournament.entrants, number: entrant}, entered=number)


def withdraw(tournament: Tournament, number: int) -> Tournament:
    entrant = tournament.entrant(number)
    if entrant.status == "withdrawn":
        raise IllegalMove("You have withdrawn already: the organiser can admit you again.")
    # Coming back under a new number must not shake off what the organiser decided.
    decided = any(
        number in (getattr(step.decision, "entrant", None), getattr(step.decision, "other", None))
        for step in tournament.steps
    )
    if tournament.phase == "signup" and not decided:
        return _without(tournament, number)
    may_return = tournament.plan.night and entrant.status == "playing"
    return tournament.with_entrant(number, status="withdrawn", left="quit" if may_return else "")


def go_home(tournament: Tournament, number: int) -> Tournament:
    if tournament.entrant(number).status != "playing":
        raise IllegalMove("They have left already.")
    return tournament.with_entrant(number, status="withdrawn", left="silent")


def come_back(tournament: Tournament, number: int) -> Tournament:
    if not tournament.entrant(number).left:
        raise IllegalMove(NOT_ADMITTED)
    return set_status(tournament, number, "playing")


def set_status(
    tournament: Tournament, number: int, status: Status, *, struck: bool = False
) -> Tournament:
    entrant = tournament.entrant(number)
    if status == "playing" and entrant.merged_into:  # its points would be counted twice
        kept = tournament.entrant(entrant.merged_into)
        raise IllegalMove(f"{entrant.name} was merged into {kept.name}: undo that, or enter again.")
    if status == "playing" and entrant.status != "playing":
        _check_room(tournament)
    return tournament.with_entrant(number, status=status, struck=struck, left="")


def status_back(tournament: Tournament, before: Entrant) -> Tournament:
    back = set_status(tournament, before.number, before.status, struck=before.struck)
    return back.with_entrant(before.number, left=before.left)


def strike(tournament: Tournament, number: int) -> Tournament:
    entrant = tournament.entrant(number)
    if entrant.struck:
        raise IllegalMove(f"{entrant.name} has been struck out already.")
    return set_status(tournament, number, "withdrawn", struck=True)


def check_not_replaced(tournament: Tournament, event: Entered) -> None:
    """A phone that is entered on purpose has a new key, so this one is only being restored."""
    if event.phone and event.key in tournament.replaced:
        raise IllegalMove("The organiser has moved your place to another device: play on there.")


def rename(tournament: Tournament, number: int, name: str) -> Tournament:
    entrant = tournament.entrant(number)
    _check_name(tournament, name, number)
    former = tuple(each for each in (*entrant.former, entrant.name) if each != name)
    return tournament.with_entrant(number, name=name, former=former)


def choose_name(tournament: Tournament, number: int, name: str) -> Tournament:
    entrant = tournament.entrant(number)
    if not entrant.may_choose_name:
        raise IllegalMove(NAME_FIXED)
    if name == entrant.name:
        raise IllegalMove(f"You are {name} already.")
    return rename(tournament, number, name)


def move(tournament: Tournament, event: Moved) -> Tournament:
    entrant, device = tournament.entrant(event.entrant), tournament.entrant(event.device)
    if entrant is device:
        raise IllegalMove("Enter on the new device under another name, and give both names.")
    seated = any(device.number in match.entrants for match in tournament.matches)
    if seated or device.number in tournament.night.scores:
        raise IllegalMove(
            f"{device.name} has been seated, so is not a new device: enter again on it by "
            "another name."
        )
    moved = tournament.with_entrant(entrant.number, key=device.key, phone=device.phone)
    moved = moved.but(replaced={**moved.replaced, entrant.key: entrant.number})
    return _without(moved, device.number)


def move_back(tournament: Tournament, event: Moved, before: Tournament) -> Tournament:
    """If the old device has entered again meanwhile, it cannot be two entrants."""
    entrant, device = before.entrant(event.entrant), before.entrant(event.device)
    if other := tournament.with_key(entrant.key):
        raise IllegalMove(f"The old device is now {other.name}: move {entrant.name} to that.")
    _check_name(tournament, device.name, None)
    back = tournament.with_entrant(entrant.number, key=entrant.key, phone=entrant.phone)
    listed = {**back.entrants, device.number: device.but(status="waiting")}
    back = _in_use_again(back, entrant.key).but(entrants=dict(sorted(listed.items())))
    return status_back(back, device)


def names_in_use(tournament: Tournament, number: int | None) -> list[str]:
    """By anyone but that entrant, now or earlier."""
    others = (each for each in tournament.entrants.values() if each.number != number)
    return [ORGANISER, *(used for each in others for used in (each.name, *each.former))]


def name_in_use(tournament: Tournament, name: str) -> NameInUse:
    where = "tonight" if tournament.plan.night else "in this tournament"
    return NameInUse(f'The name "{name}" is taken {where}: choose another.')


def _check_name(tournament: Tournament, name: str, number: int | None) -> None:
    if name != clean_name(name):
        raise IllegalMove(f"A name needs 1 to {NAME_LENGTH} visible characters: choose another.")
    if any(same_name(name, used) for used in names_in_use(tournament, number)):
        raise name_in_use(tournament, name)


def _check_room(tournament: Tournament) -> None:
    if len(tournament.playing) >= MAX_ENTRANTS:
        if tournament.plan.night:
            raise NoRoom(
                f"This night is full, at {MAX_ENTRANTS} people: watch, and enter when one leaves."
            )
        raise NoRoom(f"This tournament is full, at {MAX_ENTRANTS} entrants: watch it instead.")


def _in_use_again(tournament: Tournament, key: bytes) -> Tournament:
    return tournament.but(replaced={k: n for k, n in tournament.replaced.items() if k != key})


def _without(tournament: Tournament, number: int) -> Tournament:
    return tournament.but(entrants={n: e for n, e in tournament.entrants.items() if n != number})
