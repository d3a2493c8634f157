// Gathers the summary of a module.

#include <stdlib.h>

#include "holm/dialects/func.h"
#include "holm/dialects/tf_executor.h"
#include "holm/dialects/tfl.h"
#include "holm/loader.h"
#include "holm/pipeline.h"
#include "holm/sdk/cut.h"
#include "holm/sdk/edges.h"
#include "holm/sdk/islands.h"
#include "holm/sdk/model_size.h"
#include "holm/sdk/nodes.h"
#include "holm/strings.h"
#include "plugins/formats/graphdef/message/names.h"
#include "plugins/formats/saved_model/fields.h"
#include "plugins/formats/saved_model/model/model.h"
#include "plugins/formats/summary/summary.h"

// ## Ops and weights

typedef struct Counter {
  HolmArena *arena;
  HolmContext *context;
  HolmMap *counts;  // By name.
  HOLM_LIST(Count *) all;
} Counter;

static void count(Counter *counter, HolmStr name) {
  const HolmAttr *key = holm_attr_string(counter->context, name);
  Count *entry = holm_map_get(counter->counts, key);
  if (!entry) {
    entry = HOLM_NEW(counter->arena, Count, 1);
    entry->name = holm_attr_as_str(key);
    holm_map_set(counter->counts, key, entry);
    HOLM_PUSH(counter->arena, &counter->all, entry);
  }
  entry->count++;
}

static int compare_counts(const void *first, const void *second) {
  const Count *a = first, *b = second;
  if (a->count != b->count) return a->count > b->count ? -1 : 1;
  return holm_str_compare(a->name, b->name);
}

static Counts sorted(const Counter *counter) {
  Counts counts = {0};
  for (size_t i = 0; i < counter->all.size; i++)
    HOLM_PUSH(counter->arena, &counts, *counter->all.data[i]);
  if (counts.size)
    qsort(counts.data, counts.size, sizeof(Count), compare_counts);
  return counts;
}

static void count_ops(HolmArena *arena, HolmOp *module, Summary *summary) {
  enum { ALL, CUSTOM, FLEX, NUM_COUNTERS };
  Counter counters[NUM_COUNTERS];
  for (size_t i = 0; i < NUM_COUNTERS; i++)
    counters[i] =
        (Counter){arena, holm_op_context(module), holm_map_create(arena), {0}};
  bool is_lite = holm_op_attr(module, HOLM_TFL_SCHEMA_VERSION_ATTR) != NULL;
  HOLM_WALK (op, module) {
    summary->num_functions += holm_op_is(op, HOLM_FUNC);
    if (!holm_op_is_node(op)) continue;
    summary->num_nodes++;
    count(&counters[ALL], holm_op_name(op));
    const HolmAttr *code = holm_op_attr(
        op, holm_op_is(op, HOLM_TFL_CUSTOM) ? "custom_code" : KEPT_CUSTOM);
    HolmStr name = holm_attr_as_str(code);
    if (code) {
      count(&counters[is_lite && text_accept(&name, "Flex") ? FLEX : CUSTOM],
            name);
    } else if (is_lite && holm_str_is(holm_op_dialect(op), "tf") &&
               !holm_tfl_is_constant(op) && !holm_op_is(op, HOLM_TF_IF) &&
               !holm_op_is(op, HOLM_TF_WHILE)) {
      count(&counters[FLEX], holm_str_skip(holm_op_name(op), strlen("tf.")));
    }
    HolmWeights weights = holm_op_weights(op);
    Total *total =
        weights.is_variable ? &summary->variables : &summary->constants;
    *total =
        (Total){total->num_tensors + (weights.is_variable || weights.count),
                costs_add(total->num_elements, weights.count),
                costs_add(total->num_bytes, weights.num_bytes)};
  }
  summary->ops = sorted(&counters[ALL]);
  summary->custom_ops = sorted(&counters[CUSTOM]);
  summary->flex_ops = sorted(&counters[FLEX]);
}

// ## Versions

static HolmStr lite_runtime(const HolmOp *module) {
  HolmAttrList metadata = holm_attr_items(holm_dict_get(
      holm_op_attr(module, HOLM_TFL_MODEL_ATTR), holm_str("metadata")));
  for (size_t i = 0; i < metadata.size; i++) {
    HolmStr data =
        holm_attr_as_str(holm_dict_get(metadata.data[i], holm_str("data")));
    if (data.size && holm_str_is(holm_attr_as_str(holm_dict_get(
                                     metadata.data[i], holm_str("name"))),
                                 "min_runtime_version"))
      return holm_str_take_until(&data, '\0');
  }
  return holm_str("");
}

