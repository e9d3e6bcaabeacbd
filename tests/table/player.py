"""A player at the table, who sees only the page and has only a mouse, fingers and keys."""

import copy
import hashlib
import json
import re
import secrets
import sqlite3
import time
from contextlib import closing

from playwright.sync_api import expect

from paciencia.game import Game
from paciencia.notation import read_move, write_board
from paciencia.rules import CELLS, DEAL, FOUNDATION, FOUNDATION_OF, WASTE, Move
from paciencia.rules.piles import NAMES
from tests.support.site import wait_until

AT_REST = """async () => {
  const flying = () => document.getAnimations().filter((each) => each.playState === "running");
  while (flying().length) await Promise.allSettled(flying().map((each) => each.finished));
}"""
_LOWEST_FIRST = """[...document.querySelectorAll(selector)]
  .sort((a, b) => a.style.zIndex - b.style.zIndex)"""
_SEE_CARDS = f"(selector) => {_LOWEST_FIRST}.map((it) => [it.dataset.pile, it.dataset.card])"
_SEE_BOXES = f"(selector) => {_LOWEST_FIRST}.map((it) => it.getBoundingClientRect().toJSON())"
_SET = """(settings) => Object.entries(settings).forEach(([name, value]) => {
  const input = [...document.getElementsByName(name)]
    .find((each) => each.type === "checkbox" || each.value === value);
  if (input.checked !== Boolean(value)) input.click();
})"""
_AWAIT_FINGER = """() => {
  window.fingerIsDown = true;
  window.onpointerup = window.onpointercancel = () => { window.fingerIsDown = false; };
}"""


def piles_of(position):
    """What `Player.piles` should find, with the foundations as a count."""
    piles = {
        str(index + 1): ["down"] * down + [str(card) for card in column[down:]]
        for index, (column, down) in enumerate(
            zip(position.columns, position.face_down, strict=True)
        )
    }
    piles |= {"stock": ["down"] * len(position.stock), "f": sum(position.foundations)}
    piles |= {name_of(it): [*map(str, position.piles[it])] for it in (WASTE, *CELLS)}
    return {name: cards for name, cards in piles.items() if cards}


