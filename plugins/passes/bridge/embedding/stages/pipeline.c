// With H, F, D and B for the stages of the rounds 0 to n:
//
//   if (cond) {
//     H0 F0
//     if (cond) {
//       H1 F1 D0
//       while (cond) { Hi B(i-2) Fi D(i-1) }
//       B(n-1) Dn Bn
//     } else { D0 B0 }
//   }
//
// A lookup so sees the tables as they were one update earlier.

#include "holm/sdk/casts.h"
#include "holm/sdk/nodes.h"
#include "plugins/passes/bridge/embedding/stages/stages.h"
#include "plugins/passes/bridge/lib/programs.h"

// What stands for each value of the body in one round.
typedef HolmMap Round;

static HolmValue *arg_of(const Step *step, size_t index) {
  return holm_block_arg(holm_func_body(step->body), index);
}

static HolmValue *yield_of(const Step *step, size_t index) {
  return holm_op_operand(end_of(step->body, 0), index);
}

// Whether the next value of something that the loop carries comes from a TPU.
static bool is_late(const Step *step, size_t index) {
  const HolmOp *source = holm_value_op(yield_of(step, index));
  return source && source != step->calls[STAGE_HOST];
}

static bool is_invariant(const Step *step, size_t index) {
  return yield_of(step, index) == arg_of(step, index);
}

const char *pipelining_obstacle(const Step *step) {
  const HolmBlock *cond = holm_flow_block(step->symbols, step->loop, 0);
  for (size_t i = 0; i < holm_op_num_operands(step->loop); i++) {
    if (!is_late(step, i)) continue;
    if (holm_value_is_used(holm_block_arg(cond, i)))
      return "its condition needs a result of the TPU";
    HOLM_FOR_USES (use, arg_of(step, i)) {
      const HolmOp *user = holm_use_op(use);
      if (user != step->calls[STAGE_DENSE] &&
          user != step->calls[STAGE_BACKWARD])
        return "the start of a round needs a result of the TPU from the one "
               "before";
    }
  }
  return NULL;
}

// ## Rounds

static HolmOp *run_stage(const Step *step, Stage stage, Round *round,
                         HolmOp *anchor) {
  HolmOp *call = holm_op_clone(step->calls[stage], round);
  holm_op_move_before(call, anchor);
  return call;
}

static void take_arg(const Step *step, size_t index, HolmValue *value,
                     Round *round, HolmOp *anchor) {
  HolmValue *arg = arg_of(step, index);
  holm_map_set(round, arg, holm_cast_to(anchor, value, holm_value_type(arg)));
}

// The late values are only stand-ins until catch_up.
static Round *next_round(const Step *step, const Round *previous,
                         HolmOp *anchor) {
  Round *round = holm_map_create(step->arena);
  for (size_t i = 0; i < holm_op_num_operands(step->loop); i++)
    take_arg(step, i,
             holm_map_get(previous, is_late(step, i) ? arg_of(step, i)
                                                     : yield_of(step, i)),
             round, anchor);
  return round;
}

static void catch_up(const Step *step, const Round *previous, Round *round,
                     HolmOp *anchor) {
  for (size_t i = 0; i < holm_op_num_operands(step->loop); i++) {
    if (is_late(step, i))
      take_arg(step, i, holm_map_get(previous, yield_of(step, i)), round,
               anchor);
  }
}

static HolmValue *goes_on(const Step *step, const Round *round,
                          HolmOp *anchor) {
  const HolmOp *cond = holm_flow_function(step->symbols, step->loop, 0);
  HolmValueList args = {0};
  for (size_t i = 0; i < holm_op_num_operands(step->loop); i++)
    HOLM_PUSH(step->arena, &args,
              holm_cast_to(anchor, holm_map_get(round, arg_of(step, i)),
                           holm_type_inputs(holm_func_type(cond)).data[i]));
  HolmValue *answer = holm_op_result(make_call(anchor, cond, args), 0);
  const HolmType *flag = holm_type_tensor(int_type(anchor, 1), HOLM_SCALAR);
  return holm_value_type(answer) == flag
             ? answer
             : make_value(anchor, HOLM_TF_TO_BOOL, HOLM_VALUES(answer), flag,
                          NULL);
}

