// The SavedModel flags of TensorFlow's tf-mlir-translate. Each gives a module
// in the tf_saved_model dialect: exported functions, with global tensors and
// assets bound to their arguments.

#include "holm/dialects/func.h"
#include "holm/dialects/tf_type.h"
#include "holm/pipeline.h"
#include "holm/sdk/dtypes.h"
#include "holm/strings.h"
#include "plugins/formats/graphdef/message/names.h"
#include "plugins/formats/saved_model/translations/exporter.h"

#define TAGS "tf-savedmodel-tags"
#define NAMES "tf-savedmodel-exported-names"

typedef enum Way { BY_OBJECTS, BY_SIGNATURES, BY_SIGNATURES_ALONE } Way;

bool exporter_wants(const Exporter *exporter, HolmStr name) {
  for (HolmStr rest = exporter->wanted; rest.size;) {
    if (holm_str_equal(text_take_until(&rest, ','), name)) return true;
  }
  return !exporter->wanted.size;
}

Checkpoint *exporter_checkpoint(Exporter *exporter) {
  if (exporter->checkpoint) return exporter->checkpoint;
  const char *prefix = model_checkpoint(exporter->arena, &exporter->model);
  if (prefix)
    return exporter->checkpoint =
               checkpoint_open(exporter->arena, exporter->context, prefix);
  holm_op_error(exporter->module,
                "has variables, but no variables/variables.index");
  return NULL;
}

const HolmAttr *exporter_string(const Exporter *exporter, HolmStr text) {
  return holm_attr_string(exporter->context, text);
}

const HolmAttr *exporter_dict(const Exporter *exporter, const char *name,
                              const HolmAttr *value) {
  HolmNamedAttr entry = holm_named_attr(exporter->context, name, value);
  return holm_attr_dict(exporter->context, &entry, 1);
}

const HolmAttr *exporter_array(const Exporter *exporter, const HolmAttr *item) {
  return holm_attr_array(exporter->context, (HolmAttrList){&item, 1, 0});
}

static HolmOp *add_symbol(Exporter *exporter, const char *op, HolmStr name,
                          const HolmAttr *attrs) {
  attrs = holm_dict_with(
      attrs, holm_str(HOLM_SYMBOL_NAME),
      holm_symbols_fresh_name(exporter->symbols, exporter->module, name));
  return holm_op_create_before(
      exporter->graph.func,
      &(HolmOpSpec){
          .name = op, .loc = holm_op_loc(exporter->module), .attrs = attrs});
}

HolmOp *exporter_add_global(Exporter *exporter, HolmStr name,
                            const HolmAttr *value, bool is_mutable) {
  const HolmAttr *attrs =
      holm_dict_with(exporter_dict(exporter, "value", value), holm_str("type"),
                     holm_attr_of_type(holm_attr_type(value)));
  if (is_mutable)
    attrs = holm_dict_with(attrs, holm_str("is_mutable"),
                           holm_attr_unit(exporter->context));
  return add_symbol(exporter, "tf_saved_model.global_tensor", name, attrs);
}

HolmOp *exporter_add_asset(Exporter *exporter, HolmStr filename) {
  HolmStr path = text_join(exporter->arena, holm_str("assets"), "/", filename);
  return add_symbol(
      exporter, "tf_saved_model.asset", path,
      exporter_dict(exporter, "filename", exporter_string(exporter, path)));
}

HolmValue *exporter_bind(const Exporter *exporter, HolmOp *func,
                         const HolmOp *bound, HolmAttrList *dicts) {
  const HolmAttr *held = holm_op_attr(bound, "type");
  const HolmType *element =
      held ? holm_type_dialect(exporter->context,
                               holm_str(HOLM_TF_TYPE_RESOURCE),
                               (HolmAttrList){&held, 1, 0})
           : holm_dtypes(exporter->context)->plain[HOLM_DT_STRING];
  HOLM_PUSH(exporter->arena, dicts,
            exporter_dict(exporter, BOUND_INPUT,
                          holm_attr_symbol(holm_symbol_name(bound))));
  return holm_block_add_arg(holm_func_body(func),
                            holm_type_tensor(element, (HolmShape){0}),
                            holm_op_loc(bound));
}

