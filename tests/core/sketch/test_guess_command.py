import gzip
import json

import pytest

from honor_core.sketch.drawing_file import MAX_LINE
from honor_core.sketch.marks import MAX_POINTS
from honor_core.sketch.vocabulary import known_words
from honor_tui.cli import main

ENVELOPE = [[[0, 200, 200, 0, 0], [0, 0, 130, 130, 0]], [[0, 100, 200], [0, 80, 0]]]


def line(drawing=ENVELOPE, **more):
    return json.dumps({"drawing": drawing, **more}) + "\n"


@pytest.fixture
def guess(tmp_path, capsys):
    def run(data):
        path = tmp_path / "drawings.ndjson"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        status = main(["guess", str(path)])
        out, err = capsys.readouterr()
        return status, [json.loads(each) for each in out.splitlines()], err

    return run


def test_five_guesses_come_from_the_drawing_whatever_its_label_scale_or_place(guess):
    moved = [[[x / 64 - 9 for x in xs], [y / 64 + 500 for y in ys], [0]] for xs, ys in ENVELOPE]
    status, lists, err = guess(line() + "\n" + line(word="cat") + line(moved))
    assert (status, err) == (0, "")
    assert lists == [lists[0]] * 3 and lists[0][0] == "envelope"
    assert len(set(lists[0]) & set(known_words())) == 5


@pytest.mark.parametrize(
    "save",
    [
        lambda text: gzip.compress(text.encode()),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "\r"),
    ],
)
def test_a_file_is_read_however_it_was_saved(guess, save):
    assert guess(save(line() * 2)) == guess(line() * 2)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("{oops\n", "not JSON"),
        ("[" * 100_000 + "\n", "not JSON"),
        ('{"word": "cat"}\n', 'no "drawing"'),
        (line([]), "no points"),
        (line([[[1, 2], [1]]]), "stroke 1 is not"),
        (line([[[1], [1]], [["2"], [1]]]), "stroke 2 has"),
        (line([[[float("nan")], [1]]]), "stroke 1 has"),
        (line([[[10**400], [1]]]), "stroke 1 has"),
        (line([[[0] * (MAX_POINTS + 1)] * 2]), "over 20,000 points"),
        ("x" * (2 * MAX_LINE + 9) + "\n", "characters long"),
    ],
    ids=range(10),
)
def test_a_bad_line_is_reported_by_number_and_the_rest_are_still_guessed(guess, bad, cause):
    status, lists, err = guess(line() + "\n" + bad + line())
    assert (status, [len(each) for each in lists]) == (1, [5, 0, 5])
    assert "line 3: " in err and cause in err


def test_a_dot_or_a_flat_line_is_a_drawing(guess):
    status, lists, _ = guess(line([[[5], [5]]]) + line([[[0, 9], [3, 3]], [[], []]]))
    assert (status, [len(each) for each in lists]) == (0, [5, 5])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no drawings"),
        (b"\xff\x01\n" * 5000, "no drawings"),
        (gzip.compress(line().encode(), mtime=0)[:-12], "cut short"),
    ],
    ids=range(3),
)
def test_another_kind_of_file_is_refused_briefly(guess, data, cause):
    status, _, err = guess(data)
    assert status == 1 and cause in err and err.count("\n") < 25


STEPS = [[0, 0, 0], [200, 0, 0], [0, 130, 0], [-200, 0, 0], [0, -130, 1]]
STEPS += [[0, 0, 0], [100, 80, 0], [100, -80, 1]]
OBJECT = {"word": "cat", "drawing": ENVELOPE}
CSV_ROW = f'GB,"{json.dumps(ENVELOPE)}",5152802093400064,True,2017-03-08 21:12:07,cat\r\n'


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (json.dumps([OBJECT] * 2), 2),
        (json.dumps([OBJECT] * 2, indent=2), 2),
        (f"[\n{line()},{line()}]", 2),
        (f"[{line().strip()},\n{line().strip()}]", 2),
        (json.dumps(OBJECT, indent=1), 1),
        (json.dumps(OBJECT, indent=1) * 2, 2),
        (json.dumps({"drawings": [ENVELOPE] * 3}), 3),
        (json.dumps([ENVELOPE] * 2), 2),
        (line(json.dumps(ENVELOPE)), 1),
        ("countrycode,drawing,key_id,recognized,timestamp,word\r\n" + CSV_ROW * 2, 2),
        (CSV_ROW * 2, 2),
        ("sep=,\nMy drawings,,\ncountrycode,drawing\n" + CSV_ROW, 1),
        (f"key_id;drawing\n1;{json.dumps(ENVELOPE)}", 1),
        (json.dumps(STEPS), 1),
        (json.dumps([STEPS] * 2, indent=1), 2),
        (line(STEPS) * 2, 2),
    ],
    ids=range(16),
)
def test_every_form_of_a_drawing_gives_the_same_guesses(guess, text, count):
    assert guess(text) == (0, guess(line())[1] * count, "")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (json.dumps(OBJECT, indent=1)[:-2], "cut short"),
        ('{\n\n "drawing": [\n  oops\n ]\n}', "not JSON at line 4, column 3"),
        (json.dumps([OBJECT, {"word": "cat"}]), 'drawing 2: it has no "drawing"'),
        (line()[:30] + "\n" + line(), "line 1: it is not JSON"),
        ("[[1, 2, 0], [3, 4, 7]]", "point 2 is not stroke-3"),
        ("[[1, 2, 1, 0, 0]]", "stroke-5"),
        (line([[[0, 0], [1, 1], [2, 2], [3, 3]]]), "a list of points"),
        ("0,0,0\n200,0,1\n", 'CSV with no "drawing" column'),
        ("word,drawing\ncat,\n", 'line 2: it has no list in its "drawing" column'),
        (b"\x89PNG\r\n\x1a\n", "a PNG picture"),
        (b"\x93NUMPY\x01\x00", "a NumPy array"),
    ],
    ids=range(11),
)
def test_the_true_cause_is_named_once(guess, data, cause):
    status, _, err = guess(data)
    assert status == 1 and cause in err and err.count("Can't read") == 1