static void finish(const Step *step, Round *round, HolmOp *end) {
  HolmOpList calls = ONE_OP(run_stage(step, STAGE_DENSE, round, end));
  HOLM_PUSH(step->arena, &calls, run_stage(step, STAGE_BACKWARD, round, end));
  for (size_t i = 0; i < holm_op_num_results(step->loop); i++)
    holm_op_add_operand(end, holm_map_get(round, yield_of(step, i)));
  outline_ops(step, calls, holm_op_next(calls.data[1]), "finish_step_nm1");
}

// ## The steady state

// What the new loop carries, besides whether to go on: of the older round all
// up to its dense stage, and of the newer all up to its lookups.
typedef struct Carried {
  HolmValueList values;  // Of the old body.
  size_t num_older;
} Carried;

static Carried choose_carried(const Step *step) {
  Carried carried = {{0}, 0};
  for (int is_newer = 0; is_newer < 2; is_newer++) {
    carried.num_older = carried.values.size;
    for (size_t i = 0; i < holm_op_num_operands(step->loop); i++) {
      if (is_newer || !is_invariant(step, i))
        HOLM_PUSH(step->arena, &carried.values, arg_of(step, i));
    }
    for (int stage = STAGE_HOST; stage <= STAGE_DENSE - is_newer; stage++)
      HOLM_PUSH_ALL(step->arena, &carried.values,
                    holm_op_results(step->arena, step->calls[stage]));
  }
  return carried;
}

static HolmValueList pack(const Step *step, Carried carried,
                          Round *const rounds[2], HolmOp *anchor) {
  HolmValueList state = {0};
  HOLM_PUSH(step->arena, &state,
            goes_on(step, next_round(step, rounds[1], anchor), anchor));
  for (size_t i = 0; i < carried.values.size; i++)
    HOLM_PUSH(
        step->arena, &state,
        holm_map_get(rounds[i >= carried.num_older], carried.values.data[i]));
  return state;
}

static void unpack(const Step *step, Carried carried, HolmValueList state,
                   Round *rounds[2]) {
  rounds[0] = holm_map_create(step->arena);
  rounds[1] = holm_map_create(step->arena);
  for (size_t i = carried.values.size; i--;) {
    HolmValue *value = carried.values.data[i];
    bool is_newer = i >= carried.num_older;
    holm_map_set(rounds[is_newer], value, state.data[1 + i]);
    if (is_newer && !holm_value_op(value) &&
        is_invariant(step, holm_value_index(value)))
      holm_map_set(rounds[0], value, state.data[1 + i]);
  }
}

// Returns a function that so far returns nothing, and gives its arguments.
static HolmOp *add_function(const Step *step, const char *name,
                            HolmTypeList inputs, HolmTypeList results,
                            HolmValueList *args) {
  const HolmOp *module = holm_op_parent(step->body);
  HolmLoc loc = holm_op_loc(step->loop);
  HolmOp *func = holm_func_add(
      holm_op_body(module, 0), loc,
      holm_symbols_fresh_name(step->symbols, module, holm_str(name)),
      holm_type_function(holm_op_context(module), inputs, results), "private");
  HolmBlock *body = holm_region_add_block(holm_op_region(func, 0));
  *args = NO_VALUES;
  for (size_t i = 0; i < inputs.size; i++)
    HOLM_PUSH(step->arena, args, holm_block_add_arg(body, inputs.data[i], loc));
  holm_block_add_op(body, &(HolmOpSpec){.name = HOLM_FUNC_RETURN, .loc = loc});
  return func;
}

