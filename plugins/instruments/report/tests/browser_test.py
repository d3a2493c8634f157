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


def chain(size, duplicated=()):
    lines = [f"func.func @f(%v0: {T}) -> {T} {{"]
    for i in range(size):
        lines.append(f'%s{i} = "tf.Sin"(%v{i}) : ({T}) -> {T}')
        if i in duplicated:
            lines.append(f'%t{i} = "tf.Sin"(%v{i}) : ({T}) -> {T}')
        other = f"%t{i}" if i in duplicated else f"%s{i}"
        lines.append(f'%v{i + 1} = "tf.Sub"(%s{i}, {other}) : ({T}, {T}) -> {T}')
    return "\n".join([*lines, f"return %v{size} : {T}", "}"])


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

    def test_the_graph_of_a_change(self):
        self.open(chain(8500, duplicated={2000, 7000}), "--cse")
        self.go("j", "Input")
        self.go("j", "1. cse")
        self.assertIn("Place 1 of 2", self.browser.texts(".picture span"))
        self.assertEqual(self.browser.texts(".node.is-removed text")[0], "\N{MINUS SIGN} tf.Sin")
        self.assertEqual(self.browser.texts(".node.is-changed text")[0], "~ tf.Sub")
        self.assertEqual([self.count(".node.is-kept"), self.count(".edge.is-removed")], [3, 2])
        self.tab_to(".picture a + span + a")
        self.browser.press("Enter")
        self.assertIn("Place 2 of 2", self.browser.texts(".picture span"))
        self.browser.evaluate("document.querySelector('.node.is-kept').onclick()")
        self.assertRegex(self.browser.texts(".picture span")[0], "Around line")

    def test_marks_far_into_a_line(self):
        filler = ", ".join(f"a{i:03} = 1 : i32" for i in range(53))
        self.open(f'"x.y"() {{{filler}, z = "{"q" * 30}needle"}} : () -> ()')
        self.go("j", "Input")
        self.tab_to("main button")
        self.browser.press("Enter")
        self.assertIn("needle", self.browser.texts(".string")[-1])
        self.search("q" * 30 + "needle")
        self.assertEqual("".join(self.browser.texts(".hit")), "q" * 30 + "needle")

    def test_page_down_scrolls_the_pass(self):
        self.open(chain(500))
        self.go("j", "Input")
        self.browser.press("PageDown")
        self.assertGreater(self.browser.evaluate("document.querySelector('main').scrollTop"), 300)

    def test_search_finds_the_overview(self):
        self.open_loop()
        self.search("unused-while")
        self.assertEqual(self.browser.texts("nav a[href='#overview'] .hits"), ["1"])

    def test_a_model_is_named(self):
        model = Path(self.enterContext(tempfile.TemporaryDirectory()), "model.pbtxt")
        model.write_text('node { name: "n" op: "NoOp" }')
        self.open("", str(model))
        self.assertEqual(
            self.browser.evaluate("document.title"), f"{model} \N{EN DASH} Holm report"
        )

    def test_a_failure_outside_the_passes(self):
        for text, flags, message in [
            ("func.func @f(", [], "expected"),
            ("func.func @f(\n// -----\n", ["--split-input-file"], "expected"),
            ('"x.y"() : () -> ()', ["--output-format=graphdef"], ""),
        ]:
            self.open(text, "--cse", *flags, status=1)
            self.assertRegex(self.browser.texts(".failure")[0], f"^The run failed.+{message}")
            self.assertRegex(self.browser.evaluate("document.title"), "^Failed: ")

    def test_a_phone_shows_mostly_the_pass(self):
        self.addCleanup(self.browser.call, "Emulation.clearDeviceMetricsOverride")
        phone = {"width": 390, "height": 750, "deviceScaleFactor": 1, "mobile": True}
        self.browser.call("Emulation.setDeviceMetricsOverride", **phone)
        self.open_loop()
        top = self.browser.evaluate("document.querySelector('main').getBoundingClientRect().top")
        self.assertLess(top, 0.15 * phone["height"])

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
