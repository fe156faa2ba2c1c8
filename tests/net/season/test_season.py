import asyncio
import shutil
from pathlib import Path

import pytest

from raider_tui.engine.games import make_rules
from raider_tui.engine.tournament import events
from raider_tui.engine.tournament import night as night_rules
from raider_tui.net.errors import StorageError
from raider_tui.net.event.moderation import Moderation, moderation_file
from raider_tui.net.event.tournament import store
from raider_tui.net.history.library import read_library
from raider_tui.net.season.choices import Choices, choices_file
from raider_tui.net.season.ratings import Ratings
from raider_tui.net.season.reader import ask_season
from raider_tui.net.season.results import GameResult
from raider_tui.net.season.season import Season
from raider_tui.net.storage.journal import HEADER, Confirmed, Wrote, framed
from raider_tui.net.storage.paths import data_folder
from raider_tui.net.table import acts
from raider_tui.tui.present.season import rating_news, season_model
from tests.net.history.keeping import keep
from tests.releases import rooms

from .club import NOON, Club, Contest, play

FOUR = ("Ann", "Bo", "Cy", "Di")


def table(number=None):
    """Each person's games and wins, best first."""
    people = Ratings().season(number).standings()
    return [(person.name, len(person.games), person.wins) for _, person in people]


def test_places_make_the_ratings_the_form_and_the_head_to_head():
    Club(FOUR[:3]).ends("Ann", "Bo", "Cy").ends("Ann", "Cy", "Bo")
    play("Bo", "Ann", week=1)
    season = Ratings().season()
    ann, cy = season.people["ann"], season.people["cy"]
    assert (len(season.evenings), len(ann.evenings), len(cy.evenings)) == (2, 2, 1)
    assert ann.form[0] == 1000 < ann.form[1] < ann.form[2] > ann.form[3] == ann.rating.points
    assert ann.head_to_head() == [("bo", 2, 1, 0), ("cy", 2, 0, 0)]
    assert [season.winners_of(evening) for evening in season.evenings] == [["ann"], ["bo"]]
    assert ann.best_game().result.number == 1 and cy.best_game().result.number == 2


def test_names_in_other_letter_cases_are_one_person():
    play("Zoë", "Bo"), play("ZOË", "bo", week=1)
    assert table() == [("ZOË", 2, 2), ("bo", 2, 0)]


def test_a_game_stored_by_two_people_counts_once():
    keep(play("Ann", "Bo"), name="Ann")
    assert table() == [("Ann", 1, 1), ("Bo", 1, 0)]


def test_games_that_the_standings_do_not_count_are_left_out():
    stopped = Club(FOUR, seed=1, rules=make_rules("raider")).play_game(hands=1)
    unplayed = Club(FOUR[:2], seed=2)
    unplayed.start(), unplayed.settle(), unplayed.any_move(unplayed.table.game.turn)
    unplayed.act("Bo", acts.Resign()), unplayed.settle()
    keep(stopped), keep(unplayed)
    hidden = play("Cy", "Di")
    file = moderation_file()
    with file.editing():
        file.content.moderation = file.content.moderation.leaving_out(hidden.table.id)
    assert [game.over for game in read_library().games] == [True] * 3
    assert table() == []


def test_someone_who_never_moved_is_not_rated():
    club = Club(FOUR[:3], rules=make_rules("raider", changes={"dice": 1, "opener": "Ann"}))
    club.start(), club.settle(), club.move("Ann", "1x2"), club.move("Bo", "1x3")
    for seat in ("Cy", "Bo"):
        club.act(seat, acts.Resign()), club.settle()
    keep(club)
    assert table() == [("Ann", 1, 1), ("Bo", 1, 0)]


def test_a_damaged_game_is_named_and_hides_no_other():
    club = Club(FOUR[:2]).ends("Ann", "Bo")
    first = len(club.entries)
    club.ends("Bo", "Ann").ends("Ann", "Bo")
    data = bytearray(club.log.read_bytes())
    data[data.index(framed(Wrote(club.entries[first + 12]))) + 20] ^= 1
    club.log.write_bytes(data)
    play("Cy", "Di", week=1)
    play("Di", "Cy", week=2).log.write_bytes(b"rubbish")
    contest = Contest(FOUR)
    contest.path.write_bytes(b"rubbish")
    assert table() == [("Ann", 2, 2), ("Cy", 1, 1), ("Di", 1, 0), ("Bo", 2, 0)]
    damage = Ratings().damage
    assert len(damage) == 4 and str(contest.path) in damage[-1]
    assert f"Game {club.table.id[-7:]}-2 is damaged" in damage[-2]


def test_a_tournaments_corrections_and_their_undoing_are_followed():
    contest = Contest(FOUR, rounds=1, final=0)
    first, _ = contest.round((1, 2), (3, 4))
    assert table() == [("Ann", 1, 1), ("Cy", 1, 1), ("Bo", 1, 0), ("Di", 1, 0)]
    contest.do(events.Corrected(first, {2: 1, 1: 2}))
    assert table()[:2] == [("Bo", 1, 1), ("Cy", 1, 1)]
    contest.do(events.Undone())
    assert table()[0] == ("Ann", 1, 1)
    contest.do(events.Replayed(first, contest.new_id()))
    assert table() == [("Cy", 1, 1), ("Di", 1, 0)]


