load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-executor-tpu-v1-island-inlining",
    deps = [
        "//plugins/lib:device_name",
        "//plugins/lib:equivalence",
        "//plugins/lib:outlined",
        "//plugins/lib:stand_in",
    ],
)
