load("//tools/build_defs:archive.bzl", "holm_archive")
load("//tools/build_defs:cc.bzl", "VERSION")

package(default_visibility = ["//visibility:public"])

genrule(
    name = "pkg_config",
    srcs = ["holm.pc.in"],
    outs = ["holm.pc"],
    cmd = "sed s/@VERSION@/%s/ $< >$@" % VERSION,
)

CORE = {
    "LICENSE": "share/doc/holm",
    ":pkg_config": "lib/pkgconfig",
    "//core:headers": "include/holm",
    "//core:libholm.so.1": "lib",
    "//grappler:libholm_grappler.so": "lib/holm/grappler",
    "//plugins/sdk:analyses_headers": "include/holm/analyses",
    "//plugins:base": "lib/holm/plugins",
    "//plugins/sdk:dialects_headers": "include/holm/dialects",
    "//plugins/sdk:archive": "lib",
    "//plugins/sdk:interfaces_headers": "include/holm/interfaces",
    "//plugins/sdk:sdk_headers": "include/holm/sdk",
    "//python:package": "lib/holm/python/holm",
    "//testdata/examples:dense.pb": "share/doc/holm",
    "//tools:holm-diff": "bin",
    "//tools:holm-opt": "bin",
    "//tools:holm-plugin": "bin",
    "//tools:holm-reduce": "bin",
    "//tools:holm-run": "bin",
    "//tools:holm-translate": "bin",
    "//tools/completion:bash": "share/bash-completion/completions",
    "//tools/completion:zsh": "share/zsh/site-functions",
}

holm_archive(
    name = "release",
    contents = dict(CORE.items() + [("//plugins:passes", "lib/holm/plugins")]),
    top = "holm-" + VERSION,
)

# The same without any pass.
holm_archive(
    name = "release-core",
    contents = CORE,
    top = "holm-core-" + VERSION,
)
