"""Joins a family's kernels into one object file, optimised as a whole."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from llvmlite import binding as llvm
from llvmlite import ir

from paciencia.solver.compiler.translating import translate


def link(
    entries: Sequence[Callable[..., int]],
    machine: Any,
    extra_modules: Iterable[str] = (),
    on_step: Callable[[], None] = lambda: None,
) -> bytes:
    """Object code that exports each entry by its name. It takes a step for each, and one more."""
    names, modules = {}, dict.fromkeys(extra_modules)
    for entry in entries:
        symbol, needed = translate(entry)
        names[symbol] = entry.__name__
        modules.update(dict.fromkeys(needed))
        on_step()
    context = llvm.create_context()
    whole, *others = (_parse(text, machine, context) for text in modules)
    for other in others:
        whole.link_in(other)
    for value in (*whole.functions, *whole.global_variables):
        if value.name in names:
            value.name = names[value.name]
        elif not value.is_declaration:
            value.linkage = llvm.Linkage.internal
    whole.verify()
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    # Short loops are unrolled, and then only this makes vectors of them.
    tuning.slp_vectorization = True
    builder = llvm.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(whole, builder)
    code: bytes = machine.emit_object(whole)
    on_step()
    return code


def _parse(text: str, machine: Any, context: Any) -> Any:
    # Each module comes with a record of its Python environment, which no kernel uses.
    module = llvm.parse_assembly(re.sub(r"(NumbaEnv\S+ = )common", r"\1weak", text), context)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    return module


def native_host_calls() -> str:
    """What `job.py` asks of the host. `job.host` is the address of the clock, and the system
    lends memory by itself."""
    module, word, seconds = ir.Module(), ir.IntType(64), ir.DoubleType()
    clock = ir.Function(module, ir.FunctionType(seconds, [word]), "host_clock")
    builder = ir.IRBuilder(clock.append_basic_block())
    callback = builder.inttoptr(clock.args[0], ir.FunctionType(seconds, []).as_pointer())
    builder.ret(builder.call(callback, []))
    reserve = ir.Function(module, ir.FunctionType(ir.VoidType(), [word]), "host_reserve")
    ir.IRBuilder(reserve.append_basic_block()).ret_void()
    return str(module)
