# RUN: python3 %s
"""The data in a report: its diffs, counts, remarks and failures."""

import json
import random
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

LOOP = Path("testdata/examples/loop.mlir").read_text()
T = "tensor<f32>"
VALUE = r"%[\w$.-]+"


def function(*lines, name="f"):
    return f"func.func @{name}(%x: {T}) -> {T} {{\n" + "\n".join(lines) + "\n}\n"


def unary(result, op, operand, attributes=""):
    return f'{result} = "tf.{op}"({operand}) {attributes} : ({T}) -> {T}'


def holm_opt(text, *flags):
    command = ["holm-opt", "--allow-unregistered-dialect", *flags]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False)


class Report:
    """Replays the edits. Each step gains `lines`, and a `diff` without context."""

    def __init__(self, text, *passes):
        with tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch, "report.html")
            self.run = holm_opt(text, f"--report={path}", *passes)
            self.html = path.read_text(encoding="utf-8")
        data = json.loads(re.search(r'"application/json">(.*?)</script>', self.html, re.S)[1])
        self.patterns = [pattern.replace("\2", '"') for pattern in data["patterns"]]
        self.steps = data["steps"]
        lines = []
        for step in self.steps:
            step["diff"] = []
            step["lines"] = lines = self.replay(lines, step) if "edits" in step else lines

    def replay(self, before, step):
        lines, rest = [], iter(before)
        for kind, *fields in step["edits"]:
            if kind == "+":
                _, depth, pattern, *names = fields
                pieces = zip(self.patterns[pattern].split("\1"), [*names, ""], strict=True)
                lines.append((depth, "".join(piece + name for piece, name in pieces)))
                step["diff"].append("+" + lines[-1][1])
                continue
            for _ in range(fields[0]):
                depth, text = next(rest)
                if kind == "=":
                    lines.append((depth + fields[1], text))
                else:
                    step["diff"].append("-" + text)
        assert next(rest, None) is None
        return lines

    def text(self, step):
        return "".join("  " * depth + text + "\n" for depth, text in self.steps[step]["lines"])

    def diff(self, step):
        """The changed lines, without their types."""
        return [line.split(" : ")[0] for line in self.steps[step]["diff"]]


def random_body(rng, values, depth):
    values, lines = list(values), []
    for _ in range(rng.randint(1, 12)):
        result = f"%v{rng.getrandbits(48)}"
        if depth < 2 and rng.random() < 0.25:
            arg = result + "_arg"
            body, last = random_body(rng, [*values, arg], depth + 1)
            lines.append(f"""{result} = "tf.WhileRegion"({rng.choice(values)}) ({{
                ^bb0({arg}: {T}):
                  {arg}_more = "tf.IsNan"({rng.choice([*values, arg])}) : ({T}) -> tensor<i1>
                  "tf.Yield"({arg}_more) : (tensor<i1>) -> ()
                }}, {{
                ^bb0({arg}: {T}):
                  {body}
                  "tf.Yield"({last}) : ({T}) -> ()
                }}) {{is_stateless = true}} : ({T}) -> {T}""")
        else:
            device = rng.choice(["", '{device = "/cpu:0"}'])
            lines.append(unary(result, rng.choice(["Sin", "Cos"]), rng.choice(values), device))
        values.append(result)
    return "\n".join(lines), rng.choice(values[-3:])


