from pathlib import Path

import pytest

from raider_tui.net.errors import StorageError
from raider_tui.tui.web.link import stored_key, token_for

SAMPLE = Path(__file__).parent / "samples" / "web-key-v1.json"


def test_a_version_1_key_gives_the_same_token_for_ever():
    # Worked out with openssl.
    assert token_for("k7m2qx", stored_key(SAMPLE)) == "-6BdtvHnfCDgbGSAwGM3"


def test_a_token_depends_on_the_machine_and_the_code_but_not_on_how_it_was_typed(tmp_path):
    key = stored_key(tmp_path / "one")
    assert token_for("K7M-2QX ", stored_key(tmp_path / "one")) == token_for("k7m2qx", key)
    assert token_for("k7m2qy", key) != token_for("k7m2qx", key)
    assert token_for("k7m2qx", stored_key(tmp_path / "two")) != token_for("k7m2qx", key)


@pytest.mark.parametrize("data", [b"", b"\xff", b'{"version":1,"key":""}', b'{"version":2}'])
def test_a_key_that_cannot_be_read_is_named_and_kept(tmp_path, data):
    path = tmp_path / "web-key.json"
    path.write_bytes(data)
    with pytest.raises(StorageError, match=r"web-key\.json"):
        stored_key(path)
    assert path.read_bytes() == data
