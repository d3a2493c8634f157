load("//tools/build_defs:holm.bzl", "holm_test")

holm_test(
    name = "graph_test",
    src = "draw.sh",
    data = [
        "graph.mlir",
        "graph.svg",
    ],
)
