load("//tools/build_defs:bundled.bzl", "bundled_plugin")
load("//tools/build_defs:holm.bzl", "holm_test")

bundled_plugin(name = "bytecode")

holm_test(
    name = "samples_test",
    src = "tests/samples_test.txt",
    data = glob(["tests/*"]),
)

holm_test(
    name = "damage_test",
    src = "tests/damage_test.py",
    data = glob(["tests/*.mlirbc"]),
    tools = ["//tools/fuzz:bytecode"],
)