class Player:
    def __init__(self, page, site):
        self.page = page
        self.site = site
        token = secrets.token_hex(16)
        self._guest = hashlib.sha256(token.encode()).hexdigest()
        page.context.add_cookies([{"name": "paciencia_guest", "value": token, "url": site.url}])

    def in_new_tab(self):
        twin = copy.copy(self)
        twin.page = self.page.context.new_page()
        return twin

    def visit(self, address):
        self.page.goto(address)
        return self.ready()

    def reload(self):
        self.page.reload()
        return self.ready()

    def ready(self):
        self.page.wait_for_selector("#game:not([aria-busy])")
        return self

    def sit_at(self, position):
        """Put a game with this deal in the server's database, and open it."""
        with closing(sqlite3.connect(self.site.data / "paciencia.sqlite3")) as database, database:
            player = database.execute(
                "INSERT INTO paciencia_player (guest_key, created_at) VALUES (?, datetime())",
                [self._guest],
            ).lastrowid
            database.execute(
                "INSERT INTO paciencia_game (player_id, key, variant, deal, board, snapshot, line,"
                " actions, action_count, clock_ms, started_at, played_at, grade)"
                " VALUES (?, ?, ?, '1', ?, ?, '', '', 0, 0, datetime(), datetime(), 'hard')",
                [
                    player,
                    secrets.token_hex(12),
                    position.variant.id,
                    write_board(position),
                    json.dumps(Game(position).snapshot()),
                ],
            )
        return self.visit(f"/play/{position.variant.id}")

    def send_now(self):
        """Have the page send its moves as it would on leaving, rather than some seconds later."""
        self.page.evaluate("dispatchEvent(new Event('pagehide'))")
        return self

    def stored_games(self):
        return self.site.query(
            "SELECT game.* FROM paciencia_game game JOIN paciencia_player player"
            " ON player.id = player_id WHERE guest_key = ? ORDER BY game.id",
            self._guest,
        )

    def stored(self, condition):
        """The latest game on the server, once it meets the condition."""

        def arrived():
            self.page.evaluate("0")  # Lets Playwright serve any routes that are waiting.
            return next((game for game in self.stored_games()[-1:] if condition(game)), None)

        return wait_until(arrived, "the server to have the game")

    # Looking

    def piles(self):
        piles = {}
        for pile, card in self.page.evaluate(_SEE_CARDS, "[data-card]"):
            piles.setdefault(pile, []).append(card)
        return piles | ({"f": len(piles["f"])} if "f" in piles else {})

    def pile(self, name):
        return self.piles().get(str(name), 0 if name == "f" else [])

    def boxes(self, selector):
        return self.page.evaluate(_SEE_BOXES, selector)

    def text(self, element_id):
        return self.page.locator(f"#{element_id}").text_content()

    def heard(self):
        return " ".join(self.page.locator("#announcements > *").all_text_contents())

    def expect_message(self, text):
        expect(self.page.locator("#message")).to_be_visible()
        expect(self.page.locator("#message")).to_contain_text(text)

    def expect_outcome(self, title):
        expect(self.page.locator("#outcome").get_by_role("heading", name=title)).to_be_visible()

    def marked(self, mark):
        """The piles that have this mark on them."""
        slots = self.page.evaluate(
            """() => [...document.querySelectorAll("[data-slot]")]
              .map((slot) => [slot.dataset.slot, slot.getBoundingClientRect().toJSON()])"""
        )
        return [
            [
                name
                for name, slot in sorted(slots, key=lambda each: each[1]["top"])
                if slot["left"] < box["left"] + box["width"] / 2 < slot["right"]
                and slot["top"] <= box["top"] + box["height"] / 2
            ][-1]
            for box in self.boxes(f".mark.{mark}")
        ]

    def point(self, pile, count=1):
        """A point on the visible strip of a card, or on the pile itself if it has none."""
        cards = self.boxes(f'[data-pile="{pile}"]') if pile != "f" else []
        slot = '[data-slot^="f"]' if pile == "f" else f'[data-slot="{pile}"]'
        box = cards[-count] if cards else self.boxes(slot)[0]
        return box["left"] + box["width"] / 2, box["top"] + 5

    # Acting

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def button(self, name):
        self.page.get_by_role("button", name=name, exact=True).last.click()

    def middle(self, selector):
        [box] = self.boxes(selector)
        return box["left"] + box["width"] / 2, box["top"] + box["height"] / 2

    def click(self, pile, count=1):
        self.page.mouse.click(*self._fresh_point(pile, count))

    def tap(self, pile, count=1):
        self.touch(self._fresh_point(pile, count))

    def touch(self, start, *path, ending="End"):
        """A real finger: down, along a path, and then lifted or, with "Cancel", taken away.

        Chromium acknowledges a touch before the page has it, so this waits until it has.
        """
        self.page.evaluate(_AWAIT_FINGER)
        session = self.page.context.new_cdp_session(self.page)
        steps = [("Start", start), *(("Move", it) for it in path), (ending, None)]
        began = time.time()
        for nth, (kind, point) in enumerate(steps):
            points = [{"x": point[0], "y": point[1]}] if point else []
            event = {"type": f"touch{kind}", "touchPoints": points, "timestamp": began + nth / 125}
            session.send("Input.dispatchTouchEvent", event)
        self.page.wait_for_function("() => !window.fingerIsDown")

    def _fresh_point(self, pile, count):
        """Each is a little aside from the last, since two in one spot are a double click."""
        self._side = -getattr(self, "_side", 6)
        x, y = self.point(pile, count)
        return x + self._side, y

    def hold(self, pile, count, to):
        start = self.point(pile, count)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*to)

    def drag(self, move):
        """Play a move, given as such or in notation, by mouse."""
        move = read_move(move) if isinstance(move, str) else move
        if move == DEAL:
            return self.click("stock")
        self.hold(name_of(move.source), move.count, self.point(target_of(move)))
        return self.page.mouse.up()

    def set(self, **settings):
        """Change settings by their controls, without opening the dialog that holds them."""
        self.page.evaluate(_SET, settings)

    def coach(self, **switches):
        """Change settings in the coach's menu, and in Hint's."""
        for name, value in switches.items():
            self.page.click("#hint-options" if name == "fairHints" else "#coach")
            self.page.locator(f':popover-open [name="{name}"]').set_checked(value)
            self.press("Escape")

    def hint(self):
        """Ask for a hint, and read its move from what is announced."""
        self.press("h")
        self.page.wait_for_selector(".mark.hint-from", state="attached")
        words = self.page.evaluate("announcements.lastChild.textContent")
        if re.search(
            "(Deal from|Draw from|Look through) the stock|Draw until|Turn the waste", words
        ):
            return DEAL
        count, source, target = re.search(r"(\d+) cards? from (.+?) to (.+?)\.", words).groups()
        if suit := re.search(r"of (\w)\w+ from its foundation", words):
            return Move(FOUNDATION_OF[suit[1].upper()], _pile_called(target))
        return Move(_pile_called(source), _pile_called(target), int(count))


def _pile_called(words):
    kind, name = words.split()
    if kind == "column":
        return int(name) - 1
    return CELLS[int(name) - 1] if kind == "cell" else WASTE if name == "waste" else FOUNDATION


def name_of(pile):
    """As the page has it, in `data-pile` or `data-slot`."""
    return {FOUNDATION: "f", WASTE: "waste"}.get(pile) or NAMES.get(pile) or pile + 1


def target_of(move):
    return name_of(move.target)
