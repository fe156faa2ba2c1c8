"""Typed lines, read against the list of commands."""

from raider_tui.tui.actions.command import Actor
from raider_tui.tui.actions.menu import menu
from raider_tui.tui.actions.parse import read

actor_at = Actor.seeing


def meaning(text, view):
    """The move, the request to the table, or the topic that a line stands for."""
    order = read(actor_at(view), text)
    return (order.request or order.topic) if hasattr(order, "do") else order


def menu_ids(actor):
    return [item.id for items in menu(actor).values() for item in items]


def give(actor, text):
    """Carries out a line that needs no waiting, and returns what is said afterwards."""
    order = read(actor, text)
    order.do()
    return order.done
