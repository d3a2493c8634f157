load("//tools/build_defs:plugin.bzl", "holm_plugin_set")

holm_plugin_set(
    name = "functions",
    plugins = [
        "//plugins/passes/functions/inline",
        "//plugins/passes/functions/inline_calls:inline-calls",
        "//plugins/passes/functions/one_use:tf-guarantee-all-funcs-one-use",
        "//plugins/passes/functions/remove_unused_arguments:tf-remove-unused-arguments",
        "//plugins/passes/functions/strip_noinline:tf-strip-noinline-attribute",
    ],
    visibility = ["//plugins:__pkg__"],
)
