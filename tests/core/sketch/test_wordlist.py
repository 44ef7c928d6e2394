import gzip
import io

import pytest

from honor_core.sketch.encodings import wide_encoding
from honor_core.sketch.wordlist import (
    MAX_BYTES,
    ListOptions,
    WordListError,
    parse_list,
    read_list,
    read_words,
)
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
        ("BMW\ncafé", ("BMW", "café")),
        ("\ufeffcat\n\ufeffdog", ("cat", "dog")),
    ],
)
def test_a_list_is_read_as_its_writer_meant(saved, text, words):
    assert read_words(saved(text)) == words


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no words"),
        ("id,word,level\n", "no words"),
        ("\n# nothing yet\n,,", "no words"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not plain text"),
        (gzip.compress(b"cat\ndog\n", mtime=0), "not plain text"),
        (bytes(500), "not plain text"),
        (b"{\\rtf1\\ansi cat}", "not plain text"),
        ("café\n".encode() + "thé".encode("cp1252"), "line 2: this is not plain text in utf-8"),
        ("cat".encode("utf-16")[:-1], "not plain text"),
        (b"a\n" * (MAX_BYTES // 2 + 1), "over 1 MB"),
        ("cat\r\n" + "x" * 41, "line 2"),
        ('"' * 99_999 + "x" * 99_999, "line 1"),
    ],
    ids=range(12),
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


@pytest.mark.parametrize(
    ("words", "encoding", "name"),
    [
        ("łyżka źrebię pióro słoń księżyc", "cp1250", "windows-1250"),
        ("кошка собака ложка", "cp1251", "windows-1251"),
        ("Tür Käse Bär", "cp1252", "windows-1252"),
        ("château éléphant fenêtre étoile", "mac-roman", "mac-roman"),
        ("ねこ いぬ 寿司", "cp932", "cp932"),
        ("熊猫 火车 苹果", "gbk", "gb18030"),
    ],
)
def test_a_code_page_is_found_and_named_with_a_word_that_it_affects(saved, words, encoding, name):
    found = read_list(saved("\r\n".join(words.split()).encode(encoding)))
    (doubt,) = found.doubts
    assert list(found.words) == words.split()
    assert name in doubt and found.words[0] in doubt and "--encoding" in doubt


@pytest.mark.parametrize(
    "data", [b"cat", rb'["caf\u00e9"]', "żółw".encode(), "żółw".encode("utf-16")]
)
def test_nothing_is_said_of_ascii_or_unicode(saved, data):
    assert read_list(saved(data)).doubts == ()


def test_a_file_that_is_all_one_entry_is_doubted(saved):
    assert "one entry" in read_list(saved("cat dog fox")).doubts[0]


def test_a_pipe_gets_utf_8_if_its_own_encoding_lacks_a_letter(saved, monkeypatch):
    pipe = io.BytesIO()
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(pipe, "cp1252", write_through=True))
    assert main(["words", str(saved("żółw"))]) == 0
    assert pipe.getvalue().decode().split() == ["żółw"]


def test_a_language_narrows_the_guess_and_an_encoding_overrides_it(saved):
    path = saved("piñata\notter".encode("cp1252"))
    assert read_list(path, ListOptions(language="es")).words[0] == "piñata"
    assert read_list(path, ListOptions(language="pl")).words[0] == "pińata"
    named = read_list(path, ListOptions("Latin-1", language="pl"))
    assert (named.words[0], named.doubts) == ("piñata", ())
    for name, cause in ("utf-8", "line 1"), ("klingon", "no encoding"), ("zip", "no encoding"):
        with pytest.raises(WordListError, match=cause):
            read_list(path, ListOptions(name))


def test_wide_encoding_still_tells_utf_16_from_the_rest():
    assert wide_encoding("otter\nteapot".encode("utf-16-be")) == "utf-16-be"
    assert wide_encoding("otter\nteapot".encode("utf-32")) == "utf-32"
    assert wide_encoding(b"otter\nteapot") is None


def test_a_list_past_the_limit_is_refused_unread(saved, monkeypatch):
    monkeypatch.setattr("chardet.detect", pytest.fail)
    monkeypatch.setattr("honor_core.sketch.wordlist.read_json", pytest.fail)
    with pytest.raises(WordListError, match="over 1 MB"):
        read_list(saved(b"\xe9\n" * MAX_BYTES))
    with pytest.raises(WordListError, match="over 1 MB"):
        parse_list("é\n" * (MAX_BYTES // 2), "The list")


def test_honor_words_says_what_it_guessed_and_left_out_on_standard_error(saved, capsys):
    path = str(saved("Impreza;\nsłowo;poziom\nłyżka;łatwy\nsłoń;trudny".encode("cp1250")))
    assert main(["words", path]) == 0
    out, err = capsys.readouterr()
    assert out == "łyżka\nsłoń\n"
    for said in "windows-1250", 'title: "Impreza"', 'header: "słowo"', 'column "poziom"':
        assert said in err
    assert main(["words", path, "--column", "2", "--encoding", "cp1252"]) == 0
    assert "³atwy" in capsys.readouterr().out


@pytest.mark.parametrize("command", ["play doodle", "host doodle", "words"])
def test_every_command_with_a_list_takes_its_flags(saved, capsys, command):
    file = ["--words"] * (command != "words") + [str(saved("word,level\ncat,easy"))]
    for flag, cause in ("--column", "no column"), ("--encoding", "no encoding"):
        assert main([*command.split(), *file, flag, "nonesuch"]) == 1
        assert cause in capsys.readouterr().err
        assert main([*command.split(), flag, "nonesuch"]) == 2
        assert "none was given" in capsys.readouterr().err
