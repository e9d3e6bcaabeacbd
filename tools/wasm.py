"""Build the browser's solver: `python -m tools.wasm [FOLDER]`, which `make wasm` runs.

Each family's kernels become one WebAssembly module. Sections of our own carry the rest of what
`js/solver/worker.js` needs: the layout of a job, and each variant's settings.
"""

import hashlib
import json
import platform
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path
from typing import Final

from paciencia.rules import VARIANTS
from paciencia.solver import cache
from paciencia.solver.family import FAMILIES, Family, find_family
from paciencia.solver.job import Job
from paciencia.solver.kernels import FUNCTIONS

MODULES: Final = Path(__file__).parents[1] / "src/paciencia/web/static/paciencia/solver"
_ENTRIES: Final = ("set_up", "solve", "plan_fairly")
# Named in full, as LLVM's default grows. Safari has had these since 15.
_FEATURES: Final = "+bulk-memory,+sign-ext,+nontrapping-fptoint"


def families() -> list[Family]:
    return [family for name in FAMILIES if (family := find_family(name))]


def fingerprint(family: Family) -> bytes:
    """A hash of all that a module is built from, but for the tools. The module holds it too."""
    files = (*cache.sources(family.name), Path(__file__))
    digest = hashlib.sha256("".join(it.read_text(encoding="utf-8") for it in files).encode())
    digest.update(b"".join(_settings(family).values()))
    return digest.hexdigest().encode()


def tools() -> bytes:
    """Their versions. With the same ones, any machine builds the same bytes."""
    packages = [f"{name} {version(name)}" for name in ("numba", "llvmlite", "ziglang")]
    return ", ".join(["Python {}.{}".format(*platform.python_version_tuple()), *packages]).encode()


def build(family: Family) -> bytes:
    variant = next(it for it in VARIANTS.values() if it.rules.family == family.name)
    layout = {
        "offsets": {name: offset for name, (_, offset, *_) in (Job.dtype.fields or {}).items()},
        "jobSize": Job.dtype.itemsize,
        "settingsSize": len(bytes(family.settings(variant, family.fitted(variant)))),
    }
    sections = {
        "layout": json.dumps(layout).encode(),
        **_settings(family),
        "fingerprint": fingerprint(family),
        "tools": tools(),
    }
    return _code(family) + b"".join(_section(*it) for it in sections.items())


def _settings(family: Family) -> dict[str, bytes]:
    """Of each variant, as they are before `set_up`, and without the zeros at the end."""
    return {
        variant.id: bytes(family.settings(variant, family.fitted(variant))).rstrip(b"\0")
        for variant in VARIANTS.values()
        if variant.rules.family == family.name
    }


def _code(family: Family) -> bytes:
    from llvmlite import binding as llvm

    from paciencia.solver.compiler.linking import link

    # Numba stores a `raise` with the name of its file, which must not depend on the checkout.
    for kernel in FUNCTIONS:
        code = kernel.__code__
        kernel.__code__ = code.replace(co_filename=Path(code.co_filename).name)
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple("wasm32-unknown-unknown")
    machine = target.create_target_machine("mvp", _FEATURES, 3, "static", "default")
    entries = [entry for name in _ENTRIES if (entry := family.entry(name))]
    exports = [f"--export={name}" for name in ("__heap_base", *(it.__name__ for it in entries))]
    options = [
        "--no-entry",
        "--strip-all",
        "--stack-first",
        "--allow-undefined-file=host",
        *exports,
    ]
    with tempfile.TemporaryDirectory() as folder:
        # LLVM can turn a loop into a call to the C library, which must then fail to link.
        Path(folder, "host").write_text("host_clock\nhost_reserve\n", encoding="utf-8")
        Path(folder, "kernels.o").write_bytes(link(entries, machine))
        linker = [sys.executable, "-m", "ziglang", "wasm-ld"]
        subprocess.run([*linker, *options, "kernels.o", "-o", "out.wasm"], cwd=folder, check=True)
        return Path(folder, "out.wasm").read_bytes()


def _section(name: str, content: bytes) -> bytes:
    return b"\0" + _with_length(_with_length(name.encode()) + content)


def _with_length(content: bytes) -> bytes:
    """Led by its length in LEB128."""
    length, prefix = len(content), bytearray()
    while length > 127:
        prefix.append(length & 127 | 128)
        length >>= 7
    return bytes([*prefix, length]) + content


def main(folder: Path = MODULES) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "families.json").write_text(json.dumps(FAMILIES) + "\n", encoding="utf-8")
    for family in families():
        file = folder / f"{family.name}.wasm"
        built = file.read_bytes() if file.exists() else b""
        if fingerprint(family) not in built or tools() not in built:
            print(f"Building {file.name}", flush=True)
            file.write_bytes(build(family))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
