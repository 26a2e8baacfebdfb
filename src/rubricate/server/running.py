"""Listening on an address."""

import errno
import logging
import os
import socket

import uvicorn

from rubricate.errors import UsageError
from rubricate.server.app import create_app
from rubricate.server.guard import is_loopback
from rubricate.server.site import Site

PORT = 8000


def listen(host: str, port: int | None, token: str | None) -> socket.socket:
    """A listening socket. With no `port`, the usual one or, if that is taken, any."""
    if not token and not is_loopback(host):
        raise UsageError(f"Other machines could reach {host or 'that address'}, so set a token in RUBRICATE_TOKEN.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host.strip("[]"), PORT if port is None else port), family=family)
    except OSError as error:
        if port is None and error.errno == errno.EADDRINUSE:
            return listen(host, 0, token)
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "this machine has no such name"
        raise UsageError(f"The server cannot listen on {host}, port {port or PORT} ({cause}).") from None
    # Connections inherit it. Without it, an answer's body waits some 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def make_server(site: Site) -> uvicorn.Server:
    """To be run on a listening socket. There is no access log, since a query holds people's names."""
    logging.getLogger("python_multipart").setLevel(logging.CRITICAL)  # it quotes bytes of a malformed body
    config = uvicorn.Config(
        create_app(site),
        log_level="error",
        access_log=False,
        server_header=False,
        proxy_headers=False,
        lifespan="off",
        ws="none",
        timeout_graceful_shutdown=3,
    )
    return uvicorn.Server(config)
