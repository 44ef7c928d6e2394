"""An SSH client in this process, for a server on loopback."""

import asyncio

import asyncssh

PATIENCE = 90


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519")


def connect(server, name="fox", key=None, password=None, earlier=()):
    return asyncssh.connect(
        "127.0.0.1",
        server.port,
        username=name,
        password=password,
        client_keys=[*earlier, key] if key else None,
        preferred_auth="publickey,password",
        known_hosts=None,
        agent_path=None,
        config=None,
        x509_trusted_certs=None,
        gss_host=None,
    )


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not (result := condition()):
            await asyncio.sleep(0.05)
    return result
