"""The trial family's part in the browser."""

from pathlib import Path

from paciencia.web.release import STATIC


def serve_family(page):
    """Answer for its built file with its source, and for what that imports with theirs."""

    def source(route):
        route.fulfill(path=STATIC.parent / "js" / route.request.url.rpartition("/paciencia/")[2])

    own = Path(__file__).with_name("family.js")
    page.route("**/dist/families/trial.js", lambda route: route.fulfill(path=own))
    page.route("**/paciencia/rules/*.js", source)
