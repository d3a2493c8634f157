"""The flags of holm-opt that concern plugins, passes and printing."""

from __future__ import annotations

import ctypes
import os
import re
import shlex
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from holm import _api as api
from holm._context import Context, Path, encode, to_str
from holm._diagnostics import HolmError

Step = tuple[str, str] | Callable[[Any], object]

PLUGIN_FLAGS = ("load-pass", "load-pass-plugin")
VALUE_FLAGS = (*PLUGIN_FLAGS, "plugin-dir", "pass-pipeline")
TO_DIRECTORY = "to-directory"
UNKNOWN_DIALECTS = "allow-unregistered-dialect"
PRINT_FLAGS = {
    "mlir-print-op-generic": api.HOLM_PRINT_GENERIC,
    "mlir-print-debuginfo": api.HOLM_PRINT_LOCATIONS,
    "mlir-print-local-scope": api.HOLM_PRINT_LOCAL,
}


def words_of(flags: str | Iterable[Any], plugins: Iterable[Path]) -> list[Any]:
    """The flags as a list, after those that load `plugins`."""
    if isinstance(plugins, str | os.PathLike):
        raise TypeError("`plugins` is a list of paths")
    # A plugin may be loaded again later, in another working directory.
    paths = [os.path.abspath(path) if os.path.exists(path) else path for path in plugins]
    words = shlex.split(flags) if isinstance(flags, str) else flags
    return [*(f"--load-pass={os.fspath(path)}" for path in paths), *words]


@dataclass
class Flags:
    """What a list of flags and Python passes asks for."""

    setup: list[tuple[str, str]] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    print_flags: int = 0

    @classmethod
    def parse(cls, words: Iterable[Any]) -> Flags:
        flags, rest = cls(), iter(words)
        for word in rest:
            if callable(word):
                flags.steps.append(word)
                continue
            if not isinstance(word, str) or not word.startswith("-") or "\0" in word:
                raise ValueError(f"expected a flag such as '--cse' or a function, not {word!r}")
            name, equals, value = re.sub("^--?", "", word).partition("=")
            if name in VALUE_FLAGS and not equals:
                value = os.fspath(next(rest, ""))
            if name in PRINT_FLAGS and not equals:
                flags.print_flags |= PRINT_FLAGS[name]
            elif name in (*PLUGIN_FLAGS, "plugin-dir") or (name == UNKNOWN_DIALECTS and not equals):
                flags.setup.append((name, value))
            else:
                flags.steps.append((name, value))
        return flags

    def set_up(self, context: Context) -> None:
        """Tells a context of the plugins, the default ones included if it is new."""
        is_new = not api.holm_context_num_plugins(context.pointer)
        for name, value in self.setup:
            if name == "plugin-dir":
                context.check(api.holm_context_add_plugin_dir(context.pointer, encode(value)))
        if is_new:
            context.check(api.holm_context_add_default_plugins(context.pointer))
        for name, value in self.setup:
            if name in PLUGIN_FLAGS:
                context.check(api.holm_context_load_plugin(context.pointer, encode(value)))
            elif name == UNKNOWN_DIALECTS:
                api.holm_context_allow_unknown_dialects(context.pointer, True)


def _add(context: Context, pipeline: int, name: str, value: str) -> bool:
    if name == "pass-pipeline":
        return api.holm_pipeline_parse(pipeline, to_str(value))
    if api.holm_context_provider(context.pointer, encode(f"instrument:{name}")):
        return api.holm_pipeline_add_instrument(pipeline, to_str(name), to_str(value))
    return api.holm_pipeline_add(pipeline, to_str(name), to_str(value))


@contextmanager
def pipeline_of(context: Context, flags: Iterable[tuple[str, str]]) -> Iterator[int]:
    pipeline = api.holm_pipeline_create(context.pointer)
    try:
        for name, value in flags:
            context.check(_add(context, pipeline, name, value))
        yield pipeline
    finally:
        api.holm_pipeline_destroy(pipeline)


def for_directory(context: Context, step: Step) -> Step:
    """Tells a pass that the output is a directory, if it has the option for that."""
    if callable(step) or TO_DIRECTORY in step[1]:
        return step
    name, options = step
    if not api.holm_context_provider(context.pointer, encode(f"pass:{name}")):
        return step
    told = name, f"{TO_DIRECTORY} {options}"
    try:
        with pipeline_of(context, [told]):
            return told
    except HolmError:
        return step


def register_pass(context: Context, title: str, run: Callable[[], bool]) -> str:
    """Makes a plugin of `run`, and returns the name of its pass."""
    stem = name = re.sub("[^a-z0-9]+", "-", title.lower()).strip("-")[:64] or "python"
    if api.holm_context_provider(context.pointer, encode(f"pass:{name}")):
        name = f"{stem}-{len(context.kept)}"
    definition = api.HolmPassDef(
        name=encode(name),
        summary=b"A pass in Python",
        run=api.HolmPassDefRun(lambda _pass, _op: run()),
        liberties=api.HOLM_LIBERTY_REPLACES_VALUES,
    )
    plugin = api.HolmPlugin(
        size=ctypes.sizeof(api.HolmPlugin),
        abi=api.HOLM_ABI_VERSION,
        core=ctypes.cast(api.library.holm_version, api.HolmPluginCore),
        version=b"0.0.0",
        passes=api.HolmRows(ctypes.addressof(definition), 1, ctypes.sizeof(definition)),
    )
    context.kept += [definition, plugin]
    context.check(api.holm_context_add_plugin(context.pointer, ctypes.byref(plugin)))
    return name
