load("//tools/build_defs:cc.bzl", "holm_c_library", "holm_tool")

holm_c_library(
    name = "write_manifest",
    srcs = ["write_manifest.c"],
    deps = ["//tools/lib"],
)

holm_tool(
    name = "write-manifest",
    visibility = ["//visibility:public"],
    deps = [":write_manifest"],
)

genrule(
    name = "templates",
    srcs = glob(["template/*"]),
    outs = ["templates.c"],
    cmd = "$(location embed.sh) $(SRCS) >$@",
    tools = ["embed.sh"],
)

# The package format.
holm_c_library(
    name = "package",
    srcs = [
        "package.c",
        "tarball.c",
    ],
    hdrs = [
        "package.h",
        "tarball.h",
    ],
    visibility = ["//tools/fuzz:__pkg__"],
    deps = [
        "//tools/lib",
        "@holm_package_libraries//:libraries",
        "@holm_zlib//:zlib",
    ],
)

holm_c_library(
    name = "plugin",
    srcs = glob(
        [
            "*.c",
            "*.h",
        ],
        exclude = [
            "package.*",
            "tarball.*",
            "write_manifest.c",
        ],
    ) + [":templates"],
    visibility = ["//tools:__subpackages__"],
    deps = [
        ":package",
        "//tools/lib",
        "//tools/opt:settings",
    ],
)

# Without the bundled plugins, since it packs those.
holm_tool(
    name = "holm-plugin",
    visibility = ["//visibility:public"],
    deps = [":plugin"],
)
