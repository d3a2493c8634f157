#include "plugins/passes/bridge/embedding/stages/stages.h"
#include "plugins/passes/bridge/lib/programs.h"

static bool is_replicated(const HolmOp *op) {
  return holm_op_attr(op, HOLM_TF_REPLICATION_INFO_ATTR) != NULL;
}

// Each replica's value leaves one program, and enters the next.
static void connect(const Step *step, HolmValue *value) {
  HolmOp *op = holm_value_op(value);
  const HolmType *type = holm_value_type(value);
  HolmOp *output = NULL;
  HolmValue *inputs[NUM_STAGES] = {0};
  HOLM_FOR_USES (use, value) {
    const HolmOp *user =
        holm_op_ancestor_in(holm_use_op(use), holm_op_block(op));
    Stage stage = *stage_of(step, user);
    if (!is_replicated(user) || stage == *stage_of(step, op)) continue;
    if (!output) {
      size_t replicas = (size_t)int_of(step->metadata, "num_replicas");
      output =
          make_op(holm_op_next(op), TPU_REPLICATED_OUTPUT, HOLM_VALUES(value),
                  repeat_type(step->arena, type, replicas), NULL);
      *stage_of(step, output) = *stage_of(step, op);
    }
    if (!inputs[stage]) {
      inputs[stage] =
          make_value(holm_op_next(output), TPU_REPLICATED_INPUT,
                     holm_op_results(step->arena, output), type, NULL);
      *stage_of(step, holm_value_op(inputs[stage])) = stage;
    }
    holm_op_set_operand(holm_use_op(use), holm_use_index(use), inputs[stage]);
  }
}

// Puts a copy of the metadata, and of the status, first among `ops`.
static HolmOpList make_program(const Step *step, HolmOpList ops,
                               const char *suffix) {
  HolmOpList all = {0};
  const HolmOp *headers[] = {step->metadata, step->status};
  for (size_t i = 0; i < HOLM_COUNT(headers) && headers[i]; i++) {
    HOLM_PUSH(step->arena, &all, holm_op_clone(headers[i], NULL));
    forget_node(all.data[i]);
    holm_op_move_before(all.data[i], ops.data[0]);
  }
  HOLM_PUSH_ALL(step->arena, &all, ops);
  const HolmAttr *name = text_attr(
      step->body,
      holm_arena_format(
          step->arena, "%s_%s",
          string_of(step->metadata, HOLM_TF_REPLICATION_INFO_ATTR).data,
          suffix));
  for (size_t i = 0; i < all.size; i++) {
    HOLM_WALK (op, all.data[i]) {
      if (is_replicated(op))
        holm_op_set_attr(op, HOLM_TF_REPLICATION_INFO_ATTR, name);
      if (holm_op_is(op, TPU_COMPILATION_RESULT))
        holm_op_set_attr(op, COMPILATION_STATUS_ATTR, name);
      holm_op_set_attr(op, STAGE_ATTR, NULL);
    }
  }
  return all;
}

HolmOp *outline_ops(const Step *step, HolmOpList ops, HolmOp *anchor,
                    const char *name) {
  HolmOp *holder =
      holm_ops_wrap(ops, anchor,
                    &(HolmWrapper){.name = HOLM_TF_DEVICE_CLUSTER,
                                   .terminator = HOLM_TF_DEVICE_RETURN,
                                   .loc = holm_op_loc(step->loop)});
  HolmValueList inputs;
  const HolmOp *func = outline_region(step->arena, step->symbols, holder,
                                      holm_str(name), &inputs);
  HolmOp *call = make_call(holder, func, inputs);
  holm_op_replace_with(holder, call);
  return call;
}

void step_cut(Step *step, const char *const names[NUM_STAGES]) {
  static const char *const SUFFIXES[] = {NULL, "forward", "dense", "backward"};
  HolmOp *end = end_of(step->body, 0);
  HOLM_FOR_OPS (op, holm_func_body(step->body)) {
    for (size_t i = 0; is_replicated(op) && i < holm_op_num_results(op); i++)
      connect(step, holm_op_result(op, i));
  }
  HolmOpList ops[NUM_STAGES] = {{0}};
  HOLM_FOR_OPS (op, holm_func_body(step->body)) {
    bool is_header =
        op == step->metadata || (op == step->status && !holm_op_is_used(op));
    if (op != end && !is_header)
      HOLM_PUSH(step->arena, &ops[*stage_of(step, op)], op);
  }
  bool is_status_used = step->status && holm_op_is_used(step->status);
  for (Stage stage = STAGE_FORWARD; stage < NUM_STAGES; stage++) {
    if (ops[stage].size)
      ops[stage] = make_program(step, ops[stage], SUFFIXES[stage]);
  }
  holm_op_erase(step->metadata);
  if (step->status && !is_status_used) holm_op_erase(step->status);
  // The stages now order what the edges of a model's graph did.
  holm_op_set_attr(step->body, HOLM_TF_EDGES_ATTR, NULL);
  for (Stage stage = STAGE_HOST; stage < NUM_STAGES; stage++)
    step->calls[stage] = outline_ops(step, ops[stage], end, names[stage]);
}
