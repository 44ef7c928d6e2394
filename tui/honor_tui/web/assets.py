"""The page's files, and the headers that keep it from loading anything else."""

import gzip
from functools import cache
from hashlib import blake2b
from http import HTTPStatus
from importlib.resources import files

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

_TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "svg": "image/svg+xml",
}
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)


@cache
def page_files() -> dict[str, bytes]:
    """By name. A request can get nothing else, so no path is ever looked up on disk."""
    found = files(__package__).joinpath("page").iterdir()
    return {each.name: each.read_bytes() for each in found if _suffix(each.name) in _TYPES}


def serve_file(name: str, request: Request) -> Response:
    if name not in page_files():
        return plain_response(HTTPStatus.NOT_FOUND, "There is no such page.")
    packed, tag = _packed(name)
    headers = {
        "Content-Type": _TYPES[_suffix(name)],
        "ETag": tag,
        "Cache-Control": "no-cache",
        "Vary": "Accept-Encoding",
    }
    if tag in request.headers.get_all("If-None-Match"):
        return _response(HTTPStatus.NOT_MODIFIED, b"", headers)
    if "gzip" in " ".join(request.headers.get_all("Accept-Encoding")):
        return _response(HTTPStatus.OK, packed, headers | {"Content-Encoding": "gzip"})
    return _response(HTTPStatus.OK, page_files()[name], headers)


def plain_response(status: HTTPStatus, text: str) -> Response:
    return _response(status, f"{text}\n".encode(), {"Content-Type": "text/plain; charset=utf-8"})


def _suffix(name: str) -> str:
    return name.rpartition(".")[2]


@cache
def _packed(name: str) -> tuple[bytes, str]:
    body = page_files()[name]
    return gzip.compress(body, mtime=0), f'W/"{blake2b(body, digest_size=8).hexdigest()}"'


def _response(status: HTTPStatus, body: bytes, headers: dict[str, str]) -> Response:
    length = {} if status is HTTPStatus.NOT_MODIFIED else {"Content-Length": str(len(body))}
    always = {
        "Content-Security-Policy": POLICY,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Connection": "close",
    }
    return Response(status, status.phrase, Headers(headers | length | always), body)
