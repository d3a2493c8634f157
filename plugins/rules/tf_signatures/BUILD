load("@rules_cc//cc:defs.bzl", "cc_test")
load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(name = "tf-signatures")

cc_test(
    name = "signature_test",
    size = "small",
    srcs = [
        "signatures.inc",
        "tests/signature_test.cc",
    ],
    deps = [
        "//core/tests:fixture",
        "//plugins/sdk",
    ],
)
