import gettext
import json
import shutil
from types import SimpleNamespace

import polib
import pytest

from paciencia.cards import RANKS, Card, card_name
from paciencia.importers.boards.vocabulary import fold, meanings, vocabulary_from
from paciencia.messages import Message, Plural
from paciencia.web.languages import refusal
from paciencia.web.ops.storage import catalogue_scripts
from tests.support import modules
from tests.words.translated import LANGUAGES, browser_catalogue
from tools import translations


def test_a_message_is_put_into_words_from_its_values():
    seven = Message("card", "7 of %(suit)s", suit="hearts")
    message = Plural(
        "lost", "%(count)s card: %(all)s.", "%(count)s cards: %(all)s.", 3, all=[1, 2, seven]
    )
    assert refusal(message.followed_by(Message("sure", "100%% sure."))) == {
        "detail": "3 cards: 1, 2 and 7 of hearts. 100% sure.",
        "text": "3 cards: 1, 2 and 7 of hearts. 100% sure.",
        "code": "lost",
        "params": {
            "count": 3,
            "all": [1, 2, {"code": "card", "params": {"suit": "hearts"}, "text": "7 of hearts"}],
        },
    }


def test_the_browser_takes_its_words_from_the_catalogue_of_the_page(new_context, pseudo_site):
    page = new_context(base_url=pseudo_site.url).new_page()
    page.goto("/")
    assert page.evaluate("async () => (await load('i18n')).listed([1, 2, 3])") == "«1, 2 ánd 3»"


def test_a_first_visit_is_spared_the_words_of_reviews_and_of_solve_my_board():
    first, rest = catalogue_scripts("de").values()
    for english in ("Better: draw from the stock.", "Pick the cards first."):
        assert (english in first, english in rest) == (False, True)
    for english in ("Draw from the stock.", "Only a King can go", "The game that you played last"):
        assert (english in first, english in rest) == (True, False)


INFLECTED = {
    "spades": "Pik",
    "hearts": "Herz",
    "Jack of %(suit)s": "%(suit)s-Bube | acc: den %(suit)s-Buben | dat: dem %(suit)s-Buben",
    "Queen of %(suit)s": "%(suit)s-Dame | acc: die %(suit)s-Dame | dat: der %(suit)s-Dame",
    "%(card)s in column %(column)s": "%(card)s in Spalte %(column)s",
    "Put %(card)s by %(onto)s, 100%%.": "%(Card:acc)s zu %(onto:dat)s, 100 %%.",
}


def test_a_sentence_chooses_the_form_of_a_card_in_python_and_in_the_browser(browser):
    catalogue = SimpleNamespace(gettext=INFLECTED.__getitem__)
    jack, queen = card_name(Card(11, "S")), card_name(Card(12, "H"))
    placed = Message("placed", "%(card)s in column %(column)s", card=queen, column=3)
    sentence = Message("put", "Put %(card)s by %(onto)s, 100%%.", card=jack, onto=placed)
    wanted = ["Den Pik-Buben zu der Herz-Dame in Spalte 3, 100 %.", "Herz-Dame in Spalte 3"]
    assert [sentence.render(catalogue), placed.render(catalogue)] == wanted

    page = browser.new_page()
    page.add_init_script(f"CATALOGUE = {{ messages: {json.dumps(INFLECTED)} }}")
    assert wanted == modules.open_blank(page).evaluate("""async () => {
      const { gettext, named } = await load("i18n");
      const [jack, queen] = [["Jack", "Pik"], ["Queen", "Herz"]]
        .map(([rank, suit]) => named(`${rank} of %(suit)s`, { suit }));
      const placed = named("%(card)s in column %(column)s", { card: queen, column: 3 });
      const values = { card: jack, onto: placed };
      return [gettext("Put %(card)s by %(onto)s, 100%%.", values), `${placed}`];
    }""")
    page.close()


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_language_is_complete_and_compiled(language):
    assert [*translations.faults_of(language)] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_solve_my_board_reads_the_letters_that_the_cards_show(language):
    words = vocabulary_from(gettext.translation("django", translations.LOCALE, [language]).pgettext)
    ranks, in_context = meanings(RANKS, words.ranks), browser_catalogue(language).pgettext
    signs = fold(in_context("in the corners of cards", "A J Q K")).split(" ")
    assert [ranks.get(sign) for sign in signs] == [1, 11, 12, 13]
    keys = in_context("the keys for the suits", "C D H S").upper().split(" ")
    assert len({*keys}) == len("".join(keys)) == 4


