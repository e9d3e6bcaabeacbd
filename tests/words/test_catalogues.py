from paciencia.messages import Message, Plural
from paciencia.web.languages import refusal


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
