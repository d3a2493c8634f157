# RUN: PYTHONPATH=%S python3 -B %s
"""Whatever befalls a run, the old output stays, nothing is left beside it, and the cause is named.

A run is held at a known point by a pipe, so nothing here depends on the speed of the machine.
"""

import fcntl
import itertools
import os
import pty
import random
import resource
import signal
import subprocess
import termios
import unittest
from pathlib import Path

from models import GRAPH, HAS_SANITIZER, SAVED_MODEL, TEXT, ToolTest, limited, read, snapshot, write

STAMP = str(next(Path.cwd().glob("testdata/plugins/**/stamp.so")))
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
# Large enough to be mapped, and for its text to overflow a pipe.
LARGE = b"".join(b"func.func private @f%d()\n" % i for i in range(20000))
CHANGED = "^in[.a-z]*: error: this file shrank or changed while it was in use"
os.environ["HOLM_CATCH_CRASHES"] = ""


class FaultTest(ToolTest):
    def commands(self):
        """Runs of each tool, whose outputs exist already."""
        write("in.mlir", TEXT)
        write("in.pbtxt", GRAPH)
        write("in/saved_model.pbtxt", SAVED_MODEL)
        commands = [
            ["holm-opt", "in.mlir", "-o", "out.mlir"],
            ["holm-opt", "in.mlir", "-o", "out.mlir.gz"],
            ["holm-opt", "in.mlir", "-o", "out.tflite"],
            ["holm-opt", "in.pbtxt", "-o", "out.pb"],
            ["holm-opt", "in", "-o", "out/"],
            ["holm-opt", "in.mlir", "-o", "in.mlir"],
            ["holm-opt", "in.mlir", "--cse", "--report=report.html"],
            ["holm-translate", "--graphdef-to-mlir", "in.pbtxt", "-o", "graph.mlir"],
            ["holm-plugin", "pack", STAMP, "-o", "stamp.tar.gz"],
            ["holm-plugin", "install", "stamp.tar.gz", "--plugin-dir=plugins"],
        ]
        for command in commands:
            self.succeed(*command)
        return commands

    def linger(self, *arguments, **options):
        """Starts holm-opt, and returns once it is in a pass that lasts until the pipe closes."""
        os.mkfifo("pipe")
        process = subprocess.Popen(
            ["holm-opt", "--linger=pipe=pipe", *arguments], **PIPES | options
        )
        pipe = open("pipe", "wb")  # noqa: SIM115
        self.addCleanup(pipe.close)
        os.unlink("pipe")
        return process, pipe

    def expect_end(self, process, message):
        errors = process.communicate()[1].decode()
        self.assertEqual(process.returncode, 1, errors)
        self.assertRegex(errors, message)
        self.assertNotIn("crashed", errors)

    def test_a_full_disk(self):
        commands = self.commands()
        before = snapshot()
        for command in commands:
            with self.subTest(command):
                limit = limited(resource.RLIMIT_FSIZE, 16)
                self.refuse("error: cannot write .*File too large", *command, preexec_fn=limit)
                self.assertEqual(snapshot(), before)

    def printing_commands(self):
        return [
            ["holm-opt", write("in.mlir", TEXT)],
            ["holm-opt", "in.mlir", "--output-format=tflite"],
            ["holm-opt", "--help"],
            ["holm-opt", "in.mlir", "--report=-", "-o", "out.mlir"],
            ["holm-translate", "--graphdef-to-mlir", write("in.pbtxt", GRAPH)],
            ["holm-plugin", "list"],
            ["holm-plugin", "describe", STAMP],
        ]

    def test_a_full_device(self):
        with open("/dev/full", "wb") as full:
            for command in self.printing_commands():
                process = subprocess.Popen(command, **PIPES | {"stdout": full})
                self.expect_end(process, "^<stdout>: error: cannot write this file: No space left")

    def test_a_closed_pipe(self):
        reader, closed = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, closed)
        for command in self.printing_commands():
            result = subprocess.run(command, **PIPES | {"stdout": closed})
            self.assertEqual((result.returncode, result.stderr), (-signal.SIGPIPE, b""), command)
        self.assertEqual(sorted(os.listdir()), ["in.mlir", "in.pbtxt"])

    def test_closed_standard_streams(self):
        write("in.mlir", TEXT)
        self.refuse("<stdout>: error: cannot write", "sh", "-c", "holm-opt in.mlir >&-")
        self.refuse("<stdin>: error: cannot read", "sh", "-c", "holm-opt <&-")
        self.succeed("sh", "-c", "holm-opt in.mlir --cse --mlir-timing -o out 2>&-")
        self.assertEqual(read("out"), TEXT)

    def test_pipes_that_do_not_block(self):
        def unblock():
            os.set_blocking(0, False)
            os.set_blocking(1, False)

        self.assertEqual(self.opt(input=LARGE, preexec_fn=unblock), self.opt(input=LARGE))

    def test_an_unreadable_input(self):
        os.symlink("loop", "loop")
        write("out", b"old")
        # Permissions do not stop root, but the start of a process's memory stops anyone.
        for name, cause in [
            ("absent", "No such file"),
            ("loop", "Too many levels"),
            ("/proc/self/mem", "Input/output error"),
        ]:
            for command in [
                ["holm-opt", "-o", "out"],
                ["holm-translate", "--graphdef-to-mlir", "-o", "out"],
                ["holm-plugin", "install", "--plugin-dir=plugins"],
            ]:
                self.refuse(f"^{name}: error: cannot read this file: {cause}", *command, name)
        self.assertEqual((sorted(os.listdir()), read("out")), (["loop", "out"], b"old"))

    def test_an_interrupt(self):
        write("in.mlir", TEXT)
        write("out", b"old")
        before = snapshot()
        for number in [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]:
            process, _ = self.linger(
                "in.mlir",
                "-o=out",
                "--report=report.html",
                "--mlir-pass-pipeline-crash-reproducer=crash.mlir",
                preexec_fn=lambda number=number: signal.signal(number, signal.SIG_DFL),
            )
            process.send_signal(number)
            self.expect_end(
                process, rf"error: .* \({number.name}\) while running the pass 'linger'"
            )
            self.assertEqual(snapshot(), before)

    def test_an_interrupt_amid_a_directory(self):
        write("in.mlir", TEXT)
        write("out/slow", b"old")
        before = snapshot()
        process = subprocess.Popen(
            ["holm-opt", "in.mlir", "--output-format=slow", "-o=out"], **PIPES
        )
        self.assertEqual(process.stdout.readline(), b"half\n")
        self.assertGreater(len(snapshot()), len(before))
        process.terminate()
        process.wait()
        self.expect_end(process, "terminated .* while writing the output")
        self.assertEqual(snapshot(), before)

    def test_an_interrupt_of_the_other_tools(self):
        os.mkfifo("pipe")
        for command in [["holm-translate", "--graphdef-to-mlir"], ["holm-plugin", "install"]]:
            process = subprocess.Popen([*command, "pipe"], **PIPES)
            with open("pipe", "wb"):
                process.terminate()
                self.expect_end(process, f"^{command[0]}: error: terminated")

    def test_the_keyboard_ends_a_run_by_its_signal(self):
        def take_terminal():
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)

        terminal, far_end = pty.openpty()
        process, _ = self.linger(
            write("in.mlir", TEXT), stdin=far_end, start_new_session=True, preexec_fn=take_terminal
        )
        os.write(terminal, b"\x03")
        self.assertIn(b"interrupted", process.communicate()[1])
        self.assertEqual(process.returncode, -signal.SIGINT)

    def test_an_input_that_shrinks_under_threads(self):
        command = ["holm-opt", write("in", LARGE), "--input-format=shrunk"]
        errors = self.refuse(CHANGED, *command, "-o", write("out", b"old"))
        self.assertEqual((errors.count("\n"), read("out")), (1, b"old"))

    def test_an_input_that_changes_before_its_weights_are_copied(self):
        weights = b'"0x%s"' % os.urandom(1 << 18).hex().encode()
        text = b"""!t = tensor<65536xf32>
        func.func @main() -> !t {
          %%0 = "tfl.pseudo_const"() {value = dense<%s> : !t} : () -> !t
          return %%0 : !t
        }"""
        outputs = ["out.tflite", "out.tflite.gz", "out.mlir"]
        sizes = [0, 1 << 17, 1 << 20]
        for source, output, size in itertools.product(["in.tflite", "in.mlir"], outputs, sizes):
            with self.subTest(source=source, output=output, size=size):
                self.opt("-o", source, input=text % weights)
                process, pipe = self.linger(source, "-o", write(output, b"old"))
                os.truncate(source, size)
                pipe.close()
                self.expect_end(process, CHANGED)
                self.assertEqual(read(output), b"old")

    def test_replacing_an_output_leaves_nothing_of_the_old_one(self):
        os.mkdir("out")
        os.chmod(write("out/old.mlir", b"old"), 0o640)
        with open("out/old.mlir", "rb") as reader:
            self.opt(write("in.mlir", LARGE), "-o", "out/old.mlir")
            self.assertEqual(reader.read(), b"old")
        self.assertEqual(os.listdir("out"), ["old.mlir"])
        self.assertEqual(os.stat("out/old.mlir").st_mode & 0o777, 0o640)
        self.assertEqual(read("out/old.mlir"), self.opt(input=LARGE))

    def test_the_output_may_be_the_input_that_holds_its_weights(self):
        digits = random.Random(1).randbytes(3 << 19).hex().upper().encode()
        text = b'module attributes {t.a = dense<"0x%s"> : tensor<1572864xi8>} {\n}\n\n' % digits
        self.opt(write("in.mlir", text), "-o", "in.mlir")
        self.assertTrue(read("in.mlir") == text)

    def test_the_output_may_be_a_mapped_input(self):
        self.opt(write("in.mlir", LARGE), "-o", "in.mlir")
        self.assertEqual(read("in.mlir"), self.opt(input=LARGE))

    @unittest.skipIf(HAS_SANITIZER, "it reports crashes in its own way")
    def test_faults_on_other_threads(self):
        write("out", b"old")
        write("in.mlir", LARGE)
        for how, message in [
            ("overflow", "crashed while running the pass 'crash-elsewhere'.* on @.*SIGSEGV"),
            ("check", "crashed while .*SIGABRT"),
            ("exit", "crashed while .*a call of exit"),
            ("greed", "^holm: error: out of memory\n.*that was while running"),
        ]:
            command = ["holm-opt", "in.mlir", f"--crash-elsewhere=how={how}", "-o", "out"]
            self.refuse(message, *command, env=os.environ | {"HOLM_THREADS": "7"})
        self.assertEqual((sorted(os.listdir()), read("out")), (["in.mlir", "out"], b"old"))

    @unittest.skipIf(HAS_SANITIZER, "it needs the address space")
    def test_the_end_of_memory(self):
        write("out", b"old")
        os.truncate(write("huge", b""), 1 << 30)
        for command in [
            ["holm-opt", "/dev/zero", "-o", "out"],
            ["holm-opt", "huge", "-o", "out"],
            ["holm-opt", "/dev/zero", "--output-format=saved_model", "-o", "directory"],
            ["holm-translate", "--graphdef-to-mlir", "/dev/zero", "-o", "out"],
            ["holm-plugin", "install", "/dev/zero", "--plugin-dir=plugins"],
        ]:
            limit = limited(resource.RLIMIT_AS, 64 << 20)
            errors = self.refuse("error: out of memory", *command, preexec_fn=limit)
            self.assertNotIn("crashed", errors)
        self.assertEqual((sorted(os.listdir()), read("out")), (["huge", "out"], b"old"))


unittest.main()
