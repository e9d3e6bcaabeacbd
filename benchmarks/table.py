"""How quick the table feels, with the CPU slowed four times and a 150 ms link.

python -m benchmarks.table [--only visit|input|drag|deal] [--slowdown 4] [--beside CHECKOUT]

With `--beside`, the site in another checkout is measured in turn with this one.
"""

import argparse
import json
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import pairwise, product
from pathlib import Path
from typing import Any, Final
from urllib.parse import urlencode

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.slow_link import SlowLink
from paciencia.coach.winnable import SHORTEN_SECONDS
from paciencia.notation import write_board
from paciencia.rules import Position
from tests.support import chromium, stock
from tests.support.site import Site
from tests.table.boards import board, run
from tests.table.player import AT_REST, Player

FRAME_MS: Final = 1000 / 60
PRESS_MS: Final = 60
GAMES: Final = ("spanish-patience", "spider-4")
VISITS, CLICKS, TRACED_CLICKS, DEALS = 3, 10, 4, 10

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
TRACED: Final = ["devtools.timeline", "disabled-by-default-devtools.timeline"]
COUNT_FRAMES: Final = """() => {
  window.frameTimes = [];
  const note = (time) => frameTimes.push(time) && requestAnimationFrame(note);
  requestAnimationFrame(note);
}"""


@dataclass
class Bench:
    name: str
    site: Site
    link: SlowLink
    browser: Browser
    slowdown: float
    language: str

    @contextmanager
    def player(self) -> Iterator[Any]:
        """Someone on a phone, who has never been here."""
        screen: Any = {"width": 390, "height": 844}
        options = {"base_url": self.link.url, "viewport": screen, "locale": self.language}
        with self.browser.new_context(**options) as context:
            page = context.new_page()
            page.add_init_script(STOPWATCH)
            time.sleep(0.5)  # A new window is busy with itself at first.
            rate = {"rate": self.slowdown}
            context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", rate)
            yield Player(page, self.site)

    def report(self, what: str, figures: str) -> None:
        print(f"{what}, {self.name}: {figures}", flush=True)


def wait_until_kept(page: Page) -> None:
    """Until the service worker has the site, and what it fetches after that has come too."""
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    time.sleep(1)


def sit_at(player: Any, start: Position) -> Page:  # noqa: ANN401
    player.visit(f"/play/{start.variant.id}?{urlencode({'board': write_board(start).strip()})}")
    page: Page = player.page
    wait_until_kept(page)
    page.evaluate(AT_REST)
    return page


def press(page: Page, x: float, y: float) -> None:
    """A brisk click. By position, since finding a button by name runs Playwright's own script."""
    page.mouse.click(x, y, delay=PRESS_MS)


def spread(values: Sequence[float]) -> str:
    high = statistics.quantiles(values, n=20, method="inclusive")[-1]
    return f"median {statistics.median(values):.0f} ms, 95th percentile {high:.0f} ms"


def first_visit(benches: Sequence[Bench]) -> None:
    print("First visit: playable in 1500 ms; 150 KB with all that is kept, and 60 for the solver")
    for variant in GAMES:
        times: dict[str, list[float]] = {bench.name: [] for bench in benches}
        for nth, bench in product(range(1, VISITS + 1), benches):
            with bench.player() as player:
                bench.link.received.clear()
                player.page.goto(f"/play/{variant}", wait_until="commit")
                times[bench.name].append(player.page.evaluate("playable")["shown"])
                if nth < VISITS:
                    continue
                wait_until_kept(player.page)
            received = bench.link.received
            solver = sum(size for path, size in received.items() if "solver" in path)
            sizes = f"{(received.total() - solver) / 1000:.0f} KB + {solver / 1000:.0f} KB"
            bench.report(variant, f"{statistics.median(times[bench.name]):.0f} ms; {sizes}")


def input_to_motion(benches: Sequence[Bench]) -> None:
    print("Click to the first frame of motion: 17 ms")
    starts = (
        board("spanish-patience", "6C 5C", "6D"),
        board("spider-4", "<2C> 6C 5C", "<3C> 6D", stock=50),
    )
    for start, bench in product(starts, benches):
        with bench.player() as player:
            bench.report(start.variant.id, time_clicks(bench, sit_at(player, start), player.point))
    with benches[0].player() as player:
        player.page.goto(f"data:text/html,{ONE_BOX}")
        figures = time_clicks(benches[0], player.page, lambda column: (50 * column, 20))
        print(f"A page of one box: {figures}")


