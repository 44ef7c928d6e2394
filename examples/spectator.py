"""Follows a public table with none of Honor System's code, as docs/protocol.md describes.

    python spectator.py HOST PORT NAME

It prints a line of JSON for each entry, trusts the broker, and ignores pictures.
"""

import asyncio
import json
import os
import sys
from hashlib import blake2b
from typing import Any

import aiomqtt
import msgpack

NOTHING = bytes(32)
ME = os.urandom(8) + bytes(24)


def hash_of(entry: bytes) -> bytes:
    data = len(entry).to_bytes(4, "big") + entry
    return blake2b(data, digest_size=32, person=b"honor entry").digest()


def envelope(**body: object) -> Any:
    data = msgpack.packb({"body": body})
    return msgpack.packb(
        {"v": 1, "table": NOTHING, "sender": ME, "data": data, "signature": bytes(64)}
    )


class Log:
    """Follows the last branch that it is sent, which is the best one once the players agree."""

    def __init__(self) -> None:
        self.hashes: list[bytes] = []

    def take(self, raw: bytes) -> None:
        entry = msgpack.unpackb(raw[64:])
        number, parents = entry["number"], [NOTHING, *self.hashes]
        if parents[number : number + 1] == [entry["parent"]] and hash_of(raw) not in self.hashes:
            self.hashes[number:] = [hash_of(raw)]
            line = {"number": number, "hash": hash_of(raw), **entry["body"]}
            print(json.dumps(line, default=bytes.hex), flush=True)


async def follow(host: str, port: int, name: str) -> None:
    log, table = Log(), f"honor/{name}"
    async with aiomqtt.Client(host, port) as client:
        await client.subscribe(f"{table}/table")
        await client.subscribe(f"{table}/to/{ME[:8].hex()}")
        await client.publish(f"{table}/door", envelope(type="hello", calling=True, watching=True))
        async for message in client.messages:
            outer = msgpack.unpackb(message.payload)
            body = msgpack.unpackb(outer["data"])["body"]
            for raw in [body["entry"]] if body["type"] == "logged" else body.get("entries", []):
                log.take(raw)
            if body["type"] in ("beat", "batch") and body["tip"] not in log.hashes:
                ask = envelope(type="ask", stamp=[0, 0], have=log.hashes[-64:])
                await client.publish(f"{table}/to/{outer['sender'][:8].hex()}", ask)


if __name__ == "__main__":
    asyncio.run(follow(sys.argv[1], int(sys.argv[2]), sys.argv[3]))
