"""One machine's part at a table, without I/O: messages and ticks in, messages out."""
