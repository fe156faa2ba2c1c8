"""Turns the bytes of a file into text."""

# What editors save. In a file of a few words, any other encoding would be a guess.
_ENCODINGS = (
    *("ascii", "cp1252", "utf-8", "utf-8-sig"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)


def decode(data: bytes) -> str:
    """Never raises. What is not text is left for the reader to refuse, with its line."""
    import chardet  # slow to import, and most commands read no text file

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    return data.decode(found["encoding"] or "utf-8", "replace")
