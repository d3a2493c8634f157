# The Python package, which finds the rest of Holm in an installation.

load("//tools/build_defs:archive.bzl", "holm_installer")
load("//tools/build_defs:holm.bzl", "holm_test")

filegroup(
    name = "package",
    srcs = glob(["holm/*.py"]) + ["holm/py.typed"],
    visibility = ["//:__pkg__"],
)

holm_installer(
    name = "wheel",
    archive = "//:release",
    data = ["//tools/release:make_wheel.py"],
    template = "//tools/release:wheel.sh.in",
)

holm_test(
    name = "package_test",
    src = "tests/package_test.py",
    data = [
        "//:release",
        "//testdata/examples",
    ],
    tags = ["no-asan"],
)
