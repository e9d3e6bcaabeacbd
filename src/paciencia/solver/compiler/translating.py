"""From kernels to LLVM's intermediate code. All use of Numba's private interfaces is here.

Numba would optimise each function for this processor, and again in every caller. Taking its code
before that lets `linking` optimise everything once, for a processor or for WebAssembly.
"""

import inspect
from collections.abc import Callable
from functools import cache, wraps
from typing import Any, Final

from numba import types
from numba.core import codegen, compiler
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.extending import lower_builtin, type_callable

from paciencia.solver.compiler.extensions import Reference
from paciencia.solver.job import Job
from paciencia.solver.kernels import FUNCTIONS, INSTRUCTIONS

_TYPES: Final = {int: types.int64, bool: types.boolean, float: types.float64, None: types.none}


def translate(entry: Callable[..., int]) -> tuple[str, list[str]]:
    """An entry's symbol, and the modules of code that it needs.

    The symbol is a function `int32 (int64 *outcome, void **exception, Job *job, ...)`, which
    gives 0 unless it raised.
    """
    with global_compiler_lock:
        for function in (*FUNCTIONS, *INSTRUCTIONS):
            _declare(function)
        cpu_target.typing_context.refresh()
        cpu_target.target_context.refresh()
        result = _translated(entry, (Reference(Job), *_annotated(entry)[1:-1]))
    if types.unliteral(result.signature.return_type) != types.int64:
        raise TypeError(f"{entry.__name__} must give an outcome.")
    return result.fndesc.mangled_name, _modules(result.library, set())


class _Unoptimised(codegen.JITCodeLibrary):  # type: ignore[misc]
    """Takes the place of Numba's library, and only keeps what it is given."""

    def __init__(self, name: str) -> None:
        super().__init__(cpu_target.target_context.codegen(), name)
        self.modules: list[str] = []
        self.needs: list[Any] = []

    def add_ir_module(self, module: Any) -> None:
        self.modules.append(str(module))

    def add_linking_library(self, library: Any) -> None:
        self.needs.append(library)


def _modules(library: Any, seen: set[Any]) -> list[str]:
    if library in seen:
        return []
    seen.add(library)
    if not isinstance(library, _Unoptimised):  # One of Numba's own functions, such as `min`.
        return [str(library._get_module_for_linking())]
    return [*library.modules, *(it for need in library.needs for it in _modules(need, seen))]


@cache
def _translated(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    flags = compiler.Flags()
    flags.nrt, flags.error_model, flags.forceinline = False, "numpy", FUNCTIONS[function]
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    contexts = cpu_target.typing_context, cpu_target.target_context
    library = _Unoptimised(function.__qualname__)
    return compiler.compile_extra(*contexts, function, arguments, None, flags, {}, library)


def _annotated(function: Callable[..., Any]) -> list[Any]:
    """The types of a function's parameters, and last of its result."""
    return [_TYPES.get(kind) for kind in function.__annotations__.values()]


def _widened(kind: Any) -> Any:
    """Numba would translate a function anew for each constant that it is called with."""
    return types.int64 if isinstance(kind, types.Integer) else types.unliteral(kind)


@cache
def _declare(function: Callable[..., Any]) -> None:
    """Let kernels call a function."""

    @wraps(function)
    def signature(*arguments: Any, **named: Any) -> Any:
        if function in INSTRUCTIONS:
            *parameters, result = _annotated(function)
            return result(*parameters)
        in_order = inspect.signature(function).bind(*arguments, **named).args
        return _translated(function, tuple(map(_widened, in_order))).signature

    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        if function in INSTRUCTIONS:
            value = INSTRUCTIONS[function](builder, *arguments)
            return context.get_dummy_value() if signature.return_type == types.none else value
        callee = _translated(function, signature.args)
        context.add_linking_libs([callee.library])
        return context.call_internal(builder, callee.fndesc, callee.signature, arguments)

    type_callable(function)(lambda context: signature)
    lower_builtin(function, types.VarArg(types.Any))(call)
