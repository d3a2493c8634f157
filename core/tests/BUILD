load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")
load("//tools/build_defs:bundled.bzl", "holm_tests")

cc_library(
    name = "fixture",
    testonly = True,
    hdrs = ["fixture.h"],
    data = ["//plugins:base"],
    visibility = ["//plugins:__subpackages__"],
    deps = [
        "//core:holm",
        "@com_google_googletest//:gtest_main",
    ],
)

cc_test(
    name = "support_test",
    size = "small",
    srcs = ["support_test.cc"],
    deps = [
        "//core/support",
        "@com_google_googletest//:gtest_main",
    ],
)

cc_test(
    name = "ir_test",
    size = "small",
    srcs = ["ir_test.cc"],
    deps = [":fixture"],
)

cc_test(
    name = "node_test",
    size = "small",
    srcs = ["node_test.cc"],
    deps = [":fixture"],
)

cc_test(
    name = "edit_test",
    size = "small",
    srcs = ["edit_test.cc"],
    deps = [":fixture"],
)

cc_test(
    name = "misuse_test",
    size = "small",
    srcs = ["misuse_test.cc"],
    deps = [":fixture"],
)

cc_test(
    name = "interface_test",
    size = "small",
    srcs = ["interface_test.cc"],
    deps = [":fixture"],
)

cc_test(
    name = "rewrite_test",
    size = "small",
    srcs = ["rewrite_test.cc"],
    deps = [":fixture"],
)

cc_test(
    name = "property_test",
    size = "small",
    srcs = [
        "property_test.cc",
        "random_module.h",
    ],
    deps = [
        ":fixture",
        "//core/ir",
        "//core/verify",
    ],
)

cc_test(
    name = "large_constant_test",
    size = "small",
    srcs = ["large_constant_test.cc"],
    deps = [
        ":fixture",
        "//core/ir",
    ],
)

cc_test(
    name = "threads_test",
    size = "medium",
    srcs = [
        "random_module.h",
        "thread_probe.cc",
        "thread_probe.h",
        "threads_test.cc",
    ],
    deps = [":fixture"],
)

holm_tests(srcs = glob(["*.mlir"]))
