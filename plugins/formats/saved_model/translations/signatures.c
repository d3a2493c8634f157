// Makes a function of the part of the graph that each signature needs, and of
// those that initialize and restore the model.

#include "holm/dialects/func.h"
#include "holm/dialects/tf_executor.h"
#include "holm/dialects/tf_type.h"
#include "holm/sdk/nodes.h"
#include "holm/sdk/text_buffer.h"
#include "plugins/formats/graphdef/message/names.h"
#include "plugins/formats/saved_model/fields.h"
#include "plugins/formats/saved_model/translations/exporter.h"

typedef struct Cutter {
  Exporter *exporter;
  bool lifts_variables;
  Restores restores;
  HolmMap *bound;  // The global tensor or the asset for a node, by its name.
} Cutter;

// The arguments or the results of one function.
typedef struct Side {
  HolmValueList values;
  HolmAttrList dicts;
  HolmTextBuffer names;
} Side;

// A sparse or ragged endpoint has a place for each of its tensors.
static bool find_side(const Exporter *exporter, const HolmNamedGraph *graph,
                      Endpoints endpoints, Side *side) {
  side->names.arena = exporter->arena;
  for (size_t i = 0; i < endpoints.size; i++) {
    HolmAttrList tensors = endpoints.data[i].tensors;
    for (size_t j = 0; j < tensors.size; j++) {
      HolmValue *value =
          holm_named_graph_require(graph, holm_attr_as_str(tensors.data[j]));
      if (!value) return false;
      if (holm_tf_executor_is_control(value))
        return holm_op_error(holm_node_op(holm_value_op(value)),
                             "is in a signature, but gives no tensor");
      const HolmAttr *path[] = {
          exporter_string(exporter, endpoints.data[i].key),
          holm_attr_i64(exporter->context, (int64_t)j)};
      HOLM_PUSH(exporter->arena, &side->values, value);
      HOLM_PUSH(
          exporter->arena, &side->dicts,
          exporter_dict(exporter, INDEX_PATH,
                        holm_attr_array(
                            exporter->context,
                            (HolmAttrList){path, 1 + (tensors.size > 1), 0})));
      holm_text_add_format(&side->names, "%s%s",
                           side->names.bytes.size ? "," : "",
                           holm_attr_as_str(tensors.data[j]).data);
    }
  }
  return true;
}

static const HolmAttr *node_name(const HolmOp *node) {
  return holm_op_attr(holm_node_op(node), HOLM_TF_NODE_NAME_ATTR);
}

// Sets `*global` if the checkpoint has a value for the variable of `node`.
static bool find_global(Cutter *cutter, const HolmOp *node, HolmOp **global) {
  Exporter *exporter = cutter->exporter;
  const HolmOp *variable =
      holm_node_op(holm_map_get(exporter->graph.nodes, node_name(node)));
  if (!restores_of(cutter->restores, variable)) return true;
  Checkpoint *checkpoint = exporter_checkpoint(exporter);
  const HolmAttr *value =
      checkpoint ? variable_read(checkpoint, variable,
                                 variable_source(cutter->restores, variable))
                 : NULL;
  if (!value) return false;
  *global = exporter_add_global(exporter, variable_name(variable), value, true);
  holm_map_set(cutter->bound, node_name(node), *global);
  return true;
}

// A reference that is only read stands for one read of the global tensor.
static bool read_in_place_of(HolmNamedGraph *graph, HolmOp *node,
                             HolmValue **handle) {
  HOLM_FOR_USES (use, holm_op_result(node, 0)) {
    const HolmOp *user = holm_use_op(use);
    if (holm_op_num_results(user) &&
        holm_tf_type_is_ref(holm_op_result_type(user, 0)))
      return holm_op_error(
          user,
          "needs a reference variable, which no global tensor can be; "
          "use --savedmodel-signaturedefs-to-mlir-lite, or holm-opt");
  }
  const HolmType *type = variable_type(holm_node_op(node));
  *handle = holm_op_result(
      holm_named_graph_add(graph, node, holm_attr_as_str(node_name(node)),
                           &(HolmOpSpec){.name = HOLM_TF_READ_VARIABLE,
                                         .loc = holm_op_loc(node),
                                         .operands = {handle, 1, 0},
                                         .result_types = {&type, 1, 0}}),
      0);
  return true;
}

static bool bind_nodes(Cutter *cutter, HolmNamedGraph *graph,
                       HolmAttrList *dicts) {
  HOLM_FOR_OPS (node, graph->body) {
    HolmOp *op = holm_node_op(node);
    holm_op_set_attr(op, HOLM_TF_PINNED_ATTR, NULL);
    holm_op_set_attr(op, HOLM_TF_FED_ATTR, NULL);
    HolmOp *bound =
        node_name(node) ? holm_map_get(cutter->bound, node_name(node)) : NULL;
    if (!bound && cutter->lifts_variables && op_is_variable(op) &&
        !find_global(cutter, node, &bound))
      return false;
    if (!bound) continue;
    HolmValue *value =
        exporter_bind(cutter->exporter, graph->func, bound, dicts);
    if (holm_tf_type_is_ref(holm_op_result_type(op, 0)) &&
        !read_in_place_of(graph, node, &value))
      return false;
    holm_value_replace_uses(holm_op_result(node, 0), value);
  }
  return true;
}

