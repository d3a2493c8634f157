load("//tools/build_defs:bundled.bzl", "bundled_plugin")
load("//tools/build_defs:cc.bzl", "holm_c_library")
load("//tools/build_defs:holm.bzl", "holm_test")

genrule(
    name = "embed",
    srcs = glob(["page/*"]),
    outs = ["assets.c"],
    cmd = "$(location embed.sh) $(SRCS) >$@",
    tools = ["embed.sh"],
)

holm_c_library(
    name = "assets",
    srcs = ["assets.c"],
    hdrs = ["assets.h"],
)

bundled_plugin(
    name = "report",
    deps = [
        ":assets",
        "//plugins/lib/base:whole_file",
        "//plugins/lib/ir:op_census",
    ],
)

# tests/browser_test.py needs Chromium, and .ci/run runs it on an installed build.
holm_test(
    name = "data_test",
    src = "tests/data_test.py",
    data = ["//testdata/examples"],
    plugins = ["//testdata/plugins:faulty"],
)
