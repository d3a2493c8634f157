// Keeps what lies between some tensors of a model and some others:
//
//   x -> mid -> act -> y     inputs=mid outputs=act     Placeholder mid -> act
//
// In a graph the inputs become Placeholders, and in any other function
// arguments. Inputs of the model that the outputs still need stay inputs.

#include "holm/sdk/cut.h"

#include "holm/dialects/func.h"
#include "holm/dialects/tf_executor.h"
#include "holm/dialects/tf_type.h"
#include "holm/sdk/nodes.h"
#include "holm/sdk/shape.h"
#include "plugins/passes/shipping/cut/block.h"
#include "plugins/passes/shipping/lib/steps.h"
#include "plugins/passes/shipping/lib/tensor_names.h"

static bool find_all(const HolmNamedGraph *graph, HolmAttrList names,
                     HolmValueList *values) {
  for (size_t i = 0; i < names.size; i++) {
    HolmValue *value =
        holm_named_graph_require(graph, holm_attr_as_str(names.data[i]));
    if (!value) return false;
    HOLM_PUSH(graph->arena, values, value);
  }
  return true;
}

static bool check_inputs(HolmValueList inputs) {
  for (size_t i = 0; i < inputs.size; i++) {
    const HolmOp *op = holm_node_op(holm_value_op(inputs.data[i]));
    if (holm_tf_executor_is_control(inputs.data[i]))
      return holm_op_error(op, "gives no tensor, so it cannot be an input");
    if (holm_str_is(holm_op_dialect(op), "tf_executor") &&
        !holm_op_is(op, HOLM_TF_EXECUTOR_EXIT))
      return holm_op_error(
          op,
          "is part of a branch or a loop, so it cannot be an input; "
          "run --functionalize-control-flow first");
  }
  return true;
}

// The shapes come from a copy, so that the nodes stay as they are.
static HolmShape *infer_shapes(const HolmNamedGraph *graph,
                               HolmAttrList names) {
  HolmOp *copy = holm_op_clone(holm_op_parent(graph->func), NULL);
  HolmShape *shapes = NULL;
  if (steps_run(copy, "tf-shape-inference")) {
    TensorNames known =
        tensor_names_read(graph->arena, holm_module_entry(copy));
    shapes = HOLM_NEW(graph->arena, HolmShape, names.size);
    for (size_t i = 0; i < names.size; i++) {
      const HolmValue *value =
          tensor_names_find(&known, holm_attr_as_str(names.data[i]));
      shapes[i] = value ? holm_value_shape(value) : HOLM_UNRANKED;
    }
  }
  holm_op_erase(copy);
  return shapes;
}

static void set_shape(HolmValue *input, HolmShape shape) {
  HolmOp *op = holm_node_op(holm_value_op(input));
  const HolmType *type = holm_type_tensor(holm_value_element(input), shape);
  holm_op_set_attr(op, "shape", holm_tf_shape_attr(holm_op_context(op), shape));
  holm_value_set_type(holm_op_result(op, 0), type);
  holm_value_set_type(input, type);
}

static void feed(HolmNamedGraph *graph, HolmValueList inputs,
                 const HolmShape *shapes) {
  HolmMap *fed = holm_map_create(graph->arena);
  for (size_t i = 0; i < inputs.size; i++) {
    HolmValue *old = inputs.data[i];
    if (!holm_map_get(fed, old))
      holm_map_set(fed, old, holm_named_graph_feed(graph, old));
    inputs.data[i] = holm_map_get(fed, old);
    if (inputs.data[i] != old && !shapes[i].is_unranked)
      set_shape(inputs.data[i], shapes[i]);
  }
}

// Without names, the outputs are what the graph gives now.
static HolmValueList present_outputs(const HolmNamedGraph *graph,
                                     HolmTable *is_upstream) {
  HolmFetches fetches = holm_fetches_of(graph->arena, graph->func);
  HOLM_PUSH_ALL(graph->arena, &fetches.tensors, fetches.controls);
  HolmValueList outputs = {0};
  for (size_t i = 0; i < fetches.tensors.size; i++) {
    const HolmOp *node = holm_value_op(fetches.tensors.data[i]);
    if (node && !*(bool *)holm_table_op(is_upstream, node))
      HOLM_PUSH(graph->arena, &outputs, fetches.tensors.data[i]);
  }
  return outputs;
}

static HolmTable *needed_by(HolmArena *arena, HolmValueList values) {
  HolmOpList nodes = {0};
  for (size_t i = 0; i < values.size; i++)
    HOLM_PUSH(arena, &nodes, holm_value_op(values.data[i]));
  return holm_nodes_needed_by(arena, nodes);
}

static bool cut_graph(HolmPass *pass, HolmOp *func) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmAttrList input_names = holm_pass_list(pass, "inputs");
  HolmAttrList output_names = holm_pass_list(pass, "outputs");
  HolmNamedGraph graph;
  HolmValueList inputs = {0}, outputs = {0};
  if (!holm_named_graph_read(arena, func, &graph) ||
      !find_all(&graph, input_names, &inputs) ||
      !find_all(&graph, output_names, &outputs) || !check_inputs(inputs))
    return false;
  // Once a node is marked as fed, nothing is inferred about it.
  const HolmShape *shapes =
      inputs.size ? infer_shapes(&graph, input_names) : NULL;
  if (inputs.size && !shapes) return false;
  if (!output_names.size)
    outputs = present_outputs(&graph, needed_by(arena, inputs));
  // As results of the graph, the outputs follow a tensor that is fed.
  holm_named_graph_cut(&graph, inputs, outputs);
  feed(&graph, inputs, shapes);
  HolmFetches fetches = holm_fetches_of(arena, func);
  for (size_t i = 0; i < outputs.size; i++) {
    if (holm_tf_executor_is_control(outputs.data[i]))
      HOLM_PUSH(arena, &fetches.tensors, outputs.data[i]);
  }
  holm_named_graph_cut(&graph, inputs, fetches.tensors);
  holm_module_keep_reachable(arena, func);
  return true;
}

static bool run(HolmPass *pass, HolmOp *module) {
  if (!holm_pass_list(pass, "inputs").size &&
      !holm_pass_list(pass, "outputs").size)
    return holm_op_error(
        module,
        "needs somewhere to be cut, as in --cut='inputs=a,b outputs=c'");
  HolmOp *func = holm_module_entry(module);
  if (!func) return false;
  bool is_graph =
      holm_func_has_named_nodes(func) || holm_tf_executor_graph_of(func);
  return (is_graph ? cut_graph : block_cut)(pass, func);
}

static const HolmOptionDef OPTIONS[] = {
    {"inputs", HOLM_OPTION_LIST, NULL, "Tensors that callers will feed"},
    {"outputs", HOLM_OPTION_LIST, NULL,
     "Tensors that they will fetch; without it, the present ones"},
};

HOLM_PASS_PLUGIN(
        .name = "cut",
        .summary = "Keep what lies between some inputs and outputs",
        .anchor = HOLM_MODULE,
        .needs =
            "dialect:func dialect:tf dialect:tf_executor dialect:tf_type "
            "pass:tf-shape-inference",
        .liberties = HOLM_LIBERTY_REWRITES_EFFECTS, .run = run,
        .options = HOLM_ROWS(OPTIONS));
