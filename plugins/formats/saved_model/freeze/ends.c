// The inputs and outputs of the frozen graph. They are, in this order, those
// that the options name, those of an earlier cut, those of the signatures, or
// the unused results of the placeholders.

#include "holm/dialects/tf_executor.h"
#include "holm/dialects/tf_type.h"
#include "holm/sdk/nodes.h"
#include "holm/sdk/text_buffer.h"
#include "holm/strings.h"
#include "plugins/formats/graphdef/message/names.h"
#include "plugins/formats/saved_model/freeze/freezer.h"

static bool add_named(Freezer *freezer, HolmAttrList names,
                      HolmValueList *list) {
  for (size_t i = 0; i < names.size; i++) {
    HolmValue *value = holm_named_graph_require(
        &freezer->graph, holm_attr_as_str(names.data[i]));
    if (!value) return false;
    HOLM_PUSH(freezer->arena, list, value);
  }
  return true;
}

// ## Signatures

static bool choose_signatures(Freezer *freezer) {
  HolmAttrList keys = holm_pass_list(freezer->pass, "signature");
  Signatures all = freezer->model.signatures;
  if (!keys.size && (freezer->is_for_directory || all.size == 1)) {
    freezer->signatures = all;
    return true;
  }
  const HolmAttr *usual =
      holm_attr_string(freezer->context, holm_str("serving_default"));
  if (!keys.size) keys = (HolmAttrList){&usual, 1, 0};
  for (size_t i = 0; i < keys.size; i++) {
    const Signature *signature =
        model_signature(freezer->arena, freezer->module, &freezer->model,
                        holm_attr_as_str(keys.data[i]));
    if (!signature) return false;
    HOLM_PUSH(freezer->arena, &freezer->signatures, *signature);
  }
  return true;
}

// The tensors of some signatures, found before any node is renamed.
typedef struct End {
  const Signature *signature;
  Endpoint *endpoint;
  HolmValue *value;
} End;

typedef HOLM_LIST(End) Ends;

// The tensors of a sparse or ragged endpoint keep their names.
static bool find_ends(Freezer *freezer, const Signature *signature,
                      bool are_inputs, Ends *ends) {
  Endpoints endpoints = are_inputs ? signature->inputs : signature->outputs;
  for (size_t i = 0; i < endpoints.size; i++) {
    HolmValueList values = {0};
    if (!add_named(freezer, endpoints.data[i].tensors, &values)) return false;
    for (size_t j = 0; j < values.size; j++) {
      HolmValue *value = values.data[j];
      if (endpoints.data[i].name.size && !holm_tf_executor_is_control(value)) {
        HOLM_PUSH(freezer->arena, ends,
                  (End){signature, &endpoints.data[i], value});
        continue;
      }
      HOLM_PUSH(freezer->arena,
                are_inputs ? &freezer->inputs : &freezer->outputs, value);
      holm_op_set_attr(holm_node_op(holm_value_op(value)), HOLM_TF_PINNED_ATTR,
                       holm_attr_unit(freezer->context));
    }
  }
  return true;
}

static void settle(Freezer *freezer, End end, HolmValue *value, HolmStr name) {
  HolmOp *node = holm_value_op(value);
  holm_named_graph_rename(&freezer->graph, node, name);
  holm_op_set_attr(holm_node_op(node), HOLM_TF_PINNED_ATTR,
                   holm_attr_unit(freezer->context));
  end.endpoint->name = holm_named_graph_name_of(&freezer->graph, value);
  HolmStr given = {end.endpoint->name.data,
                   end.endpoint->name.size - strlen(":0")};
  if (!holm_str_equal(given, name) && !freezer->is_for_directory)
    holm_report(freezer->context, HOLM_SEVERITY_WARNING, holm_op_loc(node),
                "the node for '%.*s' is called '%.*s', as that name is taken "
                "or not allowed",
                HOLM_STR_ARG(name), HOLM_STR_ARG(given));
}

// Several signatures may share an input, or compute that of another.
static void name_input(Freezer *freezer, End end) {
  HolmValue *value = end.value;
  if (freezer->signatures.size == 1) {
    if (!holm_op_is(holm_node_op(holm_value_op(value)),
                    "tf.PlaceholderWithDefault"))
      value = holm_named_graph_feed(&freezer->graph, value);
    settle(freezer, end, value, end.endpoint->key);
  } else {
    holm_op_set_attr(holm_node_op(holm_value_op(value)), HOLM_TF_PINNED_ATTR,
                     holm_attr_unit(freezer->context));
  }
  HOLM_PUSH(freezer->arena, &freezer->inputs, value);
}

