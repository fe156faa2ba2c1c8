"""A tournament's feed with no organiser and no network, whose tables are puppets."""

from msgspec import structs

from raider_tui.engine.games import make_rules
from raider_tui.net.event.tournament.board import BoardEntrant, BoardRow, BoardTable, EventBoard
from raider_tui.net.event.tournament.feed import EventFeed

from .puppet import Puppet

NAMES = """Ann Bo Cy Zoë Marguerite Kofi Lena Mo Di Ed Flo Gus Hana Ivo Jun Kit Lars Mina Noor Otto
Priya Quinn Rosa Sami""".split()  # noqa: SIM905


class Contest(EventFeed):
    now = 0.0
    addresses = ("192.0.2.9:4747",)

    def __init__(self, names=NAMES, game="raider", **rules):
        super().__init__()
        self.game, self.rules, self.tables = game, {"dice": 2, **rules}, {}
        self.points = dict.fromkeys(names, 0)
        entrants = tuple(BoardEntrant(n, name) for n, name in enumerate(names, 1))
        self.board = EventBoard("c" * 20, "Friday Night Dice", make_rules(game), entrants=entrants)

    def change(self, **changes):
        self.board = structs.replace(self.board, **changes)
        self.publish()

    def seat(self, groups=None):
        """Start the next round. Returns its tables."""
        names, round = list(self.points), self.board.round + 1
        count, final = len(names) // 4, round > self.board.rounds
        seated = []
        for number, seats in enumerate(groups or [names[at::count] for at in range(count)], 1):
            title = "The final" if final else f"Round {round}, table {number}"
            table = Puppet(self.game, seats, 100 * round + number, title, **self.rules).start()
            self.tables[table.table.id] = table
            seated.append(
                BoardTable(
                    table.table.id, round, number, tuple(seats), state="playing", final=final
                )
            )
        self.change(
            phase="final" if final else "round",
            round=round,
            deadline=self.now + 600,
            tables=(*self.board.tables, *seated),
        )
        return [self.tables[table.id] for table in seated]

    def finish(self):
        """Play the round out."""
        tables = []
        for table in self.board.tables:
            if table.places is None:
                places = self.tables[table.id].finish().game.places
                table = structs.replace(table, places=places, state="done")
                for name, place in places.items():
                    self.points[name] += round(100 * (len(places) - place) / (len(places) - 1))
            tables.append(table)
        last = tables[-1].places if tables[-1].final else {}
        ranked = sorted(self.points, key=lambda name: (last.get(name, 9), -self.points[name]))
        wins = {name: sum(t.places.get(name) == 1 for t in tables) for name in ranked}
        self.change(
            phase="over" if last else "break",
            champion=ranked[0] if last else None,
            deadline=None if last else self.now + 90,
            tables=tuple(tables),
            standings=tuple(
                BoardRow(place, name, self.points[name], wins[name], self.board.round)
                for place, name in enumerate(ranked, 1)
            ),
        )

    def share_crowd(self, sender, scores):
        pass

    async def table_source(self, table):
        return self.tables[table.id]

    async def leave(self):
        self.ended.set()
