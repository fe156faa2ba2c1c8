"""The lessons, by game."""

from . import cup, dudo, raider

LESSONS = {"raider": raider.LESSON, "cup": cup.LESSON, "dudo": dudo.LESSON}