def test_a_tournaments_merges_strikes_and_renames_are_followed():
    contest = Contest([*FOUR, "Ann 2"], rounds=3, final=0)
    contest.do(events.Dropped(5))
    contest.round((1, 2, 3, 4))
    contest.do(events.Dropped(1), events.Admitted(5))
    contest.round((4, 5, 2, 3))
    contest.do(events.Merged(1, 5), events.Struck(4), events.Renamed(2, "Bob"))
    assert table() == [("Ann", 2, 1), ("Bob", 2, 0), ("Cy", 2, 0)]


@pytest.mark.parametrize("ending", ["stopped", "walkover", "defaulted", "no result"])
def test_a_result_that_was_not_played_out_counts_only_once_it_is_corrected(ending):
    contest = Contest(FOUR, rounds=2)
    [match] = contest.round((1, 2, 3, 4), ending=ending)
    assert table() == []
    contest.do(events.Corrected(match, {2: 1, 1: 2}))
    assert table() == [("Bo", 1, 1), ("Ann", 1, 0)]


def test_the_champion_wins_the_evening_whoever_won_most():
    contest = Contest(FOUR, rounds=2, final=2)
    contest.round((1, 2, 3, 4)), contest.round((1, 2, 3, 4)), contest.round((2, 1))
    season = Ratings().season()
    assert [season.winners_of(evening) for evening in season.evenings] == [["bo"]]


def test_those_who_share_a_night_win_the_evening_whoever_won_most():
    season = Season(1, "")
    for number, order in enumerate(("Ann Bo Cy", "Ann Cy Bo"), 1):
        places = {name: at for at, name in enumerate(order.split(), 1)}
        season.add(GameResult("t", number, NOON, "raider", "Night", places, ("Bo", "Cy")))
    assert [season.winners_of(evening) for evening in season.evenings] == [["bo", "cy"]]


def test_a_new_season_deletes_nothing(home):
    play("Ann", "Bo"), play("Ann", "Bo", week=5000)  # by a calendar that was far ahead
    before = {path: path.read_bytes() for path in home.glob("tables/*/*")}
    assert Ratings().start_season("Spring") == "Spring"
    assert table() == []
    play("Bo", "Cy", week=5001)
    assert (table(), table(1)) == ([("Bo", 1, 1), ("Cy", 1, 0)], [("Ann", 2, 2), ("Bo", 2, 0)])
    assert all(path.read_bytes() == data for path, data in before.items())


def test_a_damaged_file_of_seasons_is_named_and_never_replaced(home):
    play("Ann", "Bo")
    (home / "seasons.json").write_text("{")
    assert "seasons.json cannot be read" in Ratings().damage[0] and len(table()) == 2
    with pytest.raises(StorageError, match="cannot be read"):
        Ratings().start_season()
    assert (home / "seasons.json").read_text() == "{"


def test_two_names_that_sat_at_one_table_keep_the_better_place():
    play("Bob", "Ann", "Bo"), play("Bo", "Bob", week=1)
    with choices_file().changing() as choices:
        choices.join("Bob", "Bo")
    assert table() == [("Bo", 1, 1), ("Ann", 1, 0)]


def test_names_can_be_joined_in_any_order_and_parted():
    choices = Choices(1)
    for old, new, names in [
        ("A", "B", "BBC"),
        ("B", "C", "CCC"),
        ("C", "A", "AAA"),
        ("B", "B", "ABA"),
    ]:
        choices.join(old, new)
        assert "".join(map(choices.name_of, "ABC")) == names


def test_a_game_that_has_just_ended_is_rated_before_its_log_says_that_it_is_confirmed():
    club = Club(FOUR[:2]).ends("Ann", "Bo")
    ratings, first = Ratings(), len(club.entries)
    season = ratings.season()
    club.ends("Bo", "Ann")
    club.log.write_bytes(
        HEADER + b"".join(map(framed, [*map(Wrote, club.entries), Confirmed(first)]))
    )
    for _ in range(2):
        ratings.refresh({club.table.id: len(club.entries)})
    assert len(season.games) == 2 and season.games[club.table.id, 2].changes["bo"].by > 0
    keep(club, name=None)
    assert Ratings().season().people["bo"].form == season.people["bo"].form


def test_the_games_of_release_1_0_count(home):
    shutil.copytree(Path(__file__).parents[1] / "storage/samples/tables-v1/home", home)
    assert table() == [("Ann", 7, 5), ("Zoë", 4, 1), ("[/]Cy", 4, 0), ("Bo", 5, 1)]


