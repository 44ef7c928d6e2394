"""Pages that several parts of the app open."""