static void read_versions(HolmArena *arena, const HolmOp *module,
                          Summary *summary) {
  const HolmAttr *versions = holm_op_attr(module, TF_VERSIONS);
  long long producer =
      holm_attr_as_int(holm_dict_get(versions, holm_str("producer")));
  long long consumer =
      holm_attr_as_int(holm_dict_get(versions, holm_str("min_consumer")));
  HolmStr release = wire_bytes(
      wire_bytes(holm_attr_as_str(holm_op_attr(module, META_GRAPH_ATTR)),
                 META_GRAPH_META_INFO_DEF),
      META_INFO_TENSORFLOW_VERSION);
  HolmStr lite = lite_runtime(module);
  if (producer)
    summary->written_by =
        holm_str(holm_arena_format(arena, "GraphDef version %lld", producer));
  if (release.size)
    summary->written_by =
        text_join(arena, holm_str("TensorFlow"), " ", release);
  if (consumer)
    summary->oldest_runtime =
        holm_str(holm_arena_format(arena, "GraphDef version %lld", consumer));
  if (lite.size)
    summary->oldest_runtime =
        text_join(arena, holm_str("TensorFlow Lite"), " ", lite);
}

// ## Ways to call it

static Ports ports_of_side(HolmArena *arena, const HolmOp *func,
                           HolmTypeList types, const char *side,
                           const char *list) {
  HolmAttrList dicts = holm_func_dicts(arena, func, side, types.size);
  HolmStr names = holm_attr_as_str(
      holm_dict_get(holm_op_attr(func, TF_ENTRY_FUNCTION), holm_str(list)));
  Ports ports = {0};
  for (size_t i = 0; i < types.size; i++) {
    if (holm_dict_get(dicts.data[i], holm_str("tf_saved_model.bound_input")))
      continue;
    HolmAttrList path = holm_attr_items(
        holm_dict_get(dicts.data[i], holm_str("tf_saved_model.index_path")));
    Port port = {
        path.size ? holm_attr_as_str(path.data[path.size - 1]) : holm_str(""),
        names.size ? text_take_until(&names, ',') : holm_str(""),
        types.data[i]};
    if (!port.name.size) port = (Port){port.tensor, holm_str(""), port.type};
    if (!port.name.size)
      port.name = holm_str(holm_arena_format(arena, "#%zu", i));
    HOLM_PUSH(arena, &ports, port);
  }
  return ports;
}

static Entry entry_of_function(HolmArena *arena, const Costs *costs,
                               HolmOp *func) {
  HolmAttrList exported =
      holm_attr_items(holm_op_attr(func, "tf_saved_model.exported_names"));
  const HolmType *type = holm_func_type(func);
  return (Entry){holm_attr_as_str(exported.size ? exported.data[0]
                                                : holm_symbol_name(func)),
                 ports_of_side(arena, func, holm_type_inputs(type),
                               HOLM_FUNC_ARG_ATTRS, "inputs"),
                 ports_of_side(arena, func, holm_type_results(type),
                               HOLM_FUNC_RESULT_ATTRS, "outputs"),
                 costs_of(costs, func)};
}

// A graph takes its placeholders, and gives what nothing uses.
static Entry entry_of_graph(const HolmNamedGraph *graph, const Costs *costs) {
  HolmArena *arena = graph->arena;
  Entry entry = entry_of_function(arena, costs, graph->func);
  HOLM_FOR_OPS (node, graph->body) {
    if (holm_str_starts_with(holm_op_name(holm_node_op(node)),
                             "tf.Placeholder"))
      HOLM_PUSH(arena, &entry.inputs,
                (Port){holm_named_graph_name_of(graph, holm_op_result(node, 0)),
                       {0},
                       holm_op_result_type(node, 0)});
  }
  HolmValueList tensors = holm_fetches_of(arena, graph->func).tensors;
  for (size_t i = 0; i < tensors.size && i < entry.outputs.size; i++) {
    if (holm_value_op(tensors.data[i]))
      entry.outputs.data[i].name =
          holm_named_graph_name_of(graph, tensors.data[i]);
  }
  return entry;
}

static Ports ports_of_endpoints(HolmArena *arena, HolmContext *context,
                                Endpoints endpoints) {
  Ports ports = {0};
  for (size_t i = 0; i < endpoints.size; i++)
    HOLM_PUSH(arena, &ports,
              (Port){endpoints.data[i].key, endpoints.data[i].name,
                     endpoint_type(arena, context, &endpoints.data[i])});
  return ports;
}

