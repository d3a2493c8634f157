"""Fuzz targets."""

load("@rules_cc//cc:defs.bzl", "cc_binary")

def fuzz_target(name, deps = [], data = ["//plugins:bundled"]):
    """Makes a program of NAME.cc: a fuzzer with --config=fuzz, and otherwise one that replays files."""
    cc_binary(
        name = name,
        testonly = True,
        srcs = [name + ".cc"],
        data = data,
        linkopts = select({
            ":with_libfuzzer": ["-fsanitize=fuzzer"],
            "//conditions:default": [],
        }),
        deps = deps + [":harness"] + select({
            ":with_libfuzzer": [],
            "//conditions:default": [":replay"],
        }),
    )
