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
import model_files
import threads
from programs import Program
from workloads import MODELS, WORKLOADS


def opt(text, *flags):
    return subprocess.check_output(["holm-opt", *flags], input=text, text=True)


def run(*arguments, least_ratio=0):
    output, errors = io.StringIO(), io.StringIO()
    with (
        mock.patch.object(sys, "argv", ["benchmark", "--ops=100", *arguments]),
        mock.patch.object(benchmark, "SMALL_RUNS", 1),
        mock.patch.object(benchmark, "LEAST_RATIO", least_ratio),
        mock.patch.object(benchmark, "find_mlir_opt", lambda: None),
        mock.patch.object(benchmark, "RUNS", 1),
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

    def test_each_pipeline_takes_the_models(self):
        status, table, errors = run("--alone", *(model.name for model in MODELS))
        self.assertEqual((status, errors, table.count(".pb")), (0, "", 4 * len(MODELS)))
        self.assertRegex(table, r"\| tpu-model.pb --tpu-bridge\S* (\| [\d.]+ ){4}\|")

    def test_a_given_model_is_only_read(self):
        with tempfile.TemporaryDirectory() as directory:
            path = model_files.obtain(MODELS[0], 100, Program("", ["holm-opt"], 1), Path(directory))
            with mock.patch.object(model_files, "protobuf_seconds", lambda *_: 7):
                status, table, _ = run(str(path), "--tf-python=python3")
            self.assertEqual((status, list(Path(directory).iterdir())), (0, [path]))
        self.assertRegex(table, r"\| deep-model.pb \|.*\| 7.000 \|")

    def test_threads(self):
        self.assertAlmostEqual(threads.serial_fraction(1.6, 2), 0.25)
        self.assertAlmostEqual(threads.amdahl(0.25, 2), 1.6)
        self.assertEqual([threads.serial_fraction(gain, 2) for gain in (0.9, 2.1)], [1, 0])
        with mock.patch.object(threads, "processors", lambda: 4):
            status, table, _ = run("--threads", "ops")
        self.assertEqual(status, 0)
        self.assertRegex(table, r"4 threads(.*\n)+\| ops \|.*x \| \d+% \| [\d.]+x \|")

    def test_a_run_that_fails_gives_no_figure(self):
        status, table, errors = run("ops", "--alone", "--holm-opt=false")
        self.assertEqual((status, "| ops" in table), (1, False))
        self.assertIn("error: false", errors)


if __name__ == "__main__":
    unittest.main()
