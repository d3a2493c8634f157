#!/usr/bin/env python3
"""Uses reports in headless Chromium, as a reader would.

Usage: browser_test.py HOLM_OPT [unittest's arguments]
"""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from browser import Browser

HOLM_OPT = "holm-opt"
LOOP = Path(__file__).resolve().parents[4] / "testdata/examples/loop.mlir"
HOSTILE = '</script><b>"\\'
T = "tensor<f32>"


class PageTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def open(self, text, *flags, status=0):
        self.path = Path(self.enterContext(tempfile.TemporaryDirectory()), "report.html")
        command = [HOLM_OPT, "--allow-unregistered-dialect", f"--report={self.path}", *flags]
        run = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
        self.assertEqual(run.returncode, status, run.stderr)
        self.browser.open(self.path)

    def open_loop(self):
        self.open(LOOP.read_text(), "--cse", "--tf-remove-unused-while-results")

    def tearDown(self):
        self.assertEqual(self.browser.announced("Runtime.exceptionThrown"), [])
        requests = self.browser.announced("Network.requestWillBeSent")
        self.assertEqual([each["request"]["url"] for each in requests], [self.path.as_uri()])

    def go(self, key, title):
        self.browser.press(key)
        self.browser.wait_for(f"document.querySelector('h2').textContent === {title!r}")

    def search(self, text):
        self.browser.press("/")
        self.browser.call("Input.insertText", text=text)
        self.browser.wait_for("document.getElementById('status').textContent")

    def tab_to(self, selector):
        for _ in range(30):
            self.browser.press("Tab")
            if self.browser.evaluate(f"document.activeElement.matches({selector!r})"):
                return
        self.fail(f"the Tab key does not reach {selector}")

    def count(self, selector):
        return len(self.browser.texts(selector))

    def test_opening_a_pass(self):
        self.open_loop()
        self.tab_to("nav a[href='#pass-2']")
        self.go("Enter", "2. tf-remove-unused-while-results")
        self.assertIn("values-removed", self.browser.texts("td"))
        self.assertGreater(self.count(".remark"), 0)
        self.assertIn(f'%2 = "tf.Tanh"(%arg4) : ({T}) -> {T}', self.browser.texts(".removed"))
        self.assertIn("%arg1", self.browser.texts(".added .part"))
        self.go("k", "1. cse")
        self.assertEqual(self.count(".line"), 0)

    def test_search(self):
        self.open_loop()
        self.search("TANH")
        self.assertEqual(self.browser.texts("#status"), ["3 matches"])
        self.go("Enter", "Input")
        self.assertEqual(self.browser.texts(".hit"), ["Tanh"])
        self.go("Enter", "2. tf-remove-unused-while-results")
        self.assertEqual(self.browser.texts(".removed .hit"), ["Tanh"])
        self.browser.press("Escape")
        self.browser.press("Escape")
        self.assertEqual(self.count(".hit, .hits"), 0)
        self.search("(.*")
        self.assertEqual(self.browser.texts("#status"), ["0 matches"])

    def test_a_hostile_name_is_text(self):
        name = r'"</script><b>\22\\"'
        self.open(
            f"func.func private @{name}() {{ {name}() {{{name}}} : () -> () }}", "--symbol-dce"
        )
        self.assertIn(HOSTILE, self.browser.texts("td"))
        self.go("j", "Input")
        self.assertIn(f'"{HOSTILE}"() {{"{HOSTILE}"}} : () -> ()', self.browser.texts(".line"))
        self.go("j", "1. symbol-dce")
        self.search(HOSTILE)
        self.assertEqual(self.browser.texts(".removed .hit"), [HOSTILE] * 3)
        self.assertEqual(self.count("b"), 0)

    def test_a_failure_comes_first(self):
        text = """func.func @f(%p: tensor<i1>) {
          tf_executor.graph {
            %no, %yes, %done = tf_executor.Switch %p, %p : tensor<i1>
            tf_executor.fetch %done : !tf_executor.control
          }
          return
        }"""
        self.open(text, "--tf-executor-to-functional-conversion", "--cse", status=1)
        self.assertIn(
            "tf-executor-to-functional-conversion failed", self.browser.texts(".failure")[0]
        )
        self.assertIn("not run", self.browser.texts("td"))

    def test_light_and_dark(self):
        self.open_loop()
        for scheme, is_light in [("dark", False), ("light", True)]:
            self.browser.prefer(scheme)
            paper, ink = self.browser.evaluate(
                "['backgroundColor', 'color'].map((name) =>"
                " parseInt(getComputedStyle(document.body)[name].slice('rgb('.length)))"
            )
            self.assertGreater(paper - ink if is_light else ink - paper, 150)

    def test_a_large_module_is_drawn_in_parts(self):
        size = 34000
        lines = [f"func.func @f(%v0: {T}) -> {T} {{"]
        lines += [f'%v{i + 1} = "tf.Sin"(%v{i}) : ({T}) -> {T}' for i in range(size)]
        lines.insert(size // 2, f'%dead = "tf.Cos"(%v0) : ({T}) -> {T}')
        self.open("\n".join([*lines, f"return %v{size} : {T}", "}"]), "--cse")
        self.go("j", "Input")
        self.assertEqual(self.count(".line"), 200)
        self.tab_to("main button")
        self.browser.press("Enter")
        self.assertEqual(self.count(".line"), 400)
        self.go("j", "1. cse")
        self.assertEqual([self.count(rows) for rows in (".removed", ".added", ".kept")], [1, 0, 6])
        self.tab_to("main button")
        self.browser.press("Enter")
        self.assertEqual(self.count(".kept"), 66)
        self.search("%3399")
        self.go("Enter", "Output")
        self.assertEqual(self.browser.texts(".hit"), ["%3399"] * 2)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    HOLM_OPT = sys.argv.pop(1)
    unittest.main()
