"""Each forgery here has good checksums unless the test is about them."""

from random import Random

import pytest
from msgspec import structs

from raider_tui.engine.games import make_rules
from raider_tui.engine.moves import Bid
from raider_tui.net.codec import pack
from raider_tui.net.history.library import NoSuchGame, find_game
from raider_tui.net.history.verify import Foul, Trusted, verify
from raider_tui.net.keys import Identity
from raider_tui.net.protocol import log
from raider_tui.net.storage.journal import HEADER, Wrote, framed
from raider_tui.net.table import acts

from .evening import NAMES, Evening, rough_evening
from .keeping import keep, stored

RULES = make_rules("raider", changes={"dice": 2, "opener": "Ann"})


@pytest.fixture(scope="module")
def evening():
    return Evening(1, RULES, NAMES[:3]).play_game()


def report_on(evening, entries, **options):
    (report,) = verify(str(keep(evening, entries, **options)))
    return report


def first(evening, kind, author="Bo", after=0):
    records = evening.records[after:]
    return next(r for r in records if isinstance(r.act, kind) and r.entry.signed.author == author)


def with_act(record, act):
    return structs.replace(record.entry.signed, act=pack(act))


def rewritten(evening, record, signed, host=None):
    """The log with one act replaced, and the chain after it made good. A host can also sign it."""
    entries, previous = evening.entries[: record.seq - 1], record.entry.previous
    for later in evening.records[record.seq - 1 :]:
        act = signed if later is record else later.entry.signed
        entry = structs.replace(later.entry, previous=previous, signed=act)
        if host:
            entry = log._stamp(
                host, entry.term, entry.index, previous, act, None, later.table
            ).entry
        entries.append(entry)
        previous = log.chain_of(previous, act)
    return entries


def test_a_sound_log_passes_with_its_counts(evening):
    keep(evening)
    (report,) = verify("last")
    kinds = [type(record.act) for record in evening.records]
    shown = sum(len(r.act.secrets) for r in evening.records if isinstance(r.act, acts.Show))
    assert report.ok and not report.trusted and not report.caught
    assert (report.first, report.last, report.moves) == (1, len(kinds), kinds.count(acts.Play))
    assert report.commitments == kinds.count(acts.OpenNonce) + shown
    assert report.signatures == len(kinds) + sum(bool(e.signed.author) for e in evening.entries)
    assert report.fingerprints == {find_game("last").id: evening.records[-1].chain[:10].hex()}


def test_rough_evenings_pass_and_their_cheats_are_named():
    caught = set()
    for evening in map(rough_evening, (*range(10), 47)):  # few seeds have a false hand-over
        report = report_on(evening, None)
        assert report.ok, report
        caught |= {each.what for each in report.caught}
    assert caught == {"a show of the wrong secrets", "a false hand-over"}


def test_a_seat_that_showed_the_wrong_secrets_is_named():
    evening = Evening(1, RULES)
    evening.start()
    evening.settle()
    evening.move("Ann", "1x2")
    evening.move("Bo", "call")
    evening.cheat()
    report = report_on(evening, None)
    assert report.ok
    assert report.caught == [Foul(len(evening.records), "Ann", "a show of the wrong secrets")]


@pytest.mark.parametrize("by_the_host", [False, True])
@pytest.mark.parametrize(
    ("kind", "change"),
    [
        (acts.Play, lambda act: acts.Play(act.step, Bid(6, 6))),
        (acts.Show, lambda act: acts.Show(act.hand, (bytes(16), *act.secrets[1:]))),
        (acts.OpenNonce, lambda act: acts.OpenNonce(act.roll, bytes(16))),
        (acts.Commit, lambda act: acts.Commit(act.roll, act.commitments[::-1])),
    ],
)
def test_a_changed_act_is_named_however_well_the_rest_is_mended(evening, kind, change, by_the_host):
    record = first(evening, kind)
    host = evening.people["Ann"] if by_the_host else None
    entries = rewritten(evening, record, with_act(record, change(record.act)), host)
    fault = report_on(evening, entries).fault
    assert (fault.entry, fault.problem) == (record.seq, "it is an act that its seat did not sign")
    assert (fault.game, fault.hand) == (f"{evening.table.id[-7:]}-1", record.table.game.hand)


@pytest.mark.parametrize(
    ("kind", "change", "why"),
    [
        (acts.Play, lambda act: acts.Play(act.step, Bid(40, 6)), "The count runs from 1 to 6"),
        (acts.OpenNonce, lambda act: acts.OpenNonce(act.roll, bytes(16)), "committed to"),
    ],
)
def test_rules_and_commitments_are_checked_when_every_signature_is_good(evening, kind, change, why):
    record, ann = first(evening, kind, "Ann"), evening.people["Ann"]
    serial = record.entry.signed.serial
    signed = log.sign_act(ann, evening.table.id, "Ann", serial, change(record.act))
    fault = report_on(evening, rewritten(evening, record, signed, ann)).fault
    assert fault.entry == record.seq and why in fault.problem


def test_a_checkpoint_that_lies_is_named_though_the_host_signed_it(evening):
    record = first(evening, acts.Checkpoint, "", after=1)
    richer = record.table.but(game=structs.replace(record.table.game, pot=99))
    signed = with_act(record, acts.Checkpoint(richer, 0))
    entries = rewritten(evening, record, signed, evening.people["Ann"])
    assert report_on(evening, entries).fault.entry == record.seq


