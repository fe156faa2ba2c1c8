"""Going on without a host that is proved to have cheated, over real links."""

import os

from raider_tui.net.history.verify import verify
from raider_tui.net.keys import Identity
from raider_tui.net.protocol.statements import Proof, Statement
from raider_tui.net.table import acts

from .room import until


async def test_the_others_and_their_guests_carry_on_and_the_proof_is_kept(room):
    ann, bo = await room.pair()
    cy = await room.join("Cy", ann)
    pip = await cy.add_guest(Identity("Pip", os.urandom(32)))
    ann.ask(acts.Start())
    await until(lambda: pip.view.cup)
    table, liar = ann.view.table.id, ann.setup.identity
    written = (Statement("wrote", liar.key, (1, 1), os.urandom(32)) for _ in range(2))

    bo.runner.node.witness.convict(Proof(*(each.signed(table, liar) for each in written)))
    bo.runner.poke()

    await until(lambda: bo.view.cheat and cy.view.cheat and pip.view.cheat)
    await bo.carry_on()
    await cy.carry_on()
    await until(lambda: pip.view.table.parent == table and pip.view.cup)
    after = pip.view.table
    assert (after.id, after.owner, after.names("removed")) == (bo.view.table.id, "Bo", ["Ann"])
    assert set(after.hand.cups) == {"Bo", "Cy", "Pip"}
    assert {report.cheat for report in verify(table)} == {"Ann"}
