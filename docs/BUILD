load("//tools/build_defs:holm.bzl", "holm_test")

holm_test(
    name = "api_test",
    src = "api_test.txt",
    data = [
        "api.md",
        "//core:headers",
        "//plugins/sdk:analyses_headers",
        "//plugins/sdk:dialects_headers",
        "//plugins/sdk:interfaces_headers",
        "//plugins/sdk:sdk_headers",
        "//tools/generators",
    ],
)

holm_test(
    name = "tutorial_test",
    src = "tutorial_test.txt",
    data = [
        "tutorial.md",
        "//:release",
    ],
)
