"""Reading the command line's values, with one sentence for each that is wrong."""

import argparse
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from ipaddress import IPv4Address
from typing import Any, NoReturn

from raider_tui.engine.errors import BadSetting, RaiderError, suggest
from raider_tui.engine.text import clean, clean_name, keyword

from ..wifi import Wifi


class UsageError(RaiderError):
    """The command line is wrong, so nothing was tried. The exit status is 2."""


class Parser(argparse.ArgumentParser):
    """Raises `UsageError` where argparse would print its usage and exit."""

    more_help: Callable[[], str] | None = None

    def __init__(self, **options: Any) -> None:
        # An abbreviation would stop working as soon as a flag was added that shares it.
        options.update(allow_abbrev=False, formatter_class=argparse.RawDescriptionHelpFormatter)
        super().__init__(**options)

    def add_switch(self, flag: str, about: str) -> None:
        self.add_argument(flag, action="store_true", help=about)

    def add_either(self, **switches: str) -> None:
        """Switches of which only one may be given, each with its help."""
        group = self.add_mutually_exclusive_group()
        for word, about in switches.items():
            group.add_argument(f"--{word}", action="store_true", help=about)

    def add_number(
        self, flag: str, low: int, high: int, about: str, metavar: str = "N", **options: Any
    ) -> None:
        read = number(flag, low, high)
        self.add_argument(flag, type=read, metavar=metavar, help=about, **options)

    def add_length(self, flag: str, most: int, about: str, metavar: str, **options: Any) -> None:
        """A length of time, which need not be whole."""

        def read(text: str) -> float:
            with suppress(ValueError):
                if 0 <= float(text) <= most:
                    return float(text)
            typed = clean(text, 40)
            raise UsageError(f'{flag} cannot be "{typed}": use a number from 0 to {most}.')

        self.add_argument(flag, type=read, metavar=metavar, help=about, **options)

    def format_help(self) -> str:
        return super().format_help() + (f"\n{self.more_help()}\n" if self.more_help else "")

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{self.prog}: {clean(message)}. See {self.prog} --help.")

    def refuse(self, word: str) -> NoReturn:
        """For a word that was left over."""
        typed = clean(word, 40)
        if not word.startswith("-"):
            raise UsageError(
                f'"{typed}" is one word too many: quote a name that has spaces, '
                f"or see {self.prog} --help."
            )
        flags = [f for action in self._actions for f in action.option_strings if f[1] == "-"]
        typed = typed.partition("=")[0]
        raise UsageError(f"{self.prog} has no option {typed}: {_nearest_flag(typed, flags)}")


def _nearest_flag(typed: str, flags: list[str]) -> str:
    near = get_close_matches(typed.lower(), flags, n=1, cutoff=0.75)
    return f"did you mean {near[0]}?" if near else f"choose from {', '.join(flags)}."


@contextmanager
def as_usage() -> Iterator[None]:
    """A bad setting is wrong usage when it comes from the command line."""
    try:
        yield
    except BadSetting as error:
        raise UsageError(str(error)) from None


def number(flag: str, low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if re.fullmatch(r"[0-9]{1,20}", text.strip()) and low <= int(text) <= high:
            return int(text)
        raise UsageError(
            f'{flag} cannot be "{clean(text, 40)}": use a whole number from {low} to {high}.'
        )

    return read


def one_of(what: str, choices: Iterable[str]) -> Callable[[str], str]:
    def read(text: str) -> str:
        if keyword(text) not in choices:
            hint = suggest(keyword(text), choices)
            raise UsageError(f'There is no {what} "{clean(text, 40)}": {hint}')
        return keyword(text)

    return read


def name(limit: int) -> Callable[[str], str]:
    def read(text: str) -> str:
        with as_usage():
            return clean_name(text, limit)

    return read


def wifi_name(text: str) -> str:
    if not text:
        raise UsageError("--wifi needs the network's name, as a phone lists it.")
    with as_usage():
        Wifi(text).check()
    return text


def interface(text: str) -> str:
    try:
        return str(IPv4Address(text.strip()))
    except ValueError:
        raise UsageError(
            f'--interface cannot be "{clean(text, 40)}": give one of this machine\'s IPv4 '
            "addresses, which raider-tui doctor lists."
        ) from None
