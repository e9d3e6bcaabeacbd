"""The shipped WebAssembly, in its Worker: the same answers as here, and kind to the device."""

import json
import math
import os
import subprocess
import sys

import brotli
import pytest

from benchmarks.careless import badly_played
from paciencia.deals import deal
from paciencia.notation import read_move, write_board, write_move
from paciencia.rules import VARIANTS
from paciencia.solver import Budget, plan_fairly, solve
from paciencia.solver.codes import DEAL, HOME, pack_move
from paciencia.solver.encoding import encoding_for
from paciencia.solver.family import find_family
from paciencia.web.release import solver_files, unnamed_files
from tests.solver.in_browser import with_solver
from tests.support import modules
from tests.trial.family import TRIAL
from tests.trial.scripts import serve_family
from tools import wasm

every_family = pytest.mark.parametrize("family", wasm.families(), ids=lambda it: it.name)
EASY, HARD = deal(VARIANTS["spider-4"], 1), deal(VARIANTS["spider-4"], 14934)

WATCH_WORKERS = """
  window.workers = [];
  window.Worker = class extends Worker {
    sent = []; replies = []; isEnded = false;
    constructor(url) {
      super(url);
      workers.push(this);
      this.addEventListener("message", ({ data }) => this.replies.push(data));
    }
    postMessage(message) {
      if (message !== "stop") this.sent.push(message);
      super.postMessage(message);
    }
    terminate() { this.isEnded = true; super.terminate(); }
  };
  window.until = async (isSo) => {
    for (const end = Date.now() + 30_000; !isSo(); await new Promise(requestAnimationFrame)) {
      if (Date.now() > end) throw new Error(`Never: ${isSo}, ${JSON.stringify(workers)}`);
    }
  };
  window.isSearching = () =>
    workers.some((it) => !it.isEnded && it.sent.at(-1).entry && it.sent.length > it.replies.length);
"""


def check_parity(page, variant, numbers, most):
    positions = [make(variant, number) for number in numbers for make in (deal, badly_played)]
    can_plan = find_family(variant.rules.family).entry("plan_fairly") is not None
    # A fair Klondike line takes thousands of games.
    fair_every = 40 if variant.rules.family == "klondike" else 5
    cases = [
        {"shortens": at % 10 == 1, "isFair": can_plan and at % fair_every == 0}
        for at in range(len(positions))
    ]
    body = f"""
      const answers = [];
      for (const [at, position] of positions.entries()) {{
        const shortenFor = cases[at].shortens ? Infinity : 0;
        const found = await solver.solve(position, {{ positions: {most}, shortenFor }});
        const fair = cases[at].isFair ? await solver.planFairly(position) : [];
        answers.push(
          [found.verdict, found.moves.map(writeMove), found.positions, fair.map(writeMove)]);
      }}
      return JSON.stringify([solver.MEGABYTES, answers]);"""
    megabytes, answers = json.loads(with_solver(page, variant, positions, body, cases))
    for position, case, answer in zip(positions, cases, answers, strict=True):
        shorten_for = math.inf if case["shortens"] else 0
        found = solve(position, Budget(None, megabytes, most), shorten_for=shorten_for)
        fair = plan_fairly(position) if case["isFair"] else ()
        line, fair_line = ([write_move(move) for move in it] for it in (found.moves, fair))
        assert answer == [found.verdict, line, found.positions, fair_line], write_board(position)
    return {answer[0] for answer in answers}


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_a_sample_has_the_same_answers_as_the_native_solver(blank, variant):
    assert "winnable" in check_parity(blank, variant, [1, 2, 3, 4, 5, 417], 60_000)


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_a_thousand_positions_have_the_same_answers_as_the_native_solver(blank, variant):
    # Klondike's positions cost more each, and this many reach every one of its searches.
    most = 15_000 if variant.rules.family == "klondike" else 200_000
    assert check_parity(blank, variant, range(1, 501), most) >= {"winnable", "unwinnable"}


def test_a_family_with_other_piles_is_encoded_alike(watched):
    serve_family(watched)
    moves = ["w-c1", "c1-3", "fh-7", "2-f", "deal"]
    codes = [
        pack_move(7, 8, 1),
        pack_move(8, 2, 1),
        pack_move(11, 6, 1),
        pack_move(1, HOME, 1),
        DEAL,
    ]
    position = deal(TRIAL, 1).play(read_move("deal")).play(read_move("w-c1"))
    body = """const { encode, decode } = await load("solver/codes");
      return [encode(positions[0]), decode(variant, cases).map(writeMove)];"""
    encoding = encoding_for(TRIAL)
    assert with_solver(watched, TRIAL, [position], body, codes) == [
        [*encoding.cards(position)],
        moves,
    ]
    assert [write_move(move) for move in encoding.line(codes)] == moves
    assert len(encoding.cards(position).replace(b"\0", b"")) == 52


@every_family
def test_the_module_is_fresh_small_and_kept_for_offline_use(family):
    module = (wasm.MODULES / f"{family.name}.wasm").read_bytes()
    is_fresh = wasm.fingerprint(family) in module
    assert is_fresh, "The solver has changed. Run: make wasm"
    assert b"paciencia/solver" not in module, "It names the folder in which it was built."
    worker = (wasm.MODULES.parent / "dist/solver-worker.js").read_bytes()
    assert len(brotli.compress(module, quality=9)) + len(brotli.compress(worker)) < 60_000
    assert family.name in json.loads((wasm.MODULES / "families.json").read_bytes())
    assert solver_files()[family.name] == f"paciencia/solver/{family.name}.wasm"
    assert "paciencia/dist/solver-worker.js" in unnamed_files()


