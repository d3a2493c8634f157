# Programs that embed Holm.

load("@rules_cc//cc:defs.bzl", "cc_test")
load("//tools/build_defs:holm.bzl", "holm_test")

cc_test(
    name = "shared_library_test",
    size = "small",
    srcs = ["embed.c"],
    data = ["//plugins:bundled"],
    deps = ["//core:libholm"],
)

cc_test(
    name = "linked_plugins_test",
    size = "small",
    srcs = ["linked_plugins_test.cc"],
    deps = [
        "//core:holm",
        "//plugins/dialects/func:func.static",
        "//testdata/plugins:stamp.static",
        "@com_google_googletest//:gtest_main",
    ],
)

cc_test(
    name = "embed_test",
    size = "small",
    srcs = ["embed_test.cc"],
    data = [
        "//plugins:bundled",
        "//testdata/examples",
    ],
    deps = [
        "//core:holm",
        "@com_google_googletest//:gtest_main",
    ],
)

holm_test(
    name = "installed_test",
    src = "installed_test.txt",
    data = [
        "ctypes_test.py",
        "embed.c",
        "//:release",
    ],
    tags = ["no-asan"],
)