// `target` is a node to run, or empty.
static HolmOp *add_function(Cutter *cutter, HolmStr name,
                            const Signature *signature, HolmStr target) {
  Exporter *exporter = cutter->exporter;
  HolmArena *arena = exporter->arena;
  HolmOp *func =
      holm_symbols_add_clone(exporter->symbols, exporter->graph.func, name);
  HolmNamedGraph graph;
  Side inputs = {0}, outputs = {0};
  if (!holm_named_graph_read(arena, func, &graph) ||
      !find_side(exporter, &graph, signature->inputs, &inputs) ||
      !find_side(exporter, &graph, signature->outputs, &outputs))
    return NULL;
  HolmFetches fetches = {outputs.values, outputs.dicts, {0}};
  const HolmValue *run =
      target.size ? holm_named_graph_require(&graph, target) : NULL;
  if (target.size && !run) return NULL;
  if (run)
    HOLM_PUSH(arena, &fetches.controls,
              holm_tf_executor_control(holm_value_op(run)));
  holm_fetches_set(arena, func, fetches);
  for (size_t i = 0; i < inputs.values.size; i++) {
    HolmValue *fed = inputs.values.data[i];
    holm_value_replace_uses(
        fed, holm_block_add_arg(holm_func_body(func), holm_value_type(fed),
                                holm_value_loc(fed)));
  }
  holm_nodes_erase_unfetched(arena, func);
  graph.body = holm_tf_executor_body(holm_tf_executor_graph_of(func));
  if (!bind_nodes(cutter, &graph, &inputs.dicts)) return NULL;
  holm_fetches_set(arena, func, holm_fetches_of(arena, func));
  holm_nodes_erase_unfetched(arena, func);
  holm_nodes_forget_lost_colocations(arena, func);
  holm_func_set_dicts(func, HOLM_FUNC_ARG_ATTRS, inputs.dicts);
  holm_op_set_attr(func, HOLM_TF_WHOLE_GRAPH_ATTR, NULL);
  holm_op_set_attr(func, EXPORTED_NAMES,
                   exporter_array(exporter, exporter_string(exporter, name)));
  HolmNamedAttr lists[] = {
      holm_named_attr(exporter->context, "control_outputs",
                      exporter_string(exporter, target)),
      holm_named_attr(exporter->context, "inputs",
                      exporter_string(exporter, holm_text_view(&inputs.names))),
      holm_named_attr(
          exporter->context, "outputs",
          exporter_string(exporter, holm_text_view(&outputs.names)))};
  holm_op_set_attr(func, TF_ENTRY_FUNCTION,
                   holm_attr_dict(exporter->context, lists, HOLM_COUNT(lists)));
  return func;
}

static bool add_initializer(Cutter *cutter, const char *type,
                            const Signature *signature, HolmStr target,
                            HolmAttrList *refs) {
  Exporter *exporter = cutter->exporter;
  HolmOp *func = add_function(
      cutter,
      text_join(exporter->arena,
                holm_str("__tf_saved_model_session_initializer"), "_", target),
      signature, target);
  if (!func) return false;
  holm_op_set_attr(func, "tf_saved_model.initializer_type",
                   exporter_string(exporter, holm_str(type)));
  HOLM_PUSH(exporter->arena, refs, holm_attr_symbol(holm_symbol_name(func)));
  return true;
}

static bool add_initializers(Cutter *cutter) {
  Exporter *exporter = cutter->exporter;
  const Model *model = &exporter->model;
  HolmAttrList refs = {0};
  const HolmAttr *path = exporter_string(
      exporter, wire_bytes(wire_bytes(model->message, META_GRAPH_SAVER_DEF),
                           SAVER_FILENAME_TENSOR_NAME));
  Endpoint prefix = {.key = holm_str("__tf_file_prefix"),
                     .tensors = {&path, 1, 0}};
  if (!cutter->lifts_variables && model->restorer.size &&
      !add_initializer(cutter, "restore_op",
                       &(Signature){.inputs = {&prefix, 1, 0}}, model->restorer,
                       &refs))
    return false;
  if (model->initializer.size &&
      !add_initializer(cutter, "init_op", &(Signature){0}, model->initializer,
                       &refs))
    return false;
  return !refs.size ||
         holm_op_create_before(
             holm_block_first(holm_op_body(exporter->module, 0)),
             &(HolmOpSpec){.name = "tf_saved_model.session_initializer",
                           .loc = holm_op_loc(exporter->module),
                           .attrs = exporter_dict(
                               exporter, "initializers",
                               holm_attr_array(exporter->context, refs))});
}

bool signatures_export(Exporter *exporter, bool lifts_variables) {
  const Model *model = &exporter->model;
  Cutter cutter = {exporter, lifts_variables,
                   restores_find(&exporter->graph, model),
                   holm_map_create(exporter->arena)};
  for (HolmStr rest = exporter->wanted; rest.size;) {
    if (!model_signature(exporter->arena, exporter->module, model,
                         text_take_until(&rest, ',')))
      return false;
  }
  for (size_t i = 0; i < model->assets.size; i++) {
    const HolmValue *tensor =
        holm_named_graph_find(&exporter->graph, model->assets.data[i].tensor);
    if (tensor && !holm_tf_executor_is_control(tensor))
      holm_map_set(
          cutter.bound, node_name(holm_value_op(tensor)),
          exporter_add_asset(exporter, model->assets.data[i].filename));
  }
  for (size_t i = 0; i < model->signatures.size; i++) {
    const Signature *signature = &model->signatures.data[i];
    if (exporter_wants(exporter, signature->key) &&
        !add_function(&cutter, signature->key, signature, holm_str("")))
      return false;
  }
  return add_initializers(&cutter);
}
