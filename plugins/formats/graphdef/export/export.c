#include "plugins/formats/graphdef/export/export.h"

#include "holm/dialects/func.h"
#include "holm/sdk/location_names.h"
#include "plugins/formats/graphdef/export/form.h"
#include "plugins/formats/graphdef/export/function.h"
#include "plugins/formats/graphdef/export/hashes.h"
#include "plugins/formats/graphdef/export/naming.h"
#include "plugins/formats/graphdef/export/values.h"

// The version of the TensorFlow whose registry Holm has.
enum { CURRENT_PRODUCER = 2129 };

typedef struct Contents {
  Function *main;  // NULL if it goes to the library.
  Functions library;
} Contents;

static HolmStr name_of(const Exporter *exporter, const HolmOp *func) {
  HolmStr name = string_in(holm_op_attrs(func), KEPT_NAME);
  if (!name.size && exporter->options.uses_original_names)
    name = string_in(holm_op_attrs(func), TF_ORIGINAL_NAME);
  return name.size ? name : holm_attr_as_str(holm_symbol_name(func));
}

static bool find_functions(Exporter *exporter, Contents *contents) {
  HolmArena *arena = exporter->arena;
  HolmUniquifier *names = holm_uniquifier_create(arena, exporter->context);
  HOLM_FOR_OPS (op, holm_op_body(exporter->module, 0)) {
    if (!holm_op_is(op, HOLM_FUNC)) {
      if (exporter->options.is_as_tensorflow) continue;
      return form_refuse(op, "is something other than a function");
    }
    const HolmAttr *symbol = holm_symbol_name(op);
    Function *function = HOLM_NEW(arena, Function, 1);
    *function = (Function){.exporter = exporter, .op = op};
    holm_map_set(exporter->functions, symbol, function);
    if (holm_str_is(holm_attr_as_str(symbol), MAIN) &&
        !exporter->options.puts_main_in_library) {
      contents->main = function;
      continue;
    }
    function->is_in_library = true;
    function->name =
        holm_attr_as_str(holm_uniquifier_take(names, name_of(exporter, op)));
    if (!function->name.size ||
        registry_find(exporter->context, function->name)) {
      return holm_op_error(op,
                           "@%.*s needs a name that no op of TensorFlow has",
                           NAME_ARG(function->name));
    }
    HOLM_PUSH(arena, &contents->library, function);
  }
  return contents->main || exporter->options.puts_main_in_library ||
         holm_op_error(exporter->module,
                       "needs a function @main to be the graph");
}

static bool prepare(Function *function) {
  if (function->is_in_library && !holm_func_body(function->op) &&
      string_in(holm_op_attrs(function->op), KEPT_DEFINITION).size)
    return true;
  return form_read(function) && naming_apply(function);
}

static int32_t version_in(const HolmAttr *versions, const char *name) {
  return (int32_t)holm_attr_as_int(holm_dict_get(versions, holm_str(name)));
}

// `versions` is a dictionary, or NULL.
static HolmStr versions_message(HolmArena *arena, const HolmAttr *versions) {
  HolmWireWriter message = {.arena = arena};
  holm_wire_put_nonzero(
      &message, VERSIONS_PRODUCER,
      versions ? version_in(versions, "producer") : CURRENT_PRODUCER);
  holm_wire_put_nonzero(&message, VERSIONS_MIN_CONSUMER,
                        version_in(versions, "min_consumer"));
  HolmAttrList bad =
      holm_attr_items(holm_dict_get(versions, holm_str("bad_consumers")));
  HolmWireWriter list = {.arena = arena};
  for (size_t i = 0; i < bad.size; i++)
    holm_wire_put_varint(&list,
                         (uint64_t)(int32_t)holm_attr_as_int(bad.data[i]));
  holm_wire_put_nonempty(&message, VERSIONS_BAD_CONSUMERS,
                         holm_wire_written(&list));
  return holm_wire_written(&message);
}

static Functions in_order(const Exporter *exporter, Functions functions) {
  if (!exporter->options.is_as_tensorflow) return functions;
  return hashes_order(exporter->arena, functions,
                      exporter->options.puts_main_in_library ? 2 : 1);
}

static bool write_gradients(const Exporter *exporter, Functions library,
                            HolmWireWriter *writer) {
  Functions functions = {0};
  for (size_t i = 0; i < library.size; i++) {
    if (holm_op_attr(library.data[i]->op, TF_GRADIENT))
      HOLM_PUSH(exporter->arena, &functions, library.data[i]);
  }
  functions = in_order(exporter, functions);
  for (size_t i = 0; i < functions.size; i++) {
    const Function *function = functions.data[i];
    const Function *gradient =
        function_named(exporter, holm_op_attr(function->op, TF_GRADIENT));
    if (!gradient)
      return holm_op_error(function->op, "needs " TF_GRADIENT
                                         " to name a function of the library");
    size_t start = holm_wire_open(writer, LIBRARY_GRADIENT);
    holm_wire_put_bytes(writer, GRADIENT_FUNCTION_NAME, function->name);
    holm_wire_put_bytes(writer, GRADIENT_GRADIENT_FUNC, gradient->name);
    holm_wire_close(writer, start);
  }
  return true;
}

