"""The page's own NaCl box, in a real browser, against the published vectors and PyNaCl."""

from importlib.resources import files
from random import Random

from cryptography.hazmat.primitives.poly1305 import Poly1305
from nacl.bindings import crypto_scalarmult
from nacl.public import Box, PrivateKey

SOURCE = files("raider_tui.tui.web").joinpath("static", "box.js").read_text(encoding="utf-8")
# It runs without what iOS 14 lacks, and takes and gives bytes as hex.
RUN = f"""calls => {{
  const [BigUint64Array, BigInt64Array] = [];
  {SOURCE.replace("export ", "")}
  const bytes = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (each) => parseInt(each, 16));
  const hex = (data) => data && [...data].map((n) => n.toString(16).padStart(2, "0")).join("");
  const all = {{x25519, poly1305, sharedKey, box, unbox}};
  return calls.map(([name, ...given]) => hex(all[name](...given.map(bytes))));
}}"""

ALICE = "77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a"
BOB_PUBLIC = "de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f"
FIRST_KEY = "1b27556473e985d462cd51197a9a46c76009549eac6474f206c4ee0844f68389"
NONCE = "69696ee955b62b73cd62bda875fc73d68219e0036b7a0b37"
MESSAGE = (
    "be075fc53c81f2d5cf141316ebeb0c7b5228c52a4c62cbd44b66849b64244ffce5ecbaaf33bd751a1ac728d45e"
    "6c61296cdc3c01233561f41db66cce314adb310e3be8250c46f06dceea3a7fa1348057e2f6556ad6b1318a024a"
    "838f21af1fde048977eb48f59ffd4924ca1c60902e52f0a089bc76897040e082f937763848645e0705"
)
BOXED = (
    "f3ffc7703f9400e52a7dfb4b3d3305d9"
    "8e993b9f48681273c29650ba32fc76ce48332ea7164d96a4476fb8c531a1186ac0dfc17c98dce87b4da7f011ec"
    "48c97271d2c20f9b928fe2270d6fb863d51738b48eeee314a7cc8ab932164548e526ae90224368517acfeabd6b"
    "b3732bc0e9da99832b61ca01b6de56244a9e88d5f9b37973f622a43d14a6599b1f654cb45a74e355a5"
)
PUBLISHED = {
    # RFC 7748, sections 5.2 and 6.1.
    (
        "x25519",
        "a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4",
        "e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c",
    ): "c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552",
    (
        "x25519",
        "4b66e9d4d1b4673c5ad22691957d6af5c11b6421e0ea01d42ca4169e7918ba0d",
        "e5210f12786811d3f4b7959d0538ae2c31dbe7106fc03c3efc4cd549c715a493",
    ): "95cbde9476e8907d7aade45cb4b873f88b595a68799fa152e6f8f7647aac7957",
    ("x25519", ALICE): "8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a",
    (
        "x25519",
        ALICE,
        BOB_PUBLIC,
    ): "4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742",
    # RFC 8439, section 2.5.2.
    (
        "poly1305",
        "85d6be7857556d337f4452fe42d506a80103808afb0db2fd4abff6af4149f51b",
        b"Cryptographic Forum Research Group".hex(),
    ): "a8061dc1305136c6c22b8baf0c0127a9",
    # Bernstein's "Cryptography in NaCl".
    ("sharedKey", ALICE, BOB_PUBLIC): FIRST_KEY,
    ("box", FIRST_KEY, NONCE, MESSAGE): BOXED,
    ("unbox", FIRST_KEY, NONCE, BOXED): MESSAGE,
}


def from_the_libraries():
    rng = Random(1)
    for length in (*range(100), 255, 256, 4096, 20_001):
        ours, theirs = PrivateKey(rng.randbytes(32)), PrivateKey(rng.randbytes(32)).public_key
        box, nonce, message = Box(ours, theirs), rng.randbytes(24), rng.randbytes(length)
        key, sealed = box.shared_key(), box.encrypt(message, nonce).ciphertext
        if length < 20:
            yield ("sharedKey", bytes(ours), bytes(theirs)), key
        yield ("box", key, nonce, message), sealed
        yield ("unbox", key, nonce, sealed), message
        altered = bytearray(sealed)
        altered[rng.randrange(len(sealed))] ^= 1 << rng.randrange(8)
        for wrong in (altered, sealed[:-1], sealed + b"\0", sealed[: length % 16]):
            yield ("unbox", key, nonce, wrong), None
    full = b"\xff" * 32  # which carries the most
    yield ("x25519", full, full), crypto_scalarmult(full, full)
    for length in (0, 15, 16, 17, 64):
        yield ("poly1305", full, b"\xff" * length), Poly1305.generate_tag(full, b"\xff" * length)


async def test_it_agrees_with_the_published_vectors_and_with_pynacl(browser):
    cases = [*PUBLISHED.items()]
    for (name, *given), wanted in from_the_libraries():
        cases.append(((name, *(each.hex() for each in given)), wanted and wanted.hex()))
    page = await browser.phone("about:blank")
    got = await page.evaluate(RUN, [list(call) for call, _ in cases])
    for (call, wanted), answer in zip(cases, got, strict=True):
        assert answer == ("" if wanted == b"" else wanted), call
