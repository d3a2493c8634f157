#include "plugins/formats/saved_model/meta_graph.h"

#include "plugins/formats/graphdef/export/export.h"
#include "plugins/formats/graphdef/import/import.h"
#include "plugins/formats/graphdef/message/fields.h"
#include "plugins/formats/graphdef/message/names.h"
#include "plugins/formats/saved_model/fields.h"
#include "plugins/formats/saved_model/outline.h"
#include "plugins/formats/saved_model/pins.h"

#define OUTLINE_ATTR "saved_model.outline"

// The top graph of a TensorFlow 2 model only hands variables and inputs to
// functions. While those keep their signatures, it can always be put back.
static bool has_spare_graph(HolmStr meta_graph) {
  return wire_find(meta_graph, META_GRAPH_OBJECT_GRAPH_DEF).number != 0;
}

HolmOp *meta_graph_import(HolmArena *arena, HolmContext *context,
                          const char *path, HolmStr meta_graph) {
  HolmStr graph = wire_bytes(meta_graph, META_GRAPH_GRAPH_DEF);
  HolmOp *module = graphdef_import(context, path, graph);
  if (!module) return NULL;
  WireWriter rest = {.arena = arena};
  WIRE_FOR_FIELDS (field, meta_graph) {
    if (field.number != META_GRAPH_GRAPH_DEF) wire_put_raw(&rest, field.whole);
  }
  holm_op_set_attr(module, META_GRAPH_ATTR,
                   holm_attr_string(context, wire_written(&rest)));

  References references = references_find(arena, context, meta_graph);
  bool has_spare = has_spare_graph(meta_graph);
  const HolmMap *functions =
      pins_add_functions(arena, module, references, has_spare);
  pins_add_nodes(arena, module, references.nodes);
  HolmStr outline = outline_make(arena, context, graph, functions, has_spare);
  holm_op_set_attr(module, OUTLINE_ATTR, holm_attr_string(context, outline));
  return module;
}

bool meta_graph_is_module(const HolmOp *op) {
  return holm_op_is(op, HOLM_MODULE) && holm_op_attr(op, META_GRAPH_ATTR);
}

bool read_kept_message(Schema *schema, const HolmOp *module, const char *name,
                       const char *type, HolmStr *message) {
  const HolmAttr *attr = holm_op_attr(module, name);
  const char *problem =
      attr && holm_attr_kind(attr) != HOLM_ATTR_STRING
          ? "it is no string"
          : schema_normalize(schema, type, holm_attr_as_str(attr), message);
  return !problem || holm_op_error(module, "needs '%s' as it was read, but %s",
                                   name, problem);
}

static HolmStr with_nodes_of(HolmArena *arena, HolmStr graph, HolmStr outline) {
  WireWriter writer = {.arena = arena};
  WIRE_FOR_EACH (node, outline, GRAPH_NODE) wire_put_raw(&writer, node.whole);
  WIRE_FOR_FIELDS (field, graph) {
    if (field.number != GRAPH_NODE) wire_put_raw(&writer, field.whole);
  }
  return wire_written(&writer);
}

static bool refuse(const HolmOp *module, const char *problem) {
  return holm_op_error(module,
                       "no longer fits its SavedModel: %s; leave out the pass "
                       "that did this",
                       problem);
}

// Returns false after an error if `*graph` cannot be made to fit `rest`.
static bool fit_graph(HolmArena *arena, const HolmOp *module, HolmStr rest,
                      HolmStr outline, HolmStr *graph) {
  HolmContext *context = holm_op_context(module);
  const char *problem =
      outline_check_functions(arena, context, outline, *graph);
  if (problem) return refuse(module, problem);
  problem = outline_check_nodes(arena, context, outline, *graph,
                                references_find(arena, context, rest).nodes);
  if (!problem) problem = pins_check(arena, module);
  if (!problem) return true;
  if (!has_spare_graph(rest)) return refuse(module, problem);
  holm_report(context, HOLM_SEVERITY_WARNING, holm_op_loc(module),
              "the changes to @main are left out, as with them %s", problem);
  *graph = with_nodes_of(arena, *graph, outline);
  return true;
}

bool meta_graph_export(Schema *schema, const HolmOp *module,
                       WireWriter *writer) {
  HolmStr rest = {0};
  HolmStr outline = {0};
  HolmStr graph = {0};
  if (!read_kept_message(schema, module, META_GRAPH_ATTR, "MetaGraph", &rest) ||
      !read_kept_message(schema, module, OUTLINE_ATTR, "Graph", &outline) ||
      !graphdef_export(writer->arena, module, (ExportOptions){0}, &graph) ||
      !fit_graph(writer->arena, module, rest, outline, &graph))
    return false;
  WIRE_FOR_EACH (info, rest, META_GRAPH_META_INFO_DEF)
    wire_put_raw(writer, info.whole);
  wire_put_bytes(writer, META_GRAPH_GRAPH_DEF, graph);
  WIRE_FOR_FIELDS (field, rest) {
    if (field.number > META_GRAPH_GRAPH_DEF) wire_put_raw(writer, field.whole);
  }
  return true;
}
