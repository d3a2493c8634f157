"""A context of the C API, and the rules that keep its use from crashing.

The C API ends the process when it is misused. So each call is checked here first, one thread at a
time uses a context, and a handle is marked as stale before its object can be freed.
"""

from __future__ import annotations

import ctypes
import functools
import os
import threading
import weakref
from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

from holm import _api as api
from holm._diagnostics import Diagnostic, StaleHandleError, deliver

T = TypeVar("T")
H = TypeVar("H", bound="Handle")
Method = TypeVar("Method", bound=Callable[..., Any])
Path = str | os.PathLike[str]


def encode(text: str | bytes) -> bytes:
    if not isinstance(text, str | bytes):
        raise TypeError(f"expected a string, but got {text!r}")
    return text if isinstance(text, bytes) else text.encode(errors="surrogateescape")


def to_str(text: str | bytes) -> api.HolmStr:
    data = encode(text)
    result = api.HolmStr(ctypes.cast(ctypes.c_char_p(data), ctypes.c_void_p), len(data))
    result.owner = data
    return result


def bytes_of(text: api.HolmStr) -> bytes:
    return bytes((ctypes.c_char * text.size).from_address(text.data)) if text.size else b""


def text_of(text: api.HolmStr | bytes) -> str:
    return (text if isinstance(text, bytes) else bytes_of(text)).decode(errors="surrogateescape")


def to_list(pointers: Sequence[int]) -> api.HolmList:
    array = (ctypes.c_void_p * len(pointers))(*pointers)
    return api.HolmList(ctypes.cast(array, ctypes.c_void_p), len(pointers), 0)


def pointers_of(items: api.HolmList) -> list[int]:
    return list((ctypes.c_size_t * items.size).from_address(items.data)) if items.size else []


def _diagnostic_at(address: int) -> Diagnostic:
    raw = api.HolmDiagnostic.from_address(address)
    place = text_of(raw.file) + (f":{raw.line}:{raw.column}" if raw.line else "")
    location = ": ".join(filter(None, [place, text_of(raw.label)]))
    return Diagnostic(text_of(api.holm_severity_name(raw.severity)), text_of(raw.message), location)


class Context:
    """Owns one module with its types and attributes, until nothing refers to any of them."""

    def __init__(self) -> None:
        self.pointer = api.holm_context_create()
        weakref.finalize(self, api.holm_context_destroy, self.pointer).atexit = False
        self.lock = threading.RLock()
        self.handles: weakref.WeakValueDictionary[tuple[type, int], Handle]
        self.handles = weakref.WeakValueDictionary()
        self.root = 0  # The module's op.
        self.kept: list[object] = []  # What the C side points to.
        self._verified: int | None = None
        held: list[Diagnostic] = []
        self.held = held
        handler = api.HolmDiagnosticHandler(lambda _, raw: held.append(_diagnostic_at(raw)))
        self.kept.append(handler)
        api.holm_context_on_diagnostic(self.pointer, handler, None)

    def check(self, result: T) -> T:
        """Delivers the diagnostics of a call that gave `result`, which is false if it failed."""
        diagnostics = self.held.copy()
        self.held.clear()
        deliver(diagnostics, result)
        return result

    def source(self, name: str, data: str | bytes) -> int:
        return api.holm_source_from_memory(self.pointer, encode(name), to_str(data), 1)

    def is_valid(self) -> bool:
        """Verifies the module, if it has changed. Any errors are left for `check`."""
        num_edits = api.holm_context_num_edits(self.pointer)
        if self._verified != num_edits and api.holm_verify(self.root):
            self._verified = num_edits
        return self._verified == num_edits

    def forget(self, kind: type, pointer: int) -> None:
        if handle := self.handles.pop((kind, pointer), None):
            handle._address = 0

    def forget_all_but(self, pointer: int) -> None:
        for kind, address in list(self.handles):
            if address != pointer:
                self.forget(kind, address)


class Owned:
    """Something in a context."""

    _context: Context
    _address: int

    def __init__(self) -> None:
        raise TypeError(f"a {type(self).__name__} comes from a module; see holm.load")

    def __reduce__(self) -> str:
        raise TypeError(f"a {type(self).__name__} cannot be copied or pickled")

    @property
    def _pointer(self) -> int:
        if not self._address:
            raise StaleHandleError(
                f"this {type(self).__name__} is stale: it was erased, or passes have run or "
                "failed since it was fetched"
            )
        return self._address

    def _pointer_of(self, other: Owned, kind: type[Owned]) -> int:
        if not isinstance(other, kind):
            raise TypeError(f"expected a holm.{kind.__name__}, but got {type(other).__name__}")
        if other._context is not self._context:
            raise ValueError(f"this {kind.__name__} belongs to another module")
        return other._pointer


class Handle(Owned):
    """One object stands for each thing at a time, so handles compare by identity."""

    @classmethod
    def _at(cls: type[H], context: Context, pointer: int) -> H:
        handle = context.handles.get((cls, pointer))
        if handle is None:
            handle = context.handles[cls, pointer] = object.__new__(cls)
            handle._context, handle._address = context, pointer
        return cast(H, handle)

    @classmethod
    def _at_or_none(cls: type[H], context: Context, pointer: int) -> H | None:
        return cls._at(context, pointer) if pointer else None


def locked(method: Method) -> Method:
    """Makes a method hold the lock of `self._context`."""

    @functools.wraps(method)
    def wrapper(self: Any, *args: Any, **kwargs: Any) -> Any:
        with self._context.lock:
            return method(self, *args, **kwargs)

    return cast(Method, wrapper)


def write(context: Context, writer: Callable[[api.HolmSink], bool]) -> bytes:
    """Returns what `writer` gives to a sink."""
    parts: list[bytes] = []

    def add(_: int, part: api.HolmStr) -> bool:
        parts.append(bytes_of(part))
        return True

    context.check(writer(api.HolmSink(api.HolmSinkWrite(add), None)))
    return b"".join(parts)
