"""The process of a room's SSH server, as `open_gateway` runs it."""

from honor_tui.serve.gateway.lifetime import run_process
from honor_tui.serve.gateway.room_server import RoomServer
from honor_tui.serve.limits import Limits

if __name__ == "__main__":
    run_process(lambda request: RoomServer(request, Limits()), "SSH server")
