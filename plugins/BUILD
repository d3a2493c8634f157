load("//tools/build_defs:plugin.bzl", "holm_plugin_set")

package(default_visibility = ["//visibility:public"])

# What a library for plugins depends on.
alias(
    name = "api",
    actual = "//plugins/sdk",
)

# What passes on MLIR text build on. It needs neither protobuf nor FlatBuffers.
holm_plugin_set(
    name = "text",
    plugins = [
        "//plugins/analyses/aliases",
        "//plugins/analyses/calls",
        "//plugins/analyses/effects",
        "//plugins/dialects/arith",
        "//plugins/dialects/cf",
        "//plugins/dialects/func",
        "//plugins/dialects/quant",
        "//plugins/dialects/tf",
        "//plugins/dialects/tf_device",
        "//plugins/dialects/tf_executor",
        "//plugins/dialects/tf_saved_model",
        "//plugins/dialects/tf_type",
        "//plugins/dialects/tfl",
        "//plugins/fallbacks/file_kinds:file-kinds",
        "//plugins/fallbacks/old_spellings:old-spellings",
        "//plugins/instruments/explain",
        "//plugins/instruments/verify_effects:verify-effects",
        "//plugins/instruments/verify_results:verify-results",
        "//plugins/rules/tf_kernels:tf-kernels",
        "//plugins/rules/tf_patterns:tf-patterns",
        "//plugins/rules/tf_shapes:tf-shapes",
        "//plugins/rules/tf_signatures:tf-signatures",
    ],
)

# The same for any model.
holm_plugin_set(
    name = "base",
    plugins = [
        ":text",
        "//plugins/formats/bytecode",
        "//plugins/formats/graphdef",
        "//plugins/formats/protobuf",
        "//plugins/formats/saved_model",
        "//plugins/formats/summary",
        "//plugins/formats/tflite",
        "//plugins/formats/views",
        "//plugins/instruments/report",
    ],
)

holm_plugin_set(
    name = "passes",
    plugins = [
        "//plugins/formats/saved_model/freeze",
        "//plugins/formats/saved_model/translations:saved-model-translations",
        "//plugins/passes/analysis",
        "//plugins/passes/bridge",
        "//plugins/passes/cleanup",
        "//plugins/passes/clustering",
        "//plugins/passes/control_flow",
        "//plugins/passes/executor",
        "//plugins/passes/functions",
        "//plugins/passes/fusion",
        "//plugins/passes/layout",
        "//plugins/passes/lite",
        "//plugins/passes/loops",
        "//plugins/passes/lowering",
        "//plugins/passes/ordering",
        "//plugins/passes/quantization",
        "//plugins/passes/resources",
        "//plugins/passes/shapes",
        "//plugins/passes/shipping",
        "//plugins/passes/tpu",
        "//plugins/passes/variables",
    ],
)

holm_plugin_set(
    name = "bundled",
    plugins = [
        ":base",
        ":passes",
    ],
)
