"""A tournament's seating, points and ranking (P1 to P8). Pure, like the games."""
