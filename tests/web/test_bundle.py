import pytest

from paciencia.web.bundle import BundleError, bundle

MODULES = {
    "main.js": """
import {
  tally,
  twice as double,
} from "./lib/index.js";
import * as shapes from "./lib/shapes.js";
import "./effect.js";
/** @type {import("./nowhere.js").Type} */
const name = "main";
// A line of comment.
/** Beside code. */ const order = [...tally];
window.result = import("./late.js").then(async ({ late }) => ({
  name, order, late: await late(), tally, four: double(2), shapes: Object.keys(shapes).sort(),
  strict: (function () { return this === undefined; })(),
}));
""",
    "lib/index.js": """
export { tally } from "../tally.js";
const name = (n) => 2 * n;
export { name as twice };
""",
    "lib/shapes.js": "export class Card {}\nexport function* deal() {}\nexport const $ = 1; // end",
    "tally.js": "export const tally = [];",
    "effect.js": 'import { tally } from "./tally.js";\ntally.push("effect");',
    "late.js": """
import { tally } from "./tally.js";
tally.push("late");
export async function late() { return "import('./text.js')"; }
""",
    "unused.js": 'throw new Error("Nothing imports this.");',
}


@pytest.mark.parametrize("script", ["main.js", "bundle.js"])
def test_the_bundle_does_what_the_modules_do(page, script):
    files = {**MODULES, "bundle.js": bundle(MODULES)}
    html = f'<script type="module" src="{script}" data-module="main.js"></script>'

    def answer(route):
        name = route.request.url.partition("/example/")[2]
        kind = "text/javascript" if name else "text/html"
        route.fulfill(body=files[name] if name else html, content_type=kind)

    page.route("**/example/**", answer)
    page.goto("/example/")
    assert page.evaluate("result") == {
        "name": "main",
        "order": ["effect"],
        "late": "import('./text.js')",
        "tally": ["effect", "late"],
        "four": 4,
        "shapes": ["$", "Card", "deal"],
        "strict": True,
    }


@pytest.mark.parametrize(
    "line",
    [
        "export let count = 0;",
        "export default 1;",
        'export * from "./main.js";',
        'import main from "./main.js";',
        'import { a } from "./missing.js";',
        'import { a } from "package";',
        "const here = import.meta.url;",
        "await ready();",
    ],
)
def test_what_would_change_its_meaning_is_refused(line):
    with pytest.raises(BundleError, match=r"^main\.js"):
        bundle({"main.js": line})
