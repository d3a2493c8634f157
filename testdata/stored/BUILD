load("//tools/build_defs:holm.bzl", "holm_test")

holm_test(
    name = "stored_test",
    src = "stored_test.txt",
    data = glob(["*/*"]) + ["//:release-core"],
)
