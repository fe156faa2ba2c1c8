"""Evenings with phones that lock, are skipped and are stood up can be read back in every way."""

from collections import Counter
from random import Random

import pytest

from raider_tui.engine.games import make_rules
from raider_tui.net.history.library import load_game, read_library
from raider_tui.net.history.replay import Replay
from raider_tui.net.history.verify import verify
from raider_tui.net.protocol.log import vouching
from raider_tui.net.protocol.statements import Proof, Statement
from raider_tui.net.storage.journal import Caught, framed
from raider_tui.net.table import acts
from raider_tui.tui.present.commentary import comment
from raider_tui.tui.present.narration import narrate
from raider_tui.tui.present.table import present

from .evening import NAMES, Evening
from .keeping import keep
from .test_export import checked, result

PHONES = NAMES[1:4]


class WithPhones(Evening):
    def arrive(self, who):
        key = self.people[who].key
        vouch = self.people["Ann"].sign(vouching(self.table.id, key))
        self.act(who, acts.Join(key, (), at="Ann", vouch=vouch))

    def _mishap(self):
        phone = self.rng.choice(PHONES)
        theirs = [acts.OutOfTouch(), acts.OutOfTouch(), acts.InTouch(), acts.InTouch()]
        theirs += [acts.GoneHome(), acts.SeatMoved()]
        owners = [acts.Skip(phone), acts.StandUp(phone), acts.GoOn(), acts.GoOn()]
        self.act(*self.rng.choice([(phone, a) for a in theirs] + [("Ann", a) for a in owners]))


def test_they_verify_export_and_replay_to_the_result_that_was_played():
    seen, results = Counter(), {}
    for seed, game in enumerate(("raider", "cup", "dudo") * 3):
        rules = make_rules(game, changes={"dice": Random(seed).randint(2, 3)})
        keep(evening := WithPhones(seed, rules, NAMES[:4]).carouse(400))
        seen.update(type(record.act).__name__ for record in evening.records)
        results |= {(evening.table.id, n): each for n, each in evening.results.items()}
    assert {"OutOfTouch", "InTouch", "GoneHome", "SeatMoved", "Skip", "StandUp", "GoOn"} <= {*seen}
    library, told = read_library(), []
    assert not library.damage and len(library.games) >= 9
    for summary in library.games:
        played, replay = results[summary.table, summary.number], Replay(load_game(summary))
        assert all(report.ok for report in verify(summary.id))
        assert result(checked(summary)[1]) == result(played)
        replay.subscribe(lambda u: told.extend(line.text for line in narrate(u.change)))
        replay.subscribe(lambda u: (comment(u.change), present(u.view)))
        while not replay.at_end:
            replay.forward()
        assert replay.view.table.game == played
    assert any(line.startswith("Ann skips ") for line in told)


@pytest.mark.parametrize("restarted", [False, True])
def test_a_proof_against_a_phones_key_names_its_laptop_and_spares_a_restored_one(restarted):
    evening = WithPhones(1, make_rules("raider")).play_game(1)
    bo, log = evening.people["Bo"], keep(evening)
    votes = (Statement("voted", bo.key, (1, 1), bytes([n] * 32), b"", 2, restarted) for n in (1, 2))
    proof = Proof(*(vote.signed(evening.table.id, bo) for vote in votes))
    log.write_bytes(log.read_bytes() + framed(Caught(proof)))
    (report,) = verify(str(log))
    assert report.cheat == (None if restarted else "Ann")
    assert report.fault.problem.startswith(f"Ann's machine {'has lost' if restarted else 'voted'}")
