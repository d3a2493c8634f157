"""Types and attributes, and the Python values that stand for them."""

from __future__ import annotations

import ctypes
import importlib
import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from holm import _api as api
from holm._context import (
    Context,
    Owned,
    bytes_of,
    locked,
    pointers_of,
    text_of,
    to_list,
    to_str,
)

if TYPE_CHECKING:
    from numpy.typing import NDArray

Self = TypeVar("Self", bound="Interned")

NUMBER_KINDS = (api.HOLM_ATTR_DENSE, api.HOLM_ATTR_DENSE_ARRAY, api.HOLM_ATTR_DENSE_RESOURCE)
STRING = "!tf_type.string"
# From element types to the names of NumPy's types, or of those that ml_dtypes adds.
NUMPY_TYPES = {
    "i1": "bool",
    **{f"i{width}": f"int{width}" for width in (8, 16, 32, 64)},
    **{f"ui{width}": f"uint{width}" for width in (8, 16, 32, 64)},
    **{f"f{width}": f"float{width}" for width in (16, 32, 64)},
    "complex<f32>": "complex64",
    "complex<f64>": "complex128",
}
ML_TYPES = {"bf16": "bfloat16", "f8E4M3FN": "float8_e4m3fn", "f8E5M2": "float8_e5m2"}
ELEMENT_TYPES = {name: element for element, name in (NUMPY_TYPES | ML_TYPES).items()}


class Interned(Owned):
    """It never changes, and never goes stale."""

    @classmethod
    def _at(cls: type[Self], context: Context, pointer: int) -> Self:
        item = object.__new__(cls)
        item._context, item._address = context, pointer
        return item

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and other._address == self._address

    def __hash__(self) -> int:
        return hash(self._address)

    def __repr__(self) -> str:
        return f"<holm.{type(self).__name__} {self!s:.200}>"


class Type(Interned):
    """A type. Wherever one is wanted, its text will also do."""

    @locked
    def __str__(self) -> str:
        return text_of(api.holm_type_text(self._pointer))

    @property
    def element(self) -> Type:
        """The element type of a tensor, and otherwise this type."""
        return Type._at(self._context, api.holm_type_element(self._pointer))

    @property
    def shape(self) -> tuple[int | None, ...] | None:
        """The sizes of a tensor, with None for an unknown one. None if the rank is unknown."""
        shape = api.holm_type_shape(self._pointer)
        if shape.is_unranked:
            return None
        sizes = (ctypes.c_int64 * shape.rank).from_address(shape.dims) if shape.rank else ()
        return tuple(None if size < 0 else size for size in sizes)


class Attr(Interned):
    """An attribute."""

    @locked
    def __str__(self) -> str:
        return text_of(api.holm_attr_text(self._pointer))

    @property
    def type(self) -> Type | None:
        """The type after its colon, or the one that it holds."""
        pointer = api.holm_attr_type(self._pointer)
        return Type._at(self._context, pointer) if pointer else None

    @property
    @locked
    def value(self) -> Any:
        """A bool, int, float, str, Type, list, dict or NumPy array, or else this attribute."""
        pointer = self._pointer
        match api.holm_attr_kind(pointer):
            case api.HOLM_ATTR_INTEGER:
                number = api.holm_attr_as_int(pointer)
                return {"i1": bool(number), "ui64": number % 2**64}.get(str(self.type), number)
            case api.HOLM_ATTR_FLOAT:
                return api.holm_attr_as_double(pointer)
            case api.HOLM_ATTR_STRING:
                return text_of(api.holm_attr_as_str(pointer))
            case api.HOLM_ATTR_TYPE:
                return self.type
            case api.HOLM_ATTR_ARRAY:
                items = pointers_of(api.holm_attr_items(pointer))
                return [Attr._at(self._context, item).value for item in items]
            case api.HOLM_ATTR_DICT:
                return {name: attr.value for name, attr in entries(self._context, pointer).items()}
            case kind if kind in NUMBER_KINDS or kind == api.HOLM_ATTR_DENSE_STRINGS:
                return self.numpy()
        return self

    @locked
    def numpy(self) -> NDArray[Any]:
        """The elements of a constant, as a read-only array. Numbers are not copied."""
        import numpy

        kind = api.holm_attr_kind(self._pointer)
        shape: Any = self.type.shape if self.type else None
        if kind == api.HOLM_ATTR_DENSE_STRINGS:
            items = pointers_of(api.holm_attr_items(self._pointer))
            flat = numpy.array([bytes_of(api.holm_attr_as_str(item)) for item in items], object)
        elif kind in NUMBER_KINDS:
            flat = numpy.frombuffer(self._view(), self._dtype())
        else:
            raise TypeError(f"{self!r} is no dense constant")
        if kind == api.HOLM_ATTR_DENSE_ARRAY:
            return flat
        if shape is None or None in shape or flat.size not in (1, math.prod(shape)):
            raise ValueError(f"{self!r} does not have its elements")
        return numpy.broadcast_to(flat.reshape(() if flat.size == 1 else shape), shape)

    def _view(self) -> memoryview:
        data = api.holm_attr_bytes(self._pointer)
        if not data.size:
            return memoryview(b"")
        memory: Any = (ctypes.c_char * data.size).from_address(data.data)
        memory.owner = self._context
        return memoryview(memory).toreadonly()

    def _dtype(self) -> Any:
        element = str(self.type and self.type.element)
        if element in ML_TYPES:
            return getattr(importlib.import_module("ml_dtypes"), ML_TYPES[element])
        name = NUMPY_TYPES.get("i64" if element == "index" else element.removeprefix("s"))
        if not name:
            raise TypeError(f"NumPy has no type for elements of {element}")
        return name


