"""Checks results and standings against the logs, without the code that books them."""

from collections import Counter

from raider_tui.engine.errors import IllegalMove
from raider_tui.net.table import acts
from raider_tui.tui.web.guest_file import VERSION, GuestFile
from raider_tui.tui.web.second_scan import is_same_person


def points_by_the_rules(places):
    """P2."""
    points = {}
    for who, own in places.items():
        rivals = [place for other, place in places.items() if other != who]
        beaten = sum(1 if own < place else 0.5 * (own == place) for place in rivals)
        points[who] = 100 * beaten / len(rivals) if rivals else 100
    return points


def is_refused_a_second_seat(phone, place):
    """When the browser that has its seat scans the code again."""
    known = GuestFile(VERSION, phone.name, phone.identity.seed, "", "", place, 0, "")
    try:
        is_same_person(known, phone.name, f"{phone.name} again", place)
    except IllegalMove:
        return True
    return False


def check_results(evening):
    for match in evening.state.matches:
        where = f"round {match.round}, table {match.number}"
        keys = {seat.entrant: seat.key for seat in match.seats}
        recorded = {keys[entrant]: place for entrant, place in match.places.items()}
        if match.id in evening.corrected:
            due = _renumbered(evening.corrected[match.id])
            assert (recorded, match.ending) == (due, "corrected"), f"2: {where} lost its correction"
        else:
            story = evening.truth.stories.get(match.id)
            _check_result(match, recorded, story.confirmed if story else [], where)


def _check_result(match, recorded, log, where):
    moved = {author for author, act, _ in log if isinstance(act, acts.Play)}
    if not moved:
        assert (recorded, match.ending) == ({}, "no result"), f"2: nobody moved at {where}"
        return
    ends = [table for _, _, table in log if table.game and table.game.over]
    assert ends, f"2: {where} has a result, and its log has none"
    first, last = next(table for _, _, table in log if table.game), ends[0]
    names = {seat.key: seat.name for seat in match.seats}
    for key, name in names.items():
        played = name in moved or (name in first.game.seats and not first.members[name].away)
        assert key in recorded or not played, f"1: {name} was at {where}, and has no place"
    due = _renumbered({key: last.game.places[names[key]] for key in recorded})
    assert recorded == due, f"2: {where} has {match.places}, and its log {last.game.places}"
    unearned = len(moved) < 2 or all(last.members[name].away for name in last.game.winners)
    if unearned or last.closed:
        assert match.ending != "played", f"2: {where} was not played out, and is not marked"


def check_standings(evening, board):
    state = evening.state
    people = {each.name: evening.with_key[each.key].person for each in state.entrants.values()}
    rows = Counter(people[row.name] for row in board.standings)
    seated = {evening.with_key[s.key].person for match in state.matches for s in match.seats}
    assert set(rows.values()) == {1} and seated <= set(rows), f"3: rows for {dict(rows)}"
    earned = Counter()
    for match in (each for each in state.matches if not each.final):
        earned.update(points_by_the_rules(match.places))
    numbers = {each.name: each.number for each in state.entrants.values()}
    for row in board.standings:
        due = earned[numbers[row.name]]
        assert abs(row.points - due) < 0.01, f"2: {row.name} has {row.points} points, not {due}"
    marks = [(table.id, table.ending) for table in board.tables]
    assert marks == [(m.id, m.ending) for m in state.matches], "2: the board hides a mark"
    if state.final and not state.final.places:
        assert not board.champion, f"2: {board.champion} is champion of a final that nobody played"


def _renumbered(places):
    return {who: 1 + sum(other < own for other in places.values()) for who, own in places.items()}
