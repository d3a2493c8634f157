load("//tools/build_defs:archive.bzl", "holm_installer")
load("//tools/build_defs:cc.bzl", "holm_tool")

package(default_visibility = ["//visibility:public"])

holm_tool(
    name = "holm-diff",
    data = ["//plugins:bundled"],
    deps = ["//tools/diff"],
)

holm_tool(
    name = "holm-opt",
    data = ["//plugins:bundled"],
    deps = ["//tools/opt"],
)

holm_tool(
    name = "holm-plugin",
    data = ["//plugins:bundled"],
    deps = ["//tools/plugin"],
)

holm_tool(
    name = "holm-reduce",
    data = [
        ":holm-opt",
        "//plugins:bundled",
    ],
    deps = ["//tools/reduce"],
)

holm_tool(
    name = "holm-run",
    data = ["//plugins:bundled"],
    deps = ["//tools/run"],
)

holm_tool(
    name = "holm-translate",
    data = ["//plugins:bundled"],
    deps = ["//tools/translate"],
)

holm_installer(
    name = "install",
    archive = "//:release",
)
