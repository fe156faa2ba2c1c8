"""The dials that choose a game, a preset and house rules, for any form."""

from collections.abc import Callable, Mapping

from raider_tui.engine.errors import BadSetting
from raider_tui.engine.games import GAMES, AnyRules, game_of, make_rules
from raider_tui.engine.rules import Setting
from raider_tui.engine.text import NAME_LENGTH

from ..present.rule_groups import rule_groups
from ..present.rules import guide, nearest_preset, value_text
from .dials import Dial, turned

# Another game or preset brings its own rules, but leaves these as they were chosen.
_KEPT = ("clock", "open_cups", "coach", "bot_talk", "opener", "pause", "grace")
_STOPS = (*range(7), 8, 10, 15, 20, 30, 45, 50, 60, 90, 100, 120, 200, 300, 500, 1000, 2000, 5000)
_ROOMY = 100  # cells: the width from which a house rule's value is as wide as the others


class RuleDials:
    """`rules` is the last valid choice, and `fault` says what is wrong with the present one."""

    def __init__(
        self, rules: AnyRules, usual: Callable[[str], Mapping[str, str]] = lambda _: {}
    ) -> None:
        """`usual` gives the values that a game starts with here, not marked as changed."""
        self.rules, self._usual = rules, usual
        self.fault: str | None = None
        self._game, self._preset = game_of(rules).key, nearest_preset(rules)
        self._typed = {key: value_text(value) for key, value in rules.changes(self._preset).items()}
        self.unfolded = False

    def game_dials(self) -> list[Dial]:
        about = guide(make_rules(self._game))
        preset = about.presets.get(self._preset, "The game as it is usually played.")
        return [
            Dial("game", "Game", GAMES[self._game].title, about.about),
            Dial("preset", "Preset", self._preset, preset),
        ]

    def house_dials(self, screen_width: int) -> list[Dial | str]:
        """The dial that unfolds the house rules, and the rules if it has."""
        parts: list[Dial | str] = []
        for heading, settings in rule_groups(GAMES[self._game].rules_type).items():
            dials = map(self._dial, settings)
            parts += [
                heading,
                *(d if screen_width >= _ROOMY else d._replace(width=10) for d in dials),
            ]
        changed = ", ".join(d.label.lower() for d in parts if isinstance(d, Dial) and d.changed)
        about = f"Changed: {changed}." if changed else "Dice, stakes, the clock and more."
        fold = Dial("house", "House rules", "shown" if self.unfolded else "folded away", about)
        return ["", fold, *parts] if self.unfolded else ["", fold]

    def typing_help(self, dial: Dial | None) -> str | None:
        if not dial or not dial.length or dial.id not in self._settings:
            return None
        arrows = ", or use the arrows" if dial.turns else ""
        return f"Type {self._settings[dial.id].allowed}{arrows}."

    def turn(self, key: str, by: int) -> None:
        if key == "house":
            self.unfolded = not self.unfolded or bool(self.fault)
        elif key in ("game", "preset"):
            if key == "game":
                self._game, self._preset = turned(list(GAMES), self._game, by), "standard"
            else:
                self._preset = turned(list(GAMES[self._game].rules_type.presets), self._preset, by)
            kept = {k: v for k, v in self._typed.items() if k in _KEPT}
            self._typed = {**self._usual(self._game), **kept}
            self._check()
        else:
            self.type(key, self._stepped(self._settings[key], by))

    def type(self, key: str, text: str) -> None:
        self._typed[key] = text
        self._check()

    def _check(self) -> None:
        try:
            self.rules, self.fault = make_rules(self._game, self._preset, self._typed), None
        except BadSetting as error:
            self.fault = str(error)

    @property
    def _settings(self) -> Mapping[str, Setting]:
        return GAMES[self._game].rules_type.settings()

    def _preset_value(self, key: str) -> str:
        return value_text(getattr(make_rules(self._game, self._preset), key))

    def _dial(self, setting: Setting) -> Dial:
        key, is_name, preset = setting.key, setting.default == "", self._preset_value(setting.key)
        value = self._typed.get(key, preset)
        return Dial(
            key,
            key.replace("_", " ").capitalize(),
            value,
            setting.about,
            turns=not is_name,
            length=0 if setting.choices else NAME_LENGTH if is_name else 7,
            changed=value != self._usual(self._game).get(key, preset),
            blank="by lot" if is_name else "",
        )

    def _stepped(self, setting: Setting, by: int) -> str:
        value = self._dial(setting).value
        if setting.choices:
            return turned([value_text(choice) for choice in setting.choices], value, by)
        try:
            now = float(value)
        except ValueError:
            return self._preset_value(setting.key)
        stepped = next((str(stop) for stop in _STOPS[::by] if (stop - now) * by > 0), value)
        try:
            make_rules(self._game, self._preset, {**self._typed, setting.key: stepped})
        except BadSetting:
            return stepped if self.fault else value  # the arrows stop at the end of the range
        return stepped
