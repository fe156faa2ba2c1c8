"""The lessons, by game."""

from . import cup, raider

LESSONS = {"raider": raider.LESSON, "cup": cup.LESSON}
