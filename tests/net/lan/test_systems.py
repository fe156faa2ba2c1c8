"""The errors that Windows and macOS give, where Linux gives another or none."""

import asyncio
import errno
import gc
import socket
import ssl
import struct
import sys

import pytest

from raider_tui.net.errors import Unreachable
from raider_tui.net.lan.browser import Browser
from raider_tui.net.lan.dialer import probe

from .room import LOOPBACK, assert_one_sentence, place_of, until

windows = pytest.mark.skipif(sys.platform != "win32", reason="about Windows's own event loop")


def windows_error(number):
    error = OSError(errno.EINVAL, "In the system's language.")
    error.winerror = number
    return error


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (windows_error(1232), "no route to it"),
        (windows_error(1231), "no route to it"),
        (windows_error(121), "no reply"),
        (windows_error(64), "it hung up"),
        (OSError(errno.EHOSTUNREACH, ""), "no route to it"),
        (OSError(errno.EHOSTDOWN, ""), "no route to it"),  # macOS, of an absent host
        (OSError(errno.EACCES, ""), "this machine's firewall"),
        (ConnectionResetError(), "it hung up"),
        (ssl.SSLError(1, "wrong version number"), "it hung up"),
        (OSError(errno.EMFILE, "Too many open files"), "too many open files"),
    ],
)
async def test_a_failed_call_is_told_by_its_cause(monkeypatch, error, cause):
    async def fail(*_, **__):
        raise error

    monkeypatch.setattr(asyncio.get_running_loop(), "create_connection", fail)
    with pytest.raises(Unreachable) as refusal:
        await probe([f"{LOOPBACK}:4747"])
    assert_one_sentence(refusal.value, f"({cause}")


@windows
@pytest.mark.parametrize("at_once", [True, False], ids=["cpython 127057", "cpython 91227"])
async def test_tables_are_still_found_after_reads_have_failed(room, monkeypatch, at_once):
    """Wine does not report an answer to a closed port, so each socket's first read is made to."""
    loop, failed = asyncio.get_running_loop(), []
    read = loop._proactor.recvfrom

    def fail_once(sock, size):
        if sock in failed:
            return read(sock, size)
        failed.append(sock)
        if at_once:
            raise OSError(0, "", None, 10054)
        done = loop.create_future()
        done.set_exception(OSError(0, "", None, 1234))
        return done

    monkeypatch.setattr(loop._proactor, "recvfrom", fail_once)
    ann = await room.host()
    async with Browser(LOOPBACK) as browser:
        (listing,) = await until(lambda: browser.tables)
    assert failed and listing.id == ann.view.table.id


@windows
async def test_an_aborted_call_prints_nothing_but_any_other_stray_error_does(room, caplog):
    async def fail(error):
        raise error

    asyncio.get_running_loop().set_exception_handler(None)
    ann = await room.host()
    for _ in range(20):
        with socket.create_connection(place_of(ann.addresses[0])) as call:
            call.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("hh", 1, 0))
        await asyncio.sleep(0)
    await room.join("Bo", ann)
    for number in (64, 995, 1236, 10054, 112):
        await asyncio.wait([asyncio.create_task(fail(OSError(0, "", None, number)))])
    gc.collect()
    assert [record.exc_info[1].errno for record in caplog.records] == [errno.ENOSPC]
