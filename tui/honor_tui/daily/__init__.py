"""The daily: the same six pictures and one puzzle for everyone on a date."""
