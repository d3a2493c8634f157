#include "plugins/formats/graphdef/import/import.h"

#include "holm/dialects/tf_executor.h"
#include "plugins/formats/graphdef/import/function.h"
#include "plugins/formats/graphdef/import/library.h"
#include "plugins/formats/graphdef/import/locations.h"

// A few bytes of a file can stand for any number of outputs or elements. This
// is how much memory they may take in all, besides a share for each byte.
enum { BASE_BUDGET = 1 << 28, BUDGET_PER_BYTE = 1 << 8 };

static const HolmAttr *i32_attr(const Importer *importer, int64_t value) {
  return holm_attr_integer(importer->elements.of[DT_INT32], value);
}

static const HolmAttr *versions_attr(const Importer *importer,
                                     HolmStr versions) {
  HolmAttrList bad = {0};
  HolmStr list = wire_bytes(versions, VERSIONS_BAD_CONSUMERS);
  for (uint64_t version = 0; wire_take_varint(&list, &version);)
    HOLM_PUSH(importer->arena, &bad, i32_attr(importer, (int64_t)version));
  Attrs attrs = {0};
  attrs_set(importer, &attrs, "bad_consumers",
            holm_attr_array(importer->context, bad));
  attrs_set(importer, &attrs, "min_consumer",
            i32_attr(importer, wire_int(versions, VERSIONS_MIN_CONSUMER)));
  attrs_set(importer, &attrs, "producer",
            i32_attr(importer, importer->producer));
  return holm_attr_dict(importer->context, attrs.data, attrs.size);
}

static void keep_other_fields(const Importer *importer, HolmStr graph,
                              HolmStr library_rest, Attrs *attrs) {
  HolmWireWriter rest = {.arena = importer->arena};
  WIRE_FOR_FIELDS (field, graph) {
    if (field.number == GRAPH_LIBRARY) {
      if (library_rest.size || !importer->library.size)
        attrs_set(importer, attrs, KEPT_LIBRARY,
                  importer_string(importer, library_rest));
    } else if (field.number != GRAPH_NODE && field.number != GRAPH_VERSIONS) {
      holm_wire_put_raw(&rest, field.whole);
    }
  }
  attrs_keep(importer, attrs, KEPT_REST, holm_wire_written(&rest));
}

static bool fill_module(Importer *importer, HolmStr graph, HolmOp *module) {
  WireField versions = wire_find(graph, GRAPH_VERSIONS);
  importer->producer = (int32_t)wire_int(versions.bytes, VERSIONS_PRODUCER);
  locations_add_traces(importer, importer->options->debug_info);
  locations_add_traces(importer, wire_bytes(graph, GRAPH_DEBUG_INFO));

  HolmWireWriter library_rest = {.arena = importer->arena};
  if (!library_read(importer, wire_bytes(graph, GRAPH_LIBRARY), &library_rest))
    return false;
  // This goes through the whole file, so it comes while the IR is small.
  Attrs attrs = {0};
  if (versions.number || !importer->is_lossless)
    attrs_set(importer, &attrs, TF_VERSIONS,
              versions_attr(importer, versions.bytes));
  if (importer->is_lossless)
    keep_other_fields(importer, graph, holm_wire_written(&library_rest),
                      &attrs);
  holm_op_set_attrs(module,
                    holm_attr_dict(importer->context, attrs.data, attrs.size));

  HolmBlock *body = holm_op_body(module, 0);
  if (!function_add_main(importer, graph, body)) return false;
  // Each function may queue more.
  for (size_t i = 0; i < importer->queue.size; i++) {
    if (!function_add(importer, importer->queue.data[i], body)) return false;
  }
  return true;
}

HolmOp *graphdef_import(const HolmSource *source, HolmStr graph,
                        const ImportOptions *options) {
  HolmContext *context = holm_source_context(source);
  HolmArena *arena = holm_arena_create();
  Importer importer = {
      .context = context,
      .arena = arena,
      .graph_arena = holm_arena_create(),
      .path = holm_source_name(source),
      .source = source,
      .options = options,
      .is_lossless = !options->is_as_tensorflow,
      .schema = schema_of_graphs(context, arena),
      .control_type = holm_tf_executor_control_type(context),
      .functions = {.arena = arena},
      .symbols = holm_uniquifier_create(arena, context),
      .kinds = {.arena = arena},
      .values = {.arena = arena},
      .borrowed = {.arena = arena},
      .blanked = {.arena = arena},
      .kept_name = holm_attr_string(context, holm_str(KEPT_NAME)),
      .budget = BASE_BUDGET + (uint64_t)graph.size * BUDGET_PER_BYTE};
  HolmOp *module = holm_module_create(context, holm_loc_unknown());
  if (!importer.control_type ||
      !element_types_load(&importer.elements, context) ||
      !fill_module(&importer, graph, module)) {
    holm_op_erase(module);
    module = NULL;
  }
  holm_arena_destroy(importer.graph_arena);
  holm_arena_destroy(arena);
  return module;
}
