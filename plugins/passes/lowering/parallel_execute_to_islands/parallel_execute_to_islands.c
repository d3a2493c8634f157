// Gives each region of a parallel_execute an island of its own:
//
//   %y:2, %c = island(%d) wraps        %y0, %c0 = island(%d) { yield a() }
//       parallel_execute         =>    %y1, %c1 = island(%d) { yield b() }
//       { return a() },                %c = island(%c0, %c1) {}
//       { return b() }
//
// One that is nested in another is left for a second run.

#include "holm/dialects/func.h"
#include "holm/dialects/tf_device.h"
#include "holm/sdk/export_form.h"
#include "holm/sdk/islands.h"
#include "plugins/passes/lowering/lib/fan_out.h"

static bool check_island(const HolmOp *island) {
  const HolmOp *op = holm_export_form_op(island);
  if (!op) return false;
  if (!holm_op_is(op, HOLM_TF_DEVICE_PARALLEL_EXECUTE)) return true;
  for (size_t i = 0; i < holm_op_num_regions(op); i++) {
    if (holm_block_num_args(holm_op_body(op, i)))
      return holm_op_error(op, "must have no arguments in region #%zu", i);
  }
  return true;
}

// Moves the ops of `body` into a new branch, and returns that.
static HolmOp *move_to_branch(FanOut *fan_out, HolmOp *island,
                              HolmBlock *body) {
  const HolmOp *returned = holm_block_last(body);
  HolmValueList values = holm_op_operands(fan_out->arena, returned);
  HolmOp *yield = fan_out_add_branch(fan_out, island,
                                     holm_value_types(fan_out->arena, values),
                                     holm_op_loc(returned));
  holm_block_move_ops_before(body, yield);
  holm_op_set_operands(yield, values);
  return holm_op_parent(yield);
}

static bool lower(FanOut *fan_out, HolmOp *island, const HolmOp *parallel) {
  HolmValueList outputs = {0};
  for (size_t i = 0; i < holm_op_num_regions(parallel); i++) {
    const HolmOp *branch =
        move_to_branch(fan_out, island, holm_op_body(parallel, i));
    for (size_t j = 0; j + 1 < holm_op_num_results(branch); j++)
      HOLM_PUSH(fan_out->arena, &outputs, holm_op_result(branch, j));
  }
  return fan_out_finish(fan_out, island, outputs);
}

static bool run(HolmPass *pass, HolmOp *func) {
  HolmOpList islands = holm_islands_within(holm_pass_arena(pass), func);
  bool is_valid = true;
  for (size_t i = 0; i < islands.size; i++)
    is_valid &= check_island(islands.data[i]);
  if (!is_valid) return false;

  FanOut fan_out = fan_out_create(pass, func, 'p');
  for (size_t i = 0; i < islands.size; i++) {
    HolmOp *island = islands.data[i];
    const HolmOp *op = holm_tf_executor_wrapped_op(island);
    if (!holm_op_is(op, HOLM_TF_DEVICE_PARALLEL_EXECUTE)) continue;
    const HolmBlock *block = holm_op_block(island);
    const HolmOp *before = holm_op_prev(island);
    const HolmOp *after = holm_op_next(island);
    if (!check_island(island) || !lower(&fan_out, island, op)) return false;
    // A nested one may now have an island of its own.
    for (HolmOp *made = before ? holm_op_next(before) : holm_block_first(block);
         made != after && holm_op_next(made); made = holm_op_next(made))
      HOLM_PUSH(fan_out.arena, &islands, made);
  }
  return true;
}

static const HolmOptionDef OPTIONS[] = {FAN_OUT_LEGACY_OPTION};

HOLM_PASS_PLUGIN(.name = "tf-parallel-execute-to-islands",
                 .summary = "Give each region of a parallel_execute an island",
                 .anchor = HOLM_FUNC,
                 .needs = "dialect:tf dialect:tf_device dialect:tf_executor",
                 .liberties = HOLM_LIBERTY_DROPS_ORDER, .run = run,
                 .options = HOLM_ROWS(OPTIONS));