static HolmValue *add_alias(Freezer *freezer, End end) {
  const HolmType *declared =
      endpoint_type(freezer->arena, freezer->context, end.endpoint);
  const HolmType *type = holm_value_type(end.value);
  if (declared && holm_tf_type_is_ref(type))
    type = holm_type_tensor(holm_type_element(declared), holm_type_shape(type));
  return freezer_add(freezer, "output",
                     &(HolmOpSpec){.name = HOLM_TF_IDENTITY,
                                   .loc = holm_value_loc(end.value),
                                   .operands = {&end.value, 1, 0},
                                   .result_types = {&type, 1, 0}});
}

static bool take_signatures(Freezer *freezer) {
  if (!choose_signatures(freezer)) return false;
  HOLM_FOR_OPS (node, freezer->graph.body)
    holm_op_set_attr(holm_node_op(node), HOLM_TF_PINNED_ATTR, NULL);
  Ends inputs = {0}, outputs = {0};
  for (size_t i = 0; i < freezer->signatures.size; i++) {
    const Signature *signature = &freezer->signatures.data[i];
    if (!find_ends(freezer, signature, true, &inputs) ||
        !find_ends(freezer, signature, false, &outputs))
      return false;
  }
  for (size_t i = 0; i < outputs.size; i++)
    outputs.data[i].value = add_alias(freezer, outputs.data[i]);
  for (size_t i = 0; i < inputs.size; i++) name_input(freezer, inputs.data[i]);
  for (size_t i = 0; i < outputs.size; i++) {
    End end = outputs.data[i];
    HolmStr key = end.endpoint->key;
    if (freezer->signatures.size > 1)
      key = text_join(freezer->arena, end.signature->key, "/", key);
    settle(freezer, end, end.value, key);
    HOLM_PUSH(freezer->arena, &freezer->outputs, end.value);
  }
  return true;
}

// ## Graphs without signatures

static void take_fetches(Freezer *freezer) {
  HolmFetches fetches = holm_fetches_of(freezer->arena, freezer->graph.func);
  HOLM_PUSH_ALL(freezer->arena, &freezer->outputs, fetches.tensors);
  for (size_t i = 0; i < fetches.controls.size; i++) {
    if (!holm_node_is_fed(
            holm_node_op(holm_value_op(fetches.controls.data[i]))))
      HOLM_PUSH(freezer->arena, &freezer->outputs, fetches.controls.data[i]);
  }
}

enum { FROM_INPUT = 1, FROM_TRAINING = 2, IS_GUARDED = 4 };

static int own_marks(const HolmOp *op) {
  HolmStr name = holm_op_name(op);
  if (holm_op_is(op, "tf.Placeholder")) return FROM_INPUT;
  if (holm_tf_executor_is_switch(op)) return IS_GUARDED;
  static const char *const TRAINERS[] = {"tf.Assign",
                                         "tf.Apply",
                                         "tf.ResourceApply",
                                         "tf.SparseApply",
                                         "tf.ResourceSparseApply",
                                         "tf.Save",
                                         "tf.Restore"};
  for (size_t i = 0; i < HOLM_COUNT(TRAINERS); i++) {
    if (holm_str_starts_with(name, TRAINERS[i])) return FROM_TRAINING;
  }
  return 0;
}

// What a node comes after, and whether another uses it.
typedef struct Marks {
  int after;
  bool is_used;
} Marks;

static HolmTable *mark_nodes(const Freezer *freezer) {
  HolmTable *table = holm_table_create(freezer->arena, sizeof(Marks));
  HOLM_FOR_OPS (node, freezer->graph.body) {
    HolmOpList producers = {0};
    holm_op_collect_producers(freezer->arena, node, &producers);
    int after = 0;
    for (size_t i = 0; i < producers.size; i++) {
      Marks *marks = holm_table_op(table, producers.data[i]);
      after |= marks->after;
      marks->is_used |= holm_op_next(node) != NULL;
    }
    if (holm_op_is(node, HOLM_TF_EXECUTOR_MERGE) ||
        holm_op_is(node, HOLM_TF_EXECUTOR_EXIT))
      after &= ~IS_GUARDED;
    ((Marks *)holm_table_op(table, node))->after =
        after | own_marks(holm_node_op(node));
  }
  return table;
}

