"""The organiser's and the entrant's side of a tournament, on the screen and in lines."""
