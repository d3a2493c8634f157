# RUN: python3 %s
"""Colour and progress on a pseudo-terminal.

A slow run is one that waits for a named pipe, which the test closes once it has seen what it
is after. So nothing here depends on the speed of the machine.
"""

import contextlib
import fcntl
import os
import pty
import re
import struct
import subprocess
import tempfile
import termios
import unittest
from pathlib import Path

MODULE = "func.func @f() {\n  return\n}\n"
PRINTED = ["module {", "  func.func @f() {", "    return", "  }", "}", "", ""]
CLEAR = b"\r\x1b[K"
RED_ERROR = b"\x1b[1;31merror:\x1b[0m"


class Run:
    """A command whose standard output and error are one terminal."""

    def __init__(self, *command, columns=80, **variables):
        self.terminal, far_end = pty.openpty()
        fcntl.ioctl(far_end, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
        environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", "HOLM_CATCH_CRASHES": ""}
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=far_end,
            stderr=far_end,
            env=environment | variables,
        )
        os.close(far_end)
        self.bytes = b""

    def wait_for(self, pattern):
        start = len(self.bytes)
        while not re.search(pattern, self.bytes[start:]):
            self.bytes += os.read(self.terminal, 4096)

    def finish(self):
        with contextlib.suppress(OSError):
            while chunk := os.read(self.terminal, 4096):
                self.bytes += chunk
        os.close(self.terminal)
        self.process.wait()
        return self.bytes

    def screen(self):
        """The lines that are left to see at the end."""
        lines = re.sub(rb"\x1b\[[\d;]*m", b"", self.finish()).split(b"\r\n")
        return [line.rpartition(CLEAR)[2].decode() for line in lines]


class ColorTest(unittest.TestCase):
    def test_each_tool_colours_unless_told_not_to(self):
        for tool in ["holm-opt", "holm-translate", "holm-plugin"]:
            with self.subTest(tool):
                wrong = [tool, "--xyzzy"]
                self.assertIn(RED_ERROR, Run(*wrong).finish())
                self.assertIn(RED_ERROR, Run(*wrong, "--color=always", NO_COLOR="1").finish())
                for run in [
                    Run(*wrong, NO_COLOR="1"),
                    Run(*wrong, TERM="dumb"),
                    Run(*wrong, "--color=never"),
                    Run(*wrong, "--color", "--color=auto", NO_COLOR="1"),
                ]:
                    self.assertRegex(run.finish(), rb"\A[^\x1b]*: error: [^\x1b]*\Z")

    def test_a_pipe_gets_colour_only_when_asked(self):
        def errors(*flags):
            environment = {**os.environ, "TERM": "xterm"}
            command = ["holm-opt", *flags]
            return subprocess.run(command, input=b"?", capture_output=True, env=environment).stderr

        colored = errors("--color")
        self.assertIn(RED_ERROR, colored)
        self.assertEqual(re.sub(rb"\x1b\[[\d;]*m", b"", colored), errors())
        self.assertIn(b"takes auto, always or never, not 'red'", errors("--color=red"))

    def test_names_cannot_steer_the_terminal(self):
        name = b"\x1b[2J\x07\xc2\x9b\x9b\xc0\x9b\xe2\x80\xae" + "é語".encode()
        with tempfile.NamedTemporaryFile() as file:
            file.write(b'"tf.' + name + b'"(%absent) : (i1) -> ()')
            file.flush()
            _, source, caret, _ = Run("holm-opt", "--input-format=mlir", file.name).screen()
        self.assertEqual(source, '"tf.?[2J??????é語"(%absent) : (i1) -> ()')
        self.assertEqual(caret.index("^"), source.index("%"))


class ProgressTest(unittest.TestCase):
    def setUp(self):
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        self.directory = Path(directory.name)
        self.input = self.directory / "in.mlir"
        self.input.write_text(MODULE)

    def pipe(self, name):
        os.mkfifo(self.directory / name)
        return self.directory / name

    def linger(self, name, **options):
        path = self.pipe(name)
        run = Run("holm-opt", self.input, f"--linger=pipe={path}", **options)
        return run, path.open("wb", buffering=0)

    def test_a_long_pass_shows_and_gives_way(self):
        dumb, dumb_pipe = self.linger("dumb", TERM="dumb")
        run, pipe = self.linger("pipe")
        line = rb"holm-opt: \[\d+ s\] running the pass 'linger' \(1 of 1\)"
        for order, answer in [(b"w", b"here"), (b"e", b"stderr"), (b"o", b"stdout")]:
            run.wait_for(line)
            pipe.write(order)
            run.wait_for(answer)
        run.wait_for(line)
        pipe.close()
        dumb_pipe.close()
        said = ["holm-opt: warning: still here", "to stderr", "to stdout"]
        self.assertEqual(run.screen(), said + PRINTED)
        self.assertNotRegex(run.bytes, rb"\[[01] s\]")
        self.assertEqual(dumb.finish().decode().split("\r\n"), PRINTED)

    def test_a_long_read_shows_and_fits(self):
        path = self.pipe("pipe")
        run = Run("holm-opt", path, "-o", self.directory / "out", columns=26)
        run.wait_for(rb"s\] read")
        path.write_text(MODULE)
        self.assertEqual(run.screen(), [""])
        self.assertEqual(max(map(len, run.bytes.split(CLEAR))), 25)

    def test_a_crash_or_a_signal_clears_the_line(self):
        crashed, pipe = self.linger("crashed")
        ended, other_pipe = self.linger("ended")
        with pipe, other_pipe:
            crashed.wait_for(b"running")
            pipe.write(b"a")
            self.assertRegex(crashed.screen()[0], "^holm-opt: error: crashed while")
            ended.wait_for(b"running")
            ended.process.terminate()
            self.assertRegex("\n".join(ended.screen()), r"^holm-opt: error: terminated .*\n$")
        self.assertEqual(ended.process.returncode, 1)


unittest.main()
