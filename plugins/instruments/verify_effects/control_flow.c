// Calls, conditionals and loops, in their functional and region forms alike.

#include "holm/interfaces/control_flow.h"
#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/sdk/declared_effects.h"
#include "plugins/instruments/verify_effects/stack.h"

enum {
  // A second round shows what a loop carries. Loops further in get one, as the
  // cost doubles with each.
  MAX_LOOPS_WITH_TWO_ROUNDS = 1,
};

// Runs one body of `op`, on the stack from `base` on.
static void run_arm(Tracer *tracer, const HolmOp *op, size_t arm, size_t base) {
  if (!holm_flow_has_callees(op)) {
    tracer_run_region(tracer, holm_op_region(op, arm), base);
    return;
  }
  const HolmOp *func = holm_flow_function(tracer->symbols, op, arm);
  bool is_recursive = func && tracer_is_running(tracer, func);
  if (is_recursive) tracer->trace->inexact = "it is recursive";
  if (!func || !holm_func_body(func) || is_recursive) {
    Value call = tracer_run_unseen(
        tracer, op, func ? holm_symbol_name(func) : holm_flow_callee(op, arm),
        base);
    give_results(tracer, op, base, call);
    // It may be the condition of a loop.
    if (!holm_op_num_results(op)) push(tracer, part(call, 0));
    return;
  }
  Term calls = tracer->place.calls;
  tracer->place.calls = tracer_origin(tracer, op);
  tracer_run_function(tracer, func, base);
  tracer->place.calls = calls;
}

// Pushes the arguments of one body: its own, which `mode` decides, and then the
// inputs, which are on the stack from `first` on.
static void push_arguments(Tracer *tracer, const HolmOp *op, Value mode,
                           size_t first) {
  for (size_t i = 0; i < holm_flow_of(op)->num_own_args; i++)
    push(tracer, part(mode, i));
  push_copies(tracer, first, holm_flow_inputs(op).count);
}

// All operands that are no inputs, as one value.
static Value mode_of(Tracer *tracer, const HolmOp *op, size_t base) {
  HolmSpan inputs = holm_flow_inputs(op);
  Value mode = {0};
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    if (i - inputs.start < inputs.count) continue;
    Value operand = value_at(tracer, base + i);
    mode = i ? mix(tracer, mode, operand) : operand;
  }
  return mode;
}

// Replaces the operands with what one body gives for them.
static void run_once(Tracer *tracer, const HolmOp *op, size_t arm,
                     size_t base) {
  size_t top = tracer->stack.size;
  push_arguments(tracer, op, mode_of(tracer, op, base),
                 base + holm_flow_inputs(op).start);
  keep_from(tracer, base, top);
  run_arm(tracer, op, arm, base);
}

// The arm that a constant selector chooses, or SIZE_MAX.
static size_t chosen_arm(const Tracer *tracer, const HolmOp *op,
                         Term selector) {
  const HolmAttr *constant =
      holm_map_get(tracer->memory->constants, term_key(selector));
  return constant ? holm_flow_taken_body(op, holm_attr_int_at(constant, 0))
                  : SIZE_MAX;
}

// What a value is if it comes from either of two others.
static Value either(Tracer *tracer, Value condition, Value a, Value b) {
  if (a.term != b.term) return mix(tracer, mix(tracer, condition, a), b);
  return (Value){.term = a.term, .cause = mix(tracer, a, b).cause};
}

static void enter_branch(Tracer *tracer, Value condition) {
  Place *place = &tracer->place;
  tracer->trace->num_conditions++;
  place->branches = term_mix(place->branches, condition.term);
  place->cause =
      cause_join(tracer_causes(tracer), place->cause, condition.cause);
}

static void run_branch(Tracer *tracer, const HolmOp *op, size_t base) {
  Value selector = mode_of(tracer, op, base);
  Term branches = tracer->place.branches;
  size_t num_arms = holm_flow_num_bodies(op);
  size_t chosen = chosen_arm(tracer, op, selector.term);
  size_t results = tracer->stack.size;
  if (chosen < num_arms) {
    run_once(tracer, op, chosen, base);
    return;
  }
  selector = tracer_blur(tracer, selector);
  for (size_t arm = 0; arm < num_arms; arm++) {
    size_t top = tracer->stack.size;
    tracer->place.branches = branches;
    enter_branch(tracer, part(selector, arm));
    push_arguments(tracer, op, selector, base + holm_flow_inputs(op).start);
    run_arm(tracer, op, arm, top);
    for (size_t i = results; i < top; i++) {
      tracer->stack.data[i] =
          either(tracer, part(selector, arm), tracer->stack.data[i],
                 value_at(tracer, top + i - results));
    }
    if (arm) tracer->stack.size = top;
  }
  keep_from(tracer, base, results);
}

