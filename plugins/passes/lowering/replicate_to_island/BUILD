load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-replicate-to-island",
    deps = [
        "//plugins/lib:device_name",
        "//plugins/lib:fan_out",
        "//plugins/lib:islands",
        "//plugins/lib:stand_in",
    ],
)