@pytest.mark.slow
def test_the_modules_are_built_again_to_the_byte_as_if_on_another_processor(tmp_path):
    environment = os.environ | {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    subprocess.run([sys.executable, "-m", "tools.wasm", tmp_path], env=environment, check=True)
    for family in wasm.families():
        built, shipped = (
            (it / f"{family.name}.wasm").read_bytes() for it in (tmp_path, wasm.MODULES)
        )
        is_same = built == shipped
        assert is_same, f"{wasm.tools().decode()} build another {family.name}.wasm. Run: make wasm"


@pytest.fixture
def watched(browser):
    page = browser.new_page()
    page.add_init_script(WATCH_WORKERS)
    yield modules.open_blank(page)
    page.close()


def test_a_search_can_be_aborted_rests_while_hidden_and_gives_its_memory_back(watched):
    body = """
      const [easy, hard] = positions;
      const seen = {};
      const ending = new AbortController();
      const aborted = [hard, hard].map((position) =>
        solver.solve(position, { seconds: 1000, signal: ending.signal }).catch((it) => it));
      const next = solver.solve(easy);
      await until(isSearching);
      ending.abort("left");
      seen.aborted = [...(await Promise.all(aborted)), (await next).verdict];

      const show = (isShown) => {
        Object.defineProperty(document, "hidden", { value: !isShown, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      };
      const asked = () => workers.flatMap((it) => it.sent).filter((it) => it.entry).length;
      const before = asked();
      const large = solver.solve(hard, { positions: 1_500_000 });
      await until(isSearching);
      show(false);
      await until(() => workers.at(-1).replies.length && !isSearching());
      for (const _ of "..") await new Promise(requestAnimationFrame);
      seen.askedWhileHidden = asked() - before;
      show(true);
      seen.large = [(await large).positions >= 1_500_000, asked() - before];
      return seen;"""
    assert with_solver(watched, HARD.variant, [EASY, HARD], body) == {
        "aborted": ["left", "left", "winnable"],
        "askedWhileHidden": 1,
        "large": [True, 2],
    }

    # Shortening a one-deck line soon asks for the largest workspace that there is room for.
    body = """
      await solver.solve(positions[0], { positions: 200_000, shortenFor: Infinity });
      const megabytes = ({ replies }) =>
        Math.max(0, ...replies.map(({ answer }) => answer.bytes ?? 0)) / 2 ** 20;
      return [workers, workers.filter((it) => !it.isEnded)].map((some) =>
        Math.max(...some.map(megabytes)));"""
    position = deal(VARIANTS["bakers-dozen"], 1)
    most, kept = with_solver(watched, position.variant, [position], body)
    assert kept < 1 < 64 < most <= 128


def test_each_failure_has_its_reason_and_the_next_question_tries_again(watched):
    ask = """return solver.solve(positions[0], { signal: AbortSignal.timeout(20_000) }).then(
      (it) => it.verdict, (it) => it instanceof solver.SolverUnavailable ? it.reason : `${it}`);"""
    worker = (wasm.MODULES.parent / "dist/solver-worker.js").read_text(encoding="utf-8")
    no_memory = "WebAssembly.Memory.prototype.grow = () => { throw new RangeError(); };"
    faults = [
        ("**/solver-worker.js", {"status": 503}, "load"),
        ("**/spider.wasm", {"status": 503}, "load"),
        ("**/spider.wasm", {"body": "not a module"}, "unsupported"),
        (
            "**/solver-worker.js",
            {"body": no_memory + worker, "content_type": "text/javascript"},
            "memory",
        ),
    ]
    for address, response, reason in faults:
        watched.route(address, lambda route, _, response=response: route.fulfill(**response))
        assert with_solver(watched, EASY.variant, [EASY], ask) == reason
        watched.unroute(address)
    other = "positions[0].variant = { ...declaration, family: 'other' };"
    assert with_solver(watched, EASY.variant, [EASY], other + ask) == "unknown"
    watched.evaluate("window.kept = WebAssembly; delete window.WebAssembly")
    assert with_solver(watched, EASY.variant, [EASY], ask) == "unsupported"
    watched.evaluate("window.WebAssembly = kept; 0")

    # Where a search cannot be suspended it hears no message, and its Worker is ended instead.
    deaf = "delete WebAssembly.Suspending; delete WebAssembly.promising;" + worker
    watched.route(
        "**/solver-worker.js", lambda it: it.fulfill(body=deaf, content_type="text/javascript")
    )
    body = """
      const ending = new AbortController();
      solver.solve(positions[1], { seconds: 1000, signal: ending.signal }).catch(() => {});
      await until(isSearching);
      const searching = workers.at(-1);
      ending.abort();
      return [(await solver.solve(positions[0])).verdict, searching.isEnded];"""
    assert with_solver(watched, EASY.variant, [EASY, HARD], body) == ["winnable", True]


def test_on_the_site_only_the_worker_may_compile_and_only_its_own_game_is_fetched(new_context):
    context, policies = new_context(service_workers="block"), {}

    def note(response):
        policies[response.url.split("/")[-1]] = response.headers.get("content-security-policy", "")

    context.on("response", note)
    page = context.new_page()
    page.goto("/offline")
    body = "return (await solver.solve(positions[0])).verdict;"
    assert with_solver(page, EASY.variant, [EASY], body) == "winnable"
    assert [name for name in policies if name.endswith(".wasm")] == ["spider.wasm"]
    assert "default-src 'self'" in policies["offline"]
    assert [name for name, it in policies.items() if "eval" in it] == ["solver-worker.js"]