// The graph goes, and so does all that only it led to.
static bool finish(const Exporter *exporter) {
  HolmOp *module = exporter->module;
  holm_op_erase(exporter->graph.func);
  HOLM_FOR_OPS (op, holm_op_body(module, 0)) {
    if (holm_op_is(op, HOLM_FUNC))
      holm_op_set_attr(op, HOLM_SYMBOL_VISIBILITY,
                       holm_op_attr(op, EXPORTED_NAMES)
                           ? NULL
                           : exporter_string(exporter, holm_str("private")));
  }
  holm_op_set_attrs(
      module,
      holm_dict_with(exporter_dict(exporter, "tf_saved_model.semantics",
                                   holm_attr_unit(exporter->context)),
                     holm_str(TF_VERSIONS), holm_op_attr(module, TF_VERSIONS)));
  HolmPipeline *pipeline = holm_pipeline_create(exporter->context);
  bool ok = holm_pipeline_parse(
                pipeline, holm_str("symbol-dce,functionalize-control-flow")) &&
            holm_pipeline_run(pipeline, module);
  holm_pipeline_destroy(pipeline);
  return ok;
}

static bool convert(HolmArena *arena, HolmOp *module, const HolmAttr *flags,
                    Way way) {
  if (!model_choose(arena, module,
                    holm_attr_as_str(holm_dict_get(flags, holm_str(TAGS)))))
    return false;
  Exporter exporter = {
      .arena = arena,
      .context = holm_op_context(module),
      .module = module,
      .symbols = holm_symbols_create(arena),
      .model = model_read(arena, module),
      .wanted = holm_attr_as_str(holm_dict_get(flags, holm_str(NAMES)))};
  HolmOp *main = holm_module_entry(module);
  return main && holm_named_graph_read(arena, main, &exporter.graph) &&
         (way == BY_OBJECTS
              ? objects_export(&exporter)
              : signatures_export(&exporter, way == BY_SIGNATURES)) &&
         finish(&exporter);
}

static HolmOp *translate(HolmSource *source, const HolmAttr *flags, Way way) {
  HolmOp *module = holm_read(source, "saved_model");
  HolmArena *arena = holm_arena_create();
  bool ok = module && convert(arena, module, flags, way);
  holm_arena_destroy(arena);
  if (module && !ok) holm_op_erase(module);
  return ok ? module : NULL;
}

static HolmOp *by_objects(HolmSource *source, const HolmAttr *flags) {
  return translate(source, flags, BY_OBJECTS);
}

static HolmOp *by_signatures(HolmSource *source, const HolmAttr *flags) {
  return translate(source, flags, BY_SIGNATURES);
}

static HolmOp *by_signatures_alone(HolmSource *source, const HolmAttr *flags) {
  return translate(source, flags, BY_SIGNATURES_ALONE);
}

static const HolmOptionDef FLAGS[] = {
    {TAGS, HOLM_OPTION_STRING, "serve", "Which of several meta graphs to take"},
    {NAMES, HOLM_OPTION_STRING, NULL,
     "What to export, as in a,b; without it, all"},
};

static const HolmTranslationDef TRANSLATIONS[] = {
    {.name = "savedmodel-objectgraph-to-mlir",
     .summary =
         "Import the functions and variables of a TensorFlow 2 SavedModel",
     .options = HOLM_ROWS(FLAGS),
     .read = by_objects},
    {.name = "savedmodel-signaturedefs-to-mlir",
     .summary = "Import the signatures of a SavedModel, with its variables",
     .options = HOLM_ROWS(FLAGS),
     .read = by_signatures},
    {.name = "savedmodel-signaturedefs-to-mlir-lite",
     .summary = "The same, but leave the variables in the checkpoint",
     .options = HOLM_ROWS(FLAGS),
     .read = by_signatures_alone},
};

HOLM_PLUGIN(.name = "saved-model-translations",
            .summary = "Imports SavedModels into the tf_saved_model dialect",
            .needs =
                "dialect:func dialect:tf dialect:tf_executor "
                "dialect:tf_saved_model dialect:tf_type "
                "format:saved_model pass:functionalize-control-flow "
                "pass:symbol-dce",
            .translations = HOLM_ROWS(TRANSLATIONS));