static HolmOp *make_loop(const Step *step, Carried carried, HolmValueList state,
                         HolmOp *anchor) {
  HolmTypeList types = holm_value_types(step->arena, state);
  HolmValueList args;
  const HolmOp *cond = add_function(step, "new_while_cond", types,
                                    ONE_TYPE(types.data[0]), &args);
  holm_op_add_operand(end_of(cond, 0), holm_block_arg(holm_func_body(cond), 0));

  const HolmOp *body =
      add_function(step, "new_while_body", types, types, &args);
  HolmOp *end = end_of(body, 0);
  Round *rounds[3];
  unpack(step, carried, args, rounds);
  rounds[2] = next_round(step, rounds[1], end);
  run_stage(step, STAGE_HOST, rounds[2], end);
  run_stage(step, STAGE_BACKWARD, rounds[0], end);
  run_stage(step, STAGE_FORWARD, rounds[2], end);
  catch_up(step, rounds[0], rounds[1], end);
  run_stage(step, STAGE_DENSE, rounds[1], end);
  holm_op_set_operands(end, pack(step, carried, rounds + 1, end));
  return make_op(
      anchor, HOLM_TF_WHILE, state, types,
      holm_attrs_from(
          ATTRS(anchor, {"cond", holm_attr_symbol(holm_symbol_name(cond))},
                {"body", holm_attr_symbol(holm_symbol_name(body))},
                {"is_stateless", bool_attr(anchor, false)}),
          step->loop, "parallel_iterations _lower_using_switch_merge"));
}

// The first round has had its lookups, and the second is known to run.
static void run_many(const Step *step, Round *rounds[2], HolmOp *end) {
  Carried carried = choose_carried(step);
  run_stage(step, STAGE_HOST, rounds[1], end);
  HolmOpList calls = ONE_OP(run_stage(step, STAGE_FORWARD, rounds[1], end));
  HOLM_PUSH(step->arena, &calls, run_stage(step, STAGE_DENSE, rounds[0], end));
  const HolmOp *loop =
      make_loop(step, carried, pack(step, carried, rounds, end), end);
  outline_ops(step, calls, holm_op_next(calls.data[1]), "start_step_1");
  unpack(step, carried, holm_op_results(step->arena, loop), rounds);
  run_stage(step, STAGE_BACKWARD, rounds[0], end);
  catch_up(step, rounds[0], rounds[1], end);
  finish(step, rounds[1], end);
}

static HolmOp *branch_on(const Step *step, const Round *round, HolmOp *anchor) {
  return make_op_with_regions(
      anchor,
      (HolmOpSpec){
          .name = HOLM_TF_IF_REGION,
          .operands = HOLM_VALUES(goes_on(step, round, anchor)),
          .result_types = result_types(step->arena, step->loop),
          .attrs = ATTRS(anchor, {"is_stateless", bool_attr(anchor, false)}),
          .num_regions = 2},
      HOLM_TF_YIELD);
}

void step_pipeline(const Step *step) {
  HolmOp *loop = step->loop;
  Round *first = holm_map_create(step->arena);
  for (size_t i = 0; i < holm_op_num_operands(loop); i++)
    take_arg(step, i, holm_op_operand(loop, i), first, loop);
  HolmOp *any = branch_on(step, first, loop);
  holm_op_set_operands(end_of(any, 1), holm_op_operands(step->arena, loop));
  HolmOp *end = end_of(any, 0);
  run_stage(step, STAGE_HOST, first, end);
  run_stage(step, STAGE_FORWARD, first, end);
  Round *second = next_round(step, first, end);
  HolmOp *several = branch_on(step, second, end);
  holm_op_set_operands(end, holm_op_results(step->arena, several));
  run_many(step, (Round *[]){first, second}, end_of(several, 0));
  finish(step, first, end_of(several, 1));
  holm_node_bequeath(loop, any);
  holm_op_replace_with(loop, any);
}
