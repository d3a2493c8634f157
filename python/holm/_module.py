"""A module: reading it, running passes on it, and writing it."""

from __future__ import annotations

import gzip
import os
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Protocol

from holm import _api as api
from holm._attributes import Attr, Type, parse, to_type
from holm._context import Context, Path, encode, locked, text_of, write
from holm._diagnostics import Diagnostic, HolmError
from holm._flags import UNKNOWN_DIALECTS, Flags, Step, pipeline_of, register_pass, words_of
from holm._ir import Op
from holm._program import convert


class Message(Protocol):
    """A protocol buffer, such as a GraphDef."""

    def SerializeToString(self) -> bytes: ...


Model = Message | bytes | Path
Passes = str | Iterable[str | Callable[["Module"], object]]

TEXT = "mlir"
FILES_ATTR = "saved_model.files"
MESSAGE_SUFFIXES = {"GraphDef": ".pb", "MetaGraphDef": ".meta"}
TEXT_GRAPH = re.compile(rb"(\s|#[^\n]*\n)*(node|library|versions)\s*(:\s*)?[{<\[]")
GZIP_MAGIC = b"\x1f\x8b"


def is_path(model: object) -> bool:
    """Whether it names a file. A string is text if it has a line end or a brace, and names none."""
    if isinstance(model, str):
        return not re.search("[{\n]", model) or os.path.exists(model)
    return isinstance(model, os.PathLike)


def _file_of(context: Context, path: Path) -> str:
    file = os.path.abspath(path)
    if not os.path.isdir(file):
        return file
    if main_file := api.holm_format_main_file(context.pointer, os.fsencode(file)):
        return os.fsdecode(main_file)
    message = "this directory holds no model of a known format"
    raise HolmError([Diagnostic("error", message, os.fspath(path))])


def _content_of(context: Context, model: Any) -> tuple[str, bytes]:
    """Returns the bytes of a model, after a name that may tell their format."""
    if is_path(model):
        name = _file_of(context, model)
        with open(name, "rb") as file:
            data = file.read()
        return name, gzip.decompress(data) if data.startswith(GZIP_MAGIC) else data
    if isinstance(model, str | bytes | bytearray | memoryview):
        data = encode(model) if isinstance(model, str) else bytes(model)
        return "<input>.pbtxt" if TEXT_GRAPH.match(data) else "<input>", data
    kind = type(model).__name__
    if kind not in MESSAGE_SUFFIXES:
        raise TypeError(f"expected a path, text, bytes or a GraphDef, but got a {kind}")
    return f"<{kind}>{MESSAGE_SUFFIXES[kind]}", model.SerializeToString()


def load(
    model: Model, *, plugins: Iterable[Path] = (), allow_unknown_dialects: bool = False
) -> Module:
    """Reads a file, a SavedModel's directory, a GraphDef, or the text or bytes of any model."""
    words = words_of([f"--{UNKNOWN_DIALECTS}"] if allow_unknown_dialects else [], plugins)
    return Module(model, Flags.parse(words))


