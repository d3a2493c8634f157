#include "plugins/formats/saved_model/meta_graph.h"

#include "plugins/formats/graphdef/export/export.h"
#include "plugins/formats/graphdef/import/import.h"
#include "plugins/formats/graphdef/message/names.h"
#include "plugins/formats/saved_model/fields.h"
#include "plugins/formats/saved_model/outline.h"
#include "plugins/formats/saved_model/pins.h"
#include "plugins/lib/proto/fields.h"

HolmOp *meta_graph_import(HolmArena *arena, const HolmSource *source,
                          HolmStr meta_graph) {
  HolmContext *context = holm_source_context(source);
  HolmStr graph = wire_bytes(meta_graph, META_GRAPH_GRAPH_DEF);
  HolmOp *module = graphdef_import(source, graph, &(ImportOptions){0});
  if (!module) return NULL;
  HolmWireWriter rest = {.arena = arena};
  WIRE_FOR_FIELDS (field, meta_graph) {
    if (field.number != META_GRAPH_GRAPH_DEF)
      holm_wire_put_raw(&rest, field.whole);
  }
  holm_op_set_attr(module, META_GRAPH_ATTR,
                   holm_attr_string(context, holm_wire_written(&rest)));

  References references = references_find(arena, context, meta_graph);
  const HolmMap *functions = pins_add_functions(arena, module, references);
  pins_add_nodes(arena, module, references.nodes);
  pins_add_captures(arena, module, references);
  HolmStr outline = outline_make(arena, context, graph, functions);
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

// Whether the rest of the model still fits `graph`, which is that of `module`.
static bool check_fit(HolmArena *arena, const HolmOp *module, HolmStr rest,
                      HolmStr outline, HolmStr graph) {
  HolmContext *context = holm_op_context(module);
  References references = references_find(arena, context, rest);
  const char *problem = outline_check_functions(arena, context, outline, graph);
  if (!problem)
    problem =
        outline_check_nodes(arena, context, outline, graph, references.nodes);
  if (!problem) problem = pins_check(arena, module);
  if (!problem) problem = pins_check_captures(arena, module, references);
  return !problem ||
         holm_op_error(module, "no longer fits its SavedModel: %s", problem);
}

static bool export_graph(Schema *schema, HolmArena *arena, const HolmOp *module,
                         HolmStr rest, Lent *lent, HolmStr *graph) {
  HolmStr outline = {0};
  if (!read_kept_message(schema, module, OUTLINE_ATTR, "Graph", &outline))
    return false;
  HolmOp *lowered = graphdef_lower(module);
  bool ok =
      lowered &&
      graphdef_export(arena, lowered, (ExportOptions){.lent = lent}, graph) &&
      check_fit(arena, lowered, rest, outline, *graph);
  if (lowered && lowered != module) holm_op_erase(lowered);
  return ok;
}

// Whether a node is gone that the records of Switch/Merge control flow list.
static bool has_lost_contexts(HolmArena *arena, const HolmOp *module,
                              HolmStr rest, HolmStr graph) {
  HolmContext *context = holm_op_context(module);
  return outline_loses_records(
      arena, context, holm_attr_as_str(holm_op_attr(module, OUTLINE_ATTR)),
      graph, references_find(arena, context, rest).nodes);
}

bool meta_graph_export(Schema *schema, const HolmOp *module, Lent *lent,
                       HolmWireWriter *writer) {
  HolmStr rest = {0};
  HolmStr graph = {0};
  if (!read_kept_message(schema, module, META_GRAPH_ATTR, "MetaGraph", &rest) ||
      !export_graph(schema, writer->arena, module, rest, lent, &graph))
    return false;
  bool is_functionalized =
      has_lost_contexts(writer->arena, module, rest, graph);
  WIRE_FOR_EACH (info, rest, META_GRAPH_META_INFO_DEF)
    holm_wire_put_raw(writer, info.whole);
  holm_wire_put_bytes(writer, META_GRAPH_GRAPH_DEF, graph);
  WIRE_FOR_FIELDS (field, rest) {
    if (field.number > META_GRAPH_GRAPH_DEF &&
        !(is_functionalized && references_are_contexts(field)))
      holm_wire_put_raw(writer, field.whole);
  }
  return true;
}
