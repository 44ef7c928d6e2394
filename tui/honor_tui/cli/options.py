"""The arguments and flags that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from honor_core.registry import listed_games
from honor_core.sketch.languages import LANGUAGES, read_language


class Switch(StrEnum):
    ON = "on"
    OFF = "off"


def _language(given: str | None) -> str | None:
    return None if given is None else read_language(given)


Game = Annotated[str, Argument(metavar="GAME", help=f"{listed_games()}.")]
Invite = Annotated[
    list[str],
    Argument(
        metavar="INVITE",
        help="What the host sent you, or the four digits of a room nearby. Spaces do no harm.",
    ),
]
Save = Annotated[Path, Argument(metavar="FILE", help="A saved game, ending in .honor.")]
Seats = Annotated[
    str | None,
    Option(
        "--seats",
        metavar="LIST",
        help="Who plays, with commas between: you, open, easy, medium, hard or module:Class.",
    ),
]
Seed = Annotated[
    int | None,
    Option("--seed", metavar="N", help="Take every roll from this number, so that games repeat."),
]
Rules = Annotated[
    list[str] | None,
    Option("--rule", metavar="K=V", help="Change a house rule. Give it once for each rule."),
]
Words = Annotated[
    Path | None, Option("--words", metavar="FILE", help="Your own word list for drawing.")
]
Encoding = Annotated[
    str | None,
    Option("--encoding", metavar="NAME", help="The word list's encoding. Default: a guess."),
]
Column = Annotated[
    str | None,
    Option(
        "--column",
        metavar="NAME",
        help="The word list's column or field that has the words: a heading, a number, or all.",
    ),
]
Mix = Annotated[bool, Option("--mix", help="Offer the built-in words along with your own.")]
Name = Annotated[
    str | None, Option("--name", metavar="NAME", help="Your name. Default: the last one used.")
]
Autopilot = Annotated[
    str | None,
    Option(
        "--autopilot",
        metavar="LEVEL",
        help="Open no screen, and let an easy, medium or hard bot play your seats.",
    ),
]
Pace = Annotated[
    float | None, Option("--pace", metavar="SECONDS", help="The pause after each bot action.")
]
Stay = Annotated[
    bool,
    Option("--stay", help="With no screen, follow the room from game to game until it closes."),
]
Room = Annotated[
    str | None,
    Option(
        "--room",
        metavar="HOST",
        help="Which room nearby a code is for: its host's name or address, from `honor tables`.",
    ),
]
Broker = Annotated[
    str | None,
    Option(
        "--broker",
        metavar="URL",
        help="An MQTT broker: HOST[:PORT], or mqtt://, mqtts://, ws:// or wss:// with an optional "
        "USER@. The password comes from the URL, HONOR_BROKER_PASSWORD or a prompt.",
    ),
]
Cafile = Annotated[
    Path | None,
    Option("--cafile", metavar="FILE", help="Trust the certificate authority in this PEM file."),
]
Listen = Annotated[
    str | None,
    Option(
        "--listen",
        metavar="HOST:PORT",
        help="Where the embedded broker listens. Default: every interface, on port 1883 if free.",
    ),
]
Advertise = Annotated[
    str | None,
    Option("--advertise", metavar="HOST[:PORT]", help="The address to put in the invite."),
]
Web = Annotated[
    str | None,
    Option(
        "--web",
        metavar="[HOST:PORT]",
        help="Let in phones and browsers, by a link and a QR code. Default: port 8080, if free.",
    ),
]
WebUrl = Annotated[
    str | None,
    Option("--web-url", metavar="URL", help="The address of a tunnel or a proxy, for that link."),
]
Language = Annotated[
    str | None,
    Option(
        "--language",
        metavar="CODE",
        callback=_language,
        help=f"The language of your words, for this run: {' '.join(LANGUAGES)}.",
    ),
]
Ascii = Annotated[
    bool | None, Option("--ascii", help="Draw with ASCII only, for a terminal without Unicode.")
]
Motion = Annotated[
    Switch | None, Option("--motion", help="Animations. Turn them off on a slow link.")
]
