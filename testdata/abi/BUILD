load("//tools/build_defs:holm.bzl", "holm_test")

holm_test(
    name = "abi_test",
    src = "abi_test.txt",
    data = glob(["*/**"]) + ["//:release"],
)
