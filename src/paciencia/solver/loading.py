"""A family's kernels as machine code in this process. Numba is loaded only to compile them."""

import ctypes
import hashlib
import inspect
import threading
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, Final

from llvmlite import binding as llvm

from paciencia.solver import cache as files
from paciencia.solver.family import Family

_C_TYPES: Final[dict[type, Any]] = {int: ctypes.c_int64, bool: ctypes.c_bool}
_LOCK: Final = threading.Lock()

_engines: Final[list[Any]] = []
"""These own the code, which lasts as long as the process."""
_loaded: Final[dict[Family, dict[Callable[..., int], Any]]] = {}


def load(families: Sequence[Family], on_progress: Callable[[int, int], None] | None = None) -> None:
    """If any must be compiled first, `on_progress` hears how many steps are done, of how many."""
    if all(family in _loaded for family in families):
        return
    with _LOCK:
        codes = {it: files.read(_file(it)) for it in families if it not in _loaded}
        total = sum(len(family.entries) + 1 for family, code in codes.items() if not code)
        done = 0

        def advance(steps: int = 1) -> None:
            nonlocal done
            done += steps
            if on_progress and total:
                on_progress(done, total)

        advance(0)
        for family, cached in codes.items():
            code = cached or files.read_or_make(_file(family), partial(_compile, family, advance))
            _loaded[family] = _functions(family, code)
        if done < total:  # Another process did the work.
            advance(total - done)


def function_for(family: Family, entry: Callable[..., int]) -> Any:
    """An entry as a C function, which releases the GIL."""
    if family not in _loaded:
        load([family])
    return _loaded[family][entry]


@cache
def _processor() -> tuple[str, str]:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    try:
        return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # Some systems do not tell.
        return "generic", ""


def _machine() -> Any:
    name, features = _processor()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    relocation = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(name, features, opt=3, reloc=relocation, jit=True)


def _file(family: Family) -> Path:
    processor = hashlib.sha256(f"{llvm.get_process_triple()} {_processor()}".encode())
    # Benchmarks add entries of their own.
    sources = {Path(inspect.getfile(entry)) for entry in family.entries}
    others = sorted(sources.difference(files.sources(family.name)))
    return files.cache_file(family.name, processor.hexdigest()[:8], others)


def _compile(family: Family, on_step: Callable[[], None]) -> bytes:
    from paciencia.solver.compiler.linking import link, native_host_calls

    return link(family.entries, _machine(), [native_host_calls()], on_step)


def _functions(family: Family, code: bytes) -> dict[Callable[..., int], Any]:
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    _engines.append(engine)
    functions = {}
    for entry in family.entries:
        numbers = [_C_TYPES[kind] for kind in list(entry.__annotations__.values())[1:-1]]
        prototype = ctypes.CFUNCTYPE(ctypes.c_int32, *[ctypes.c_void_p] * 3, *numbers)
        functions[entry] = prototype(engine.get_function_address(entry.__name__))
    return functions
