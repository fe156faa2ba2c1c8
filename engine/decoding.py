"""Turns the bytes of a file, a pipe or a keyboard into text."""

import codecs
from json import detect_encoding


def text_decoder(start: bytes = b"", legacy: str = "cp1252") -> codecs.IncrementalDecoder:
    """A decoder that never raises, for input that begins with `start`.

    The standard library tells UTF-8, UTF-16 and UTF-32 apart. Bytes that are none of these are
    read in the `legacy` encoding, which by default is Notepad's "ANSI". charset-normalizer misreads
    some short files. chardet slows the app's start, and refuses a file with a control character.
    """

    def read_rest(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeDecodeError)
        return error.object[error.start :].decode(legacy, "replace"), len(error.object)

    codecs.register_error(legacy, read_rest)
    return codecs.getincrementaldecoder(detect_encoding(start))(legacy)


def decode(data: bytes) -> str:
    return text_decoder(data).decode(data, final=True)
