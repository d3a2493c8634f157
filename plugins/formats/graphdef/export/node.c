#include "plugins/formats/graphdef/export/node.h"

#include <stdlib.h>

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/dialects/tf_executor.h"
#include "plugins/formats/graphdef/export/draft.h"
#include "plugins/formats/graphdef/export/full_type.h"
#include "plugins/formats/graphdef/export/origin.h"

typedef struct NodeWriter {
  const Function *function;
  Exporter *exporter;
  HolmWireWriter *writer;
  HOLM_LIST(HolmStr) controls;  // Used again for each node.
  HolmMap *arguments;           // Their names, once one is asked for.
} NodeWriter;

const HolmOp *nodes_holder_of(const HolmValue *control) {
  const HolmOp *op = holm_value_op(control);
  return holm_op_is(op, HOLM_TF_EXECUTOR_SOURCE)
             ? holm_use_op(holm_value_first_use(holm_op_result(op, 1)))
             : op;
}

bool nodes_name_input(const Exporter *exporter, const HolmOp *user,
                      const HolmValue *value, HolmStr *name) {
  *name = *name_of_value(exporter, value);
  return name->data ||
         holm_op_error(user,
                       "uses a result for which its op has no named output");
}

static HolmStr tensor_name(HolmArena *arena, HolmStr node, HolmStr port,
                           size_t index) {
  if (!port.size && !index) return node;
  if (port.size) node = text_join(arena, node, ":", port);
  return text_join(
      arena, node, ":",
      holm_str(index ? holm_arena_format(arena, "%zu", index) : "0"));
}

static uint64_t size_of_port(const Draft *draft, const Port *port) {
  if (port->number_attr)
    return (uint64_t)wire_int(entries_get(draft->attrs, port->number_attr),
                              VALUE_I);
  if (!port->type_list_attr) return 1;
  HolmStr list =
      wire_bytes(entries_get(draft->attrs, port->type_list_attr), VALUE_LIST);
  HolmStr dtypes = wire_bytes(list, LIST_TYPE);
  uint64_t count = 0;
  for (uint64_t dtype = 0; wire_take_varint(&dtypes, &dtype);) count++;
  return count;
}

static HolmStr *name_of_output(const NodeWriter *nodes, const Step *step,
                               size_t index) {
  return name_of_value(nodes->exporter, holm_op_result(step->holder, index));
}

// In a function, an output goes by the name of its port.
static void name_by_ports(const NodeWriter *nodes, const Step *step,
                          const Draft *draft) {
  HolmArena *arena = nodes->exporter->arena;
  size_t count = draft->outputs.size;
  HolmAttrList kept =
      holm_attr_items(step->op ? holm_op_attr(step->op, KEPT_OUTPUTS) : NULL);
  for (size_t i = 0; i < count && i < kept.size; i++)
    *name_of_output(nodes, step, i) =
        text_join(arena, step->name, ":", holm_attr_as_str(kept.data[i]));
  for (size_t i = 0;
       draft->callee && i < count && i < draft->callee->results.size; i++)
    *name_of_output(nodes, step, i) =
        tensor_name(arena, step->name, draft->callee->result_names[i], 0);
  size_t next = 0;
  for (size_t i = 0; draft->type && i < draft->type->outputs.size; i++) {
    const Port *port = &draft->type->outputs.data[i];
    uint64_t size = size_of_port(draft, port);
    for (size_t j = 0; j < size && next < count; j++)
      *name_of_output(nodes, step, next++) =
          tensor_name(arena, step->name, holm_str(port->name), j);
  }
}

static void name_outputs(const NodeWriter *nodes, const Step *step,
                         const Draft *draft) {
  if (holm_op_is(step->holder, HOLM_TF_EXECUTOR_SINK)) return;
  if (nodes->function->is_in_library) {
    name_by_ports(nodes, step, draft);
    return;
  }
  for (size_t i = 0; i < draft->outputs.size; i++)
    *name_of_output(nodes, step, i) =
        tensor_name(nodes->exporter->arena, step->name, holm_str(""), i);
}

// These are used before their nodes are written.
static void name_arguments_and_back_edges(const Function *function) {
  const Exporter *exporter = function->exporter;
  const HolmBlock *body = holm_func_body(function->op);
  for (size_t i = 0; i < holm_block_num_args(body); i++)
    *name_of_value(exporter, holm_block_arg(body, i)) =
        function->argument_names[i];
  for (size_t i = 0; i < function->steps.size; i++) {
    const Step *step = &function->steps.data[i];
    if (!holm_op_is(step->holder, HOLM_TF_EXECUTOR_SINK)) continue;
    const HolmOp *source = holm_value_op(holm_op_operand(step->holder, 0));
    *name_of_value(exporter, holm_op_result(source, 0)) =
        tensor_name(exporter->arena, step->name,
                    holm_str(function->is_in_library ? "output" : ""), 0);
  }
}

