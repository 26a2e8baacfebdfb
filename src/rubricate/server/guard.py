"""What every request passes first: who may ask, how much they may send, and what is said when something breaks."""

import base64
import hmac
import ipaddress
import logging
import re
from collections.abc import Mapping
from contextlib import suppress

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rubricate.batch.worker import explain
from rubricate.output.formats import json_line
from rubricate.readers.limits import MB

# Inline styles carry each label's hue. A response with a policy of its own is held to both.
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; object-src 'none';"
    " base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"no-store"),  # keeps résumés out of the browser's cache on disk
]
# These tell and change nothing. Label Studio sends its events without the password.
OPEN = re.compile(r"/health|(/label-studio/[^/]+)?/webhook")
_PORT = re.compile(r":\d*$")
_log = logging.getLogger("rubricate.server")


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    return host.lower() == "localhost"


def refusal(status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    return Response(json_line({"error": message}), status, headers, "application/json")


class Guard:
    """ASGI middleware. `upload` is the most bytes in a body."""

    def __init__(self, app: ASGIApp, token: str | None, upload: int) -> None:
        self._app, self._token, self._upload = app, token and token.encode(), upload

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        received, answered = 0, False

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            self._check_size(received)
            return message

        async def marked(message: Message) -> None:
            nonlocal answered
            if message["type"] == "http.response.start":
                answered, message["headers"] = True, [*message["headers"], *_HEADERS]
            await send(message)

        try:
            headers = Headers(scope=scope)
            self._check_site(scope, headers)
            self._check_token(scope, headers)
            self._check_size(int(headers.get("content-length", 0)))
            return await self._app(scope, counted, marked)
        except HTTPException as error:
            response = refusal(error.status_code, error.detail, error.headers)
        except Exception as error:
            # No traceback: an exception's message may quote a document.
            _log.error("%s.", explain(error))
            response = refusal(500, f"{explain(error)}.")
        if not answered:
            await response(scope, receive, marked)
        return None

    def _check_site(self, scope: Scope, headers: Headers) -> None:
        host = headers.get("host", "").lower()
        # Another site can point its own name at 127.0.0.1, but a browser never lends it the token.
        if not self._token and not is_loopback(_PORT.sub("", host)):
            raise HTTPException(403, "Without a token this server answers only as localhost or 127.0.0.1.")
        is_link = scope["method"] == "GET" and scope["path"] == "/" and headers.get("sec-fetch-dest") == "document"
        is_own = headers.get("origin", f"http://{host}").lower() in (f"http://{host}", f"https://{host}")
        if not is_link and not (is_own and headers.get("sec-fetch-site", "none") in ("none", "same-origin")):
            raise HTTPException(403, "Requests from the pages of other sites are refused.")

    def _check_token(self, scope: Scope, headers: Headers) -> None:
        if not self._token or OPEN.fullmatch(scope["path"]):
            return
        scheme, _, credentials = headers.get("authorization", "").partition(" ")
        given = credentials.strip().encode("latin-1") if scheme.lower() == "bearer" else b""
        if scheme.lower() == "basic":
            with suppress(ValueError):
                given = base64.b64decode(credentials).partition(b":")[2]
        if not hmac.compare_digest(given, self._token):
            raise HTTPException(
                401,
                "Give the server's token as a Bearer token, or as the password of Basic with any user name.",
                {"WWW-Authenticate": 'Basic realm="Rubricate", charset="UTF-8"'},
            )

    def _check_size(self, size: int) -> None:
        if size > self._upload:
            raise HTTPException(413, f"The upload is larger than the limit of {self._upload / MB:g} MB.")
