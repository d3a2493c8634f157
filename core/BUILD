load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library")

package(default_visibility = ["//visibility:public"])

filegroup(
    name = "headers",
    srcs = glob(["include/holm/*.h"]),
)

# The public headers alone. A plugin leaves their functions for its host to supply.
cc_library(
    name = "api",
    hdrs = [":headers"],
    includes = ["include"],
)

# The public functions by name. With a pattern, gold warns of each private one.
genrule(
    name = "exports",
    srcs = [":headers"],
    outs = ["exports.lds"],
    cmd = """cat $(SRCS) | tr '\\n' ' ' | grep -oE 'HOLM_(API|GETTER) [^;(#]*holm_[a-z0-9_]+[(]' |
        sed -E 's/.*(holm_[a-z0-9_]+)[(]/\\1;/; 1s/^/{/; $$s/$$/};/' >$@""",
)

# The core, linked statically. It exports itself to the plugins that it loads.
cc_library(
    name = "holm",
    linkopts = [
        "-Wl,--dynamic-list=$(location exports.lds)",
        "-ldl",
    ],
    deps = [
        "exports.lds",
        ":api",
        "//core/io",
    ],
)

cc_binary(
    name = "libholm.so.1",
    linkopts = [
        "-Wl,-soname,libholm.so.1",
        "-Wl,--version-script=$(location libholm.lds)",
        "-ldl",
    ],
    linkshared = True,
    deps = [
        "libholm.lds",
        "//core/io",
    ],
)

# The core as a shared library.
cc_library(
    name = "libholm",
    srcs = [":libholm.so.1"],
    deps = [":api"],
)
