"""Calling the browser's modules from a test, as they are shipped."""

from paciencia.web.release import STATIC

DEFINE_LOAD = """window.load = async (name) => {
  const { src } = document.querySelector("script[type=module]:not([src*='/families/'])");
  const { modules } = await import(src);
  return (modules[name] ?? (await import(new URL("site.js", src))).modules[name])();
};
window.loadVariant = async (declaration) => (await load("rules/variant")).loadVariant(declaration);
"""
"""Gives a page `loadVariant`, and `load` for what its bundle or `js/site.js` lists."""


def open_blank(page):
    """A page with the shipped scripts and nothing else, for pure logic. It needs no server."""

    def answer(route):
        if name := route.request.url.partition("/static/")[2]:
            route.fulfill(path=STATIC / name)
        else:
            script = '<script type="module" src="/static/paciencia/dist/site.js"></script>'
            route.fulfill(content_type="text/html", body=script)

    page.route("**/*", answer)
    page.add_init_script(DEFINE_LOAD)
    page.goto("http://localhost/")
    return page
