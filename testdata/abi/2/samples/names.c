// A file format: the byte 1, then the name of a function on each line.

#include "holm/dialects/func.h"
#include "holm/plugin.h"

#define MAGIC "\1"

static bool recognizes(HolmStr bytes) {
  return holm_str_starts_with(bytes, MAGIC);
}

static HolmOp *read_names(HolmSource *source) {
  HolmContext *context = holm_source_context(source);
  HolmStr bytes = holm_source_bytes(source);
  if (!recognizes(bytes)) {
    holm_file_error(context, holm_source_name(source),
                    "this is not a list of names");
    return NULL;
  }
  HolmOp *module = holm_module_create(context, holm_loc_unknown());
  const HolmType *type =
      holm_type_function(context, (HolmTypeList){0}, (HolmTypeList){0});
  for (size_t at = strlen(MAGIC); at < bytes.size;) {
    HolmStr name = {bytes.data + at, strcspn(bytes.data + at, "\n")};
    if (!holm_func_add(holm_op_body(module, 0), holm_loc_in_source(source, at),
                       holm_attr_string(context, name), type, "private"))
      return NULL;
    at += name.size + 1;
  }
  return module;
}

static bool write_names(const HolmOp *module, HolmSink sink) {
  bool ok = sink.write(sink.user, holm_str(MAGIC));
  HOLM_FOR_OPS (op, holm_op_body(module, 0)) {
    if (!holm_op_is(op, HOLM_FUNC))
      return holm_op_error(op, "is not a function");
    ok = ok && sink.write(sink.user, holm_attr_as_str(holm_symbol_name(op))) &&
         sink.write(sink.user, holm_str("\n"));
  }
  return ok;
}

static const HolmFormatDef FORMATS[] = {{
    .name = "names",
    .summary = "The names of a module's functions",
    .suffixes = ".names",
    .recognizes = recognizes,
    .read = read_names,
    .write = write_names,
}};

static HolmOp *import_names(HolmSource *source, const HolmAttr *options) {
  HolmOp *module = read_names(source);
  if (module) {
    holm_op_set_attr(module, "names.options", options);
  }
  return module;
}

static bool export_names(const HolmOp *module, const HolmAttr *options,
                         HolmSink sink) {
  (void)options;
  return write_names(module, sink);
}

static const HolmOptionDef IMPORT_OPTIONS[] = {
    {"names-sorted", HOLM_OPTION_BOOL, "true", "A switch"},
    {"names-limit", HOLM_OPTION_INT, "7", "A number"},
    {"names-title", HOLM_OPTION_STRING, NULL, "A text"},
    {"names-tags", HOLM_OPTION_LIST, NULL, "A list"},
};

static const HolmTranslationDef TRANSLATIONS[] = {
    {.name = "names-to-mlir",
     .summary = "Declare each name, and note the options",
     .options = HOLM_ROWS(IMPORT_OPTIONS),
     .read = import_names},
    {.name = "mlir-to-names",
     .summary = "List the functions",
     .write = export_names},
};

HOLM_PLUGIN(.needs = "dialect:func", .formats = HOLM_ROWS(FORMATS),
            .translations = HOLM_ROWS(TRANSLATIONS));
