"""How Sticky Pit looks, and how a person plays it."""
