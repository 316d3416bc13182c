"""Reading a request's body, up to a limit."""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request

from .denials import Denied


async def read_text(request: Request, most: int, patience: float) -> str:
    """Bytes that are not UTF-8 are kept as surrogates, for which the engine has a refusal."""
    body = b"".join([chunk async for chunk in _chunks(request, most, patience)])
    return body.decode("utf-8-sig", errors="surrogateescape")


async def save(request: Request, path: Path, most: int, patience: float) -> None:
    with path.open("wb") as file:
        async for chunk in _chunks(request, most, patience):
            await run_in_threadpool(file.write, chunk)


async def _chunks(request: Request, most: int, patience: float) -> AsyncIterator[bytes]:
    if int(request.headers.get("content-length", 0)) > most:
        raise Denied(413, "too-large", limit=most)
    size, stream = 0, request.stream()
    while True:
        try:
            async with asyncio.timeout(patience):
                chunk = await anext(stream, None)
        except TimeoutError:
            raise Denied(408, "too-slow", seconds=patience) from None
        if chunk is None:
            return
        if (size := size + len(chunk)) > most:
            raise Denied(413, "too-large", limit=most)
        yield chunk
