import contextlib
import random

import pytest

from paciencia.web import names

CYRILLIC_A = "\N{CYRILLIC SMALL LETTER A}"
CYRILLIC_VE = "\N{CYRILLIC CAPITAL LETTER VE}"


def clash(one, other):
    return names.key(one) == names.key(other) or names.shape(one) == names.shape(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ian", "iAN"),
        ("Straße", "STRASSE"),
        ("ANA", f"{CYRILLIC_A}na"),
        ("bob", f"{CYRILLIC_VE}O{CYRILLIC_VE}"),
        ("bill", "biII"),
        ("bob", "B0B"),
        ("Sam", "Sarn"),
        ("ana", "\N{FULLWIDTH LATIN SMALL LETTER A}na"),
        ("José", "Jose\N{COMBINING ACUTE ACCENT}"),
        ("Ana Luz", " Ana \N{NO-BREAK SPACE}Luz "),
        ("O'Hara", "O\N{RIGHT SINGLE QUOTATION MARK}Hara"),
    ],
)
def test_names_that_could_be_taken_for_each_other_clash(one, other):
    assert clash(one, other)


@pytest.mark.parametrize(("one", "other"), [("Ali", "All"), ("Peña", "Pena"), ("李明", "李朋")])
def test_names_that_can_be_told_apart_do_not(one, other):
    assert not clash(one, other)


@pytest.mark.parametrize("name", ["Ana Luz", "x_1", "李明", "Ñandú", "किरण", "نور", "O'Hara-Li"])
def test_a_name_may_be_in_any_script(name):
    assert names.read_name(name) == name


@pytest.mark.parametrize(
    "name",
    [
        *("a", "a" * 25, "<b>ana</b>", "=1+1", "-ana", "ana\0", "ana\N{ZERO WIDTH SPACE}"),
        *("ana\N{RIGHT-TO-LEFT OVERRIDE}", "ana\N{HANGUL FILLER}", "ana\N{VARIATION SELECTOR-16}"),
        "ax" + "\N{COMBINING ACUTE ACCENT}" * 4,
    ],
    ids=ascii,
)
def test_what_is_not_a_plain_visible_name_is_refused(name):
    with pytest.raises(names.BadNameError):
        names.read_name(name)


def test_a_name_logs_in_as_it_is_shown_and_in_lower_case():
    letters = [it for it in map(chr, range(0x530)) if it.isalpha() or it.isdecimal()]
    chance, accepted = random.Random(1), 0
    for letter in letters:
        typed = letter + "".join(chance.choices(letters, k=chance.randint(1, 7)))
        with contextlib.suppress(names.BadNameError):
            shown = names.read_name(typed)
            assert names.key(typed) == names.key(shown) == names.key(shown.lower()), typed
            accepted += 1
    assert accepted > 800
