"""What a person has achieved, kept between runs. Pages reach it as `Shell.progress`.

Each part is a frozen value whose `with_...` methods return a changed copy:

    streak = app.progress.read().dailies.streak(today)
    app.progress.change_puzzles(lambda puzzles: puzzles.with_attempt("p17", solved=True, level=3))
"""
