#include "plugins/passes/bridge/embedding/stages/stages.h"
#include "plugins/passes/bridge/lib/programs.h"

Stage *stage_of(const Step *step, const HolmOp *op) {
  return holm_table_op(step->stages, op);
}

bool has_stages(const HolmOp *func) {
  if (!holm_op_is(func, HOLM_FUNC) || !holm_func_body(func)) return false;
  HOLM_FOR_OPS (op, holm_func_body(func)) {
    if (holm_op_attr(op, STAGE_ATTR)) return true;
  }
  return false;
}

// ## Checks

static bool find_loop(Step *step) {
  HolmSymbolUseList uses = {0};
  HOLM_FOR_OPS (member, holm_op_block(step->body))
    holm_symbol_collect_uses(step->arena, member, &uses);
  for (size_t i = 0; i < uses.size; i++) {
    HolmOp *user = uses.data[i].user;
    if (holm_symbols_resolve(step->symbols, user, uses.data[i].ref) !=
        step->body)
      continue;
    if (step->loop || !holm_op_is(user, HOLM_TF_WHILE) ||
        holm_flow_function(step->symbols, user, 1) != step->body ||
        !holm_flow_is_regular(step->symbols, user))
      return holm_op_error(user,
                           "names a function with embedding stages, which "
                           "must be the body of one loop and nothing else");
    step->loop = user;
  }
  return step->loop ||
         holm_op_error(step->body,
                       "has embedding stages, but is the body of no loop");
}

static bool find_metadata(Step *step) {
  HolmOpList all =
      holm_ops_named(step->arena, step->body, HOLM_TF_TPU_REPLICATE_METADATA);
  HolmOpList statuses =
      holm_ops_named(step->arena, step->body, TPU_COMPILATION_RESULT);
  if (all.size != 1 || statuses.size > 1 ||
      holm_op_parent(all.data[0]) != step->body)
    return holm_op_error(
        step->body, "has embedding stages, so it must hold one TPU program");
  step->metadata = all.data[0];
  int64_t replicas = int_of(step->metadata, "num_replicas");
  const HolmAttr *name =
      holm_tf_string_attr(step->metadata, HOLM_TF_REPLICATION_INFO_ATTR);
  if (!name || replicas < 1 || replicas > UINT16_MAX)
    return holm_op_error(step->metadata,
                         "needs a name and a number of replicas");
  step->status = statuses.size ? statuses.data[0] : NULL;
  return !step->status ||
         holm_op_attr(step->status, COMPILATION_STATUS_ATTR) == name ||
         holm_op_error(step->status, "is not for the program %s",
                       holm_attr_text(name));
}

// ## Stages

static bool is_input(const HolmOp *op) {
  return op_is_any(op, TPU_REPLICATED_INPUT " " TPU_PARTITIONED_INPUT);
}

static bool read_marks(const Step *step) {
  const HolmOp *backward = NULL;
  bool has_forward = false;
  HOLM_FOR_OPS (op, holm_func_body(step->body)) {
    const HolmAttr *mark = holm_op_attr(op, STAGE_ATTR);
    Stage *stage = stage_of(step, op);
    if (holm_op_attr(op, HOLM_TF_REPLICATION_INFO_ATTR)) *stage = STAGE_DENSE;
    if (!mark) continue;
    if (holm_str_is(holm_attr_as_str(mark), "forward")) {
      *stage = STAGE_FORWARD;
      has_forward = true;
    } else if (holm_str_is(holm_attr_as_str(mark), "backward")) {
      *stage = STAGE_BACKWARD;
      if (!backward) backward = op;
    } else {
      return holm_op_error(op, "must be \"forward\" or \"backward\", but is %s",
                           holm_attr_text(mark));
    }
  }
  return has_forward ||
         holm_op_error(backward, "updates embeddings that nothing looks up");
}

// An unmarked op of the program runs as early as a lookup needs it.
static void pull_forward(const Step *step) {
  for (HolmOp *op = end_of(step->body, 0); op; op = holm_op_prev(op)) {
    if (*stage_of(step, op) != STAGE_FORWARD) continue;
    HolmOpList producers = {0};
    holm_op_collect_producers(step->arena, op, &producers);
    for (size_t i = 0; i < producers.size; i++) {
      if (*stage_of(step, producers.data[i]) == STAGE_DENSE)
        *stage_of(step, producers.data[i]) = STAGE_FORWARD;
    }
  }
}

// Any unmarked op runs as late as its inputs make it.
static bool push_back(const Step *step) {
  HOLM_FOR_OPS (op, holm_func_body(step->body)) {
    HolmOpList producers = {0};
    if (holm_op_next(op))
      holm_op_collect_producers(step->arena, op, &producers);
    for (size_t i = 0; i < producers.size; i++) {
      Stage needed = *stage_of(step, producers.data[i]);
      if (needed <= *stage_of(step, op)) continue;
      if (holm_op_attr(op, STAGE_ATTR))
        return holm_op_error(op,
                             "looks up embeddings, but needs a later stage");
      *stage_of(step, op) = needed;
    }
  }
  return true;
}

// An input goes with its users, and each stage gets its own.
static void copy_inputs(const Step *step) {
  for (HolmOp *op = end_of(step->body, 0), *previous; op; op = previous) {
    previous = holm_op_prev(op);
    if (!is_input(op)) continue;
    HolmOp *copies[NUM_STAGES] = {0};
    HOLM_FOR_USES (use, holm_op_result(op, 0)) {
      HolmOp *user = holm_op_ancestor_in(holm_use_op(use), holm_op_block(op));
      if (!holm_op_next(user)) continue;
      Stage stage = *stage_of(step, user);
      if (!copies[stage]) {
        copies[stage] = holm_op_clone(op, NULL);
        holm_op_move_after(copies[stage], op);
        *stage_of(step, copies[stage]) = stage;
      }
      holm_op_set_operand(holm_use_op(use), holm_use_index(use),
                          holm_op_result(copies[stage], 0));
    }
    erase_if_unused(op);
  }
}

// A call that hands back a handle that it was given would hide which variable
// that is from the later stages.
static void forward_handles(const Step *step) {
  HOLM_FOR_OPS (op, holm_func_body(step->body)) {
    const HolmBlock *callee =
        is_partitioned_call(op) ? holm_flow_block(step->symbols, op, 0) : NULL;
    for (size_t i = 0; i < holm_op_num_results(op); i++) {
      HolmValue *result = holm_op_result(op, i);
      if (!holm_tf_is_handle(result) || !(callee || holm_tf_is_identity(op)))
        continue;
      const HolmValue *source =
          callee ? skip_identities(holm_flow_yielded(callee, i)) : result;
      if (callee && holm_value_op(source)) continue;
      HolmValue *given = holm_op_operand(op, holm_value_index(source));
      if (holm_value_type(given) == holm_value_type(result))
        holm_value_replace_uses(result, given);
    }
  }
}

bool step_read(HolmPass *pass, HolmSymbols *symbols, HolmOp *func, Step *step) {
  HolmArena *arena = holm_pass_arena(pass);
  *step = (Step){.pass = pass,
                 .arena = arena,
                 .symbols = symbols,
                 .body = func,
                 .stages = holm_table_create(arena, sizeof(Stage))};
  if (!find_loop(step) || !find_metadata(step) || !read_marks(step))
    return false;
  forward_handles(step);
  if (step->status) *stage_of(step, step->status) = STAGE_DENSE;
  pull_forward(step);
  if (!push_back(step)) return false;
  copy_inputs(step);
  return true;
}
