"""Everything between `paciencia serve` and a site that answers."""

import contextlib
import errno
import ipaddress
import multiprocessing
import os
import shutil
import socket
import sys
import threading
import time
from pathlib import Path
from typing import Final

from django.core.management import call_command
from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server import Server

from paciencia.solver import cache
from paciencia.web.db import database
from paciencia.web.db.datadir import DataDir
from paciencia.web.ops.options import Options
from paciencia.web.ops.preparing import explain_failures, prepare_site
from paciencia.web.release import release_id

CONNECTIONS: Final = 16_000
"""Open at once. A player keeps one or two, for half a minute after the last request."""
OTHER_FILES: Final = 200
DRAIN_SECONDS: Final = 5

Address = ipaddress.IPv4Address | ipaddress.IPv6Address


class CannotServeError(Exception):
    """The message tells the operator what is in the way."""


def run(host: str, port: int, data: DataDir, options: Options) -> None:
    """Serve until SIGINT or SIGTERM."""
    address, port = _find_address(host, port)
    if problem := options.problem(on_loopback=address.is_loopback):
        raise CannotServeError(problem)
    multiprocessing.set_start_method("spawn", force=True)
    os.environ.update(options.environment(), PACIENCIA_HOSTS=_allowed_hosts(host, address))
    _prepare_data(data)
    threading.Thread(target=_announce, args=(address, port, data), daemon=True).start()
    Server(
        "paciencia.web.asgi:start",
        factory=True,
        interface=Interfaces.ASGINL,
        websockets=False,
        address=str(address),
        port=port,
        backlog=4096,
        backpressure=_room_for_connections(),
        respawn_failed_workers=True,
        workers_kill_timeout=DRAIN_SECONDS,
        log_level=LogLevels.error,
    ).serve()


def _find_address(host: str, port: int) -> tuple[Address, int]:
    """Granian would share a busy port with another server without a word, so try it first."""
    try:
        # Where a name has both kinds of address, IPv4 sorts first.
        family, *_, where = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        with socket.create_server(where, family=family) as trial:
            address, port = trial.getsockname()[:2]
    except (OSError, UnicodeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise CannotServeError(
                f"Port {port} is already in use. Stop what is using it, or choose another "
                "with --port."
            ) from error
        raise CannotServeError(f"Cannot listen on {host!r}, port {port}: {error}") from error
    return ipaddress.ip_address(address), port


def _room_for_connections() -> int:
    """Each is an open file, and the usual allowance of those is 1,024 unless more is asked for."""
    if sys.platform == "win32":
        return CONNECTIONS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = CONNECTIONS + OTHER_FILES
    with contextlib.suppress(ValueError, OSError):
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
        soft = allowed
    return max(soft - OTHER_FILES, soft // 2)


def _allowed_hosts(host: str, address: Address) -> str:
    """On a network the site may go by any name. On loopback, only by this machine's own."""
    return f"localhost,.localhost,{_in_url(address)},{host}" if address.is_loopback else "*"


def _prepare_data(data: DataDir) -> None:
    try:
        with explain_failures(data), data.locked():
            prepare_site(data)
            _collect_static_files(data.static)
    except database.UnusableDatabaseError as error:
        raise CannotServeError(str(error)) from error


def _collect_static_files(target: Path) -> None:
    """Copy and compress them, once for each release."""
    finished = target / f".{release_id()}"
    if not finished.exists():
        shutil.rmtree(target / "paciencia", ignore_errors=True)
        for earlier in target.glob(".*"):
            earlier.unlink()
        call_command("collectstatic", interactive=False, verbosity=0)
        finished.touch()


def _announce(address: Address, port: int, data: DataDir) -> None:
    """Print the address once it answers, so that it can be opened at once."""
    local = address
    if address.is_unspecified:
        local = ipaddress.ip_address("127.0.0.1" if address.version == 4 else "::1")
    while not _listens(local, port):
        time.sleep(0.05)
    place = "PostgreSQL" if database.is_shared() else data.root
    print(f"Games are kept in {place}. Ctrl-C stops the server.", file=sys.stderr)
    if database.is_shared() and data.database.exists():
        print(f"{data.database} is not in use: see move-to-postgres.", file=sys.stderr)
    if cache.missing():
        print("The solver is compiling in the background. You can play now.", file=sys.stderr)
    if address.is_unspecified:
        print(f"Other devices can use this machine's address, with port {port}.", file=sys.stderr)
    print(f"Paciencia is at http://{_in_url(local)}:{port}/", flush=True)


def _listens(address: Address, port: int) -> bool:
    try:
        socket.create_connection((str(address), port), timeout=1).close()
    except OSError:
        return False
    return True


def _in_url(address: Address) -> str:
    return f"[{address}]" if address.version == 6 else str(address)
