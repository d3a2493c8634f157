load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/build_defs:cc.bzl", "C_OPTIONS")

package(default_visibility = ["//visibility:public"])

[
    filegroup(
        name = folder + "_headers",
        srcs = glob(
            ["include/holm/%s/*.h" % folder],
            allow_empty = True,
        ),
    )
    for folder in ("analyses", "dialects", "interfaces", "sdk")
]

# All that a plugin may use. It takes its own copy of the parts that it calls,
# so they are no part of the ABI.
cc_library(
    name = "sdk",
    srcs = glob([
        "*/*.c",
        "*/*.h",
    ]),
    hdrs = glob(["include/holm/*/*.h"]),
    copts = C_OPTIONS + [
        "-fPIC",
        "-ffunction-sections",
    ],
    includes = ["include"],
    linkstatic = True,
    deps = ["//core:api"],
)

genrule(
    name = "archive",
    srcs = [":sdk"],
    outs = ["libholm_sdk.a"],
    cmd = "set -- $(SRCS) && cp $$1 $@",
)
