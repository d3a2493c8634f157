// The inputs and outputs of a function, by name.

#include "holm/dialects/func.h"
#include "holm/dialects/tf_executor.h"
#include "holm/sdk/interpreter.h"
#include "holm/sdk/nodes.h"
#include "holm/strings.h"

static const char *node_name(const HolmOp *op) {
  return holm_attr_as_str(
             holm_op_attr(holm_node_op(op), HOLM_TF_NODE_NAME_ATTR))
      .data;
}

// Where the names of a function's inputs or outputs are.
typedef struct Side {
  const char *attrs;
  const char *key;
  const char *prefix;
} Side;

static const Side INPUTS = {HOLM_FUNC_ARG_ATTRS, "inputs", "arg"};
static const Side OUTPUTS = {HOLM_FUNC_RESULT_ATTRS, "outputs", "result"};

static HolmStr signature_key(const HolmOp *func, Side side, size_t index) {
  HolmAttrList attrs = holm_attr_items(holm_op_attr(func, side.attrs));
  HolmAttrList path = holm_attr_items(
      holm_dict_get(index < attrs.size ? attrs.data[index] : NULL,
                    holm_str("tf_saved_model.index_path")));
  return holm_attr_as_str(path.size == 1 ? path.data[0] : NULL);
}

// The keys of a signature, or else the names that an entry function lists, or
// else ones such as "arg0".
static HolmPortList name_ports(HolmArena *arena, const HolmOp *func, Side side,
                               HolmValueList values) {
  HolmStr names = holm_attr_as_str(holm_dict_get(
      holm_op_attr(func, HOLM_TF_ENTRY_FUNCTION_ATTR), holm_str(side.key)));
  HolmPortList ports = {0};
  for (size_t i = 0; i < values.size; i++) {
    HolmStr name = holm_str_take_until(&names, ',');
    if (holm_str_ends_with(name, ":0")) name.size -= 2;
    if (signature_key(func, side, i).size) name = signature_key(func, side, i);
    HOLM_PUSH(arena, &ports,
              (HolmPort){
                  name.size ? holm_arena_copy(arena, name)
                            : holm_arena_format(arena, "%s%zu", side.prefix, i),
                  values.data[i], false});
  }
  return ports;
}

static void add_placeholders(HolmArena *arena, HolmProgram *program) {
  HOLM_WALK (op, program->func) {
    if (holm_str_starts_with(holm_op_name(op), "tf.Placeholder") &&
        holm_node_is_named(op) && holm_op_num_results(op) == 1)
      HOLM_PUSH(arena, &program->inputs,
                (HolmPort){node_name(op), holm_op_result(op, 0),
                           holm_op_num_operands(op) > 0});
  }
}

static void add_nodes(HolmArena *arena, HolmProgram *program,
                      const HolmOp *graph) {
  program->nodes = holm_map_create(arena);
  HOLM_FOR_OPS (node, holm_tf_executor_body(graph)) {
    const HolmAttr *name =
        holm_op_attr(holm_node_op(node), HOLM_TF_NODE_NAME_ATTR);
    if (name && holm_op_num_results(node))
      holm_map_set(program->nodes, name, node);
  }
  const HolmOp *fetch = holm_tf_executor_terminator(graph);
  for (size_t i = 0; i < holm_op_num_operands(fetch); i++) {
    HolmValue *value = holm_op_operand(fetch, i);
    const HolmOp *node = holm_value_op(value);
    if (!node || !holm_node_is_named(holm_node_op(node))) continue;
    size_t index = holm_value_index(value);
    const char *name = node_name(node);
    if (holm_tf_executor_is_control(value)) {
      name = holm_arena_format(arena, "^%s", name);
    } else if (index) {
      name = holm_arena_format(arena, "%s:%zu", name, index);
    }
    HOLM_PUSH(arena, &program->outputs, (HolmPort){name, value, false});
  }
}

HolmProgram holm_program_of(HolmArena *arena, HolmOp *func) {
  const HolmBlock *body = holm_func_body(func);
  HolmValueList args = {0};
  for (size_t i = 0; i < holm_block_num_args(body); i++)
    HOLM_PUSH(arena, &args, holm_block_arg(body, i));
  HolmProgram program = {func, .inputs = name_ports(arena, func, INPUTS, args)};
  add_placeholders(arena, &program);
  const HolmOp *graph = holm_tf_executor_graph_of(func);
  if (graph && holm_func_is_session_graph(func)) {
    add_nodes(arena, &program, graph);
  } else if (holm_op_is(holm_block_last(body), HOLM_FUNC_RETURN)) {
    program.outputs = name_ports(
        arena, func, OUTPUTS, holm_op_operands(arena, holm_block_last(body)));
  }
  return program;
}

HolmPort holm_program_output(HolmArena *arena, const HolmProgram *program,
                             const char *name) {
  HolmPort port = {holm_arena_copy(arena, holm_str(name)), NULL, false};
  for (size_t i = 0; !program->nodes && i < program->outputs.size; i++) {
    if (strcmp(program->outputs.data[i].name, name) == 0)
      return program->outputs.data[i];
  }
  bool is_control = name[0] == '^';
  HolmStr number = holm_str(name + is_control);
  HolmStr stem = holm_str_take_until(&number, ':');
  int64_t index = 0;
  if (!program->nodes || (number.size && !holm_str_to_int(number, &index)))
    return port;
  const HolmOp *node = holm_map_get(
      program->nodes, holm_attr_string(holm_op_context(program->func), stem));
  if (node && is_control) port.value = holm_tf_executor_control(node);
  if (node && !is_control && (uint64_t)index + 1 < holm_op_num_results(node) &&
      index >= 0)
    port.value = holm_op_result(node, (size_t)index);
  return port;
}
