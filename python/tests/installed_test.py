"""What must hold after `pip install`. .ci/wheel runs this in each environment that it makes."""

import importlib
import importlib.metadata
import importlib.util
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import holm

LOOP = Path(__file__).parents[2] / "testdata/examples/loop.mlir"
RUNTIME = re.compile(r"lib(c|m|dl|pthread|stdc\+\+|gcc_s)\.so")
GRAPH_ONLY = 'meta_graphs {{ meta_info_def {{ tags: "serve" }} graph_def {{ {} }} }}'


class InstalledTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.scratch = Path(scratch.name)

    def assert_prunes(self):
        model = Path(tempfile.mkdtemp(dir=self.scratch))
        library = holm.load(LOOP.read_text() + "func.func @main() { return }")
        graph = library.to_bytes("graphdef-text")
        (model / "saved_model.pbtxt").write_text(GRAPH_ONLY.format(graph.decode()))
        self.assertIn("tf.Tanh", str(holm.load(model)))

        outputs = [f"{model}.{way}/" for way in ("program", "function", "module")]
        program = Path(sys.executable).with_name("holm-opt")
        subprocess.run([program, model, "--prune-loops", "-o", outputs[0]], check=True)
        holm.transform(model, ["--prune-loops"], output=outputs[1])
        module = holm.load(model)
        module.run(["--prune-loops"])
        module.save(outputs[2])
        for output in outputs:
            text = str(holm.load(output))
            self.assertIn("tf.Sub", text)
            self.assertNotIn("tf.Tanh", text)

    def test_prunes_before_and_after_tensorflow(self):
        self.assert_prunes()
        if importlib.util.find_spec("tensorflow"):
            importlib.import_module("tensorflow")
            self.assert_prunes()

    def test_is_all_in_the_environment(self):
        self.assertEqual(holm.PREFIX, Path(sys.prefix))
        self.assertEqual(holm.__version__, importlib.metadata.version("holm"))
        files = [file.locate() for file in importlib.metadata.files("holm")]
        binaries = [file for file in files if file.read_bytes().startswith(b"\x7fELF")]
        needed = subprocess.run(["ldd", *binaries], capture_output=True, text=True).stdout
        libraries = re.findall(r"(\S+) => (\S+)", needed)
        self.assertTrue(any("protobuf" in name for name, _ in libraries))
        for name, path in libraries:
            self.assertTrue(RUNTIME.match(name) or path.startswith(sys.prefix), path)

    def test_builds_plugins_and_hosts(self):
        commands = f"""
            "$0/bin/holm-plugin" new demo
            cc -shared -fPIC -I "$0/include" demo/demo.c "$0/lib/libholm_sdk.a" -o demo.so
            cc -I "$0/include" "{LOOP.parents[1]}/embed/embed.c" -L "$0/lib" -lholm -o embed
        """
        subprocess.run(["sh", "-ec", commands, sys.prefix], cwd=self.scratch, check=True)
        plugins = [self.scratch / "demo.so"]
        self.assertIn("func.func", holm.transform(LOOP.read_text(), ["--demo"], plugins=plugins))


if __name__ == "__main__":
    unittest.main()
