"""Play along, by a player whose real game the page never sees."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from paciencia.deals import deal
from paciencia.notation import read_move, write_board
from paciencia.rules import VARIANTS
from paciencia.rules.unknown import as_seen
from tests.support.site import Site, wait_until

pytestmark = pytest.mark.slow

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
KEPT = """async (ends) => {
  const requests = await (await caches.open((await caches.keys()).at(-1) ?? "")).keys();
  const has = (end) => requests.some(({ url }) => url.endsWith(end));
  return Boolean(navigator.serviceWorker.controller) && ends.every(has);
}"""
ADVICE = """() => {
  const { state } = document.getElementById("advice").dataset;
  const steps = [...document.querySelectorAll("#steps li")].map((item) => {
    const [from, to] = item.querySelector(".route").textContent.split(" → ");
    const more = Number(item.querySelector(".more")?.textContent ?? 0);
    return to ? `${from}-${to}x${more + 1}` : "deal";
  });
  return state && state !== "thinking" && [state, steps];
}"""
COLUMNS = ": <??> <??> <??> 4C\n: KC QC JC TC 9C 8C 7C 6C 5C\n" + ":\n" * 8
LAST_SUIT = "Foundations:" + " C-K" * 7 + "\n" + COLUMNS


def turned_up(before, after, move):
    if move == "deal":
        return before.stock[:10]
    columns = zip(after.columns, after.face_down, before.face_down, strict=True)
    return [column[-1] for column, down, was in columns if down < was]


def test_a_spider_game_is_played_along_to_its_end_with_no_server(new_context, tmp_path):
    real = deal(VARIANTS["spider-1"], 3)
    with Site(tmp_path) as site:
        page = new_context(base_url=site.url, service_workers="allow").new_page()
        page.goto("/solve/spider-1")
        wanted = ["/solve/spider-1", "/along", "/spider.wasm"]
        wait_until(lambda: page.evaluate(KEPT, wanted), "the pages to be kept")
    page.reload()
    page.get_by_label("Pick the cards").check()
    page.get_by_label("1, 4, 7, 10").check()
    page.keyboard.type("".join(str(column[-1])[0] for column in real.columns))
    page.get_by_role("button", name="Can it be won?").click()
    page.get_by_role("link", name="Play along").click()

    while not real.is_won:
        state, steps = page.wait_for_function(ADVICE).json_value()
        assert state == "moves"
        for step in steps:
            before, real = real, real.play(read_move(step.removesuffix("x1")))
        page.keyboard.press("Enter")
        page.keyboard.type("".join(str(card)[0] for card in turned_up(before, real, step)))
        if step == "deal" and len(real.stock) == 20:
            page.reload()
    expect(page.get_by_role("heading", name="You won")).to_be_visible()


def test_cards_are_named_corrected_and_kept_by_taps(new_context, check_access):
    def tap(locator):
        # Sooner, and it would be the second half of a double tap.
        page.wait_for_timeout(450)
        locator.tap()

    def button(name):
        return page.get_by_role("button", name=name)

    page = new_context(**PHONE).new_page()
    page.goto("/solve/spider-1/along?" + urlencode({"board": LAST_SUIT, "suits": "H"}))
    expect(page.locator("#steps")).to_contain_text("Move the 4 of hearts to the 5 of hearts.")
    check_access(page)
    tap(button("3 of hearts, 1 left"))
    expect(page.get_by_label("3 of hearts, column 1, top card")).to_be_visible()

    tap(button("Correct"))
    expect(page.locator("#heading")).to_have_text("Not the 3 of hearts in column 1?")
    check_access(page)
    tap(page.locator("#pack").get_by_label("2 of hearts"))
    tap(button("Undo"))
    page.reload()
    tap(page.get_by_label("4 of hearts, column 1"))
    expect(page.get_by_label("2 of hearts, column 1, top card")).to_be_visible()

    tap(page.get_by_label("2 of hearts, column 1"))
    expect(page.locator("#heading")).to_have_text("Which card turned up in column 1?")
    page.keyboard.type("k")
    expect(page.locator("#message")).to_contain_text("No King of hearts is left.")
    page.keyboard.type("a")
    expect(page.locator("#heading")).to_contain_text("moves to the win")

    tap(page.get_by_role("link", name="Play along"))
    tap(page.get_by_role("link", name="Go on with the game"))
    tap(button("Share"))
    assert ": <3H> AH\n" in page.get_by_label("The position as text").input_value()


def test_klondike_s_stock_is_looked_through_by_keyboard(page, check_access):
    real = deal(VARIANTS["klondike-3"], 1)
    page.goto("/solve/klondike-3/along?" + urlencode({"board": write_board(as_seen(real))}))
    expect(page.locator("#steps")).to_contain_text("Draw from the stock.")
    page.keyboard.press("Enter")
    expect(page.locator("#heading")).to_have_text("Which card was drawn?")
    page.keyboard.type("".join(map(str, real.stock)), delay=10)
    check_access(page)

    page.get_by_role("button", name="Share").press("Enter")
    waste = page.get_by_label("The position as text").input_value().splitlines()[0]
    assert waste.split() == ["Waste:", *map(str, real.stock)]


def test_a_link_with_a_faulty_board_leads_to_its_fault(page):
    page.goto("/solve/spider-1/along?" + urlencode({"board": LAST_SUIT.replace("4C", "4X")}))
    expect(page.locator("#problem")).to_contain_text("4X")
