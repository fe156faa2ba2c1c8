import os
import re
import select
import subprocess
import sys

import pytest

from raider_tui.tui.settings import Settings, load_settings, save_settings, settings_path

from .processes import COMMAND, FAST, LOOPBACK, PATIENCE, json_lines, run

SOLO = ("solo", "--plain", "--bots", "2", "--seed", "1", *FAST)
ANN = ("--name", "Ann", "--rule", "opener=Ann")


def play_by_hints(player):
    """To the end of a game, knowing only what the sentences say."""
    while True:
        line = player.until(lambda line: line.startswith(("Your turn.", "Try ", "Standings")))
        if line.startswith("Standings"):
            return
        player.send("hint" if line.startswith("Your") else re.match(r"Try (.*?)\.", line)[1])


def test_a_whole_game_of_raider_dice_a_rematch_and_settling_up(start):
    ann = start(*SOLO, *ANN, "--rule", "dice=2")
    play_by_hints(ann)
    ann.sentence("Type start for another game")
    ann.send("start")
    ann.sentence("Game 2 starts")
    ann.send("close")
    assert ann.status() == 0
    text = "\n".join(ann.lines)
    for said in [
        r"Your cup: [1-6] [1-6]\.\nYour turn\. You may bid from 1 one to 6 sixes, or fold",
        r"A bid or a call costs 1 shell, and you may bet up to 10\.\nYour move:",
        r"Given your cup, the bid of \d \w+ is ",
        r"You show [1-6] [1-6]\.",
        r"so the bid of \d \w+ (holds|is false)\.",
        r"wins? the game, taking \d+ shells\.",
        r"The table closes\.\n(.*\n)+To settle up, \w+ pays \w+ \d+ shells?\.",
    ]:
        assert re.search(said, text), said
    assert all(line.isprintable() for line in ann.lines)


def test_a_whole_game_of_pass_the_cup(start):
    ann = start(*SOLO, *ANN, "--game", "cup", "--rule", "purse=3", "--rule", "window=0")
    play_by_hints(ann)
    text = "\n".join(ann.lines)
    for said in [
        r"A raise is more of the same face",
        r"You take the cup\.\nThe cup, from place 1 to 5:( [1-6]){5}\.",
        r"You may call for free, or take the cup\.",
        r"rerolls the dice in places",
        r"wins? the pot of \d copper\.",
        r"wins? the game\.",
    ]:
        assert re.search(said, text), said
    assert not re.search(r"takes the cup\.\nThe cup", text)


def test_the_price_of_a_call_is_told_and_an_early_take_waits_for_the_window(host, start):
    ann, address, _ = host("--game", "cup", "--rule", "opener=Ann", "--rule", "window=3")
    bo = start("join", address, "--plain", "--name", "Bo", *LOOPBACK)
    bo.sentence("Waiting for Ann to start the game.")
    cy = start("join", address, "--plain", "--name", "Cy", *LOOPBACK)
    bo.sentence("Cy sits down.")
    ann.send("start")
    cup = ann.line("state", turn="Ann")["cup"]
    ann.send("1x1")
    bo.sentence("or take the cup once the others have had time to call.")
    bo.send("take")
    assert bo.sentence("The cup, from place").endswith(f"{' '.join(map(str, cup))}.")
    kept = bo.lines.index("You will take the cup if nobody calls.")
    assert bo.lines[kept + 1] == "You take the cup."  # and no prompt to type it again
    cy.sentence("Bo takes the cup.")
    assert "You may call, which costs 3 copper if you are wrong." in cy.lines


def test_it_asks_for_a_private_tables_code_until_it_is_right(host, start):
    _, address, code = host("--private")
    bo = start("join", address, "--plain", "--name", "Bo", *LOOPBACK)
    for answer in ("0000", code):
        bo.sentence("What is the table's code?")
        bo.send(answer)
    bo.sentence("Seated: Ann and Bo (you).")
    unanswered = run("join", address, "--plain", "--name", "Cy", *LOOPBACK)
    assert unanswered.returncode == 1 and b"code" in unanswered.stderr