def test_a_dropped_entry_is_named_or_shown_as_a_gap(evening):
    entries = evening.entries[:45]
    for at in range(len(entries)):
        report = report_on(evening, entries[:at] + entries[at + 1 :], confirmed=len(entries))
        if isinstance(evening.records[at + 1].act, acts.Checkpoint):
            assert report.trusted == [Trusted(at + 2, at, "Ann")]
        else:
            assert report.fault.entry == at + 1 + (at == 0)


def test_swapped_and_repeated_entries_are_named(evening):
    entries = evening.entries[:45]
    for at in range(1, len(entries) - 1):
        head, (one, other), tail = entries[:at], entries[at : at + 2], entries[at + 2 :]
        assert report_on(evening, [*head, other, one, *tail]).fault.entry == at + 1
        assert report_on(evening, [*head, one, one, other, *tail]).fault.entry == at + 2
    one, other = (structs.replace(entries[a], index=b + 1) for a, b in ((9, 8), (8, 9)))
    assert report_on(evening, [*entries[:8], one, other, *entries[10:]]).fault.entry == 9


def test_every_field_of_an_entry_is_covered(evening):
    for record in (first(evening, acts.Play), first(evening, acts.TimeUp, "")):
        entry, signed = record.entry, record.entry.signed
        inner = {"author": "Zoë", "serial": signed.serial + 1, "signature": b"x" * 64}
        outer = {"term": 2, "index": 999, "previous": bytes(32), "signature": bytes(64)}
        forged = [structs.replace(entry, **{key: value}) for key, value in outer.items()] + [
            structs.replace(entry, signed=structs.replace(signed, **{key: value}))
            for key, value in inner.items()
        ]
        for each in forged:
            entries = evening.entries
            entries[record.seq - 1] = each
            assert report_on(evening, entries).fault.entry == record.seq


def test_a_flipped_bit_is_named_by_its_entry_with_or_without_a_good_checksum(evening):
    entries, rng = evening.entries[:30], Random(1)
    path = keep(evening, entries)
    sound, start = path.read_bytes(), len(HEADER)
    for entry in entries:
        size = len(framed(Wrote(entry)))
        data = bytearray(sound)
        data[start + rng.randrange(size)] ^= 1 << rng.randrange(8)
        path.write_bytes(data)
        assert verify(str(path))[0].fault.entry == entry.index
        start += len(stored(entry, len(entries)))
        act = bytearray(entry.signed.act)
        act[rng.randrange(len(act))] ^= 1 << rng.randrange(8)
        forged = structs.replace(entry, signed=structs.replace(entry.signed, act=bytes(act)))
        mixed = [forged if each is entry else each for each in entries]
        assert report_on(evening, mixed).fault.entry == entry.index


def test_a_late_start_and_a_gap_are_reported_as_trust(evening):
    one, two = [r.seq for r in evening.records if isinstance(r.act, acts.Checkpoint)][2:4]
    entries = evening.entries
    report = report_on(evening, entries[one - 1 : one + 2] + entries[two - 1 :])
    assert report.ok
    assert report.trusted == [Trusted(one, 0, "Ann"), Trusted(two, one + 2, "Ann")]


def test_a_gap_cannot_hide_a_strangers_ending(evening):
    stranger, record = Identity("Ann", bytes(32)), evening.records[40]
    table = record.table.with_member("Ann", key=stranger.key).but(events=())
    signed = log.Signed("", pack(acts.Checkpoint(table, 0)))
    forged = log._stamp(stranger, 1, 60, bytes(32), signed, None, table).entry
    fault = report_on(evening, [*evening.entries[:41], forged]).fault
    assert fault.entry == 42 and "keys" in fault.problem


def test_a_torn_end_and_unconfirmed_entries_are_no_fault(evening):
    path = keep(evening, confirmed=len(evening.records) - 2)
    path.write_bytes(path.read_bytes() + framed(Wrote(evening.entries[-1]))[:-9])
    (report,) = verify(str(path))
    assert (report.ok, report.torn, report.unconfirmed) == (True, True, 2)


def test_a_confirmed_end_that_was_cut_off_is_named(evening):
    report = report_on(evening, evening.entries[:-3], confirmed=len(evening.entries))
    assert report.fault.entry == len(evening.entries) - 2 and "missing" in report.fault.problem


def test_a_host_that_told_two_stories_is_found_by_comparing_copies():
    one, other = Evening(1, RULES), Evening(1, RULES)
    for evening, name in ((one, "Ann"), (other, "Bo")):
        evening.start()
        evening.act("Ann", acts.Say(name))
        keep(evening, name=name)
    faults = [report.fault for report in verify("last") if report.fault]
    assert [fault.entry for fault in faults] == [len(one.records)]


def test_a_game_that_damage_hides_from_the_list_can_still_be_verified(evening):
    path = keep(evening)
    game = find_game("last").id
    with pytest.raises(NoSuchGame):
        verify(game[:-1] + "7")
    data = bytearray(path.read_bytes())
    data[40] ^= 1
    path.write_bytes(data)
    assert verify(game)[0].fault.entry == 1


def test_files_that_are_not_logs(tmp_path):
    path = tmp_path / "notes.txt"
    with pytest.raises(NoSuchGame, match="There is no log"):
        verify(str(path))
    for data, why in [(b"hi", "is not a"), (b"raider-tui log 99\n", "upgrade"), (HEADER, "no ent")]:
        path.write_bytes(data)
        (report,) = verify(str(path))
        assert not report.ok and why in report.error
