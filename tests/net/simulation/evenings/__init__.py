"""Whole evenings in simulated time, on the real nodes, director and phones' signs of life.

1. Nobody loses a die, a point or a round to an absence that the rules excuse.
2. Every recorded place is what that table's log gives, or a correction, and one that was not
   played out is marked.
3. One person is one row, and a restart changes no entrant and no result.
4. While most of the room is in touch, the event ends.
"""
