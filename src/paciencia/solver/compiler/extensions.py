"""Teaches Numba the records and arrays of `kernels.py`, through its interface for extensions.

Numba's own will not do. Without reference counting a function cannot return them, and they pay
for negative indexes at every access.
"""

import operator
from typing import Any, Final

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_constant
from numba.core.typing import templates
from numba.extending import (
    infer_getattr,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    type_callable,
    typeof_impl,
)

from paciencia.solver.kernels import Record, array_at, size_of

_INT64: Final = ir.IntType(64)


class _OfKind(types.Type):  # type: ignore[misc]
    """A type that is told apart by a record class or a NumPy number class."""

    def __init__(self, kind: Any) -> None:
        self.kind = kind
        super().__init__(f"{type(self).__name__}({kind.__module__}.{kind.__qualname__})")


class RecordClass(_OfKind):
    """A record class itself, as an argument."""


class Reference(_OfKind):
    """A record's address."""


class Span(_OfKind):
    """An array's address and length."""


register_model(RecordClass)(models.OpaqueModel)
register_model(Reference)(models.OpaqueModel)


@register_model(Span)
class _SpanModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, span: Span) -> None:
        super().__init__(manager, span, [("data", types.voidptr), ("length", types.int64)])


_other_classes: Final = typeof_impl.dispatch(type)


@typeof_impl.register(type)
def _type_of_class(value: type, context: Any) -> Any:
    return RecordClass(value) if issubclass(value, Record) else _other_classes(value, context)


@lower_constant(RecordClass)
def _class_constant(context: Any, builder: Any, kind: RecordClass, value: type) -> Any:
    return context.get_dummy_value()


def _kind_named(argument: Any) -> Any:
    if isinstance(argument, RecordClass):
        return argument.kind
    return np.dtype(str(argument.instance_type)).type


def _value_type(kind: Any, length: int | None = None) -> Any:
    """What a kernel gets by reading a field or an element."""
    if length:
        return Span(kind)
    if issubclass(kind, Record):
        return Reference(kind)
    return types.int64 if issubclass(kind, np.integer) else numba.from_dtype(kind)


def _keep_apart(access: Any, name: str) -> None:
    """Tell LLVM that a load or store cannot touch what goes by another name."""
    module = access.module
    node = module.add_metadata([name, module.add_metadata(["kernels"]), _INT64(0)])
    access.set_metadata("tbaa", module.add_metadata([node, node, _INT64(0)]))


def _load(context: Any, builder: Any, kind: Any, address: Any, name: str) -> Any:
    if issubclass(kind, Record):
        return address
    stored = numba.from_dtype(kind)
    data = builder.load(builder.bitcast(address, context.get_data_type(stored).as_pointer()))
    _keep_apart(data, name)
    value = context.data_model_manager[stored].from_data(builder, data)
    return context.cast(builder, value, stored, _value_type(kind))


def _store(context: Any, builder: Any, kind: Any, address: Any, value: Any, name: str) -> None:
    if issubclass(kind, Record):
        cgutils.raw_memmove(builder, address, value, _INT64(size_of(kind)), 1)
        return
    stored = numba.from_dtype(kind)
    narrowed = context.cast(builder, value, _value_type(kind), stored)
    data = context.data_model_manager[stored].as_data(builder, narrowed)
    _keep_apart(builder.store(data, builder.bitcast(address, data.type.as_pointer())), name)


def _field_address(builder: Any, record: Reference, address: Any, name: str) -> Any:
    return builder.gep(address, [_INT64(record.kind.dtype.fields[name][1])], inbounds=True)


@infer_getattr
class _Fields(templates.AttributeTemplate):  # type: ignore[misc]
    key = Reference

    def generic_resolve(self, record: Reference, name: str) -> Any:
        return _value_type(*record.kind.fields[name]) if name in record.kind.fields else None


@lower_getattr_generic(Reference)
def _get_field(context: Any, builder: Any, record: Reference, value: Any, name: str) -> Any:
    kind, length = record.kind.fields[name]
    address = _field_address(builder, record, value, name)
    if length:
        return cgutils.make_anonymous_struct(builder, [address, _INT64(length)])
    return _load(context, builder, kind, address, f"{record}.{name}")


@lower_setattr_generic(Reference)
def _set_field(context: Any, builder: Any, signature: Any, values: Any, name: str) -> None:
    record = signature.args[0]
    kind, length = record.kind.fields[name]
    if length:
        raise TypeError(f"The row {name} can only be set element by element.")
    address = _field_address(builder, record, values[0], name)
    _store(context, builder, kind, address, values[1], f"{record}.{name}")


def _element_address(context: Any, builder: Any, span: Span, value: Any, index: Any) -> Any:
    address, length = builder.extract_value(value, 0), builder.extract_value(value, 1)
    if context.enable_boundscheck:
        with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, length)):
            context.call_conv.return_user_exc(builder, IndexError, ())
    elements = builder.bitcast(
        address, ir.ArrayType(ir.IntType(8), size_of(span.kind)).as_pointer()
    )
    return builder.bitcast(builder.gep(elements, [index], inbounds=True), address.type)


@type_callable(operator.getitem)
def _type_get_element(context: Any) -> Any:
    def signature(span: Any, index: Any) -> Any:
        if isinstance(span, Span) and isinstance(index, types.Integer):
            return templates.signature(_value_type(span.kind), span, types.int64)
        return None

    return signature


@lower_builtin(operator.getitem, Span, types.int64)
def _get_element(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    span = signature.args[0]
    address = _element_address(context, builder, span, *values)
    return _load(context, builder, span.kind, address, str(span))


@type_callable(operator.setitem)
def _type_set_element(context: Any) -> Any:
    def signature(span: Any, index: Any, value: Any) -> Any:
        if isinstance(span, Span) and isinstance(index, types.Integer):
            return types.none(span, types.int64, _value_type(span.kind))
        return None

    return signature


@lower_builtin(operator.setitem, Span, types.int64, types.Any)
def _set_element(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    span = signature.args[0]
    address = _element_address(context, builder, span, *values[:2])
    _store(context, builder, span.kind, address, values[2], str(span))
    return context.get_dummy_value()


@type_callable(len)
def _type_length(context: Any) -> Any:
    return lambda span: types.int64 if isinstance(span, Span) else None


@lower_builtin(len, Span)
def _length(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.extract_value(values[0], 1)


@type_callable(size_of)
def _type_size_of(context: Any) -> Any:
    return lambda kind: types.int64


@lower_builtin(size_of, types.Any)
def _size_of(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return _INT64(size_of(_kind_named(signature.args[0])))


@type_callable(array_at)
def _type_array_at(context: Any) -> Any:
    def signature(kind: Any, address: Any, length: Any) -> Any:
        return templates.signature(Span(_kind_named(kind)), kind, types.int64, types.int64)

    return signature


@lower_builtin(array_at, types.Any, types.int64, types.int64)
def _array_at(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    address = builder.inttoptr(values[1], cgutils.voidptr_t)
    return cgutils.make_anonymous_struct(builder, [address, values[2]])
