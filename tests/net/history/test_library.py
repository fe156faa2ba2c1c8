from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec import structs

from raider_tui.engine.games import make_rules
from raider_tui.net.codec import pack
from raider_tui.net.history import library, summary
from raider_tui.net.history.library import NoSuchGame, find_game, load_game, read_library
from raider_tui.net.history.reading import Copies
from raider_tui.net.storage.paths import data_folder
from raider_tui.net.table import acts

from .evening import NOON, Evening, rough_evening
from .keeping import keep

RULES = make_rules("raider", changes={"dice": 2})


def evening_of(games, seed=1):
    evening = Evening(seed, RULES, time=NOON + 1000 * seed)
    for _ in range(games):
        evening.play_game()
    return evening


def listed():
    return [(game.id, game.winners) for game in read_library().games]


def expected(*evenings):
    return [
        (f"{evening.table.id[-7:]}-{number}", game.winners)
        for evening in reversed(evenings)
        for number, game in reversed(evening.results.items())
    ]


def test_every_game_of_every_table_is_listed_newest_first():
    early, late = evening_of(3), evening_of(2, seed=2)
    keep(late), keep(early), keep(evening_of(0, seed=3))
    assert listed() == expected(early, late)
    game = read_library().games[-1]
    assert (game.table_name, game.game, game.time) == ("The Blacktop", "raider", NOON + 1010)
    assert set(game.tallies) == {"Ann", "Bo"} and game.over and not game.partial


def test_copies_of_a_table_make_one_whole_game():
    evening = evening_of(1)
    middle = [r.seq for r in evening.records if isinstance(r.act, acts.Checkpoint)][2]
    keep(evening, evening.entries[middle - 1 :], name=None)
    assert [game.partial for game in read_library().games] == [True]
    keep(evening, evening.entries[: middle + 3], name="Bo")
    (merged,) = read_library().games
    keep(evening)
    assert read_library().games == [merged] and not merged.partial


def test_unconfirmed_entries_are_no_part_of_a_game():
    evening = evening_of(1)
    keep(evening, confirmed=len(evening.records) - 1)
    assert not find_game("last").over


def test_a_game_that_was_over_on_arrival_is_not_listed():
    evening = evening_of(1)
    evening.checkpoint()
    first = len(evening.records)
    keep(evening.play_game(), evening.entries[first - 1 :])
    assert listed() == expected(evening)[:1]


def test_finding_a_game():
    with pytest.raises(NoSuchGame, match="No game is stored yet"):
        find_game("last")
    many, one = evening_of(11), evening_of(1, seed=2)
    keep(many), keep(one)
    short = many.table.id[-7:]
    for typed, number in [(f"{short}-1", 1), (f" {short[:3].upper()}-10", 10)]:
        assert (find_game(typed).table, find_game(typed).number) == (many.table.id, number)
    assert find_game("LAST") == find_game(one.table.id[-7:-5]) == find_game(one.table.id)
    with pytest.raises(NoSuchGame, match=f"fits 11 games: choose {short}-11, .* or another"):
        find_game(short)
    for typed in ("", "-1", "zz", f"{short}-12", f"{short}-x"):
        with pytest.raises(NoSuchGame, match="No stored game is"):
            find_game(typed)


def test_a_damaged_log_is_named_and_hides_nothing_else():
    sound, flipped, junk = evening_of(1), evening_of(3, seed=2), evening_of(1, seed=3)
    keep(sound)
    logs = [keep(flipped), keep(junk)]
    data = bytearray(logs[0].read_bytes())
    data[-400] ^= 1
    logs[0].write_bytes(data)
    logs[1].write_bytes(b"junk")
    assert listed()[1:] == expected(sound, flipped)[1:]
    damage = read_library().damage
    assert {each.log for each in damage} == set(map(str, logs))
    assert all(each.log in each.message for each in damage)


def test_a_forged_entry_costs_one_hand_or_nothing_if_there_is_a_good_copy():
    evening = evening_of(2)
    entries = evening.entries
    at = next(r.seq - 1 for r in evening.records if isinstance(r.act, acts.Play))
    signed = structs.replace(entries[at].signed, act=pack(acts.Say("forged")))
    entries[at] = structs.replace(entries[at], signed=signed)
    log = keep(evening, entries)
    for partial in (True, False):
        games, (damage,) = read_library()
        assert listed() == expected(evening)
        assert [game.partial for game in games] == [False, partial]
        assert damage.log == str(log) and f"entry {at + 1} " in damage.message
        assert acts.Say("forged") not in [change.act for change in load_game(games[1]).changes]
        keep(evening, name="Bo")


def test_skimming_reads_what_the_full_check_does():
    for evening in map(rough_evening, range(4)):
        copies = Copies(evening.table.id, [keep(evening)])
        assert list(copies.skim()) == list(copies.check())


def test_only_logs_that_changed_are_read_again(monkeypatch):
    still, growing = evening_of(1), evening_of(1, seed=2)
    keep(still), keep(growing)
    read_library()
    read = []
    monkeypatch.setattr(library, "Copies", lambda t, *more: read.append(t) or Copies(t, *more))
    assert listed() == expected(still, growing) and not read
    keep(growing.play_game())
    assert listed() == expected(still, growing) and read == [growing.table.id]


@pytest.mark.parametrize("junk", [b"", b"\x93junk", pack({"version": 99, "tables": {}}), None])
def test_the_cache_is_disposable(junk):
    evening = evening_of(1)
    keep(evening)
    cache = data_folder() / "history.cache"
    cache.mkdir() if junk is None else cache.write_bytes(junk)
    assert listed() == listed() == expected(evening)


def test_one_game_that_cannot_be_summed_up_never_hides_the_rest(monkeypatch):
    def tally_game(changes, real=summary.tally_game):
        return [][0] if changes[0].after.number == 2 else real(changes)

    monkeypatch.setattr(summary, "tally_game", tally_game)
    keep(evening_of(3))
    games, (damage,) = read_library()
    assert [game.number for game in games] == [3, 1]
    assert "makes no sense" in damage.message


def test_a_cancelled_game_is_not_listed():
    evening = evening_of(1)
    evening.start()
    evening.settle()
    evening.act("Ann", acts.Cancel())
    keep(evening.play_game())
    assert [game.number for game in read_library().games] == [3, 1]


def test_several_cores_read_what_one_does(monkeypatch):
    monkeypatch.setattr(library, "_TABLES_A_WORKER", 1)
    logs = [keep(evening_of(2, seed)) for seed in range(4)]
    logs[1].write_bytes(b"junk")
    alone = read_library()
    (data_folder() / "history.cache").unlink()
    monkeypatch.setattr(library, "Copies", None)  # so only another process can read
    assert read_library(cores=2) == alone == read_library()
    assert len(alone.games) == 6 and len(alone.damage) == 1


def test_tables_that_are_left_together_are_all_cached(monkeypatch):
    evenings = [evening_of(1, seed) for seed in range(6)]
    for evening in evenings:
        keep(evening)
    with ThreadPoolExecutor(6) as threads:
        list(threads.map(library.cache_tables, ({each.table.id} for each in evenings)))
    monkeypatch.setattr(library, "Copies", None)
    assert listed() == expected(*evenings)
