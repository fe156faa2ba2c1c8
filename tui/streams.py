"""Turns a keyboard's or a pipe's bytes into text as they come, which a file's detector cannot."""

import codecs
from json import detect_encoding


def text_decoder(start: bytes = b"", legacy: str = "cp1252") -> codecs.IncrementalDecoder:
    """A decoder that never raises, for input that begins with `start`.

    PowerShell pipes UTF-16, and an old console types in its `legacy` encoding.
    """

    def read_rest(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeDecodeError)
        return error.object[error.start :].decode(legacy, "replace"), len(error.object)

    codecs.register_error(legacy, read_rest)
    return codecs.getincrementaldecoder(detect_encoding(start))(legacy)
