"""Uses libholm.so from Python. Its path is the argument."""

import ctypes
import os
import sys
import tempfile
import unittest
from pathlib import Path

plugins = Path(sys.argv[-1]).resolve().parent / "holm/plugins"
holm = ctypes.CDLL(os.path.relpath(sys.argv.pop()))


class Diagnostic(ctypes.Structure):
    """The first fields of a HolmDiagnostic."""

    _fields_ = (("severity", ctypes.c_int), ("message", ctypes.c_char_p))


Handler = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.POINTER(Diagnostic))
holm.holm_context_create.restype = ctypes.c_void_p
holm.holm_context_add_default_plugins.restype = ctypes.c_bool
holm.holm_context_provider.restype = ctypes.c_void_p
holm.holm_transform.restype = ctypes.POINTER(ctypes.c_char)


class CtypesTest(unittest.TestCase):
    def setUp(self):
        self.messages = []
        self.handler = Handler(lambda _, found: self.messages.append(found.contents.message))
        self.context = ctypes.c_void_p(holm.holm_context_create())
        self.addCleanup(holm.holm_context_destroy, self.context)
        holm.holm_context_on_diagnostic(self.context, self.handler, None)
        self.assertTrue(holm.holm_context_add_default_plugins(self.context))

    def transform(self, text, passes):
        size = ctypes.c_size_t(len(text))
        output = holm.holm_transform(self.context, b"input", text, size, passes, ctypes.byref(size))
        self.addCleanup(holm.holm_free, output)
        return output[: size.value] if output else None

    def test_runs_a_pass_from_a_plugin(self):
        text = b'func.func @f() {\n "tf.Log2File"() : () -> ()\n return }'
        output = self.transform(text, b"tfl-pin-ops-with-side-effects")
        self.assertIn(b'tfl.control_node controls "tf.Log2File"', output)
        self.assertEqual(self.messages, [])

    def test_reports_an_error(self):
        self.assertIsNone(self.transform(b"func.func @f()", b""))
        self.assertEqual(self.messages, [b"'func.func' has no body, so it must be private"])

    def test_follows_the_working_directory(self):
        self.addCleanup(os.chdir, Path.cwd())
        for dialect in ("cf", "arith"):
            os.chdir(self.enterContext(tempfile.TemporaryDirectory()))
            Path("p.so").symlink_to(plugins / f"{dialect}.so")
            context = ctypes.c_void_p(holm.holm_context_create())
            self.addCleanup(holm.holm_context_destroy, context)
            holm.holm_context_load_plugin(context, b"./p.so")
            self.assertTrue(holm.holm_context_provider(context, f"dialect:{dialect}".encode()))
            holm.holm_context_add_default_plugins(context)
            self.assertTrue(holm.holm_context_provider(context, b"dialect:tf"))


if __name__ == "__main__":
    unittest.main()
