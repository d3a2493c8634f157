load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "prune-loops",
    deps = [
        "//plugins/lib:islands",
        "//plugins/lib:lanes",
        "//plugins/lib:location_names",
        "//plugins/lib:text_buffer",
        "//plugins/lib/nodes:names",
    ],
)