static Entry entry_of_signature(const HolmNamedGraph *graph, const Costs *costs,
                                const Signature *signature) {
  HolmArena *arena = graph->arena;
  Entry entry = {signature->key,
                 ports_of_endpoints(arena, graph->context, signature->inputs),
                 ports_of_endpoints(arena, graph->context, signature->outputs),
                 0};
  HolmOpList roots = {0};
  for (size_t i = 0; i < entry.outputs.size; i++) {
    const HolmValue *output =
        holm_named_graph_find(graph, entry.outputs.data[i].tensor);
    if (output) HOLM_PUSH(arena, &roots, holm_value_op(output));
  }
  HolmTable *needed = holm_nodes_needed_by(arena, roots);
  HOLM_FOR_OPS (node, graph->body) {
    if (*(bool *)holm_table_op(needed, node))
      entry.multiply_adds =
          costs_add(entry.multiply_adds, costs_of(costs, node));
  }
  return entry;
}

// A file gives few shapes. An installation without passes makes do with those.
static bool infer_shapes(HolmArena *arena, HolmOp *main) {
  HolmContext *context = holm_op_context(main);
  if (!holm_context_provider(context, "pass:tf-shape-inference")) return true;
  holm_module_keep_reachable(arena, main);
  HolmPipeline *pipeline = holm_pipeline_create(context);
  bool ok = holm_pipeline_parse(
                pipeline,
                holm_str("tf-shape-inference,tf-executor-break-up-islands")) &&
            holm_pipeline_run(pipeline, holm_op_parent(main));
  holm_pipeline_destroy(pipeline);
  return ok;
}

static HolmOp *find_session_graph(const HolmOp *module) {
  HOLM_FOR_OPS (func, holm_op_body(module, 0)) {
    if (holm_op_is(func, HOLM_FUNC) && holm_func_body(func) &&
        holm_func_is_session_graph(func))
      return func;
  }
  return NULL;
}

static bool add_graph_entries(HolmArena *arena, HolmOp *copy, Model model,
                              Summary *summary) {
  HolmOp *main = find_session_graph(copy);
  HolmNamedGraph graph;
  if (!infer_shapes(arena, main)) return false;
  const Costs *costs = costs_create(arena, copy);
  const HolmOp *body = holm_tf_executor_graph_of(main);
  if (!body || !holm_graph_is_split(body) || holm_edges_are_remembered(main)) {
    HOLM_PUSH(arena, &summary->entries, entry_of_function(arena, costs, main));
    return true;
  }
  holm_named_graph_read(arena, main, &graph);
  for (size_t i = 0; i < model.signatures.size; i++)
    HOLM_PUSH(arena, &summary->entries,
              entry_of_signature(&graph, costs, &model.signatures.data[i]));
  if (!model.signatures.size)
    HOLM_PUSH(arena, &summary->entries, entry_of_graph(&graph, costs));
  return true;
}

static bool add_entries(HolmArena *arena, HolmOp *module, Summary *summary) {
  read_versions(arena, module, summary);
  if (find_session_graph(module)) {
    HolmOp *copy = holm_op_clone(module, NULL);
    bool ok =
        add_graph_entries(arena, copy, model_read(arena, module), summary);
    holm_op_erase(copy);
    return ok;
  }
  const Costs *costs = costs_create(arena, module);
  HOLM_FOR_OPS (func, holm_op_body(module, 0)) {
    if (holm_op_is(func, HOLM_FUNC) && holm_func_body(func) &&
        holm_symbol_is_public(func))
      HOLM_PUSH(arena, &summary->entries,
                entry_of_function(arena, costs, func));
  }
  return true;
}

bool summary_make(HolmArena *arena, const HolmOp *module, Summary *summary) {
  count_ops(arena, (HolmOp *)module, summary);
  if (!add_entries(arena, (HolmOp *)module, summary)) return false;
  HOLM_FOR_OPS (inner, holm_op_body(module, 0)) {
    if (!holm_op_is(inner, HOLM_MODULE) ||
        !holm_op_attr(inner, META_GRAPH_ATTR))
      continue;
    size_t first = summary->entries.size;
    if (!add_entries(arena, inner, summary)) return false;
    for (size_t i = first; i < summary->entries.size; i++)
      summary->entries.data[i].name =
          text_join(arena, holm_str(model_tags(arena, inner)), ": ",
                    summary->entries.data[i].name);
  }
  return true;
}