class Module:
    """A model as IR. `holm.load` makes one."""

    def __init__(self, model: Model, flags: Flags) -> None:
        self._context = context = Context()
        flags.set_up(context)
        self._setup = list(flags.setup)
        name, data = _content_of(context, model)
        self._files = [name, os.path.dirname(name)] if is_path(model) else []
        source = context.source(name, data)
        self._format = context.check(api.holm_format_of_source(source))
        context.root = context.check(api.holm_read(source, self._format))
        self._op = Op._at(context, context.root)
        self._is_running = False
        # The working directory may change before the files of a model are copied.
        files = self._op.attrs.get(FILES_ATTR)
        if files and isinstance(files.value, str):
            self._op.attrs[FILES_ATTR] = os.path.abspath(files.value)

    @property
    def op(self) -> Op:
        """The op that holds all others."""
        return self._op

    @property
    def format(self) -> str:
        """The format that it was read from, such as "mlir", "graphdef" or "saved_model"."""
        return text_of(self._format)

    def walk(self, name: str | None = None) -> Iterator[Op]:
        """All ops, or those of one name, as `Op.walk` gives them."""
        return self._op.walk(name)

    @locked
    def type(self, text: str) -> Type:
        """Parses a type, such as "tensor<?x4xf32>"."""
        return Type._at(self._context, to_type(self._op, text))

    @locked
    def attr(self, text: str) -> Attr:
        """Parses an attribute, such as "@callee" or "#tf_type.shape<2x?>"."""
        return Attr._at(self._context, parse(self._context, text))

    @locked
    def verify(self) -> None:
        """Raises HolmError if edits have left it invalid."""
        self._context.check(self._op._pointer and self._context.is_valid())

    def run(self, passes: Passes, *, plugins: Iterable[Path] = ()) -> None:
        """Runs passes, each a flag of holm-opt or a function that takes this module.

        All ops, blocks and values that were fetched before go stale. If a pass fails, so does the
        module.
        """
        flags = Flags.parse(words_of(passes, plugins))
        with self._context.lock:
            flags.set_up(self._context)
            self._setup += flags.setup
            self._run(flags.steps)

    @locked
    def _run(self, steps: Iterable[Step]) -> None:
        if self._is_running:
            raise RuntimeError("a pass cannot run passes; list them after it")
        context = self._context
        raised: list[BaseException] = []
        flags = [self._register(step, raised) if callable(step) else step for step in steps]
        with pipeline_of(context, flags) as pipeline:
            self.verify()
            context.forget_all_but(context.root)
            self._is_running, ok = True, False
            try:
                ok = api.holm_pipeline_run(pipeline, context.root)
            finally:
                self._is_running = False
                context.forget_all_but(context.root if ok else 0)
        if raised:
            context.held.clear()
            raise raised.pop()
        context.check(ok)

    def _register(
        self, function: Callable[[Module], object], raised: list[BaseException]
    ) -> tuple[str, str]:
        context = self._context

        # No exception can pass through C.
        def run() -> bool:
            try:
                function(self)
            except BaseException as error:
                raised.append(error)
            context.forget_all_but(context.root)
            return not raised

        return register_pass(context, getattr(function, "__name__", ""), run), ""

    @locked
    def _write(self, format: str, flags: int = 0) -> bytes:
        self.verify()
        root = self._op._pointer
        options = api.HolmPrintOptions(flags | api.HOLM_PRINT_VERIFIED)
        return write(
            self._context, lambda sink: api.holm_write(root, encode(format), options, sink)
        )

    def to_bytes(self, format: str | None = None) -> bytes:
        """The module in its own format, or in another, such as "graphdef", "tflite" or "svg"."""
        return self._write(format or self.format)

    def to_text(self, *, generic: bool = False, locations: bool = False) -> str:
        """The module as MLIR text."""
        flags = api.HOLM_PRINT_GENERIC * generic | api.HOLM_PRINT_LOCATIONS * locations
        return text_of(self._write(TEXT, flags))

    @locked
    def save(self, path: Path) -> None:
        """Writes a file or a directory, whole or not at all, in the format that its name shows."""
        self._save(path, [])

    def _saves_directory(self, path: Path) -> bool:
        if os.fspath(path).endswith("/") or os.path.exists(path):
            return os.path.isdir(path) or not os.path.exists(path)
        is_directory = api.holm_format_is_directory(self._context.pointer, self._format)
        return is_directory and not os.path.splitext(path)[1]

    def _save(self, path: Path, flags: list[str]) -> None:
        flags = flags + [
            f"--{name}={value}" if value else f"--{name}" for name, value in self._setup
        ]
        is_directory = api.holm_format_is_directory(self._context.pointer, self._format)
        if is_directory and self._saves_directory(path):
            flags.append(f"--output-format={self.format}")
        with tempfile.TemporaryDirectory() as scratch:
            text = os.path.join(scratch, "module.mlir")
            with open(text, "wb") as file:
                file.write(self._write(TEXT, api.HOLM_PRINT_LOCATIONS))
            # holm-opt shuts out of the output those who may not read its input.
            mode = 0o644
            for origin in filter(os.path.exists, self._files[: 2 if is_directory else 1]):
                mode &= os.stat(origin).st_mode | 0o600
            os.chmod(text, mode)
            convert(text, flags, path)

    def __str__(self) -> str:
        return str(self._op)

    def __repr__(self) -> str:
        return f"<holm.Module from {self.format}>"

    def _repr_svg_(self) -> str | None:
        """Its picture for a notebook, unless Graphviz is missing or cannot draw it."""
        try:
            return text_of(self._write("svg"))
        except HolmError:
            return None
