"""Reading, passes and writing in one call."""

from collections.abc import Iterable
from typing import Any, TypeVar, overload

from holm._context import Path, text_of
from holm._flags import PRINT_FLAGS, Flags, for_directory, words_of
from holm._module import Message, Model, Module, Passes, is_path
from holm._program import convert

Proto = TypeVar("Proto", bound=Message)


@overload
def transform(model: str, passes: Passes = (), *, plugins: Iterable[Path] = ()) -> str: ...
@overload
def transform(model: bytes, passes: Passes = (), *, plugins: Iterable[Path] = ()) -> bytes: ...
@overload
def transform(model: Proto, passes: Passes = (), *, plugins: Iterable[Path] = ()) -> Proto: ...
@overload
def transform(
    model: Model, passes: Passes = (), *, output: Path, plugins: Iterable[Path] = ()
) -> None: ...
def transform(
    model: Any, passes: Passes = (), *, output: Path | None = None, plugins: Iterable[Path] = ()
) -> Any:
    """Runs passes on a model, and returns a new one of the same kind or writes `output`.

    The model is a GraphDef, bytes, text or a path, and a path needs an `output`. Each pass is a
    flag of holm-opt, or a function that edits a `Module`. `plugins` are loaded first.
    """
    words = words_of(passes, plugins)
    if is_path(model):
        if output is None:
            raise TypeError(f"{model!r} is taken for a path, which needs an `output`")
        if not any(map(callable, words)):
            return convert(model, words, output)

    flags = Flags.parse(words)
    module = Module(model, flags)
    if output is not None and module._saves_directory(output):
        flags.steps = [for_directory(module._context, step) for step in flags.steps]
    module._run(flags.steps)
    if output is not None:
        printing = [f"--{name}" for name, flag in PRINT_FLAGS.items() if flag & flags.print_flags]
        return module._save(output, printing)
    data = module._write(module.format, flags.print_flags)
    if isinstance(model, str):
        return text_of(data)
    return data if isinstance(model, bytes | bytearray | memoryview) else model.FromString(data)
