"""The SSH server, and what its guests see of it."""
