#include "plugins/formats/graphdef/export/node.h"

#include <stdlib.h>

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/dialects/tf_executor.h"
#include "plugins/formats/graphdef/export/mold.h"
#include "plugins/formats/graphdef/export/origin.h"

// The margin is for the node that fills a piece.
enum { PIECE_SIZE = 60 << 10, PIECE_MARGIN = 2 << 10 };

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

// The name of a tensor, in two parts.
typedef struct Input {
  HolmStr node;
  HolmStr suffix;  // Its data is NULL if the tensor has no name.
} Input;

static Input input_for(const Function *function, const HolmValue *value) {
  size_t index = holm_value_index(value);
  const HolmOp *holder = holm_value_op(value);
  if (!holder) return (Input){function->argument_names[index], holm_str("")};
  const Step *step = step_of(function->exporter, holder);
  if (step && step->mold && index < step->mold->num_outputs)
    return (Input){step->name, step->mold->suffixes[index]};
  if (index || !holm_op_is(holder, HOLM_TF_EXECUTOR_SOURCE)) return (Input){0};
  // A back edge is used before its node is written.
  return (Input){step_of(function->exporter, nodes_holder_of(value))->name,
                 holm_str(function->is_in_library ? ":output:0" : "")};
}

static bool check_input(const HolmOp *user, Input input) {
  return input.suffix.data ||
         holm_op_error(user,
                       "uses a result for which its op has no named output");
}

bool nodes_name_input(const Function *function, const HolmOp *user,
                      const HolmValue *value, HolmStr *name) {
  Input input = input_for(function, value);
  *name = text_join(function->exporter->arena, input.node, "", input.suffix);
  return check_input(user, input);
}

static void write_input(HolmWireWriter *writer, HolmStr head, HolmStr tail) {
  if (!tail.size) {
    holm_wire_put_bytes(writer, NODE_INPUT, head);
    return;
  }
  size_t start = holm_wire_open(writer, NODE_INPUT);
  holm_wire_put_raw(writer, head);
  holm_wire_put_raw(writer, tail);
  holm_wire_close(writer, start);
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
  HolmAttrList after = step->mold->after;
  for (size_t i = 0; i < after.size; i++) {
    if (is_argument(nodes, after.data[i]))
      HOLM_PUSH(arena, &nodes->controls, holm_attr_as_str(after.data[i]));
  }
  for (size_t i = 0; i < holm_op_num_operands(step->holder); i++) {
    const HolmValue *operand = holm_op_operand(step->holder, i);
    if (holm_tf_executor_is_control(operand))
      HOLM_PUSH(arena, &nodes->controls,
                step_of(nodes->exporter, nodes_holder_of(operand))->name);
  }
  if (nodes->controls.size && !step->is_kept)
    qsort(nodes->controls.data, nodes->controls.size, sizeof(HolmStr),
          compare_names);
  for (size_t i = 0; i < nodes->controls.size; i++)
    write_input(nodes->writer, holm_str("^"), nodes->controls.data[i]);
}

static bool write_data_inputs(const NodeWriter *nodes, const Step *step) {
  const HolmOp *user =
      step->op ? step->op
               : holm_block_last(holm_tf_executor_body(step->holder));
  size_t count = user == step->holder ? holm_tf_executor_num_data_operands(user)
                                      : holm_op_num_operands(user);
  for (size_t i = holm_op_is(user, HOLM_TF_EXECUTOR_SINK); i < count; i++) {
    Input input = input_for(nodes->function, holm_op_operand(user, i));
    if (!check_input(user, input)) return false;
    write_input(nodes->writer, input.node, input.suffix);
  }
  return true;
}

static bool write_node(NodeWriter *nodes, Step *step) {
  HolmWireWriter *writer = nodes->writer;
  Labels labels;
  step->mold = mold_for(nodes->function, step, &labels);
  if (!step->mold) return false;
  holm_wire_put_bytes(writer, NODE_NAME, step->name);
  holm_wire_put_bytes(writer, NODE_OP, step->mold->type_name);
  if (!write_data_inputs(nodes, step)) return false;
  write_controls(nodes, step);
  mold_write(nodes->exporter, step->mold, labels, writer);
  if (!step->is_kept) origin_write(nodes->exporter->arena, writer, step);
  holm_wire_put_raw(writer, step->mold->last_fields);
  return true;
}

static void start_piece(Exporter *exporter, HolmWireWriter *writer) {
  HOLM_PUSH(exporter->arena, exporter->options.pieces,
            holm_wire_written(writer));
  exporter->size_of_pieces += writer->size;
  writer->size = 0;
  writer->capacity = PIECE_SIZE + PIECE_MARGIN;
  writer->data = HOLM_NEW(writer->arena, char, writer->capacity);
}

bool nodes_write(const Function *function, HolmWireWriter *writer,
                 uint32_t number) {
  Exporter *exporter = function->exporter;
  NodeWriter nodes = {
      .function = function, .exporter = exporter, .writer = writer};
  bool has_pieces = exporter->options.pieces && !function->is_in_library;
  for (size_t i = 0; i < function->steps.size; i++) {
    if (has_pieces && writer->size >= PIECE_SIZE) start_piece(exporter, writer);
    size_t start = holm_wire_open(writer, number);
    if (!write_node(&nodes, &function->steps.data[i])) return false;
    holm_wire_close(writer, start);
    if (!check_size(exporter, function->op, writer)) return false;
  }
  return true;
}
