"""The dark, light and high-contrast themes."""

from textual.theme import Theme


def _variables(*, muted: str, line: str, lamp: str, page: str, **table: str) -> dict[str, str]:
    return {
        **{name.replace("_", "-"): colour for name, colour in table.items()},
        "line": line,  # quiet borders and rules
        "text-muted": muted,
        "border": lamp,
        "border-blurred": line,
        "block-cursor-background": lamp,
        "block-cursor-foreground": page,
        "block-cursor-text-style": "bold",
        "button-color-foreground": page,
        "input-cursor-background": lamp,
        "input-cursor-foreground": page,
        "input-selection-background": f"{lamp} 35%",
        "footer-background": "transparent",
        "footer-key-foreground": lamp,
        "footer-description-foreground": muted,
        "scrollbar": line,
        "scrollbar-hover": muted,
        "scrollbar-active": lamp,
        "scrollbar-background": page,
        "scrollbar-background-hover": page,
        "scrollbar-background-active": page,
    }


DARK = Theme(
    name="dark",
    primary="#f0b44c",
    secondary="#b98a56",
    accent="#ee8a4e",
    success="#8fc97a",
    warning="#f0cf65",
    error="#f2705f",
    foreground="#f0e3c8",
    background="#17110d",
    surface="#231a13",
    panel="#35271b",
    variables=_variables(
        muted="#ab987c",
        line="#6b5238",
        lamp="#f0b44c",
        page="#17110d",
        felt="#183226",
        die="#f3ead3",
        pip="#21160e",
        die_lit="#ffc94d",
    ),
)
LIGHT = Theme(
    name="light",
    dark=False,
    primary="#8a4f00",
    secondary="#74552f",
    accent="#a63f12",
    success="#2a6628",
    warning="#7a5c00",
    error="#ad2418",
    foreground="#2b1e12",
    background="#faf2df",
    surface="#f1e5c9",
    panel="#e4d3ad",
    variables=_variables(
        muted="#665439",
        line="#ac9468",
        lamp="#8a4f00",
        page="#faf2df",
        felt="#d3e3c5",
        die="#4a3523",
        pip="#fffaf0",
        die_lit="#b35c00",
    ),
)
HIGH_CONTRAST = Theme(
    name="high-contrast",
    primary="#ffff00",
    secondary="#ffffff",
    accent="#00ffff",
    success="#55ff55",
    warning="#ffff00",
    error="#ff8080",
    foreground="#ffffff",
    background="#000000",
    surface="#000000",
    panel="#262626",
    text_alpha=1,
    variables=_variables(
        muted="#e4e4e4",
        line="#ffffff",
        lamp="#ffff00",
        page="#000000",
        felt="#000000",
        die="#ffffff",
        pip="#000000",
        die_lit="#ffff00",
    ),
)
THEMES = (DARK, LIGHT, HIGH_CONTRAST)
