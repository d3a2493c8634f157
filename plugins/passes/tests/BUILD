load("@rules_cc//cc:defs.bzl", "cc_test")

cc_test(
    name = "properties_test",
    size = "small",
    srcs = [
        "properties_test.cc",
        "random_module.cc",
        "random_module.h",
        "sample.h",
    ],
    data = ["//plugins:bundled"],
    deps = [
        "//core:holm",
        "@com_google_googletest//:gtest_main",
    ],
)

cc_test(
    name = "ordering_test",
    size = "small",
    srcs = [
        "ordering_test.cc",
        "sample.h",
    ],
    data = ["//plugins:bundled"],
    deps = [
        "//core:holm",
        "@com_google_googletest//:gtest_main",
    ],
)
