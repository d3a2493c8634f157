load("//tools/build_defs:holm.bzl", "holm_test")

package(default_visibility = ["//:__pkg__"])

TOOLS = [
    "holm-diff",
    "holm-opt",
    "holm-plugin",
    "holm-reduce",
    "holm-run",
    "holm-translate",
]

# bash looks for a file that is named after the command.
genrule(
    name = "bash",
    srcs = ["holm.bash"],
    outs = TOOLS,
    cmd = "for file in $(OUTS); do cp $< $$file; done",
)

filegroup(
    name = "zsh",
    srcs = ["_holm"],
)

holm_test(
    name = "bash_test",
    src = "bash_test.txt",
    data = [
        ":bash",
        "//testdata/plugins:stamp",
    ],
    plugins = ["//testdata/plugins:names"],
    tools = ["//tools:holm-plugin"],
)
