// The .tflite format. It is read and written without loss, but with
// --tensorflow-text the two translations give what TensorFlow's
// flatbuffer_translate gives.

#include "plugins/formats/tflite/export.h"
#include "plugins/formats/tflite/import.h"
#include "plugins/formats/tflite/kept.h"
#include "plugins/formats/tflite/model.h"

#define AS_TENSORFLOW "tensorflow-text"
#define PRUNE "experimental-prune-unreachable-nodes-unconditionally"

static HolmOp *read_model(HolmSource *source) {
  return tflite_import(source, &(ImportOptions){.is_lossless = true});
}

static bool write_model(const HolmOp *module, HolmSink sink) {
  return tflite_export(
      module,
      &(ExportOptions){.layout = LAYOUT_TRAILING, .allows_flex_ops = true},
      sink);
}

static bool is_on(const HolmAttr *options, Name name) {
  return holm_attr_is_true(dict_get(options, name));
}

static HolmOp *translate_to_mlir(HolmSource *source, const HolmAttr *flags) {
  ImportOptions options = {
      .is_as_tensorflow = is_on(flags, AS_TENSORFLOW),
      .uses_external_constants = is_on(flags, "use-external-constant"),
      .prunes = is_on(flags, PRUNE),
      .inputs = holm_attr_items(dict_get(flags, "input-arrays")),
      .outputs = holm_attr_items(dict_get(flags, "output-arrays"))};
  // What a file says of the whole is not true of a part.
  options.is_lossless = !options.is_as_tensorflow &&
                        !options.uses_external_constants && !options.prunes &&
                        !options.inputs.size && !options.outputs.size;
  return tflite_import(source, &options);
}

static bool translate_to_model(const HolmOp *module, const HolmAttr *flags,
                               HolmSink sink) {
  Layout usual = is_on(flags, AS_TENSORFLOW) ? LAYOUT_MIXED : LAYOUT_TRAILING;
  ExportOptions options = {
      .layout = is_on(flags, "use-buffer-offset") ? LAYOUT_OFFSETS : usual,
      .is_as_tensorflow = is_on(flags, AS_TENSORFLOW),
      .has_flags = true,
      .refuses_builtins = !is_on(flags, "emit-builtin-tflite-ops"),
      .allows_flex_ops = is_on(flags, "emit-select-tf-ops"),
      .allows_custom_ops = is_on(flags, "emit-custom-ops"),
      .keeps_locations = is_on(flags, "serialize-debug-metadata"),
      .strips_names = is_on(flags, "strip-debug-info"),
      .repeats_constants = is_on(flags, "disable-buffer-deduping")};
  return tflite_export(module, &options, sink);
}

static const HolmFormatDef FORMATS[] = {{
    .name = "tflite",
    .summary = "Models of TensorFlow Lite",
    .suffixes = ".tflite .lite .tfl",
    .recognizes = model_is_recognized,
    .read = read_model,
    .write = write_model,
}};

static const HolmOptionDef IMPORT_OPTIONS[] = {
    {AS_TENSORFLOW, HOLM_OPTION_BOOL, NULL, NULL},
    {"input-arrays", HOLM_OPTION_LIST, NULL,
     "Take these tensors as the inputs"},
    {"output-arrays", HOLM_OPTION_LIST, NULL,
     "Take these tensors as the outputs"},
    {PRUNE, HOLM_OPTION_BOOL, "false", "Leave out what no output needs"},
    {"use-external-constant", HOLM_OPTION_BOOL, "false",
     "Give constants by their buffers' indices"},
    // Holm has neither of those dialects.
    {"disable-vhlo-to-stablehlo", HOLM_OPTION_BOOL, "false", NULL},
};

static const HolmOptionDef EXPORT_OPTIONS[] = {
    {AS_TENSORFLOW, HOLM_OPTION_BOOL, NULL, NULL},
    {"emit-builtin-tflite-ops", HOLM_OPTION_BOOL, "true",
     "Accept the ops of tfl; on unless =false"},
    {"emit-select-tf-ops", HOLM_OPTION_BOOL, "false",
     "Give tf ops to the Flex delegate"},
    {"emit-custom-ops", HOLM_OPTION_BOOL, "false",
     "Make other tf ops custom operators"},
    {"use-buffer-offset", HOLM_OPTION_BOOL, "false",
     "Put the weights after the flatbuffer"},
    {"disable-buffer-deduping", HOLM_OPTION_BOOL, "false",
     "Repeat equal constants"},
    {"serialize-debug-metadata", HOLM_OPTION_BOOL, "false",
     "Put the locations of ops in the metadata"},
    {"strip-debug-info", HOLM_OPTION_BOOL, "false",
     "Leave out the names of tensors"},
};

static const HolmTranslationDef TRANSLATIONS[] = {
    {.name = "tflite-flatbuffer-to-mlir",
     .summary = "Import a .tflite file as TensorFlow does",
     .options = HOLM_ROWS(IMPORT_OPTIONS),
     .read = translate_to_mlir},
    {.name = "mlir-to-tflite-flatbuffer",
     .summary = "Export a .tflite file as TensorFlow does",
     .options = HOLM_ROWS(EXPORT_OPTIONS),
     .write = translate_to_model},
};

HOLM_PLUGIN(
        .needs =
            "dialect:func dialect:quant dialect:tf dialect:tf_type dialect:tfl",
        .formats = HOLM_ROWS(FORMATS), .translations = HOLM_ROWS(TRANSLATIONS));
