load("@rules_cc//cc:defs.bzl", "cc_test")

cc_test(
    name = "headers_test",
    size = "small",
    srcs = ["headers_test.cc"],
    deps = [
        "//core/tests:fixture",
        "//plugins/sdk",
    ],
)