class DiffTest(unittest.TestCase):
    def test_input_reads_as_holm_opt_prints_it(self):
        self.assertEqual(Report(LOOP).text(0), holm_opt(LOOP, "--mlir-print-local-scope").stdout)

    def test_shifted_numbers_are_no_change(self):
        chain = [unary(f"%c{i + 1}", "Sin", f"%c{i}") for i in range(500)]
        text = function(
            unary("%dead", "Sin", "%x"), unary("%c0", "Cos", "%x"), *chain, f"return %c500 : {T}"
        )
        self.assertEqual(Report(text, "--cse").diff(1), ['-%0 = "tf.Sin"(%arg0)'])

    def test_a_changed_operand_shows_though_its_number_stays(self):
        text = function(
            unary("%a", "Sin", "%x"),
            unary("%b", "Sin", "%x"),
            unary("%c", "Cos", "%b"),
            f'%d = "tf.Sub"(%a, %c) : ({T}, {T}) -> {T}',
            f"return %d : {T}",
        )
        self.assertEqual(
            Report(text, "--cse").diff(1),
            ['-%1 = "tf.Sin"(%arg0)', '-%2 = "tf.Cos"(%1)', '+%2 = "tf.Cos"(%0)'],
        )

    def test_wrapping_shows_only_the_wrapper(self):
        text = function(unary("%a", "Sin", "%x"), unary("%b", "Cos", "%a"), f"return %b : {T}")
        diff = Report(text, "--tf-functional-to-executor-conversion").diff(1)
        self.assertIn("+%0_p1 = tf_executor.graph {", diff)
        self.assertFalse([line for line in diff if "tf.Sin" in line or "tf.Cos" in line])

    def test_arguments_of_a_loop_keep_their_names(self):
        report = Report(LOOP, "--tf-remove-unused-while-results")
        self.assertIn("+^bb0(%arg3: tensor<i32>):", report.diff(1))
        self.assertIn('%1 = "tf.Sub"(%arg3, %arg1)', report.text(1))

    def test_a_use_may_come_before_its_definition(self):
        text = function(
            unary("%dead", "Sin", "%x"),
            "cf.br ^define",
            "^use:",
            f"return %late : {T}",
            "^define:",
            unary("%late", "Cos", "%x"),
            "cf.br ^use",
        )
        self.assertEqual(Report(text, "--cse").diff(1), ['-%0 = "tf.Sin"(%arg0)'])

    def test_each_listing_is_the_module_under_other_names(self):
        passes = [
            "--cse",
            "--tf-remove-unused-while-results",
            "--tf-device-attribute-to-launch",
            "--tf-launch-to-device-attribute",
            "--tf-region-control-flow-to-functional",
            "--tf-functional-control-flow-to-regions",
            "--canonicalize",
            "--symbol-dce",
        ]
        for seed in range(15):
            rng = random.Random(seed)
            bodies = [random_body(rng, ["%x"], 0) for _ in range(2)]
            text = "".join(
                function(body, f"return {last} : {T}", name=f"f{i}")
                for i, (body, last) in enumerate(bodies)
            )
            chosen = rng.sample(passes, 5)
            report = Report(text, *chosen)
            with self.subTest(seed=seed):
                self.assertEqual(report.run.returncode, 0, report.run.stderr)
                # Only an identifier that starts with a letter may hold others.
                shown = re.sub(VALUE, lambda name: "%v" + name[0][1:], report.text(-1))
                self.assertEqual(holm_opt(shown).stdout, report.run.stdout)

    def test_weights_are_cut_but_told_apart(self):
        def constant(name, last):
            numbers = ", ".join(map(str, [*range(19999), last]))
            tensor = "tensor<20000xi32>"
            return (
                f'%{name} = "tf.Const"() {{value = dense<[{numbers}]> : {tensor}}} : () -> {tensor}'
            )

        report = Report(constant("a", 1) + "\n" + constant("b", 2))
        checksums = re.findall(r"… 160002 characters, checksum (\w+)", report.text(0))
        self.assertEqual(len(set(checksums)), 2)
        self.assertLess(len(report.html), 100000)


class StepTest(unittest.TestCase):
    def test_counts_and_remarks_belong_to_their_pass(self):
        flag = "--tf-remove-unused-while-results"
        _, first, second = Report(LOOP, flag, flag, "--explain").steps
        self.assertEqual(first["counts"][0][:2], ["values-removed", 2])
        self.assertEqual(second["counts"][0][:2], ["values-removed", 0])
        self.assertNotIn("tf.Tanh", dict(first["ops"]))
        self.assertNotIn("edits", second)
        self.assertGreater(first["nanoseconds"], 0)
        explained = re.findall(r"(.*): remark: (.*) \[", holm_opt(LOOP, flag, "--explain").stderr)
        self.assertTrue(explained)
        self.assertEqual([tuple(remark[1:]) for remark in first["remarks"]], explained)

    def test_a_failed_pass(self):
        report = Report(LOOP, "--cse", "--fail-silently", "--cse")
        self.assertEqual(report.run.returncode, 1)
        outcomes = [step["outcome"] for step in report.steps[1:]]
        self.assertEqual(outcomes, ["done", "failed", "not run"])
        self.assertIn(
            ["error", "<stdin>:2:1", "the pass failed on this func.func @count"],
            report.steps[2]["remarks"],
        )

    def test_a_pass_that_leaves_invalid_ir(self):
        report = Report(LOOP, "--drop-return")
        self.assertEqual(report.run.returncode, 1)
        self.assertEqual(report.steps[1]["outcome"], "failed")
        self.assertIn("did not pass verification", report.steps[1]["remarks"][-1][2])
        self.assertIn(f"error: {report.steps[1]['remarks'][0][2]}\n", report.run.stderr)
        self.assertIn("-return %0#0", report.diff(1))

    def test_names_stay_text(self):
        names = {
            r"</script><b>\22\\": '</script><b>"\\',
            r"<!--<script>%1: @DATA@": "<!--<script>%1: @DATA@",
            r"a\0Ab\00c\01\02": r"a\0Ab\00c\01\02",
            r"\\N\\l": r"\N\l",
            r"\C3\A9\FF\C0\80\ED\A0\80\E2\80\AE\E2": r"é\FF\C0\80\ED\A0\80\E2\80\AE\E2",
        }
        for spelled, shown in names.items():
            with self.subTest(name=shown):
                # The name of an op is the only one that cannot hold a NUL.
                op, op_shown = (f"x.{name}".replace(r"\00", "") for name in (spelled, shown))
                report = Report(f'"{op}"() {{"{spelled}" = "{spelled}"}} : () -> ()')
                self.assertIn(f'"{op_shown}"() {{"{shown}" = "{shown}"}}', report.text(0))
                self.assertEqual(report.steps[0]["ops"], [[op_shown, 1]])
                self.assertEqual(report.html.count("</script>"), 2)
                self.assertNotIn("<!--", report.html)


if __name__ == "__main__":
    unittest.main()
