// Gives each replica of a replicate an island with a copy of the body:
//
//   %y:2, %c = island(%d) wraps        %y0, %c0 = island(%d) { yield a(%p) }
//       replicate([%p, %q] as %x)  =>  %y1, %c1 = island(%d) { yield a(%q) }
//       { return a(%x) }               %c = island(%c0, %c1) {}
//
// A replicate that is not alone in an island is left as it is.

#include "holm/dialects/func.h"
#include "holm/dialects/tf_device.h"
#include "holm/sdk/casts.h"
#include "holm/sdk/islands.h"
#include "plugins/passes/lowering/lib/fan_out.h"
#include "plugins/passes/lowering/replicate_to_island/growth.h"
#include "plugins/passes/lowering/replicate_to_island/specialize.h"

// A replicate that is being expanded.
typedef struct Expansion {
  FanOut *fan_out;
  HolmOp *island;
  HolmOp *replicate;
  const HolmBlock *body;
  const HolmOp *returned;  // The body's terminator.
  size_t num_replicas;
  HolmMap *copies;  // From the body's values to those of the latest replica.
} Expansion;

// What an argument of the body stands for in one replica.
static HolmValue *input_of(const Expansion *expansion, size_t arg,
                           size_t replica) {
  HolmSpan inputs = holm_tf_device_arg_operands(expansion->replicate, arg);
  return holm_op_operand(expansion->replicate,
                         inputs.start + (inputs.count > 1 ? replica : 0));
}

// The island's output that carries one returned value of one replica.
static HolmValue *output_of(const Expansion *expansion, size_t returned,
                            size_t replica) {
  return holm_op_result(expansion->island,
                        returned * expansion->num_replicas + replica);
}

static bool check_types(const Expansion *expansion) {
  const HolmOp *replicate = expansion->replicate;
  for (size_t replica = 0; replica < expansion->num_replicas; replica++) {
    for (size_t i = 0; i < holm_block_num_args(expansion->body); i++) {
      if (!holm_cast_check(replicate, holm_block_arg(expansion->body, i),
                           holm_value_type(input_of(expansion, i, replica))))
        return false;
    }
    for (size_t i = 0; i < holm_op_num_operands(expansion->returned); i++) {
      if (!holm_cast_check(replicate, output_of(expansion, i, replica),
                           holm_op_operand_type(expansion->returned, i)))
        return false;
    }
  }
  return true;
}

static HolmValue *copy_of(const Expansion *expansion, HolmValue *value) {
  HolmValue *copy = holm_map_get(expansion->copies, value);
  return copy ? copy : value;
}

static HolmOp *add_branch(const Expansion *expansion, size_t replica) {
  HolmTypeList types = {0};
  for (size_t i = 0; i < holm_op_num_operands(expansion->returned); i++) {
    HOLM_PUSH(expansion->fan_out->arena, &types,
              holm_cast_type_for(output_of(expansion, i, replica),
                                 holm_op_operand_type(expansion->returned, i)));
  }
  return fan_out_add_branch(expansion->fan_out, expansion->island, types,
                            holm_op_loc(expansion->returned));
}

// Returns the new island.
static HolmOp *add_replica(const Expansion *expansion, size_t replica) {
  HolmOp *yield = add_branch(expansion, replica);
  HolmOp *branch = holm_op_parent(yield);
  for (size_t i = 0; i < holm_block_num_args(expansion->body); i++) {
    const HolmValue *arg = holm_block_arg(expansion->body, i);
    holm_map_set(expansion->copies, arg,
                 holm_cast_for(arg, input_of(expansion, i, replica), yield));
  }
  HOLM_FOR_OPS (op, expansion->body) {
    if (op != expansion->returned)
      holm_op_move_before(holm_op_clone(op, expansion->copies), yield);
  }
  for (size_t i = 0; i < holm_op_num_operands(expansion->returned); i++) {
    HolmValue *value =
        copy_of(expansion, holm_op_operand(expansion->returned, i));
    holm_op_add_operand(
        yield, holm_cast_to(yield, value, holm_op_result_type(branch, i)));
  }
  specialize(branch, expansion->replicate, replica);
  return branch;
}

static bool expand(FanOut *fan_out, HolmOp *island, HolmOp *replicate) {
  const HolmBlock *body = holm_op_body(replicate, 0);
  Expansion expansion = {.fan_out = fan_out,
                         .island = island,
                         .replicate = replicate,
                         .body = body,
                         .returned = holm_block_last(body),
                         .num_replicas = holm_tf_device_num_replicas(replicate),
                         .copies = holm_map_create(fan_out->arena)};
  if (!specialize_check(replicate) || !check_types(&expansion)) return false;

  HolmValueList outputs = holm_op_results(fan_out->arena, replicate);
  for (size_t i = 0; i < expansion.num_replicas; i++) {
    const HolmOp *branch = add_replica(&expansion, i);
    for (size_t j = 0; j + 1 < holm_op_num_results(branch); j++) {
      outputs.data[holm_value_index(output_of(&expansion, j, i))] =
          holm_op_result(branch, j);
    }
  }
  return fan_out_finish(fan_out, island, outputs);
}

static void warn_of_replicates(const HolmOp *island) {
  HOLM_FOR_OPS (op, holm_tf_executor_body(island)) {
    if (!holm_op_is(op, HOLM_TF_DEVICE_REPLICATE)) continue;
    holm_report(holm_op_context(op), HOLM_SEVERITY_WARNING, holm_op_loc(op),
                "this replicate is not expanded, because its island does more "
                "than wrap it; run --tf-executor-break-up-islands first");
  }
}

static bool holds_replicate(const HolmOp *replicate) {
  HOLM_FOR_OPS (op, holm_op_body(replicate, 0)) {
    if (holm_op_is(op, HOLM_TF_DEVICE_REPLICATE)) return true;
  }
  return false;
}

static bool run(HolmPass *pass, HolmOp *func) {
  HolmArena *arena = holm_pass_arena(pass);
  if (!growth_check(pass, func)) return false;
  HolmOpList islands = holm_islands_within(arena, func);
  FanOut fan_out = fan_out_create(pass, func, 'r');
  for (size_t i = 0; i < islands.size; i++) {
    HolmOp *op = holm_tf_executor_wrapped_op(islands.data[i]);
    if (!op) {
      warn_of_replicates(islands.data[i]);
    } else if (holm_op_is(op, HOLM_TF_DEVICE_REPLICATE)) {
      if (holds_replicate(op)) holm_pass_repeat(pass);
      if (!expand(&fan_out, islands.data[i], op)) return false;
    }
  }
  return true;
}

static const HolmOptionDef OPTIONS[] = {FAN_OUT_LEGACY_OPTION};

static const HolmPassDef PASSES[] = {
    {.name = "tf-replicate-to-island",
     .summary = "Give each replica of a replicate an island",
     .anchor = HOLM_FUNC,
     .needs = "dialect:tf dialect:tf_device dialect:tf_executor",
     .liberties = HOLM_LIBERTY_MOVES_EFFECTS,
     .run = run,
     .options = HOLM_ROWS(OPTIONS)}};

static const HolmAnalysisDef ANALYSES[] = {{GROWTH_ANALYSIS, growth_analyze}};

HOLM_PLUGIN(.passes = HOLM_ROWS(PASSES), .analyses = HOLM_ROWS(ANALYSES));
