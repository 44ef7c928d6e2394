"""Rebuilds the drawing bot's pictures, makes sheets of them, or judges a reader's answers."""

import argparse
import sys
from pathlib import Path

from honor_core.sketch.guessable import first_words, guessable_words
from honor_tui.kit.look import Depth, Look
from scripts.tracing import readings
from scripts.tracing.colours import instructions
from scripts.tracing.lines import line_row, sources
from scripts.tracing.pixels import icons, is_guessed, pixel_picture, pixel_row
from scripts.tracing.sheets import save_sheets

DATA = Path(__file__).resolve().parents[2] / "core/honor_core/sketch/data"
LINES_HEADER = """\
# Made by scripts/icons. Word, source, three numbers (1 if games use it, then the inks of large
# and small fills), then the strokes: each an ink and x y pairs.
# Pictures from Lucide and Tabler Icons keep their licences: see CREDITS.md.
"""
PIXELS_HEADER = """\
# Made by scripts/icons from Fluent Emoji, under the MIT licence: see CREDITS.md.
# Word, emoji, which ways it may face, then its versions in zlib and Base64: a byte for each
# pixel's ink, a line feed between rows and two between versions.
"""


def build() -> None:
    lines, emoji, missed = sources(), icons(), readings.missed()
    if odd := (set(first_words()) - set(lines)) | (set(instructions()) - {*lines, *emoji}):
        sys.exit(f"These words need a picture in pictures.txt: {', '.join(sorted(odd))}.")
    pixels = {
        word: pixel_picture(word, icon)
        for word, icon in emoji.items()
        if (word, icon) not in missed
    }
    # Bots guess each other's pictures, so one of their words keeps its emoji only if they can.
    pixels = {w: p for w, p in pixels.items() if w not in guessable_words() or is_guessed(w, p)}
    rows, words = [], {*lines, *pixels}
    if odd := set(guessable_words()) - words:
        sys.exit(f"These words need a picture in pictures.txt: {', '.join(sorted(odd))}.")
    for word, texts in lines.items():
        named = [(word, readings.line_name(n)) not in missed for n in range(len(texts))]
        # These words stay drawable, whatever a reader made of them.
        needed = not any(named) and word not in pixels
        for text, is_named in zip(texts, named, strict=True):
            rows.append(line_row(word, text, in_use=is_named or needed))
    (DATA / "pictures.tsv").write_bytes((LINES_HEADER + "".join(rows)).encode())
    packed = "".join(pixel_row(word, picture) for word, picture in pixels.items())
    (DATA / "pixel-pictures.tsv").write_bytes((PIXELS_HEADER + packed).encode())
    print(f"{len(rows)} line pictures and {len(pixels)} from emoji, of {len(words)} words.")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/icons", description=__doc__)
    job = parser.add_mutually_exclusive_group()
    job.add_argument("--sheets", type=Path, metavar="FOLDER", help="rebuild, and save sheets")
    job.add_argument("--blind", type=Path, metavar="FOLDER", help="only save sheets with no words")
    job.add_argument("--answers", type=Path, metavar="TSV", help="judge them, record and rebuild")
    parser.add_argument("--key", type=Path, metavar="TSV", help="the blind sheets' words")
    parser.add_argument("--sample", type=int, metavar="N", help="put only N on the blind sheets")
    parser.add_argument("--unread", action="store_true", help="only those with no outcome yet")
    parser.add_argument(
        "--no-colour", action="store_true", help="as under NO_COLOR; answers are not recorded"
    )
    options = parser.parse_args()
    if (options.blind or options.answers) and not options.key:
        parser.error("--blind and --answers need --key")
    look = Look(Depth.NONE if options.no_colour else Depth.TRUE)
    if options.blind:
        readings.save_blind(options.blind, options.key, look, options.sample, options.unread)
        return
    if options.answers:
        readings.judge_answers(options.answers, options.key, record=look.colour)
        if not look.colour:
            return
    build()
    if options.sheets:
        every = [(f"{word}: {name}", picture) for word, name, picture in readings.candidates()]
        save_sheets(every, options.sheets, look)


if __name__ == "__main__":
    main()
