"""Damaged and hostile bytecode gets an error, and never a crash or a hang."""

# RUN: python3 -B %s

import random
import subprocess
import tempfile
import unittest
from pathlib import Path

SAMPLES = sorted(Path(__file__).parent.glob("*.mlirbc"))
ARRAY, DICTIONARY, STRING, UNIT, UNKNOWN_LOCATION = 0, 1, 2, 7, 15
HAS_ATTRS, HAS_REGIONS = 1, 16


def numbers(*values):
    return b"".join(
        bytes([value * 2 + 1]) if value < 128 else b"\0" + value.to_bytes(8, "little")
        for value in values
    )


def module(attrs=(), regions=None, version=0):
    """A module whose attribute `t.x` is #3, the first of `attrs`."""
    strings = [b"builtin\0", b"module\0", b"t.x\0"]
    entries = [numbers(UNKNOWN_LOCATION), numbers(STRING, 2), numbers(DICTIONARY, 1, 1, 3)]
    entries += attrs or [numbers(UNIT)]
    sections = [
        numbers(3, *map(len, reversed(strings))) + b"".join(strings),
        numbers(1, 0, 0, 1, 1),
        b"".join(entries),
        numbers(len(entries), 0, 0, len(entries), *(len(entry) * 2 + 1 for entry in entries)),
        numbers(2, 0)
        + bytes([HAS_ATTRS | HAS_REGIONS])
        + numbers(0, 2, 3)
        + (regions or numbers(1, 0, 0)),
    ]
    return (
        b"ML\xefR"
        + numbers(version)
        + b"test\0"
        + b"".join(bytes([kind]) + numbers(len(data)) + data for kind, data in enumerate(sections))
    )


def nested_arrays(depth, width):
    arrays = [numbers(ARRAY, width, *[4 + level] * width) for level in range(depth)]
    return module([*arrays, numbers(UNIT)])


def nested_regions(depth):
    head = numbers(1, 0, 2, 0) + bytes([HAS_REGIONS]) + numbers(0, 3)
    return module(regions=head * (depth - 1) + numbers(1, 0, 0))


def read(data):
    command = ["holm-opt", "--input-format=bytecode", "--mlir-print-op-generic"]
    return subprocess.run(command, input=data, capture_output=True, check=False)


class DamageTest(unittest.TestCase):
    def assert_refused(self, data, message):
        result = read(data)
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr.decode(), rf"<stdin>: error: at byte \d+ .*{message}")

    def test_reads_what_is_within_the_limits(self):
        self.assertIn(b"t.x = [[unit, unit], [unit, unit]]", read(nested_arrays(2, 2)).stdout)
        self.assertEqual(read(nested_arrays(1022, 1)).returncode, 0)
        self.assertEqual(read(nested_regions(4096)).returncode, 0)

    def test_refuses_what_is_past_them(self):
        self.assert_refused(nested_arrays(1023, 1), "more than 1024 deep")
        self.assert_refused(nested_arrays(60, 2), "expand to more than 64 MiB")
        self.assert_refused(nested_regions(4097), "more than 4096 deep")
        self.assert_refused(module(regions=numbers(1, 2**40, 0)), "more is declared")

    def test_says_what_is_wrong(self):
        self.assert_refused(module(version=7), "the version is 7")
        self.assert_refused(module([numbers(ARRAY, 1, 3)]), "holds itself")
        self.assert_refused(module([numbers(ARRAY, 1, 99)]), "no attribute #99")
        self.assert_refused(module([numbers(ARRAY, 2**50)]), "cut short")
        self.assert_refused(module([numbers(77)]), "of kind 77")
        self.assert_refused(module([numbers(DICTIONARY, 2, 1, 1, 1, 1)]), "is malformed")
        self.assert_refused(module(regions=numbers(1, 1, 0)), "fewer values")
        self.assert_refused(module()[:-1], "cut short")

    def test_survives_seeded_mutants(self):
        generator = random.Random(1)
        with tempfile.TemporaryDirectory() as scratch:
            paths = [Path(scratch, str(number)) for number in range(300)]
            for path in paths:
                data = bytearray(generator.choice(SAMPLES).read_bytes())
                data[generator.randrange(len(data))] ^= 1 << generator.randrange(8)
                path.write_bytes(data)
            subprocess.run(["bytecode", *paths], check=True)


if __name__ == "__main__":
    unittest.main()
