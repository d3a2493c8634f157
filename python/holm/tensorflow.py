"""Running passes inside TensorFlow, on each graph that it is about to run."""

import ctypes
import importlib
import os
import shlex
import threading
from collections.abc import Iterable

from holm._context import Context, Path, encode
from holm._flags import UNKNOWN_DIALECTS, Flags, pipeline_of, words_of
from holm._prefix import PREFIX

__all__ = ["PLUGIN", "disable", "enable"]

PLUGIN = PREFIX / "lib/holm/grappler/libholm_grappler.so"
"""The Grappler plugin, for TF_PLUGGABLE_DEVICE_LIBRARY_PATH."""

_lock = threading.Lock()


def _plugin() -> ctypes.CDLL:
    # TensorFlow aborts at a second copy, even from another installation.
    try:
        library = ctypes.CDLL(PLUGIN.name, os.RTLD_NOLOAD)
    except OSError:
        library = ctypes.CDLL(str(PLUGIN))
    library.holm_grappler_is_registered.restype = ctypes.c_bool
    return library


def _check(flags: Flags) -> None:
    steps = [step for step in flags.steps if not callable(step)]
    if len(steps) < len(flags.steps):
        raise TypeError("a pass in Python cannot run inside TensorFlow; write it in C")
    if flags.print_flags or (UNKNOWN_DIALECTS, "") in flags.setup:
        raise ValueError("the flags for reading and printing text mean nothing inside TensorFlow")
    context = Context()
    flags.set_up(context)
    with pipeline_of(context, steps):
        pass


def enable(passes: str | Iterable[str], *, plugins: Iterable[Path] = ()) -> None:
    """Has TensorFlow run these flags of holm-opt, in place of any before.

    They apply to the graphs that it has yet to run for the first time. A wrong flag raises
    HolmError here. This imports TensorFlow.
    """
    words = words_of(passes, plugins)
    _check(Flags.parse(words))
    loader = importlib.import_module("tensorflow.python.framework.load_library")
    with _lock:
        if not _plugin().holm_grappler_is_registered():
            loader.load_pluggable_device_library(str(PLUGIN))
        _plugin().holm_grappler_set_flags(encode(shlex.join(words)))


def disable() -> None:
    """Has TensorFlow leave out the passes, in the graphs that it has yet to run."""
    _plugin().holm_grappler_set_flags(b"")
