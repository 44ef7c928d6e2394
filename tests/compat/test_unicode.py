"""Every Python must give the answers that 1.0 gives on Python 3.11.

`scripts/check-newest-python` runs this file on the newest Python too.
"""

import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from honor_core import unicode14
from honor_core.sketch.matching import is_right
from tests.compat import unicode_probes
from tests.support import released

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")

DIGESTS = {
    "plain": "7878c3e3039b3f1d",
    "matching": "d28342d205179810",
    "hints": "2e25e684365a1895",
    "seats": "07622a5000ac8689",
    "choices": "e9444bffba34e1a5",
    "house rules": "14a2c57780579a93",
}
"""Each is `released.call(unicode_probes.digest, name)` on Python 3.11. They never change."""
NEW_HAN = "\U00031350"
"""A letter since Unicode 15, which is Python 3.12's."""
HAS_UNICODE_14 = unicodedata.unidata_version == "14.0.0"


@pytest.mark.parametrize("name", unicode_probes.PROBES)
def test_every_code_point_is_treated_as_1_0_treats_it_on_python_3_11(name):
    assert unicode_probes.digest(name) == DIGESTS[name]


def test_a_character_newer_than_unicode_14_is_no_letter():
    assert is_right(f"cat{NEW_HAN}", "cat")


def test_1_0_on_this_python_matches_alike_whatever_today_s_code_can_send():
    in_use = (block for block in unicode_probes.blocks() if any(map(str.isprintable, block)))
    texts = [unicode_probes.PROBES["plain"](block) for block in in_use]
    assert len(set("".join(texts))) > 140_000
    assert unicode_probes.normal_forms(texts) == released.call(unicode_probes.normal_forms, texts)


def test_the_case_tables_are_those_of_unicode_14():
    text = "\0".join(unicode_probes.blocks())
    known = "\0".join(filter(unicode14.is_assigned, text))
    assert unicode14.casefold(known) == known.casefold()
    assert unicode14.lower(known) == known.lower()
    garay_capital_a = "\U00010d50"
    assert unicode14.casefold(garay_capital_a) == unicode14.lower(garay_capital_a) == "\U00010d50"


@pytest.mark.skipif(not HAS_UNICODE_14, reason="it compares with Python 3.11's own tables")
@given(st.text("ae\u0301\u0323é\u1100\u1161\u11a8ﬁ \u2003\U0001e08f\U0001e030" + NEW_HAN))
def test_normal_forms_and_words_are_the_interpreter_s_when_it_has_unicode_14(text):
    for form in ("NFC", "NFKD"):
        assert unicode14.normalize(form, text) == unicodedata.normalize(form, text)
    assert (unicode14.split(text), unicode14.strip(text)) == (text.split(), text.strip())


def test_ascii_loads_no_table():
    source = (
        "import sys; from honor_core import seats, text, unicode14;"
        "from honor_core.sketch.matching import is_right;"
        "text.plain('Fox' * 20, 16), is_right('cats', 'Cat'), seats.is_bot('a:B');"
        "print(unicode14._tables.cache_info().currsize, 'wcwidth' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", source], text=True) == "0 False\n"
