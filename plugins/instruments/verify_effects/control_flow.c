// Calls, conditionals and loops, in their functional and region forms alike.

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/sdk/declared_effects.h"
#include "plugins/instruments/verify_effects/stack.h"

enum {
  // A second round shows what a loop carries. Loops further in get one, as the
  // cost doubles with each.
  MAX_LOOPS_WITH_TWO_ROUNDS = 1,
};

// A region, or a function in its place.
typedef struct Arm {
  const HolmRegion *region;
  const HolmAttr *callee;
} Arm;

static void run_arm(Tracer *tracer, const HolmOp *op, Arm arm, size_t base) {
  if (arm.region) {
    tracer_run_region(tracer, arm.region, base);
    return;
  }
  const HolmOp *func = holm_func_resolve(tracer->symbols, op, arm.callee);
  bool is_recursive = func && tracer_is_running(tracer, func);
  if (is_recursive) tracer->trace->inexact = "it is recursive";
  if (!func || !holm_func_body(func) || is_recursive) {
    Value call = tracer_run_unseen(
        tracer, op, func ? holm_symbol_name(func) : arm.callee, base);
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

static size_t count_arms(const HolmOp *op, const Meaning *meaning) {
  if (!meaning->callees[0]) return holm_op_num_regions(op);
  const HolmAttr *first = holm_op_attr(op, meaning->callees[0]);
  if (holm_attr_kind(first) == HOLM_ATTR_ARRAY)
    return holm_attr_items(first).size;
  return meaning->callees[1] ? 2 : 1;
}

static Arm arm_of(const HolmOp *op, const Meaning *meaning, size_t index) {
  if (!meaning->callees[0]) return (Arm){.region = holm_op_region(op, index)};
  const HolmAttr *ref = holm_op_attr(op, meaning->callees[0]);
  if (holm_attr_kind(ref) == HOLM_ATTR_ARRAY) {
    ref = holm_attr_items(ref).data[index];
  } else if (holm_attr_kind(ref) == HOLM_ATTR_STRING) {
    ref = holm_attr_symbol(ref);
  } else if (index) {
    ref = holm_op_attr(op, meaning->callees[1]);
  }
  return (Arm){.callee = ref};
}

// The arm that a constant selector chooses, or SIZE_MAX.
static size_t chosen_arm(const Tracer *tracer, const HolmOp *op, Term selector,
                         size_t num_arms) {
  const HolmAttr *constant =
      holm_map_get(tracer->memory->constants, term_key(selector));
  if (!constant) return SIZE_MAX;
  uint64_t value = (uint64_t)holm_attr_int_at(constant, 0);
  if (holm_op_is(op, HOLM_TF_CASE) || holm_op_is(op, HOLM_TF_CASE_REGION))
    return value < num_arms ? value : num_arms - 1;
  return !value;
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

static void run_branch(Tracer *tracer, const HolmOp *op, const Meaning *meaning,
                       size_t base) {
  Value selector = value_at(tracer, base);
  Term branches = tracer->place.branches;
  size_t num_arms = count_arms(op, meaning);
  size_t chosen = chosen_arm(tracer, op, selector.term, num_arms);
  size_t results = tracer->stack.size;
  if (chosen != SIZE_MAX) {
    keep_from(tracer, base, base + 1);
    run_arm(tracer, op, arm_of(op, meaning, chosen), base);
    return;
  }
  selector = tracer_blur(tracer, selector);
  for (size_t arm = 0; arm < num_arms; arm++) {
    size_t top = tracer->stack.size;
    tracer->place.branches = branches;
    enter_branch(tracer, part(selector, arm));
    push_copies(tracer, base + 1, results - base - 1);
    run_arm(tracer, op, arm_of(op, meaning, arm), top);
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
static void run_loop(Tracer *tracer, const HolmOp *op, const Meaning *meaning,
                     size_t base) {
  size_t count = tracer->stack.size - base;
  size_t carried = base + count;
  Place *place = &tracer->place;
  int rounds = place->num_loops++ < MAX_LOOPS_WITH_TWO_ROUNDS ? 2 : 1;
  push_copies(tracer, base, count);
  for (int round = 0; round < rounds; round++) {
    place->branches = term_mix(place->branches, 0);
    push_copies(tracer, carried, count);
    run_arm(tracer, op, arm_of(op, meaning, 0), carried + count);
    Value condition = tracer_blur(tracer, value_at(tracer, carried + count));
    tracer->stack.size = carried + count;

    enter_branch(tracer, condition);
    run_arm(tracer, op, arm_of(op, meaning, 1), carried);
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
  if (meaning->role == ROLE_CALL) {
    run_arm(tracer, op, arm_of(op, meaning, 0), base);
  } else if (meaning->role == ROLE_BRANCH) {
    run_branch(tracer, op, meaning, base);
  } else if (meaning->role == ROLE_LOOP) {
    run_loop(tracer, op, meaning, base);
  } else {
    if (meaning->role != ROLE_REPLICATE)
      tracer->trace->inexact = "it holds regions of no known meaning";
    tracer_blur_operands(tracer, op, base);
    Value operands = fold_stack(tracer, (Value){.term = meaning->name}, base);
    give_results(tracer, op, base, run_any_regions(tracer, op, base, operands));
  }
  tracer->place = outer;
  if (meaning->callees[0] && !tracer->is_final)
    free_hidden_events(tracer, op, start);
}