static bool is_argument(NodeWriter *nodes, const HolmAttr *name) {
  const Function *function = nodes->function;
  if (!nodes->arguments) {
    nodes->arguments = holm_map_create(nodes->exporter->arena);
    for (size_t i = 0; i < holm_block_num_args(holm_func_body(function->op));
         i++)
      holm_map_set(nodes->arguments,
                   holm_attr_string(nodes->exporter->context,
                                    function->argument_names[i]),
                   nodes);
  }
  return holm_map_get(nodes->arguments, name) != NULL;
}

static int compare_names(const void *a, const void *b) {
  return compare_bytes(*(const HolmStr *)a, *(const HolmStr *)b);
}

static void write_controls(NodeWriter *nodes, const Step *step) {
  HolmArena *arena = nodes->exporter->arena;
  nodes->controls.size = 0;
  HolmAttrList after = holm_attr_items(
      step->is_kept ? holm_op_attr(step->op, KEPT_AFTER) : NULL);
  for (size_t i = 0; i < after.size; i++) {
    if (is_argument(nodes, after.data[i]))
      HOLM_PUSH(arena, &nodes->controls, holm_attr_as_str(after.data[i]));
  }
  for (size_t i = 0; i < holm_op_num_operands(step->holder); i++) {
    const HolmValue *operand = holm_op_operand(step->holder, i);
    if (holm_tf_executor_is_control(operand))
      HOLM_PUSH(arena, &nodes->controls,
                *name_of_holder(nodes->exporter, nodes_holder_of(operand)));
  }
  if (nodes->controls.size && !step->is_kept)
    qsort(nodes->controls.data, nodes->controls.size, sizeof(HolmStr),
          compare_names);
  for (size_t i = 0; i < nodes->controls.size; i++) {
    size_t start = holm_wire_open(nodes->writer, NODE_INPUT);
    holm_wire_put_raw(nodes->writer, holm_str("^"));
    holm_wire_put_raw(nodes->writer, nodes->controls.data[i]);
    holm_wire_close(nodes->writer, start);
  }
}

static bool write_data_inputs(const NodeWriter *nodes, const Step *step) {
  const HolmOp *user =
      step->op ? step->op
               : holm_block_last(holm_tf_executor_body(step->holder));
  size_t count = user == step->holder ? holm_tf_executor_num_data_operands(user)
                                      : holm_op_num_operands(user);
  for (size_t i = holm_op_is(user, HOLM_TF_EXECUTOR_SINK); i < count; i++) {
    HolmStr name;
    if (!nodes_name_input(nodes->exporter, user, holm_op_operand(user, i),
                          &name))
      return false;
    holm_wire_put_bytes(nodes->writer, NODE_INPUT, name);
  }
  return true;
}

// A full type has a part for each output, of which a pass may have removed
// some.
static bool is_stale(WireField field, const Draft *draft) {
  return field.number == NODE_EXPERIMENTAL_TYPE && draft->type &&
         wire_int(field.bytes, FULL_TYPE_TYPE_ID) == TFT_PRODUCT &&
         wire_count(field.bytes, FULL_TYPE_ARGS) != draft->outputs.size;
}

static bool write_node(NodeWriter *nodes, const Step *step) {
  HolmWireWriter *writer = nodes->writer;
  Draft draft;
  if (!draft_node(nodes->exporter, step, &draft)) return false;
  name_outputs(nodes, step, &draft);
  if (step->op) draft_remove_absent(step, &draft);

  holm_wire_put_bytes(writer, NODE_NAME, step->name);
  holm_wire_put_bytes(writer, NODE_OP, draft.type_name);
  if (!write_data_inputs(nodes, step)) return false;
  write_controls(nodes, step);
  if (step->op)
    holm_wire_put_nonempty(
        writer, NODE_DEVICE,
        string_in(holm_op_attrs(step->op), HOLM_TF_DEVICE_ATTR));
  entries_write(writer, NODE_ATTR, draft.attrs);
  if (!step->is_kept) {
    origin_write(nodes->exporter->arena, writer, step);
    if (nodes->exporter->options.is_as_tensorflow)
      full_type_write(writer, &draft);
  }
  WIRE_FOR_FIELDS (field, draft.rest) {
    if (field.number > NODE_ATTR && !is_stale(field, &draft))
      holm_wire_put_raw(writer, field.whole);
  }
  return true;
}

bool nodes_write(const Function *function, HolmWireWriter *writer,
                 uint32_t number) {
  NodeWriter nodes = {
      .function = function, .exporter = function->exporter, .writer = writer};
  name_arguments_and_back_edges(function);
  for (size_t i = 0; i < function->steps.size; i++) {
    size_t start = holm_wire_open(writer, number);
    if (!write_node(&nodes, &function->steps.data[i])) return false;
    holm_wire_close(writer, start);
    if (!check_size(function->op, writer)) return false;
  }
  return true;
}
