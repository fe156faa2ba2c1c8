"""Who plays each level of each game."""

from . import cup_hard, cup_players, raider_hard, raider_players

AT_RAIDER = {"easy": raider_players.easy, "normal": raider_players.normal, "hard": raider_hard.hard}
AT_CUP = {"easy": cup_players.easy, "normal": cup_players.normal, "hard": cup_hard.hard}
