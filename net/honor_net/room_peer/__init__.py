"""One machine in a room. Like `peer`, it touches no socket, clock or event loop."""
