"""A tournament's seating, points and ranking (P1 to P7). Pure, like the games."""
