load("//tools/build_defs:cc.bzl", "holm_c_library")
load("//tools/build_defs:holm.bzl", "holm_test")

holm_c_library(
    name = "diff",
    srcs = glob([
        "*.c",
        "*.h",
    ]),
    visibility = ["//tools:__pkg__"],
    deps = ["//tools/lib"],
)

holm_test(
    name = "diff_test",
    src = "diff_test.txt",
    data = ["//testdata/plugins:units.so"],
    tools = ["//tools:holm-diff"],
)
