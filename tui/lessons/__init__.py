"""A guided first hand of each game, for the terminal and for the page."""

from . import cup, dudo, raider

LESSONS = {"raider": raider.LESSON, "cup": cup.LESSON, "dudo": dudo.LESSON}
