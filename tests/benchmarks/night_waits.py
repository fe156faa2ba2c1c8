"""How long people are out of a game at a night, in simulated time.

python -m tests.benchmarks.night_waits [--people 7 9 12 24 64] [--hours 2] [--nights 3]

The real director seats the tables. Normal bots play each game out with the real rules, at 8 s a
turn and with the usual reveal, and a table takes a second to open. A wait runs from the end of the
reveal that ends someone's game, the winner's too, to their next cup.
"""

import argparse
import statistics
from functools import partial
from random import Random

from raider_tui.engine.bots import arena
from raider_tui.engine.bots.bot import choose
from raider_tui.engine.games import new_game
from raider_tui.engine.tournament.plan import event_rules
from tests.benchmarks.tournament import verdict
from tests.net.event.tournament.scripted_night import ScriptedNight

TURN, OPENING, STEP = 8, 1, 0.5  # seconds


class TimedNight(ScriptedNight):
    def __init__(self, people, seed):
        self.rng, self.waits, self.out_since = Random(seed), [], {}
        super().__init__(event_rules(True, "raider", None, {}), self.course, seed)
        for _ in range(people):
            self.enter()

    def course(self, match):
        dealt = self.now + OPENING
        self.waits += (dealt - self.out_since.pop(e) for e in match.entrants if e in self.out_since)
        game = new_game(match.rules, [str(each) for each in match.entrants])
        players = dict.fromkeys(game.seats, partial(choose, "normal"))
        seconds, out = OPENING, {}
        while not game.over:
            game = arena.play(game, players, self.rng, hands=game.hand + 1)
            seconds += TURN * len(game.history)
            out |= {s: seconds for s in game.seats if s not in out and not game.dice_left(s)}
            last, seconds = seconds, seconds + match.rules.pause
        order = sorted(game.seats, key=game.places.get, reverse=True)
        return [(int(seat), out.get(seat, last)) for seat in order]

    def went_out(self, match, entrant):
        self.out_since[entrant] = self.now + match.rules.pause
        return False

    def play(self, seconds):
        """Returns the seconds that people spent out of a game."""
        self.director.start()
        for _ in range(int(seconds / STEP)):
            self.advance(STEP)
            self.director.step()
        return sum(self.waits) + sum(max(self.now - at, 0) for at in self.out_since.values())


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--people", type=int, nargs="+", default=[7, 9, 12, 24, 64])
    parser.add_argument("--hours", type=float, default=2)
    parser.add_argument("--nights", type=int, default=3)
    args = parser.parse_args()
    for people in args.people:
        nights = [TimedNight(people, f"{people} {seed}") for seed in range(args.nights)]
        out = sum(night.play(3600 * args.hours) for night in nights)
        share = 100 * out / (people * 3600 * args.hours * args.nights)
        waits = [wait for night in nights for wait in night.waits]
        median, most = statistics.median(waits), statistics.quantiles(waits, n=20)[-1]
        target = 12 if people < 12 else 8
        quick = f"; targets 20 and 60: {verdict(median <= 20 and most <= 60)}" * (people >= 12)
        print(
            f"{people} people: out of a game {share:.1f}% of the time; "
            f"target {target}: {verdict(share <= target)}. "
            f"Of {len(waits)} waits, median {median:.0f} s, 95% within {most:.0f}{quick}",
            flush=True,
        )


if __name__ == "__main__":
    main()
