# The plugin that runs Holm's passes inside TensorFlow.

load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_test")
load("//tools/build_defs:cc.bzl", "holm_c_library")

holm_c_library(
    name = "optimizer",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    linkopts = [
        "-ldl",
        "-pthread",
    ],
    deps = ["//plugins/sdk"],
    alwayslink = True,
)

cc_binary(
    name = "libholm_grappler.so",
    linkopts = [
        "-Wl,--as-needed",
        "-Wl,-soname,libholm_grappler.so",
    ],
    linkshared = True,
    visibility = ["//visibility:public"],
    deps = [
        ":optimizer",
        "//core:libholm",
    ],
)

cc_test(
    name = "plugin_test",
    size = "small",
    srcs = ["tests/plugin_test.cc"],
    data = ["//plugins:bundled"],
    linkopts = ["-Wl,--export-dynamic"],
    deps = [
        ":optimizer",
        "//core:holm",
        "@com_google_googletest//:gtest_main",
    ],
)
