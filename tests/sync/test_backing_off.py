"""A busy server is left alone, and play goes on."""

import pytest

from tests.support.site import wait_until

pytestmark = pytest.mark.slow

FROM_A_PROXY = {"status": 429, "content_type": "text/html", "body": "<h1>Too many</h1>"}
BY_DATE = {"Date": "Fri, 01 Jan 2100 00:00:00 GMT", "Retry-After": "Fri, 01 Jan 2100 00:10:00 GMT"}
WAITS = """async () => {
  const { request } = await load("sync/api");
  const answers = await Promise.all(Array.from({ length: 8 }, () => request("/busy", "")));
  return answers.map((answer) => answer.retryAfterMs);
}"""


@pytest.mark.parametrize("headers", [{"Retry-After": "600"}, BY_DATE], ids=["seconds", "date"])
def test_browsers_wait_as_long_as_asked_and_do_not_return_together(open_tab, headers):
    tab = open_tab()
    tab.page.route("**/api/v1/busy", lambda route: route.fulfill(**FROM_A_PROXY, headers=headers))
    waits = tab.page.evaluate(WAITS)
    assert len(set(waits)) > 1
    assert all(600_000 <= wait <= 630_000 for wait in waits)


def test_nothing_that_the_player_does_presses_a_busy_server(open_tab, profile, logs):
    tries = []

    def refuse(route):
        tries.append(route.request.method)
        route.fulfill(**FROM_A_PROXY, headers={"Retry-After": "600"})

    profile.clock.install()
    profile.route("**/api/v1/**", refuse)
    tab = open_tab(query="?deal=1")
    game = tab.start("deal")
    wait_until(lambda: tab.status.get("online") is False and "GET" in tries, "both refusals")

    for action in ("undo", "redo", "deal"):
        tab.record(action)
        for event in ("online", "pagehide"):
            tab.page.evaluate("(name) => dispatchEvent(new Event(name))", event)
        tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        assert tab.call("flush") is False
        profile.clock.run_for(100_000)
    assert sorted(tries) == ["GET", "POST"]

    profile.unroute("**/api/v1/**")
    profile.clock.fast_forward(340_000)
    tab.wait_until_synced()
    assert logs(game) == [["deal", "undo", "redo", "deal"]]
