"""Hypothesis strategies for brokers' addresses."""

from hypothesis import strategies as st

from honor_net.address import PORTS, Address

_PIECES = "mqtt:// wss:// box 10.0.0.1 [::1] : / @ % %41 1883 . - [ ] public honor # é 7KQ2"
ADDRESS_LIKE = st.lists(st.sampled_from([*_PIECES.split(), " ", "M9XD-4TRB-H3WE"])).map("".join)


@st.composite
def addresses(draw):
    scheme = draw(st.sampled_from(sorted(PORTS)))
    names = st.sampled_from(["box", "my-box.example.org", "public", "honor-1", "invite"])
    paths = ["", "/", "/mqtt", "/mqtt//", "/Games/a b", "/a%2Fb?c=%2b", "/public"]
    path = st.sampled_from(paths) if "ws" in scheme else st.just("")
    return Address(
        scheme,
        draw(names | st.ip_addresses().map(str)),
        draw(st.just(PORTS[scheme]) | st.integers(1, 65535)),
        draw(path),
        draw(st.none() | st.text("aZ9 -.@:/%é", min_size=1, max_size=8)),
    )
