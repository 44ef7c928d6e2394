import gzip

import pytest

from honor_core.sketch.wordlist import MAX_BYTES, WordListError, read_words
from honor_tui.cli import main


@pytest.fixture
def saved(tmp_path):
    def save(data):
        path = tmp_path / "words.txt"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    return save


@pytest.mark.parametrize("between", ["\n", "\r\n", "\r", ",", " ; ", "\t", ",\n\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_separator_in_every_encoding(saved, between, encoding):
    words = ("café", "ice cream", "Rubik’s cube")
    assert read_words(saved(between.join(words).encode(encoding))) == words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("  cat \n\n\u00a0\nhot   dog", ("cat", "hot dog")),
        ("\"cat\", 'dog';“fox” \t«owl»", ("cat", "dog", "fox", "owl")),
        ('"salt, pepper","12"" pizza",""', ("salt, pepper", '12" pizza')),
        ("rock 'n' roll,'tis,dog's dinner", ("rock 'n' roll", "'tis", "dog's dinner")),
        ('"cat\ndog"', ("cat", "dog")),
        ("Cat\ncat\nCAT,dog", ("Cat", "dog")),
        ("cafe\u0301\ncafé", ("café",)),
        ("# pets, mostly\ncat # easy, too\n  #dog\nC#\n'#1 fan'", ("cat", "C#", "#1 fan")),
        ("猫、犬，кошка;قطة،बिल्ली,🐱", ("猫", "犬", "кошка", "قطة", "बिल्ली", "🐱")),
        ("sep=;\ncat;;\n;;\n----", ("cat",)),
        ("1. cat\n- dog\n• 7 dwarfs", ("cat", "dog", "7 dwarfs")),
        ("\x1b[31mred\n[/b]old\n\x1a", ("red", "[/b]old")),
        ("```csv\ncat,dog\n```", ("cat", "dog")),
        ("café\n".encode() + "thé".encode("cp1252"), ("café", "thé")),
        ("\ufeffcat\n\ufeffdog", ("cat", "dog")),
    ],
)
def test_a_list_is_read_as_its_writer_meant(saved, text, words):
    assert read_words(saved(text)) == words


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no words"),
        ("\n# nothing yet\n,,", "no words"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not plain text"),
        (gzip.compress(b"cat\ndog\n", mtime=0), "not plain text"),
        (bytes(500), "not plain text"),
        (b"{\\rtf1\\ansi cat}", "not plain text"),
        ("кошка".encode("cp1251"), "not plain text"),
        ("cat".encode("utf-16")[:-1], "not plain text"),
        (b"a\n" * (MAX_BYTES // 2 + 1), "over 1 MB"),
        ("cat\r\n" + "x" * 41, "line 2"),
        ('"' * 99_999 + "x" * 99_999, "line 1"),
    ],
    ids=range(11),
)
def test_what_is_no_list_is_refused_with_the_cause(saved, data, cause):
    with pytest.raises(WordListError, match=cause):
        read_words(saved(data))


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    for path in tmp_path / "absent.txt", tmp_path:
        with pytest.raises(WordListError, match="Can't read the word list") as error:
            read_words(path)
        assert str(path) in str(error.value)


def test_honor_words_prints_a_file_or_the_bots_words(saved, capsys):
    assert main(["words", str(saved("cat, dog"))]) == 0
    assert capsys.readouterr().out == "cat\ndog\n"
    assert main(["words"]) == 0
    assert "bicycle" in capsys.readouterr().out.splitlines()
    assert main(["words", str(saved(""))]) == 1
    assert "has no words" in capsys.readouterr().err
