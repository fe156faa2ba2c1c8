"""House rules that every game has, and reading them from what people type."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Annotated, Any, ClassVar, NamedTuple, Self

import msgspec
from msgspec import Meta, Struct

from .errors import BadSetting, suggest
from .text import NAME_LENGTH, clean, keyword, listed

MIN_SEATS, MAX_SEATS = 2, 8
MAX_MONEY = 1_000_000  # in a setting
MAX_PURSE = 10**12  # brought to a game; far below what msgpack and JavaScript can count

Purse = Annotated[int, Meta(ge=1, le=MAX_MONEY, description="What each seat starts with.")]
_BOOLEANS = {
    **dict.fromkeys(("true", "yes", "on", "1"), True),
    **dict.fromkeys(("false", "no", "off", "0"), False),
}


class Setting(NamedTuple):
    """One house rule, as a form or a help page needs it."""

    key: str
    about: str
    default: Any
    choices: tuple[Any, ...]  # empty for a number or a name
    allowed: str  # "a whole number from 1 to 6"


class Rules(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The settings of any table. Each game adds its own."""

    presets: ClassVar[Mapping[str, Mapping[str, object]]]
    fixed: ClassVar[tuple[str, ...]] = ()  # settings that this game does not let a table change

    purse: Purse = 2000
    ante: Annotated[
        int, Meta(ge=0, le=MAX_MONEY, description="What each seat pays before the dice are cast.")
    ] = 1
    wild_ones: Annotated[bool, Meta(description="A one matches any face.")] = False
    rake: Annotated[
        int, Meta(ge=0, le=100, description="The percent of each payout that the house keeps.")
    ] = 0
    clock: Annotated[float, Meta(ge=0, le=3600, description="Seconds a turn; 0 for no clock.")] = 60
    grace: Annotated[
        float, Meta(ge=0, le=3600, description="Seconds that a dropped seat has to come back.")
    ] = 45
    pause: Annotated[
        float, Meta(ge=0, le=60, description="Seconds a reveal stays up; 0 for no waits at all.")
    ] = 4
    open_cups: Annotated[
        bool, Meta(description="Show every cup after each hand, called or not.")
    ] = False
    coach: Annotated[bool, Meta(description="Players may see odds and ask for hints.")] = True
    bot_talk: Annotated[bool, Meta(description="Bots say something now and then.")] = True
    opener: Annotated[
        str, Meta(max_length=NAME_LENGTH, description="Who goes first; empty to draw lots.")
    ] = ""

    def __post_init__(self) -> None:
        if self.opener != clean(self.opener):
            raise BadSetting("The opener's name has characters that cannot be shown: retype it.")
        for key, value in _fixed_defaults(type(self)).items():
            if getattr(self, key) != value:
                raise BadSetting(f'This game has no house rule "{key}": leave it out.')

    @property
    def money(self) -> str:
        """What the game is played for. Each kind of money has a purse of its own.

        It is empty for a game with no money.
        """
        raise NotImplementedError

    @classmethod
    def settings(cls) -> Mapping[str, Setting]:
        return _settings(cls)

    @classmethod
    def make(cls, preset: str = "standard", changes: Mapping[str, object] | None = None) -> Self:
        """A preset with changes. Values may be text, as typed after `--rule KEY=`."""
        name = keyword(preset)
        if name not in cls.presets:
            raise BadSetting(f'There is no preset "{clean(preset)}": {suggest(name, cls.presets)}')
        values = dict(cls.presets[name])
        for typed, value in (changes or {}).items():
            key = keyword(typed).replace("-", "_")
            if key not in cls.settings():
                hint = suggest(key, cls.settings())
                raise BadSetting(f'This game has no house rule "{clean(typed)}": {hint}')
            values[key] = cls._read(key, value)
        return cls(**values)  # type: ignore[arg-type]

    @classmethod
    def _read(cls, key: str, typed: object) -> object:
        setting, value = cls.settings()[key], typed
        if isinstance(value, str) and setting.default == "":  # a name, which stays as typed
            value = clean(value)
        elif isinstance(value, str):
            value = keyword(value).strip("\"'")
            if isinstance(setting.default, bool):
                value = _BOOLEANS.get(value, value)
        kind = next(field.type for field in msgspec.structs.fields(cls) if field.name == key)
        with suppress(msgspec.ValidationError):
            read = msgspec.convert(value, kind, strict=False)
            # In much of the world 1.000 is a thousand, so it is not quietly taken for 1.
            if not (isinstance(read, int) and "." in str(value)):
                return read
        shown = "that"
        with suppress(ValueError, RecursionError):  # too long or too deep to print
            shown = f'"{clean(str(typed), 40)}"'
        raise BadSetting(f"{key} cannot be {shown}: use {setting.allowed}.")

    def check(self) -> None:
        """Raise `BadSetting` for a value out of range, which the constructor lets through."""
        try:
            msgspec.convert(msgspec.structs.asdict(self), type(self))
        except msgspec.ValidationError as error:
            # This names the range, if that is the fault.
            self.make(changes={key: getattr(self, key) for key in self.settings()})
            raise BadSetting(f"A house rule has the wrong type ({error}): change it.") from None

    def changes(self, preset: str = "standard") -> dict[str, Any]:
        """The settings that differ from a preset."""
        base = msgspec.structs.asdict(self.make(preset))
        return {k: v for k, v in msgspec.structs.asdict(self).items() if v != base[k]}


@cache
def _fixed_defaults(rules: type[Rules]) -> dict[str, object]:
    return {f.name: f.default for f in msgspec.structs.fields(rules) if f.name in rules.fixed}


@cache
def _settings(rules: type[Rules]) -> dict[str, Setting]:
    found = {}
    for field in msgspec.structs.fields(rules):
        if field.name in rules.fixed:
            continue
        kind, meta = field.type.__origin__, field.type.__metadata__[0]
        choices = (False, True) if kind is bool else getattr(kind, "__args__", ())
        if choices:
            allowed = listed((str(choice).lower() for choice in choices), "or")
        elif kind is str:
            allowed = f"a name of up to {meta.max_length} characters"
        else:
            number = "whole number" if kind is int else "number"
            allowed = f"a {number} from {meta.ge} to {meta.le}"
        found[field.name] = Setting(field.name, meta.description, field.default, choices, allowed)
    return found
