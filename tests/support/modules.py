"""Calling the browser's modules from a test, as they are shipped."""

from paciencia.web.release import BUNDLE, STATIC

DEFINE_LOAD = """window.load = async (name) => {
  const { modules } = await import(document.querySelector("script[src$='/site.js']").src);
  return modules[name]();
};
window.loadVariant = async (declaration) => (await load("rules/variant")).loadVariant(declaration);
"""
"""Gives a page `load`, which takes a name that `js/site.js` lists, and `loadVariant`."""


def open_blank(page):
    """A page with the shipped scripts and nothing else, for pure logic. It needs no server."""

    def answer(route):
        if name := route.request.url.partition("/static/")[2]:
            route.fulfill(path=STATIC / name)
        else:
            script = f'<script type="module" src="/static/{BUNDLE}"></script>'
            route.fulfill(content_type="text/html", body=script)

    page.route("**/*", answer)
    page.add_init_script(DEFINE_LOAD)
    page.goto("http://localhost/")
    return page
