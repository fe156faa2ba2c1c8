"""Seeded damage for the fuzz tests. RAIDER_FUZZ=N runs N cases of each."""

import os

import msgpack

ODD = [
    *(None, True, 0, 1, 2, 7, -1, 2**31, 2**53, 2**64 - 1, 0.5, float("nan"), float("inf")),
    *("", "Ann", "Bo", "Nobody", "\x1b[2J", "[/]", "x" * 300, b"", bytes(16), bytes(32)),
    *([], [[]], [0], ["Ann"], ["Bo", "Bo"], {}, {"Ann": 1}, {"Nobody": []}),
]


def cases(usual):
    return int(os.environ.get("RAIDER_FUZZ", usual))


def mangled_bytes(rng, data):
    data = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        at, size = rng.randrange(len(data) + 1), rng.choice([1, 1, 2, 9, 200])
        data[at : at + rng.choice([0, size, size, len(data)])] = rng.randbytes(
            rng.choice([0, size])
        )
    return bytes(data)


def mangled_value(rng, data):
    """Still msgpack, with one part changed."""
    root = [msgpack.unpackb(data)]
    holder, key = rng.choice(list(_parts(root)))
    old, way = holder[key], rng.random()
    alike = [each for each in ODD if type(each) is type(old)]
    if way < 0.15 and holder is not root:
        del holder[key]
    elif way < 0.4 and type(old) is int:
        holder[key] = max(old + rng.choice([-2, -1, 1, 2]), -1)
    else:
        holder[key] = rng.choice(alike if way < 0.85 else ODD)
    return msgpack.packb(root[0])


def _parts(holder):
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], list | dict):
            yield from _parts(holder[key])
