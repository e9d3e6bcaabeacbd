"""How quick the table feels, with the CPU slowed four times and a 150 ms link.

python -m benchmarks.table [--only visit|input|drag|deal] [--slowdown 4]
"""

import argparse
import asyncio
import statistics
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any, Final

from playwright.sync_api import Browser, Page, sync_playwright

from paciencia.rules import VARIANTS
from tests.support import chromium
from tests.support.site import Site, wait_until
from tests.table.boards import board, run
from tests.table.player import AT_REST, Player

ROUND_TRIP: Final = 0.150
FRAME_MS: Final = 1000 / 60
PRESS_MS: Final = 60
GAMES: Final = ("spanish-patience", "spider-4")

# `shown` is when the page has finished the first frame in which `changed()` holds.
STOPWATCH: Final = """
window.untilShown = (changed) => new Promise((resolve) => {
  let frames = 0;
  const look = () => {
    frames += 1;
    if (!changed()) return requestAnimationFrame(look);
    scheduler.postTask(() => resolve({ frames, shown: performance.now() }),
      { priority: "user-blocking" });
  };
  requestAnimationFrame(look);
});
window.playable = untilShown(() => document.querySelector("#game:not([aria-busy]) [data-card]"));
window.timeNextClick = (changed) => {
  window.timing = new Promise((resolve) => addEventListener("pointerup", async (event) => {
    const { frames, shown } = await untilShown(changed);
    resolve({ frames, ms: shown - event.timeStamp });
  }, { once: true, capture: true }));
};
"""
TIME_A_MOVE: Final = """timeNextClick(() => document.getAnimations().some(
  ({ effect }) => effect.target.matches(".card") && effect.getTiming().delay === 0))"""
TIME_A_DEAL: Final = """() => {
  const number = () => document.getElementById("deal-number").textContent;
  const old = number();
  timeNextClick(() => number() !== old);
}"""
# The least that a page could do about a click, to show how much of the wait is the browser's.
ONE_BOX: Final = """<div class="card" style="height: 70px; background: red; will-change: transform"
  onpointerup="this.animate({ transform: ['none', 'translateY(9px)'] }, 250)"></div>"""
COUNT_FRAMES: Final = """() => {
  window.frameTimes = [];
  const note = (time) => frameTimes.push(time) && requestAnimationFrame(note);
  requestAnimationFrame(note);
}"""


class SlowLink:
    """A relay to the server that delays everything, handshakes too, and counts what comes back.

    Unlike the browser's own throttling, it also sees what the service worker fetches.
    """

    def __init__(self, port: int) -> None:
        self.received = 0
        self._port = port
        loop = asyncio.new_event_loop()
        threading.Thread(target=loop.run_forever, daemon=True).start()
        starting = asyncio.start_server(self._relay, "127.0.0.1", 0)
        server = asyncio.run_coroutine_threadsafe(starting, loop).result()
        self.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"

    async def _relay(self, asked: asyncio.StreamReader, answer: asyncio.StreamWriter) -> None:
        await asyncio.sleep(ROUND_TRIP)
        answered, ask = await asyncio.open_connection("127.0.0.1", self._port)
        await asyncio.gather(self._pipe(asked, ask, 0), self._pipe(answered, answer, 1))

    async def _pipe(
        self, source: asyncio.StreamReader, to: asyncio.StreamWriter, rate: int
    ) -> None:
        later = asyncio.get_running_loop().call_later
        with suppress(ConnectionError):
            while data := await source.read(1 << 16):
                self.received += rate * len(data)
                later(ROUND_TRIP / 2, to.write, data)
        later(ROUND_TRIP / 2, to.close)


@dataclass
class Bench:
    site: Site
    link: SlowLink
    browser: Browser
    slowdown: float

    @contextmanager
    def player(self) -> Iterator[Any]:
        """Someone on a phone, who has never been here."""
        screen: Any = {"width": 390, "height": 844}
        with self.browser.new_context(base_url=self.link.url, viewport=screen) as context:
            page = context.new_page()
            page.add_init_script(STOPWATCH)
            time.sleep(1.5)  # A new window is busy with itself at first.
            rate = {"rate": self.slowdown}
            context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", rate)
            yield Player(page, self.site)


def press(page: Page, x: float, y: float) -> None:
    """A brisk click. By position, since finding a button by name runs Playwright's own script."""
    page.mouse.click(x, y, delay=PRESS_MS)


