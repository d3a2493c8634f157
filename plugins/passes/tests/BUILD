load("@rules_cc//cc:defs.bzl", "cc_test")

cc_test(
    name = "properties_test",
    size = "small",
    srcs = [
        "properties_test.cc",
        "random_module.cc",
        "random_module.h",
    ],
    data = ["//plugins:bundled"],
    deps = [
        "//core:holm",
        "@com_google_googletest//:gtest_main",
    ],
)
