load("//tools/build_defs:cc.bzl", "holm_c_library", "holm_tool")

holm_c_library(
    name = "settings",
    srcs = ["settings.c"],
    hdrs = ["settings.h"],
    visibility = ["//tools:__subpackages__"],
    deps = ["//tools/lib"],
)

holm_c_library(
    name = "opt",
    srcs = glob(
        [
            "*.c",
            "*.h",
        ],
        exclude = ["settings.*"],
    ),
    visibility = ["//tools:__subpackages__"],
    deps = [
        ":settings",
        "//tools/lib",
    ],
)

# Without the bundled plugins, for a rule that declares each plugin it uses.
holm_tool(
    name = "holm-opt",
    visibility = ["//visibility:public"],
    deps = [":opt"],
)