def spread(values: Sequence[float]) -> str:
    high = statistics.quantiles(values, n=20, method="inclusive")[-1]
    return f"median {statistics.median(values):.0f} ms, 95th percentile {high:.0f} ms"


def first_visit(bench: Bench) -> None:
    for variant in GAMES:
        times, sizes = [], []
        for _ in range(5):
            with bench.player() as player:
                before = bench.link.received
                player.visit(f"/play/{variant}")
                times.append(player.page.evaluate("playable")["shown"])
                player.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
                time.sleep(2)
                sizes.append(bench.link.received - before)
        print(
            f"First visit, {variant} (target 1500 ms, 150 KB): playable at {spread(times)}; "
            f"{max(sizes) / 1000:.0f} KB, with the offline copy and the deals fetched ahead"
        )


def input_to_motion(bench: Bench) -> None:
    for variant, start in [
        ("spanish-patience", board("spanish-patience", "6C 5C", "6D")),
        ("spider-4", board("spider-4", "<2C> 6C 5C", "<3C> 6D", stock=50)),
    ]:
        with bench.player() as player:
            time_clicks(variant, player.sit_at(start).page, player.point)
    with bench.player() as player:
        player.page.goto(f"data:text/html,{ONE_BOX}")
        time_clicks("a page of one box", player.page, lambda column: (50 * column, 20))


def time_clicks(name: str, page: Page, top_of: Callable[[int], tuple[float, float]]) -> None:
    timings = []
    for column in (1, 2) * 20:
        page.evaluate(AT_REST)
        page.evaluate(TIME_A_MOVE)
        press(page, *top_of(column))
        timings.append(page.evaluate("timing"))
    at_once = sum(timing["frames"] == 1 for timing in timings)
    print(
        f"Click to motion, {name} (target: one frame): in the very next frame {at_once} "
        f"times of {len(timings)}; that frame ready at {spread([t['ms'] for t in timings])}"
    )


def drag(bench: Bench) -> None:
    with bench.player() as player:
        start = board("spider-4", f"<2C> {run('H', 'Q')}", "KS", "KD", stock=30)
        player.sit_at(start).page.evaluate(AT_REST)
        x, y = player.point(1, count=12)
        player.hold(1, 12, (x + 20, y))
        player.page.evaluate(COUNT_FRAMES)
        for _ in range(3):
            player.page.mouse.move(x + 330, y + 200, steps=60)
            player.page.mouse.move(x + 20, y, steps=60)
        times = player.page.evaluate("frameTimes")
    late = sum(b - a > 1.5 * FRAME_MS for a, b in pairwise(times))
    rate = 1000 * (len(times) - 1) / (times[-1] - times[0])
    print(f"Dragging 12 cards (target 60 a second): {rate:.1f}; {late} of {len(times)} frames late")


def new_deal(bench: Bench) -> None:
    for variant in GAMES:
        with bench.player() as player:
            player.visit(f"/play/{variant}")
            button = player.page.locator("#new-deal").bounding_box()
            times = []
            for _ in range(20):
                time.sleep(2)  # A glance at the deal before turning it down.
                player.page.evaluate(TIME_A_DEAL)
                press(player.page, button["x"] + 20, button["y"] + 20)
                times.append(player.page.evaluate("timing")["ms"])
        print(f"Winnable New deal, {variant} (target 100 ms at the 95th): {spread(times)}")


def wait_for_a_quiet_server(site: Site) -> None:
    """A new server's solver is busy until it has filled its shelf of winnable deals."""
    history: list[int] = []

    def settled() -> bool:
        time.sleep(1)
        [row] = site.query("SELECT count(*) n, count(DISTINCT variant) v FROM paciencia_proveddeal")
        history.append(row["n"])
        return bool(row["v"] == len(VARIANTS) and history[-6:] == [row["n"]] * 6)

    wait_until(settled, "the shelf of deals to fill", seconds=900)


MEASURES: Final[dict[str, Callable[[Bench], None]]] = {
    "visit": first_visit,
    "input": input_to_motion,
    "drag": drag,
    "deal": new_deal,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=MEASURES, action="append")
    parser.add_argument("--slowdown", type=float, default=4)
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as directory,
        Site(Path(directory)) as site,
        sync_playwright() as playwright,
    ):
        wait_for_a_quiet_server(site)
        bench = Bench(site, SlowLink(site.port), chromium.launch(playwright), options.slowdown)
        for name in options.only or MEASURES:
            MEASURES[name](bench)


if __name__ == "__main__":
    main()
