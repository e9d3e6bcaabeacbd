"""How kernels are compiled.

Kernels allocate nothing: Python hands them a workspace. That lets them be compiled without
Numba's reference counting, which would otherwise cost more than the search itself.
"""

import threading
from collections.abc import Callable
from functools import wraps
from typing import Any, Generic, ParamSpec, TypeVar, cast

import numba
from numba import types
from numba.extending import lower_builtin, type_callable

from paciencia.solver.cache import cache_directory

P = ParamSpec("P")
R = TypeVar("R")

_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_SETTING_LOCK = threading.Lock()


def helper(function: Callable[P, R]) -> Callable[P, R]:
    """A small function for kernels, which is inlined where it is called."""
    return _share(function, forceinline=True)


def routine(function: Callable[P, R]) -> Callable[P, R]:
    """A larger function for kernels, which is called rather than inlined."""
    return _share(function, forceinline=False)


def _share(function: Callable[P, R], forceinline: bool) -> Callable[P, R]:
    """Let kernels call a function, with every `int` argument as 64 signed bits.

    Left to itself, Numba compiles a copy for each mix of integer widths that it is called with,
    which doubles the time of the first compile. The function stays plain Python as well.
    """
    dispatcher = numba.njit(forceinline=forceinline, no_cpython_wrapper=True, **_OPTIONS)(function)

    def compiled_for(arguments: tuple[Any, ...]) -> Any:
        plain = (types.unliteral(kind) for kind in arguments)
        widened = tuple(types.int64 if isinstance(kind, types.Integer) else kind for kind in plain)
        dispatcher.compile(widened)
        return dispatcher.overloads[widened]

    def declare(context: Any) -> Any:
        @wraps(function)
        def signature(*arguments: Any) -> Any:
            return compiled_for(arguments).signature

        return signature

    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        compiled = compiled_for(signature.args)
        context.add_linking_libs([compiled.library])
        return context.call_internal(builder, compiled.fndesc, compiled.signature, arguments)

    type_callable(function)(declare)
    lower_builtin(function, types.VarArg(types.Any))(call)
    return function


class Kernel(Generic[P, R]):
    """A compiled function that Python calls.

    The first call fixes the types of the arguments. Later calls go straight to the machine
    code: working out their types again would take longer than most Spanish Patience searches.
    """

    def __init__(self, function: Callable[P, R]) -> None:
        self._function = function
        self._compiled: Callable[P, R] | None = None

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        if self._compiled is None:
            self._compiled = _compile(self._function, args)
        return self._compiled(*args, **kwargs)


def _compile(function: Callable[P, R], args: tuple[Any, ...]) -> Callable[P, R]:
    directory = cache_directory()
    with _SETTING_LOCK:
        # Numba reads this setting as it decorates, and the program around us may have its own.
        theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(directory or "")
        try:
            dispatcher = numba.njit(cache=directory is not None, nogil=True, **_OPTIONS)(function)
        finally:
            numba.config.CACHE_DIR = theirs
    return cast(Callable[P, R], dispatcher.compile(tuple(map(numba.typeof, args))))