def test_a_letter_with_no_outline_is_set_in_type_and_a_list_has_its_last_word(browser):
    polish = {
        "in the corners of cards\x04A J Q K": "A W D K",
        "%(others)s and %(last)s": "%(others)s i %(last)s",
    }
    page = browser.new_page()
    page.add_init_script(f"CATALOGUE = {{ messages: {json.dumps(polish)} }}")
    said = modules.open_blank(page).evaluate("""async () => {
      const [{ faceMarkup, loadArt }, { gettext }] = [await load("art/faces"), await load("i18n")];
      loadArt();
      const letters = ["JS", "QS"].map((face) => faceMarkup(face).match(/(?<=>)\\w(?=<)/g));
      return [...letters, gettext("%(columns)s.", { columns: [1, 2, 3] })];
    }""")
    page.close()
    assert said == [["W", "W", "W"], None, "1, 2 i 3."]


@pytest.mark.parametrize(
    ("english", "change", "fault"),
    [
        ("Undo", {"msgstr": ""}, "is not translated"),
        ("Undo", {"flags": ["fuzzy"]}, "is fuzzy"),
        ("Undo", {"msgstr": "100 % zurück"}, "has a stray %"),
        ("Undo", {"msgstr": "<b>Zurück</b>"}, "has other markup"),
        ("Undo", {"msgstr": "Zurück | dat: zurück"}, "lists forms"),
        ("Deal %(deal)s", {"msgstr": "Spiel"}, "lacks %(deal)s"),
        ("Deal %(deal)s", {"msgstr": "%(deal)s %(spiel)s"}, "is not given %(spiel)s"),
        ("Deal %(deal)s", {"msgstr": "%(deal:dat)s"}, "which has none"),
        ("Send the %(card)s home.", {"msgstr": "%(card:xyz)s"}, 'asks for the form "xyz"'),
        ("%(count)s move", {"msgstr_plural": {0: "Ein Zug", 1: "Züge"}}, "lacks %(count)s"),
        ("%(count)s move", {"msgstr_plural": {0: "Ein Zug"}}, "is not translated"),
    ],
)
def test_a_faulty_translation_is_found(english, change, fault):
    catalogue = polib.pofile(translations.catalogue_path("de", "djangojs"))
    vars(catalogue.find(english)).update(change)
    found = [(entry.msgid, text) for entry, text in translations.catalogue_faults(catalogue)]
    assert found
    assert all(msgid == english and fault in text for msgid, text in found)


def test_a_missing_guide_or_section_is_found(tmp_path):
    folder = shutil.copytree(translations.GUIDES / "en", tmp_path / "it")
    (folder / "spider/spider-2.html").unlink()
    frame = folder / "frame.html"
    frame.write_text(frame.read_text("utf-8").replace("{% block goal %}", ""), "utf-8")
    one_suit = folder / "spider/spider-1.html"
    one_suit.write_text(one_suit.read_text("utf-8").replace(" label=", " lable="), "utf-8")
    example = 'include "paciencia/guides/examples/spider-run.html" with label="…" caption="…"'
    assert [*translations.guide_faults(folder)] == [
        "it: the guide frame.html lacks {% block goal %}",
        f"it: the guide spider/spider-1.html lacks {{% {example} %}}",
        "it: the guide spider/spider-2.html is missing",
    ]
