"""What is refused before a request's body is read: a missing key, a full queue, and an upload past the limit."""

import secrets
from http import HTTPStatus

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY = 64 * 2**20
_RETRY_SECONDS = 2
_TOO_LARGE = f"The request is larger than the limit of {MAX_BODY >> 20} MiB."


class Gate:
    def __init__(self, app: ASGIApp, capacity: int, api_key: str | None) -> None:
        self.app, self.capacity, self.api_key = app, capacity, api_key
        self.admitted = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "POST":
            return await self.app(scope, receive, send)
        if refusal := self._refusal(Headers(scope=scope)):
            return await refusal(scope, receive, send)
        received = 0

        async def counted() -> Message:
            """A body that is sent in chunks states no length."""
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > MAX_BODY:
                raise HTTPException(413, _TOO_LARGE)
            return message

        self.admitted += 1
        try:
            await self.app(scope, counted, send)
        finally:
            self.admitted -= 1

    def _refusal(self, headers: Headers) -> JSONResponse | None:
        offered = headers.get("authorization", "").partition(" ")[2]
        if self.api_key and not secrets.compare_digest(offered.encode(), self.api_key.encode()):
            detail = "Send the API key in the header 'Authorization: Bearer KEY'."
            return JSONResponse({"detail": detail}, HTTPStatus.UNAUTHORIZED, {"WWW-Authenticate": "Bearer"})
        if int(headers.get("content-length", 0)) > MAX_BODY:
            return JSONResponse({"detail": _TOO_LARGE}, 413)
        if self.admitted >= self.capacity:
            headers_out = {"Retry-After": str(_RETRY_SECONDS)}
            return JSONResponse({"detail": "The queue is full."}, HTTPStatus.SERVICE_UNAVAILABLE, headers_out)
        return None
