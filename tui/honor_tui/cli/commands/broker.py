"""`honor broker`."""

from honor_tui.cli import options
from honor_tui.cli.arguments import read_listen


def command(listen: options.Listen = None) -> int:
    """Run the embedded MQTT broker alone, until Ctrl-C. It has no password and no TLS.

    Examples:
      honor broker
      honor broker --listen 127.0.0.1:1884
    """
    import asyncio

    from honor_net.address import EVERY_INTERFACE, spell_place
    from honor_net.broker import USUAL_PORT, outside_address
    from honor_net.broker.server import BrokerServer, listen_on
    from honor_tui.cli.signals import run_until_stopped

    host, port = read_listen(listen, None, None) or (EVERY_INTERFACE, USUAL_PORT)
    listener = listen_on(host, port)

    async def serve() -> int:
        async with BrokerServer(listener) as server:
            print(f"broker: {spell_place(host, server.port)}")
            print(f"Host on it with: honor host GAME --broker {outside_address(host, server.port)}")
            forever: asyncio.Future[int] = asyncio.Future()
            return await forever

    # A signal is the only way that a broker ends, so it is no failure.
    run_until_stopped(serve)
    return 0
