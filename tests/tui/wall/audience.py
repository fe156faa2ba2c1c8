"""Someone who watches the wall, with a clock of their own."""

from math import inf

import pytest

from raider_tui.tui.wall.timeline import Timeline


class Audience(Timeline):
    def __init__(self, table, **options):
        super().__init__()
        self.now, self.stay_on_winner = 0.0, False
        vars(self).update(options)
        self.watch(table)
        table.subscribe(lambda update: self.hear(update, self.now))

    @property
    def sees(self):
        return self.scene(self.now)[0]

    def sit_through(self):
        """Every scene from now until the wall comes to rest."""
        scenes = []
        for _ in range(500):
            scene, until = self.scene(self.now)
            scenes.append(scene)
            if until == inf:
                return scenes
            assert until > self.now
            self.now = until
        pytest.fail("The wall never came to rest.")
