"""The store on the real page and server, with the test in the table's seat."""

import pytest

from tests.support.site import wait_until

OPEN = """async () => {
  window.sync = await load("sync/index");
  window.replaced = [];
  addEventListener("storage", (event) => window.deaf && event.stopImmediatePropagation());
  window.store = await sync.openGameStore(await loadVariant(), {
    onReplaced: (saved, why) => replaced.push({ ...saved, why }),
    onStatus: (status) => {
      window.lastStatus = status;
      window.hasFailed ||= !status.online;
    },
  });
}"""

# This runs once the page is parsed, and before its scripts look for the modules that it names.
WITHOUT_THE_TABLE = """document.addEventListener("readystatechange", () => {
  for (const marker of document.querySelectorAll("[data-module]")) marker.remove();
});"""


BATCHES = "**/api/v1/games/*/actions"


class Tab:
    def __init__(self, context, variant="spider-1", query="", path=None):
        self.variant = variant
        self.page = context.new_page()
        self.page.add_init_script(WITHOUT_THE_TABLE)
        self.page.goto(path or f"/play/{variant}{query}")
        self.page.evaluate(OPEN)

    def reload(self):
        self.page.reload()
        self.page.evaluate(OPEN)

    def call(self, method, *arguments):
        return self.page.evaluate("([name, args]) => store[name](...args)", [method, arguments])

    def start(self, *actions, number="1"):
        game = self.call("deal", {"number": number})
        self.record(*actions)
        return game["id"]

    def record(self, *actions, clock_ms=0, has_won=False):
        self.call("record", actions, clock_ms, has_won)

    def resume(self, number=None):
        return self.call("resume", number and {"number": number})

    @property
    def status(self):
        return self.page.evaluate("window.lastStatus") or {}

    @property
    def replaced(self):
        return self.page.evaluate("replaced")

    def cut_off(self):
        """No batch arrives until `reconnect`."""
        self.page.route(BATCHES, lambda route: route.abort())

    def reconnect(self):
        self.page.unroute(BATCHES)
        self.sync_now()

    def sync_now(self):
        """Skips the wait for more moves, and for the next try after a failure."""
        self.page.evaluate("dispatchEvent(new Event('online'))")
        self.wait_until_synced()

    def wait_until_synced(self):
        wait_until(lambda: self.status.get("unsynced") == 0, "the moves to be synced")


@pytest.fixture
def profile(new_context):
    return new_context()


@pytest.fixture
def open_tab(profile):
    return lambda context=profile, **options: Tab(context, **options)


@pytest.fixture
def other_browser(profile, new_context):
    """The same player with separate storage, so that only the server joins the two."""

    def make():
        context = new_context()
        context.add_cookies(profile.cookies())
        return context

    return make


@pytest.fixture
def logs(site):
    """The server's logs of a game, and then of its branches."""

    def read(game):
        rows = site.query(
            "SELECT actions FROM paciencia_game WHERE key = ?1"
            " OR branch_of_id IN (SELECT id FROM paciencia_game WHERE key = ?1) ORDER BY id",
            game,
        )
        return [row["actions"].split() for row in rows]

    return read
