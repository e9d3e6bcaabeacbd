"""Joins the browser's modules into one file, when the server starts.

Over HTTP/1.1 a browser fetches six files at a time, so fifty small modules cost more round trips
than a first visit can afford. Each module becomes a function that runs when it is first imported.
Its lines of comment are dropped, being a quarter of its weight, and otherwise only `import` and
`export` change. That asks four things of a module: exports are named and constant, `await` stays
inside functions, no line of a string looks like a comment, and imports form no cycle (which Biome
checks).
"""

import json
import posixpath
import re
from collections.abc import Mapping
from typing import Final

_NAMES: Final = r"\{(?P<names>[^}]*)\}"
_PATH: Final = r'"(?P<path>\.[^"]*)"'
_IMPORT: Final = re.compile(rf"^import (?:(?:{_NAMES}|\* as (?P<all>\w+)) from )?{_PATH};", re.M)
_EXPORT_LIST: Final = re.compile(rf"^export {_NAMES}(?: from {_PATH})?;", re.M)
_EXPORT_ONE: Final = re.compile(
    r"^export (?P<declaration>(?:const|class|(?:async )?function\*?) (?P<name>[\w$]+))", re.M
)
_COMMENT_LINES: Final = re.compile(r"^ *(?:/\*\*(?:(?!\*/).)*\*/|//[^\n]*)\n", re.M | re.S)
# In a comment, `import("...")` names a type.
_LATE_IMPORT: Final = re.compile(rf"/\*\*.*?\*/|\bimport\({_PATH}\)", re.S)
_LEFT_OVER: Final = re.compile(r"^(?:import|export|await) .*|.*\bimport\.meta\b.*", re.M)

_LOADER: Final = """\
const $exports = new Map();
function $import(name) {
  if (!$exports.has(name)) $exports.set(name, $modules[name]());
  return $exports.get(name);
}

// The page names the modules to run. The first does not wait for the others.
const [$first, ...$others] = document.querySelectorAll("script[data-module]");
$import($first.dataset.module);
for (const script of $others) setTimeout($import, 0, script.dataset.module);
"""


class BundleError(Exception):
    """A module does something that would not mean the same in the bundle."""


def bundle(sources: Mapping[str, str]) -> str:
    """One script, from each module's path and text."""
    functions = "".join(_Module(name, sources).as_function() for name in sources)
    return f"const $modules = {{\n{functions}}};\n\n{_LOADER}"


class _Module:
    def __init__(self, name: str, sources: Mapping[str, str]) -> None:
        self._name = name
        self._sources = sources
        self._exports: list[str] = []

    def as_function(self) -> str:
        text = _COMMENT_LINES.sub("", self._sources[self._name])
        text = _IMPORT.sub(self._import, text)
        text = _LATE_IMPORT.sub(self._late_import, text)
        text = _EXPORT_LIST.sub(self._export_list, text)
        text = _EXPORT_ONE.sub(self._export_one, text)
        if left_over := _LEFT_OVER.search(text):
            raise BundleError(f"{self._name} cannot be bundled, because of: {left_over[0]}")
        exports = ", ".join(self._exports)
        return f"{json.dumps(self._name)}() {{\n{text}\nreturn {{ {exports} }};\n}},\n"

    def _import(self, match: re.Match[str]) -> str:
        module = self._module_at(match["path"])
        if match["names"]:
            names = ", ".join(f"{theirs}: {ours}" for theirs, ours in _renamings(match["names"]))
            return f"const {{ {names} }} = {module};"
        return f"const {match['all']} = {module};" if match["all"] else f"{module};"

    def _late_import(self, match: re.Match[str]) -> str:
        if not match["path"]:
            return match[0]
        # As with a real import, the browser gets its turn first, to paint or to take input.
        return f"new Promise((go) => setTimeout(go)).then(() => {self._module_at(match['path'])})"

    def _export_list(self, match: re.Match[str]) -> str:
        owner = f"{self._module_at(match['path'])}." if match["path"] else ""
        self._exports += (f"{out}: {owner}{inner}" for inner, out in _renamings(match["names"]))
        return ""

    def _export_one(self, match: re.Match[str]) -> str:
        self._exports.append(match["name"])
        return match["declaration"]

    def _module_at(self, relative: str) -> str:
        name = posixpath.normpath(posixpath.join(posixpath.dirname(self._name), relative))
        if name not in self._sources:
            raise BundleError(f"{self._name} imports {relative}, which does not exist.")
        return f"$import({json.dumps(name)})"


def _renamings(names: str) -> list[tuple[str, str]]:
    """`a, b as c` gives (a, a) and (b, c)."""
    return [(words[0], words[-1]) for name in names.split(",") if (words := name.split())]
