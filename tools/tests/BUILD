load("//tools/build_defs:bundled.bzl", "holm_tests")
load("//tools/build_defs:holm.bzl", "holm_plugin", "holm_test")

holm_plugin(
    name = "wild",
    srcs = ["wild.c"],
)

holm_tests(
    srcs = glob(["*.mlir"]),
    data = [
        ":wild",
        "//testdata/examples",
        "//testdata/plugins:census",
        "//testdata/plugins:faulty",
        "//testdata/plugins:names",
        "//testdata/plugins:stamp",
    ],
)

# These try the archives as a user would: unpacked, and away from the checkout.
holm_tests(
    srcs = [
        "loader.txt",
        "ship.txt",
    ],
    data = [
        "//:release",
        "//:release-core",
        "//plugins/passes/control_flow/remove_unused_while_results:package",
        "//testdata/examples",
    ],
)

holm_test(
    name = "package_test",
    src = "package_test.py",
    data = [
        "//:release-core",
        "//testdata/plugins:stamp",
    ],
)

holm_test(
    name = "terminal_test",
    src = "terminal_test.py",
    plugins = [":wild"],
    tools = ["//tools:holm-plugin"],
)

holm_test(
    name = "files_test",
    src = "files_test.py",
    data = ["models.py"],
)

holm_test(
    name = "faults_test",
    src = "faults_test.py",
    data = [
        "models.py",
        "//testdata/plugins:stamp",
    ],
    plugins = [":wild"],
    tools = ["//tools:holm-plugin"],
)

holm_test(
    name = "outputs_test",
    src = "outputs_test.py",
    data = [
        "models.py",
        "//testdata/plugins:stamp",
    ],
    plugins = [":wild"],
    tools = ["//tools:holm-plugin"],
)

holm_test(
    name = "formats_test",
    src = "formats_test.py",
    data = [
        "models.py",
        "//testdata/examples",
    ],
)

holm_test(
    name = "limits_test",
    src = "limits_test.py",
    data = [
        "models.py",
        "shapes.py",
    ],
)

holm_test(
    name = "runtime_test",
    src = "runtime.txt",
    data = ["//:release"],
    tags = ["no-asan"],
)

holm_test(
    name = "runner_test",
    src = "runner.txt",
    data = ["//tools/build_defs:run_test.sh"],
)

holm_test(
    name = "run_test",
    src = "run_test.py",
    data = ["models.py"],
    tools = ["//tools:holm-run"],
)

holm_test(
    name = "reduce_test",
    src = "reduce_test.py",
    data = ["models.py"],
    plugins = ["//testdata/plugins:miscompile"],
    tools = ["//tools:holm-reduce"],
)
