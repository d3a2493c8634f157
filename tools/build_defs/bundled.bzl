"""The plugins that come with Holm. They use the public rules, as any other does."""

load(":cc.bzl", "C_OPTIONS", "VERSION")
load(":plugin.bzl", "holm_plugin", "holm_plugin_package")
load(":test.bzl", "holm_test")

def holm_tests(srcs, **kwargs):
    """Makes a test of each file, named after it."""
    for src in srcs:
        holm_test(name = src.rpartition("/")[2].rpartition(".")[0] + "_test", src = src, **kwargs)

def bundled_plugin(name, deps = []):
    """Makes a plugin of the sources here, its `package`, and tests of tests/*.mlir.

    Args:
      name: The name of the plugin.
      deps: Libraries to link in.
    """
    holm_plugin(
        name = name,
        srcs = native.glob(["*.c", "*.h", "*.inc"], allow_empty = True),
        copts = C_OPTIONS,
        linkopts = ["-lm"],
        version = VERSION,
        visibility = ["//visibility:public"],
        deps = deps,
    )
    holm_plugin_package(name = "package", plugin = name, visibility = ["//visibility:public"])
    is_pass = native.package_name().startswith("plugins/passes/")
    samples = native.glob(["tests/*.mlir"], allow_empty = True)
    holm_tests(
        srcs = samples,
        flags = ["--verify-roundtrip"] + (["--verify-effects=quiet", "--verify-results=quiet"] if is_pass else []),
    )
    if samples:
        holm_test(
            name = "properties_test",
            src = "//tools/fuzz:properties.txt",
            tools = ["//tools/fuzz:passes", "//tools/fuzz:text"],
            data = samples,
        )