def time_clicks(bench: Bench, page: Page, top_of: Callable[[int], tuple[float, float]]) -> str:
    def click(column: int) -> Any:  # noqa: ANN401
        page.evaluate(AT_REST)
        point = top_of(column)
        page.evaluate(TIME_A_MOVE)
        press(page, *point)
        return page.evaluate("timing")

    timings = [click(1 + nth % 2) for nth in range(CLICKS)]
    bench.browser.start_tracing(page=page, categories=TRACED)
    for nth in range(TRACED_CLICKS):
        click(1 + nth % 2)
    work = statistics.median(work_after_clicks(bench.browser.stop_tracing()))
    at_once = sum(timing["frames"] == 1 for timing in timings)
    return (
        f"{spread([timing['ms'] for timing in timings])}; in the very next frame {at_once} times "
        f"of {CLICKS}; traced, the main thread works for {work:.0f} ms of it"
    )


def work_after_clicks(trace: bytes) -> Iterator[float]:
    """Milliseconds of the main thread's CPU time, from each release to its frame's commit."""
    events = [it for it in json.loads(trace)["traceEvents"] if "tdur" in it]
    events.sort(key=lambda event: event["ts"])
    for at, event in enumerate(events):
        if event["name"] == "EventDispatch" and event["args"]["data"]["type"] == "pointerup":
            commits = (it for it in events[at:] if it["name"] == "Commit")
            end = next(it for it in commits if it["tid"] == event["tid"])
            yield (end["tts"] + end["tdur"] - event["tts"]) / 1000


def drag(benches: Sequence[Bench]) -> None:
    print("Dragging 12 cards: 60 frames a second")
    for bench in benches:
        with bench.player() as player:
            page = sit_at(player, board("spider-4", f"<2C> {run('H', 'Q')}", "KS", "KD", stock=30))
            x, y = player.point(1, count=12)
            player.hold(1, 12, (x + 20, y))
            page.evaluate(COUNT_FRAMES)
            page.mouse.move(x + 330, y + 200, steps=60)
            page.mouse.move(x + 20, y, steps=60)
            times = page.evaluate("frameTimes")
        late = sum(b - a > 1.5 * FRAME_MS for a, b in pairwise(times))
        rate = 1000 * (len(times) - 1) / (times[-1] - times[0])
        bench.report("spider-4", f"{rate:.1f}; {late} of {len(times)} frames late")


def new_deal(benches: Sequence[Bench]) -> None:
    print("Winnable New deal: 100 ms at the 95th percentile")
    for variant, bench in product(GAMES, benches):
        with bench.player() as player:
            page = player.visit(f"/play/{variant}").page
            button = page.locator("#new-deal").bounding_box()
            wait_until_kept(page)
            times = []
            for _ in range(DEALS):
                time.sleep(1.2)  # The deal lands, and is turned down.
                page.evaluate(TIME_A_DEAL)
                press(page, button["x"] + 20, button["y"] + 20)
                times.append(page.evaluate("timing")["ms"])
        bench.report(variant, spread(times))


def deals_of(variant: str) -> object:
    """A game that is measured has lines as short as the server's, since pages carry them."""
    return stock.proved_deals(variant, SHORTEN_SECONDS if variant in GAMES else 0)


MEASURES: Final[dict[str, Callable[[Sequence[Bench]], None]]] = {
    "visit": first_visit,
    "input": input_to_motion,
    "drag": drag,
    "deal": new_deal,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=MEASURES, action="append")
    parser.add_argument("--slowdown", type=float, default=4)
    parser.add_argument("--language", default="en")
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT")
    options = parser.parse_args()
    sources = {"this checkout": None}
    if options.beside:
        sources[options.beside.name] = options.beside.resolve() / "src"
    with ExitStack() as stack:
        browser = chromium.launch(stack.enter_context(sync_playwright()))
        benches = []
        for name, source in sources.items():
            directory = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            site = Site(directory, database="", true_time=True, restocking=True)
            site.source = source
            stock.fill_the_pool(stack.enter_context(site), deals_of)
            site.workers()
            link = SlowLink(site.port)
            benches.append(Bench(name, site, link, browser, options.slowdown, options.language))
        for name in options.only or MEASURES:
            MEASURES[name](benches)


if __name__ == "__main__":
    main()
