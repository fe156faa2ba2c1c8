"""The crowd's scores reach every machine, whoever hosts, and no machine can spoil them."""

from raider_tui.net.crowd import CrowdScores, Guesser, Split
from raider_tui.net.protocol import messages as m
from tests.net.simulation.party import Party
from tests.net.simulation.world import TABLE


def share(party, name, *rows, split=None):
    scores = CrowdScores({TABLE: split} if split else {}, tuple(Guesser(*row) for row in rows))
    party[name].node.crowd.own.put("page", scores)
    party[name].poke()
    party.settle(1)


def test_every_machine_has_the_same_scores_and_they_outlast_the_host():
    party = Party(people=4, spectators=1).start()
    share(party, "Ann", ("Pip", 1, 2), split=Split(3, 1, 0))
    share(party, "Bo", ("Quin", 2, 2), split=Split(3, 1, 2))
    share(party, "", ("Roz", 0, 1), split=Split(2, 5, 5))
    late = party.arrive("Ivy")
    rows = (Guesser("Quin", 2, 2), Guesser("Pip", 1, 2), Guesser("Roz", 0, 1))
    for laptop in party.world.laptops:
        assert laptop.view.crowd == CrowdScores({TABLE: Split(3, 2, 2)}, rows)

    party["Ann"].stop()
    party.until(lambda: late.view.table.host != "Ann" and late.view.link == "ok")
    share(party, "Bo", ("Quin", 2, 5))
    assert late.view.crowd.best == (rows[1], Guesser("Quin", 2, 5), rows[2])


def test_wild_scores_are_tamed_and_a_flood_of_them_is_not_passed_on():
    party, passed_on = Party().start(), []
    party.world.taps.append(
        lambda to, sent: to.name == "Cy" and isinstance(sent, m.Scores) and passed_on.append(sent)
    )
    for name in ("Ann", "Bo"):
        share(party, name, ("\x1b[2J" + "x" * 99, 2**53, 2**53 - 1), split=Split(1, 2**53, 0))
    ((name, right, guesses),) = [(g.name, g.right, g.guesses) for g in party["Cy"].view.crowd.best]
    assert name.isprintable() and len(name) <= 16 and right == guesses
    for number in range(1, 51):
        party["Ann"].node.crowd.hear_follower(
            b"anyone", CrowdScores(best=(Guesser("Z", 0, number),))
        )
        party["Ann"].poke()
        party.world.run(0.02)
    assert len(passed_on) < 10 and not party.errors
