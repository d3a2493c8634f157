# RUN: PYTHONPATH=%S python3 -B %s
"""The benchmark measures what it says, on tiny inputs. No time is asserted."""

import contextlib
import io
import subprocess
import sys
import tempfile
import unittest
import xml.etree.ElementTree as ElementTree
from pathlib import Path
from unittest import mock

import benchmark
from workloads import WORKLOADS


def opt(text, *flags):
    return subprocess.check_output(["holm-opt", *flags], input=text, text=True)


def run(*arguments, least_ratio=0):
    output, errors = io.StringIO(), io.StringIO()
    with (
        mock.patch.object(sys, "argv", ["benchmark", "--ops=100", *arguments]),
        mock.patch.object(benchmark, "SMALL_RUNS", 1),
        mock.patch.object(benchmark, "LEAST_RATIO", least_ratio),
        mock.patch.object(benchmark, "find_mlir_opt", lambda: None),
        contextlib.redirect_stdout(output),
        contextlib.redirect_stderr(errors),
    ):
        return benchmark.main(), output.getvalue(), errors.getvalue()


class BenchmarkTest(unittest.TestCase):
    def test_each_workload_has_its_size_and_gives_its_pass_work(self):
        for workload in WORKLOADS:
            with self.subTest(workload.name):
                text = "".join(workload.lines(1000))
                before = opt(text, "--mlir-print-op-generic")
                if workload.name != "weights":
                    self.assertAlmostEqual(before.count('"('), 1000, delta=30)
                if workload.flags:
                    self.assertNotEqual(opt(text, *workload.flags), opt(text))

    def test_a_rival_gets_a_row_and_a_bar(self):
        with tempfile.TemporaryDirectory() as directory:
            chart = Path(directory, "chart.svg")
            status, table, _ = run("ops", "--tf-opt=holm-opt", f"--chart={chart}")
            labels = [element.text for element in ElementTree.parse(chart).iter()]
        self.assertEqual(status, 0)
        self.assertRegex(table, r"\| ops \| [\d.]+ \| \d+ \| TensorFlow \| .*x \|")
        self.assertIn("ops, TensorFlow", labels)

    def test_a_rival_that_hardly_works_is_left_out(self):
        status, table, errors = run("ops", "--tf-opt=holm-opt", least_ratio=1e9)
        self.assertEqual((status, "TensorFlow" in table), (0, False))
        self.assertIn("raise --ops", errors)

    def test_a_run_that_fails_gives_no_figure(self):
        status, table, errors = run("ops", "--alone", "--holm-opt=false")
        self.assertEqual((status, "| ops" in table), (1, False))
        self.assertIn("error: false", errors)


if __name__ == "__main__":
    unittest.main()
