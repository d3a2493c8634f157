// TensorFlow hands over the functions of the library without their bodies, and
// takes back only the nodes. It sends each body later, as a graph of its own.

#include "grappler/graph.h"

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"

#define IMPORT "graphdef-to-mlir"

static const HolmTranslationDef *find_import(HolmContext *context) {
  const HolmManifest *manifest =
      holm_context_provider(context, "translation:" IMPORT);
  if (!manifest) {
    holm_error(context, holm_loc_unknown(), "no plugin reads GraphDefs");
    return NULL;
  }
  const HolmPlugin *plugin = holm_context_open_plugin(context, manifest);
  for (size_t i = 0; plugin && i < plugin->translations.count; i++) {
    const HolmTranslationDef *def = holm_rows_at(plugin->translations, i);
    if (strcmp(def->name, IMPORT) == 0) return def;
  }
  return NULL;
}

static HolmOp *read_graph(HolmSource *source) {
  HolmContext *context = holm_source_context(source);
  const HolmTranslationDef *import = find_import(context);
  if (!import) return NULL;
  HolmNamedAttr option = holm_named_attr(context, "declare-functions",
                                         holm_attr_bool(context, true));
  HolmOp *module = import->read(source, holm_attr_dict(context, &option, 1));
  return module && holm_verify(module) ? module : NULL;
}

static const HolmMap *nodes_by_name(HolmArena *arena, HolmOp *module) {
  HolmMap *nodes = holm_map_create(arena);
  HOLM_WALK (op, module) {
    const HolmAttr *name = holm_op_attr(op, HOLM_TF_NODE_NAME_ATTR);
    if (name && !holm_op_is(op, HOLM_FUNC)) holm_map_set(nodes, name, op);
  }
  return nodes;
}

static const HolmMap *function_types(HolmArena *arena, const HolmOp *module) {
  HolmMap *types = holm_map_create(arena);
  HOLM_FOR_OPS (func, holm_op_body(module, 0)) {
    if (!holm_func_body(func))
      holm_map_set(types, holm_symbol_name(func), (void *)holm_func_type(func));
  }
  return types;
}

// TensorFlow does not tell which of them are fed, so any may be. Returns those
// that the graph has.
static HolmAttrList preserve(HolmArena *arena, HolmOp *module,
                             HolmAttrList names) {
  const HolmMap *nodes = nodes_by_name(arena, module);
  HolmAttrList found = {0};
  for (size_t i = 0; i < names.size; i++) {
    HolmOp *op = holm_map_get(nodes, names.data[i]);
    if (!op) continue;
    holm_op_set_attr(op, HOLM_TF_FED_ATTR,
                     holm_attr_unit(holm_op_context(module)));
    HOLM_PUSH(arena, &found, names.data[i]);
  }
  return found;
}

// Writing may itself outline functions, so this looks at what was written.
static bool check_result(HolmArena *arena, HolmSource *result,
                         HolmAttrList preserved, const HolmMap *types) {
  HolmContext *context = holm_source_context(result);
  HolmOp *module = read_graph(result);
  if (!module) return false;
  const HolmMap *nodes = nodes_by_name(arena, module);
  for (size_t i = 0; i < preserved.size; i++) {
    if (!holm_map_get(nodes, preserved.data[i])) {
      return holm_error(
          context,
          holm_loc_named(context, holm_attr_as_str(preserved.data[i]),
                         holm_loc_unknown()),
          "the passes removed a node that TensorFlow needs");
    }
  }
  HOLM_FOR_OPS (func, holm_op_body(module, 0)) {
    if (!holm_func_body(func) &&
        holm_map_get(types, holm_symbol_name(func)) != holm_func_type(func)) {
      return holm_error(context, holm_op_loc(func),
                        "the passes added or changed a function, which "
                        "TensorFlow does not take from a plugin");
    }
  }
  return true;
}

bool graph_transform(HolmArena *arena, HolmSource *source,
                     HolmAttrList preserved, HolmPipeline *pipeline,
                     HolmStr *result) {
  HolmContext *context = holm_source_context(source);
  HolmOp *module = read_graph(source);
  if (!module) return false;
  preserved = preserve(arena, module, preserved);
  const HolmMap *types = function_types(arena, module);

  uint64_t num_edits = holm_context_num_edits(context);
  if (!holm_pipeline_run(pipeline, module)) return false;
  if (holm_context_num_edits(context) == num_edits) return true;

  size_t size = 0;
  char *bytes = holm_write_to_memory(
      module, "graphdef", (HolmPrintOptions){.flags = HOLM_PRINT_VERIFIED},
      &size);
  if (!bytes) return false;
  HolmStr graph = {bytes, size};
  if (!check_result(
          arena,
          holm_source_from_memory(context, holm_source_name(source), graph, 1),
          preserved, types)) {
    holm_free(bytes);
    return false;
  }
  *result = graph;
  return true;
}