static bool guess_outputs(Freezer *freezer) {
  HolmTable *table = mark_nodes(freezer);
  HolmTextBuffer names = {.arena = freezer->arena};
  HOLM_FOR_OPS (node, freezer->graph.body) {
    const Marks *marks = holm_table_op(table, node);
    const HolmOp *op = holm_node_op(node);
    if (marks->after & FROM_TRAINING && marks->after & FROM_INPUT &&
        holm_op_next(node))
      return holm_op_error(
          op,
          "trains or sets a variable, so the graph does not show what it "
          "is to compute; name that with outputs=A,B");
    if (marks->is_used || marks->after != FROM_INPUT || op == node ||
        holm_op_is(op, "tf.Placeholder") || !holm_node_is_named(op))
      continue;
    for (size_t i = 0; i < holm_op_num_results(op); i++)
      HOLM_PUSH(freezer->arena, &freezer->outputs, holm_op_result(node, i));
    if (!holm_op_num_results(op)) continue;
    if (names.bytes.size) holm_text_add(&names, ", ");
    holm_text_add_legibly(
        &names, holm_attr_as_str(holm_op_attr(op, HOLM_TF_NODE_NAME_ATTR)));
  }
  if (!freezer->outputs.size)
    return holm_op_error(freezer->graph.func,
                         "computes nothing from a placeholder; name its "
                         "outputs with outputs=A,B");
  holm_report(freezer->context, HOLM_SEVERITY_REMARK,
              holm_op_loc(freezer->graph.func),
              "took the nodes that nothing uses for the outputs: %.*s",
              HOLM_STR_ARG(holm_text_view(&names)));
  return true;
}

// Without a signature to say otherwise, a caller may feed any placeholder.
static void take_placeholders(Freezer *freezer) {
  HolmOpList roots = {0};
  for (size_t i = 0; i < freezer->outputs.size; i++) {
    if (holm_value_op(freezer->outputs.data[i]))
      HOLM_PUSH(freezer->arena, &roots,
                holm_value_op(freezer->outputs.data[i]));
  }
  HolmTable *needed = holm_nodes_needed_by(freezer->arena, roots);
  bool is_cut =
      holm_op_attr(freezer->graph.func, HOLM_TF_ENTRY_FUNCTION_ATTR) != NULL;
  HOLM_FOR_OPS (node, freezer->graph.body) {
    const HolmOp *op = holm_node_op(node);
    if (is_cut ? holm_op_attr(op, HOLM_TF_FED_ATTR) != NULL
               : holm_op_is(op, "tf.Placeholder") &&
                     *(bool *)holm_table_op(needed, node))
      HOLM_PUSH(freezer->arena, &freezer->inputs, holm_op_result(node, 0));
  }
}

static bool choose(Freezer *freezer) {
  HolmAttrList outputs = holm_pass_list(freezer->pass, "outputs");
  bool names_signature = holm_pass_list(freezer->pass, "signature").size > 0;
  bool is_cut =
      holm_op_attr(freezer->graph.func, HOLM_TF_ENTRY_FUNCTION_ATTR) &&
      !holm_op_attr(freezer->module, FROZEN_ATTR);
  if (outputs.size && names_signature)
    return holm_op_error(freezer->module,
                         "takes either signature= or outputs=, not both");
  if (names_signature ||
      (!outputs.size && !is_cut && freezer->model.signatures.size))
    return take_signatures(freezer);
  if (outputs.size) {
    if (!add_named(freezer, outputs, &freezer->outputs)) return false;
  } else if (holm_op_attr(freezer->graph.func, HOLM_TF_ENTRY_FUNCTION_ATTR)) {
    take_fetches(freezer);
  } else if (!guess_outputs(freezer)) {
    return false;
  }
  take_placeholders(freezer);
  return true;
}

bool ends_choose(Freezer *freezer) {
  const HolmValue *initializer =
      holm_named_graph_find(&freezer->graph, freezer->model.initializer);
  HolmOp *node = initializer ? holm_value_op(initializer) : NULL;
  if (node && (holm_op_num_operands(node) ||
               !holm_op_is(holm_node_op(node), "tf.NoOp")))
    freezer->initializer = holm_tf_executor_control(node);
  return choose(freezer);
}
