load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/build_defs:holm.bzl", "holm_test")
load(":fuzz.bzl", "fuzz_target")

package(
    default_testonly = True,
    default_visibility = ["//plugins:__subpackages__"],
)

exports_files(["properties.txt"])

config_setting(
    name = "with_libfuzzer",
    define_values = {"libfuzzer": "1"},
)

cc_library(
    name = "harness",
    srcs = ["harness.cc"],
    hdrs = ["harness.h"],
    deps = ["//core:holm"],
    alwayslink = True,
)

cc_library(
    name = "replay",
    srcs = ["replay.cc"],
    deps = [":mutate"],
    alwayslink = True,
)

cc_library(
    name = "model",
    srcs = ["model.cc"],
    hdrs = ["model.h"],
    deps = [
        ":harness",
        ":mutate",
        ":mutate_hooks",
    ],
)

cc_library(
    name = "mutate",
    srcs = ["mutate.cc"],
    hdrs = ["mutate.h"],
    deps = [":harness"],
)

cc_library(
    name = "mutate_hooks",
    srcs = select({
        ":with_libfuzzer": ["mutate_hooks.cc"],
        "//conditions:default": [],
    }),
    deps = [":mutate"],
    alwayslink = True,
)

cc_library(
    name = "pass_checks",
    srcs = ["pass_checks.cc"],
    hdrs = ["pass_checks.h"],
    deps = [":harness"],
)

cc_library(
    name = "program",
    srcs = [
        "program.cc",
        "program_devices.cc",
        "program_math.cc",
        "program_writer.h",
    ],
    hdrs = ["program.h"],
)

fuzz_target(
    name = "bytecode",
    data = [
        "//plugins:text",
        "//plugins/formats/bytecode",
    ],
)

fuzz_target(
    name = "checkpoint",
    deps = ["//plugins/formats/checkpoint"],
)

fuzz_target(
    name = "graphdef",
    deps = [":model"],
)

fuzz_target(
    name = "manifest",
    data = [],
)

fuzz_target(
    name = "package",
    data = [],
    deps = ["//tools/plugin:package"],
)

fuzz_target(
    name = "passes",
    deps = [
        ":mutate",
        ":mutate_hooks",
        ":pass_checks",
    ],
)

fuzz_target(
    name = "programs",
    deps = [
        ":pass_checks",
        ":program",
    ],
)

fuzz_target(name = "pipeline")

fuzz_target(name = "saved_model")

fuzz_target(name = "text")

fuzz_target(
    name = "tflite",
    deps = [":model"],
)

holm_test(
    name = "every_pass_test",
    size = "medium",
    src = "programs.txt",
    tools = [":programs"],
)
