"""The manual's list of commands is made from the program's. `--snapshot-update` rewrites it."""

import re

from raider_tui.tui.actions.parse import SECTIONS

LISTED = re.compile(r"(?s)(?<=<!-- commands -->\n).*(?=<!-- end -->)")


def reference():
    rows = ["| Who | Type | Does |", "|---|---|---|"]
    for section in SECTIONS:
        for at, command in enumerate(section.commands):
            words = ", ".join(f"`{each}`" for each in (command.usage, *command.aliases))
            rows.append(f"| {'' if at else section.who} | {words} | {command.about} |")
    return "\n".join(rows).replace("|  |", "| |") + "\n"


def test_the_manual_lists_every_command(request):
    path = request.config.rootpath / "docs" / "programmers" / "commands.md"
    manual = path.read_text("utf-8")
    if request.config.getoption("--snapshot-update"):
        path.write_text(manual := LISTED.sub(lambda _: reference(), manual), "utf-8")
    assert LISTED.search(manual)[0] == reference()