// The stack holds the results so far, and after them the carried values.
static void run_loop(Tracer *tracer, const HolmOp *op, size_t base) {
  Value mode = mode_of(tracer, op, base);
  size_t count = holm_flow_inputs(op).count;
  size_t body = holm_flow_num_bodies(op) - 1;
  keep_from(tracer, base, base + holm_flow_inputs(op).start);
  tracer->stack.size = base + count;
  size_t carried = base + count;
  Place *place = &tracer->place;
  int rounds = place->num_loops++ < MAX_LOOPS_WITH_TWO_ROUNDS ? 2 : 1;
  push_copies(tracer, base, count);
  for (int round = 0; round < rounds; round++) {
    place->branches = term_mix(place->branches, 0);
    Value condition = part(mode, (size_t)round);
    if (body) {
      push_arguments(tracer, op, condition, carried);
      run_arm(tracer, op, 0, carried + count);
      Value predicate = value_at(tracer, carried + count);
      condition = mode.term ? mix(tracer, mode, predicate) : predicate;
      tracer->stack.size = carried + count;
    }
    enter_branch(tracer, condition);
    push_arguments(tracer, op, condition, carried);
    keep_from(tracer, carried, carried + count);
    run_arm(tracer, op, body, carried);
    while (tracer->stack.size < carried + count) push(tracer, (Value){0});
    tracer->stack.size = carried + count;
    for (size_t i = base; i < carried; i++) {
      tracer->stack.data[i] = either(tracer, condition, tracer->stack.data[i],
                                     tracer->stack.data[i + count]);
    }
  }
  tracer->stack.size = carried;
}

// Runs each region once, on arguments that stand for whatever they are given.
static Value run_any_regions(Tracer *tracer, const HolmOp *op, size_t base,
                             Value value) {
  enter_branch(tracer, value);
  for (size_t i = 0; i < holm_op_num_regions(op); i++) {
    const HolmBlock *body = holm_op_body(op, i);
    for (size_t j = 0; body && j < holm_block_num_args(body); j++)
      push(tracer, part(value, j));
    tracer_run_region(tracer, holm_op_region(op, i), base);
    value = fold_stack(tracer, value, base);
  }
  return value;
}

// How far a trace has come.
typedef struct Progress {
  size_t num_events;
  size_t num_openings;
  size_t num_touching;
  size_t num_orderly;
} Progress;

static Progress progress_of(const Tracer *tracer) {
  return (Progress){tracer->trace->events.size, tracer->num_openings,
                    tracer->num_touching, tracer->num_orderly};
}

// Whether TensorFlow orders a call that has been run since `start`. What was
// met inside usually shows that, unless it may have used only its own handles.
static bool has_customary_effects(Tracer *tracer, const HolmOp *call,
                                  Progress start) {
  if (tracer->num_orderly > start.num_orderly &&
      (tracer->num_openings == start.num_openings ||
       !holm_op_claims_to_be_pure(call)))
    return true;
  HolmFootprint footprint = holm_effects_of(tracer_whole_effects(tracer), call);
  for (size_t i = 0; i < footprint.num_accesses; i++) {
    if (footprint.accesses[i].customary) return true;
  }
  return false;
}

// Frees the events in a call to move, if TensorFlow takes it to have none.
static void free_hidden_events(Tracer *tracer, const HolmOp *call,
                               Progress start) {
  Trace *trace = tracer->trace;
  if (tracer->num_touching == start.num_touching ||
      has_customary_effects(tracer, call, start))
    return;
  for (size_t id = start.num_events; id < trace->events.size; id++)
    trace->events.data[id].is_unordered = true;
  tracer->num_touching = start.num_touching;
  tracer->num_orderly = start.num_orderly;
}

void tracer_run_structured(Tracer *tracer, const HolmOp *op,
                           const Meaning *meaning, size_t base) {
  Place outer = tracer->place;
  Progress start = progress_of(tracer);
  tracer->place.is_vouched_for |= holm_op_is(op, HOLM_TF_PARTITIONED_CALL) ||
                                  holm_op_is_marked_stateless(op);
  Role role = holm_flow_num_bodies(op) ? meaning->role : ROLE_PLAIN;
  if (role == ROLE_CALL || role == ROLE_WRAPPER) {
    run_once(tracer, op, 0, base);
  } else if (role == ROLE_BRANCH) {
    run_branch(tracer, op, base);
  } else if (role == ROLE_LOOP) {
    run_loop(tracer, op, base);
  } else {
    if (role != ROLE_REPLICATE)
      tracer->trace->inexact = "it holds regions of no known meaning";
    tracer_blur_operands(tracer, op, base);
    Value operands = fold_stack(tracer, (Value){.term = meaning->name}, base);
    give_results(tracer, op, base, run_any_regions(tracer, op, base, operands));
  }
  tracer->place = outer;
  if (role && holm_flow_has_callees(op) && !tracer->is_final)
    free_hidden_events(tracer, op, start);
}