def entries(context: Context, dictionary: int) -> dict[str, Attr]:
    pairs = [api.holm_dict_entry(dictionary, i) for i in range(api.holm_dict_size(dictionary))]
    return {text_of(api.holm_attr_as_str(p.name)): Attr._at(context, p.value) for p in pairs}


def parse(context: Context, text: str) -> int:
    return context.check(api.holm_read_attr(context.source("<text>", text)))


def to_type(owner: Owned, value: Type | str) -> int:
    if not isinstance(value, str):
        return owner._pointer_of(value, Type)
    attr = parse(owner._context, value)
    if api.holm_attr_kind(attr) != api.HOLM_ATTR_TYPE:
        raise ValueError(f"{value!r} is no type")
    return api.holm_attr_type(attr)


def to_name(name: str) -> api.HolmStr:
    if not name:
        raise ValueError("the name of an attribute cannot be empty")
    return to_str(name)


def _to_dense(owner: Owned, value: Any) -> int:
    import numpy

    array = numpy.asarray(value)
    is_text = array.dtype.kind in "OSU"
    element = STRING if is_text else ELEMENT_TYPES.get(array.dtype.name)
    if not element:
        raise TypeError(f"Holm has no constants of {array.dtype}")
    tensor = to_type(owner, f"tensor<{''.join(f'{size}x' for size in array.shape)}{element}>")
    if is_text:
        strings = [api.holm_attr_string(owner._context.pointer, to_str(s)) for s in array.flat]
        return api.holm_attr_dense_strings(tensor, to_list(strings))
    packed = numpy.ascontiguousarray(array, None if array.dtype.isnative else array.dtype.name)
    return api.holm_attr_dense(tensor, api.HolmStr(packed.ctypes.data, packed.nbytes))


def _to_number(owner: Owned, value: int | float, old: int) -> int:
    kind = api.holm_attr_kind(old)
    if kind == api.HOLM_ATTR_FLOAT:
        return api.holm_attr_float(api.holm_attr_type(old), value)
    if isinstance(value, float):
        return api.holm_attr_float(to_type(owner, "f32"), value)
    is_like = kind == api.HOLM_ATTR_INTEGER
    name = text_of(api.holm_type_text(api.holm_attr_type(old))) if is_like else "i64"
    # The parser checks the range.
    return parse(owner._context, f"{value:d} : {name}")


def to_attr(owner: Owned, value: object, old: int = 0) -> int:
    """Returns the attribute for a Python value. A number takes the type of the `old` one."""
    context = owner._context.pointer
    if isinstance(value, Attr):
        return owner._pointer_of(value, Attr)
    if isinstance(value, Type):
        return api.holm_attr_of_type(to_type(owner, value))
    if isinstance(value, str | bytes):
        return api.holm_attr_string(context, to_str(value))
    if hasattr(value, "__array__"):
        return _to_dense(owner, value)
    if isinstance(value, bool):
        return api.holm_attr_bool(context, value)
    if isinstance(value, int | float):
        return _to_number(owner, value, old)
    if isinstance(value, list | tuple):
        return api.holm_attr_array(context, to_list([to_attr(owner, item) for item in value]))
    if isinstance(value, Mapping):
        dictionary = api.holm_attr_dict(context, None, 0)
        for name, item in value.items():
            dictionary = api.holm_dict_with(dictionary, to_name(name), to_attr(owner, item))
        return dictionary
    raise TypeError(f"no attribute stands for {value!r}")
