load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-launch-to-device-attribute",
    deps = [
        "//plugins/lib:device_name",
        "//plugins/lib:islands",
        "//plugins/lib:stand_in",
        "//plugins/lib/nodes:edges",
    ],
)
