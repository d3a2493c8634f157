load("//tools/build_defs:bundled.bzl", "bundled_plugin", "holm_tests")

bundled_plugin(
    name = "saved_model",
    deps = [
        "//plugins/formats/graphdef:export",
        "//plugins/formats/graphdef:import",
        "//plugins/formats/graphdef:message",
        "//plugins/lib/base:whole_file",
    ],
)

holm_tests(srcs = glob(["tests/*.pbtxt"]))
