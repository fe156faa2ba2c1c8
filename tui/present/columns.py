"""Rows of text, lined up for printing."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len, set_cell_size


def lined_up(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return ("  ".join(map(set_cell_size, row, widths)).rstrip() for row in rows)