def test_it_offers_a_choice_of_tables(host, start, tmp_path):
    name = f"Twin {os.getpid()}"  # other tests may have tables on loopback too
    host("--table", name)
    _, address, _ = host("--table", name, name="Cy")
    bo = start("join", name, "--plain", "--name", "Bo", *LOOPBACK)
    bo.sentence("Which table?")
    (number,) = [line[0] for line in bo.lines if address in line]
    bo.send("9")
    bo.sentence("type its number")
    bo.send(number)
    bo.sentence("Seated: Cy and Bo (you).")
    again = start("join", name, "--plain", "--name", "Bo", *LOOPBACK)
    again.sentence("Which table?")
    (marked,) = [line for line in again.lines if "Your seat is here" in line and "Bo." in line]
    assert address in marked


def test_an_away_seat_is_told_so_and_comes_back_with_enter(start):
    ann = start(*SOLO[:3], "1", *ANN, "--rule", "clock=0.1", "--rule", "pause=0.4")
    ann.sentence("You run out of time.")
    ann.sentence("press Enter to come back")
    ann.send("")
    ann.sentence("You are back.")


def test_a_hidden_cup_is_spoken_only_when_asked_for_and_the_coach_can_be_off():
    save_settings(Settings(hidden_cup=True))
    done = run(*SOLO, *ANN, "--rule", "coach=off", typed="take\nhint\nodds\nsay now\ncup\n")
    before, after = done.stdout.decode().split("You say: now")
    assert "Your cup" not in before and "Your cup" in after
    assert before.count("The coach is off") == 2


def test_names_that_the_encoding_lacks_are_escaped():
    done = run(*SOLO, "--name", "骰子Zoë", PYTHONIOENCODING="latin-1")
    assert done.returncode == 0 and rb"\u9ab0\u5b50Zo" + b"\xeb (you)" in done.stdout


def test_broken_settings_are_named_and_left_alone():
    save_settings(Settings())
    settings_path().write_text("theme = plaid")
    done = run(*SOLO, *ANN)
    assert done.returncode == 0 and b"settings.toml, line 1" in done.stdout
    assert settings_path().read_text() == "theme = plaid"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_in_a_terminal_it_asks_for_a_name_once_and_never_moves_the_cursor():
    ours, theirs = os.openpty()
    seen = b""

    def wait_for(text):
        nonlocal seen
        while text not in seen:
            assert select.select([ours], [], [], PATIENCE)[0], seen
            seen += os.read(ours, 4096)

    with subprocess.Popen([*COMMAND, *SOLO], stdin=theirs, stdout=theirs) as process:
        try:
            wait_for(b"call you? ")
            os.write(ours, b"a name that is much too long\n")
            wait_for(b"choose another")
            os.write(ours, b"Ann\n")
            wait_for(b"\aYour move: ")
            os.write(ours, b"\x04")
            assert process.wait(PATIENCE) == 0
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)
    assert b"\x1b" not in seen and load_settings().name == "Ann"


def test_a_stalled_table_says_why_and_can_be_carried_on(host, start):
    ann, address, _ = host("--bots", "1", "--start-at", "3", "--rule", "opener=Bo")
    bo = start("join", address, "--plain", "--name", "Bo", *LOOPBACK)
    bo.sentence("Your turn.")
    ann.process.kill()
    bo.sentence("Paused, since Ann cannot be reached")
    bo.sentence('Type "carry on"')
    bo.send("1x2")
    bo.sentence("That cannot be confirmed")
    bo.send("carry on")
    bo.sentence("The owner is Bo.")
    bo.sentence("Your turn.")
    bo.send("fold")
    bo.sentence("You fold")
    games = json_lines(run("history", "--json").stdout, "game")
    assert len({game["id"] for game in games}) == 2  # though the tables began seconds apart