static bool write_library(const Exporter *exporter, Functions library,
                          HolmWireWriter *writer) {
  size_t start = holm_wire_open(writer, GRAPH_LIBRARY);
  if (exporter->options.is_as_tensorflow)
    library = hashes_callees_first(exporter, library);
  Functions ordered = in_order(exporter, library);
  for (size_t i = 0; i < ordered.size; i++) {
    if (!function_write(ordered.data[i], writer)) return false;
  }
  HolmStr rest;
  if (!write_gradients(exporter, library, writer) ||
      !kept_message(exporter, exporter->module, holm_op_attrs(exporter->module),
                    KEPT_LIBRARY, "Library", &rest))
    return false;
  holm_wire_put_raw(writer, rest);
  holm_wire_close(writer, start);
  return true;
}

static bool write_graph(Exporter *exporter, HolmWireWriter *writer) {
  const HolmOp *module = exporter->module;
  const HolmAttr *versions = holm_op_attr(module, TF_VERSIONS);
  if (holm_attr_kind(versions) != HOLM_ATTR_DICT) versions = NULL;
  exporter->joint =
      exporter->options.is_as_tensorflow
          ? hashes_joint(exporter->arena,
                         versions_message(exporter->arena, versions))
          : "_";
  Contents contents = {0};
  if (!find_functions(exporter, &contents)) return false;
  for (size_t i = 0; i < contents.library.size; i++) {
    if (!prepare(contents.library.data[i])) return false;
  }
  if (contents.main && !(prepare(contents.main) &&
                         function_write_as_graph(contents.main, writer)))
    return false;

  bool is_kept = contents.main && holm_op_attr(contents.main->op, KEPT_GRAPH);
  bool has_library =
      !is_kept || contents.library.size || holm_op_attr(module, KEPT_LIBRARY);
  HolmStr rest;
  if ((has_library && !write_library(exporter, contents.library, writer)) ||
      !kept_message(exporter, module, holm_op_attrs(module), KEPT_REST, "Graph",
                    &rest))
    return false;
  holm_wire_put_raw(writer, wire_find(rest, GRAPH_VERSION).whole);
  if (!contents.main && exporter->options.is_as_tensorflow) versions = NULL;
  if (versions || !is_kept)
    holm_wire_put_bytes(writer, GRAPH_VERSIONS,
                        versions_message(exporter->arena, versions));
  WIRE_FOR_FIELDS (field, rest) {
    if (field.number > GRAPH_VERSIONS) holm_wire_put_raw(writer, field.whole);
  }
  return check_size(exporter, module, writer);
}

static bool export_nodes(HolmArena *arena, const HolmOp *module,
                         ExportOptions options, HolmStr *graph) {
  Exporter exporter = {
      .context = holm_op_context(module),
      .arena = arena,
      .module = module,
      .options = options,
      .schema = schema_of_graphs(holm_op_context(module), arena),
      .kept_name =
          holm_attr_string(holm_op_context(module), holm_str(KEPT_NAME)),
      .functions = holm_map_create(arena),
      .rests = holm_map_create(arena),
      .steps = holm_table_create(arena, sizeof(Step *)),
      .molds = {.arena = arena},
      .fields = {.arena = arena}};
  static const char *const LABELS[] = {LABEL_NAMES};
  for (size_t i = 0; i < NUM_LABELS; i++)
    exporter.label_names[i] =
        holm_attr_string(exporter.context, holm_str(LABELS[i]));
  for (Owner owner = OWNER_KEPT; owner < NUM_OWNERS; owner++)
    exporter.values[owner] = holm_map_create(arena);
  HolmWireWriter writer = {.arena = arena};
  if (!element_types_load(&exporter.elements, exporter.context) ||
      !write_graph(&exporter, &writer))
    return false;
  *graph = holm_wire_written(&writer);
  return true;
}

bool graphdef_export(HolmArena *arena, const HolmOp *module,
                     ExportOptions options, HolmStr *graph) {
  HolmOp *lowered =
      options.is_as_tensorflow ? (HolmOp *)module : graphdef_lower(module);
  bool ok = lowered && export_nodes(arena, lowered, options, graph);
  if (lowered && lowered != module) holm_op_erase(lowered);
  return ok;
}
