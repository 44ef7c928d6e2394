"""The process of a room's gateway for phones, as `opening.open_web` runs it."""

from honor_tui.serve.gateway.lifetime import run_process
from honor_tui.serve.limits import Limits
from honor_tui.web.hosting.gateway import WebGateway

if __name__ == "__main__":
    run_process(lambda request: WebGateway(request, Limits()), "gateway for phones")
