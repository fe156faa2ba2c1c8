import json

from hypothesis import given
from hypothesis import strategies as st

from raider_tui.tui.web.scene_stream import differences

from .client import apply_patch

KEYS = st.sampled_from(["name", "a", "b"])
VALUES = st.recursive(
    st.sampled_from([None, 2, 3, "x"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner),
    max_leaves=12,
)


@given(st.dictionaries(KEYS, VALUES), st.dictionaries(KEYS, VALUES))
def test_a_patch_turns_one_scene_into_the_next(old, new):
    patch = json.loads(json.dumps(list(differences(old, new))))
    apply_patch(old, patch)
    assert old == new


def test_only_what_changed_is_sent():
    old = {"seats": [{"name": "Ann", "purse": 2}, {"name": "Bo", "purse": 2}], "moves": [1]}
    new = {"seats": [{"name": "Ann", "purse": 2}, {"name": "Bo", "purse": 3}], "moves": [1, 2]}
    assert list(differences(old, new)) == [(("seats", 1, "purse"), 3), (("moves", 1), 2)]
