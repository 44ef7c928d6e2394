"""The bytes of the protocol: what entries and messages look like, and how they are signed."""
