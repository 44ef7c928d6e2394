"""`honor daily`."""

import re
from datetime import date, timedelta
from typing import TYPE_CHECKING, Annotated

from typer import Option

from honor_core.errors import UsageError
from honor_tui.cli import options
from honor_tui.cli.arguments import read_name
from honor_tui.cli.run_app import need_terminal, show

if TYPE_CHECKING:
    from textual.screen import Screen


def command(
    day: Annotated[
        str | None,
        Option(
            "--date",
            metavar="YYYY-MM-DD",
            help="An earlier daily, outside the streak. `yesterday` works too.",
        ),
    ] = None,
    name: options.Name = None,
    ascii_only: options.Ascii = None,
    motion: options.Motion = None,
    language: options.Language = None,
) -> int:
    """Play today's daily: three pictures to guess, three to draw, and a Sticky Pit puzzle.

    It is the same for everyone on a date, and needs no network.

    Examples:
      honor daily
      honor daily --date yesterday --language es
    """
    from honor_tui.start import ShowPage

    chosen = None if day is None else read_date(day, date.today())
    player = read_name(name)

    def page() -> "Screen[None]":
        from honor_tui.daily.page import DailyPage

        return DailyPage(player, chosen)

    need_terminal(advice=None)
    return show(ShowPage(page), ascii_only=ascii_only, motion=motion, language=language)


def read_date(given: str, today: date) -> date:
    text = given.strip().lower()
    if text in ("today", "yesterday"):
        return today - timedelta(text == "yesterday")
    advice = f"Give --date a year, month and day, such as {today - timedelta(1)}."
    if not re.fullmatch(r"[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}", text):
        raise UsageError(f"{given[:40]!r} is not a date.", advice=advice)
    try:
        day = date(*map(int, text.split("-")))
    except ValueError as error:
        raise UsageError(f"There is no date {text}: {error}.", advice=advice) from None
    if day > today:
        raise UsageError(
            f"The daily for {day} is not out yet.",
            advice=f"Today is {today} by this machine's clock. Give --date that or an earlier one.",
        )
    return day