def test_a_game_of_release_1_1_that_an_absent_seat_won_does_not_count(home):
    rooms.install("raider-finished", "ann", home)
    assert [game.winners for game in read_library().games] == [("Cy",), ("Ed",)]
    assert [game.winners for game in Ratings().season().games.values()] == [("cy",)]


def test_ratings_that_are_held_follow_a_correction():
    contest = Contest(FOUR, rounds=2)
    [match] = contest.round((1, 2, 3, 4))
    ratings = Ratings()
    assert ratings.season().standings()[0][1].name == "Ann"
    contest.do(events.Corrected(match, {4: 1, 1: 2}))
    ratings.refresh({})
    assert [person.name for _, person in ratings.season().standings()] == ["Di", "Ann"]


@pytest.mark.parametrize("room", [room for room in rooms.ROOMS if "tournament" in room])
def test_a_tournament_of_release_1_1_counts_by_its_file_and_not_by_its_logs(room, home):
    rooms.install(room, "organiser", home)
    state, ratings = store.latest().tournament, Ratings()
    assert {id: game.result.places for (id, _), game in ratings.season().games.items()} == {
        match.id: {state.entrants[number].name: at for number, at in match.places.items()}
        for match in state.matches
        if match.places and match.ending in ("played", "corrected")
    }
    assert not ratings.damage


def renamed(club, old, new):
    club.act(old, acts.Rename(new))
    return club


def test_a_mended_typo_is_not_a_person_and_a_regulars_record_stays_through_a_rename():
    play("Ann", "Bo")
    club = Club(("Ann", "Bo", "Cu"), week=1).ends("Cu", "Ann", "Bo", store=False)
    renamed(renamed(club, "Cu", "Cy"), "Ann", "The Queen").ends("Ann", "Cu", "Bo")
    ratings = Ratings()
    games = {person.name: len(person.games) for person in ratings.season().people.values()}
    assert games == {"Ann": 3, "Bo": 3, "Cy": 2}
    for shown, key in (("The Queen", "ann"), ("Cy", "cy"), ("Cu", "cy")):
        rating = ratings.season().people[key].rating.points
        assert rating_news(ratings, club.table.id, 2, shown).startswith(f"Your rating: {rating} ")


def test_ratings_that_are_held_equal_a_fresh_reading_whatever_has_changed():
    def rated(ratings):
        return season_model(ratings).title, season_model(ratings).rows

    def join():
        with choices_file().changing() as choices:
            choices.join("Cy", "Ann")

    def hide():
        with (file := moderation_file()).editing():
            file.content.moderation = Moderation().renamed("Bo", "Player 1")

    play("Ann", "Bo", week=1)
    held = Ratings()
    for change in (
        lambda: play("Bo", "Cy", week=2),
        lambda: play("Bo", "Ann", "Di"),  # it began before the others
        join,
        hide,
        lambda: Ratings().start_season("Spring"),
    ):
        before = rated(held)
        change()
        held.refresh({})
        assert before != rated(held) == rated(Ratings())


async def test_a_crowds_questions_share_a_reading_and_each_sees_what_was_stored(monkeypatch):
    def games(ratings):
        return len(ratings.season().games)

    readings, refresh = [], Ratings.refresh
    monkeypatch.setattr(Ratings, "refresh", lambda *args: readings.append(refresh(*args)))
    assert await ask_season(games) == 0
    play("Ann", "Bo")
    assert await asyncio.gather(*(ask_season(games) for _ in range(50))) == [1] * 50
    assert len(readings) <= 3


def test_a_long_night_counts_whole_and_is_followed_without_folding_it_again(monkeypatch):
    def games(ratings):
        return {p.name: (len(p.games), p.form) for p in ratings.season().people.values()}

    play("Ann", "Ed", week=-1)
    night = Contest(("Ann", "Bo", "Cy", "Di", "Di2"), night=True, title="Friday")
    night.do(events.Started())
    for number in range(night_rules.KEPT + 5):
        night.round((1, 2), (3, 4 + number % 2))
    held, folds, every_game = Ratings(), [], store.every_game
    held.season()
    monkeypatch.setattr(store, "every_game", lambda s: folds.append(s) or every_game(s))
    slow, quick = night.new_id(), night.new_id()
    night.do(events.Seated({slow: (1, 2), quick: (3, 4)}))
    for table_id, places in ((quick, {3: 2, 4: 1}), (slow, {1: 2, 2: 1})):
        night.do(events.Result(table_id, places))
        held.refresh({})
    assert (folds, games(held)["Bo"][0]) == ([], 46)
    for change in (
        events.Corrected(slow, {1: 1, 2: 2}),
        events.Merged(4, 5),
        events.ChoseName(1, "The Queen"),
        events.Ended(),
    ):
        night.do(change)
        held.refresh({})
        (data_folder() / "season.cache").unlink()
        assert games(held) == games(Ratings())
    played = {name: count for name, (count, _) in games(held).items()}
    assert played == {"Ann": 47, "Ed": 1, "Bo": 46, "Cy": 46, "Di": 46}
    assert season_model(held).news.startswith("Ann won last time")
