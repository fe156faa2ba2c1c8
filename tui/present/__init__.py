"""What a view shows and offers, as words and plain data. Every screen draws this."""
