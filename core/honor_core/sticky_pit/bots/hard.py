"""Hard plays as medium does until its tables are built."""

from honor_core.sticky_pit.bots.medium import Medium

BOT = Medium()