def test_an_owners_evening_from_the_lobby_to_settling_up(start):
    ann = start("host", "--plain", "--port", "0", *ANN, *LOOPBACK, *FAST)
    address = re.search(r"127[\d.]+:\d+", ann.sentence("Others run"))[0]
    bo = start("join", address, "--plain", "--name", "Bo", *LOOPBACK)
    wall = start("watch", address, "--plain", "--behind", *LOOPBACK)
    ann.sentence("Type start when everyone is here.")
    wall.sentence("Seated: ")
    for who, typed, listener, heard in [
        (ann, "add bot easy", bo, "Barnacle sits down, a bot on easy."),
        (ann, "remove barnacle", bo, "Barnacle is removed from the table."),
        (bo, "stand", ann, "Bo watches from the side."),
        (bo, "sit", ann, "Bo sits down."),
        (bo, "start", bo, "Only the table's owner"),
        (ann, "start", ann, "Your turn."),
        (ann, "1x2", bo, "Your turn."),
        (bo, "1x3", ann, "Your turn."),
        (ann, "pause", ann, 'Type "go on"'),
        (ann, "table", ann, "Earlier bids: 1 two by Ann."),
        (ann, "go on", ann, "Your turn. You may bid from 1 four"),
        (ann, "resign", bo, "You win the game"),
        (ann, "top up", bo, "Ann tops up to 2000 shells."),
        (ann, "game cup open_cups=on", bo, "A raise is more of the same face"),
        (ann, "start", ann, "Your turn."),
        (ann, "1x1", bo, "Your turn."),
        (bo, "take", bo, "Your turn."),
        (bo, "reroll all", bo, "Your turn."),
        (bo, "1x2", ann, "Your turn."),
        (ann, "last hand", bo, "Ann calls the last round."),
        (ann, "call", wall, "Round 1 again, with the cups face up."),
        (ann, "close", bo, "To settle up, Ann pays Bo 2 shells."),
    ]:
        who.send(typed)
        listener.sentence(heard)
    assert ann.status() == bo.status() == 0
    assert sum("paused the game" in line or "pause the game" in line for line in ann.lines) == 1
    for player, bid in ((ann, "1 one"), (bo, "1 two")):
        cup = [line for line in player.lines if line.startswith("The cup, from")][-1][-10:-1]
        assert f" held {cup} and bid {bid}, " in wall.sentence(" held ")


def test_resume_tells_where_things_stand():
    left = run(*SOLO, *ANN, typed="1x2\ntake\n").stdout.decode()  # it waits for a second turn
    back = run("resume", "--plain", "--name", "Ann", typed="take\n").stdout.decode()
    assert re.search(r"Ann \(you\): \d dice, \d+ shells", back) and "Your turn." in back
    assert re.findall("Your cup.*", back)[0] == re.findall("Your cup.*", left)[-1]


def test_a_broke_seat_is_told_how_to_play_on_and_need_not_catch_the_pause(host, start):
    cup = ("--game", "cup", "--rule", "purse=2", "--rule", "window=0", "--rule", "opener=Ann")
    ann, address, _ = host(*cup, "--rule", "pause=3", "--start-at", "3")
    bo = start("join", address, "--plain", "--name", "Bo", *LOOPBACK)
    bo.sentence("Seated: ")
    cy = start("join", address, "--json", "--name", "Cy", *LOOPBACK)
    ann.send(f"1x{ann.line('state', turn='Ann')['cup'][0]}")
    bo.sentence("Your turn.")
    bo.send("call")
    first = int(bo.sentence("The cup, from place")[-10])
    bo.sentence("Your turn.")
    bo.send(f"5x{first % 6 + 1}")
    cy.line("state", turn="Cy", hand=2)
    cy.send("call")
    bo.sentence("type top up to play on.")
    bo.sentence("Round 3")
    bo.send("top up")
    bo.sentence("when this round ends.")
    cy.line("state", turn="Cy", hand=3)
    cy.send("1x1")
    ann.line("state", turn="Ann", hand=3)
    ann.send("call")
    bo.sentence("You top up to 2 copper.")


def test_asking_refusing_cancelling_and_giving_the_table_away(start):
    slow = ("--rule", "pause=30", "--rule", "grace=600")
    ann = start("host", "--plain", "--name", "Ann", "--port", "0", *LOOPBACK, *slow)
    address = re.search(r"127\.0\.0\.1:\d+", ann.sentence("Others run"))[0]
    bo = start("join", address, "--json", "--name", "Bo", *LOOPBACK)
    bo.line("invite")
    bo.send("ask to start")
    bo.line("state", petition={"name": "Bo", "wish": "start"}, cheat=None)
    ann.sentence('Type "start" to agree, or "refuse".')
    ann.send("refuse\nstart")
    bo.line("state", petition=None, phase="lobby")
    bo.line("state", number=1)
    ann.send("cancel\nowner bo")
    bo.line("state", phase="lobby", owner="Bo", winners=[])
    ann.sentence("Waiting for Bo to start")
    assert not any("Standings" in line for line in ann.lines)
