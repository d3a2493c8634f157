// Each function here finds an op's operands on the stack, from `base` on, and
// leaves its results there.

#include "plugins/instruments/verify_effects/tracer.h"

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/dialects/tf_device.h"
#include "holm/dialects/tf_executor.h"
#include "holm/dialects/tfl.h"

enum {
  // Regions and calls, which this follows on the C stack.
  MAX_DEPTH = 500,
  // Functions that are entered again may take this many steps for each other
  // step, besides a fixed allowance.
  MAX_REPEATS = 8,
  FREE_STEPS = 1 << 18,
  // A second round shows what a loop carries. Loops further in get one, as the
  // cost doubles with each.
  MAX_LOOPS_WITH_TWO_ROUNDS = 1,
};

typedef struct Function {
  bool was_entered;
  bool is_running;
} Function;

// A region, or a function in its place.
typedef struct Arm {
  const HolmRegion *region;
  const HolmAttr *callee;
} Arm;

Memory memory_create(HolmArena *arena) {
  return (Memory){.meanings = meanings_create(arena),
                  .serials = holm_table_create(arena, sizeof(uint32_t)),
                  .values = holm_table_create(arena, sizeof(Value)),
                  .constants = holm_map_create(arena)};
}

bool tracer_start(Tracer *tracer, HolmArena *arena, Memory *memory,
                  HolmAnalyses *analyses) {
  *tracer = (Tracer){.arena = arena,
                     .memory = memory,
                     .effects = holm_analyses_get(analyses, HOLM_EFFECTS),
                     .aliases = holm_aliases_get(analyses),
                     .symbols = holm_symbols_create(arena),
                     .functions = holm_table_create(arena, sizeof(Function))};
  return tracer->effects && tracer->aliases;
}

static Function *function_of(const Tracer *tracer, const HolmOp *func) {
  return holm_table_op(tracer->functions, func);
}

bool tracer_has_entered(const Tracer *tracer, const HolmOp *func) {
  return function_of(tracer, func)->was_entered;
}

static Value *value_of(const Tracer *tracer, const HolmValue *value) {
  return holm_table_value(tracer->memory->values, value);
}

static void push(Tracer *tracer, Value value) {
  HOLM_PUSH(tracer->arena, &tracer->stack, value);
}

// A value that is computed from `a` and `b`.
static Value mix(Tracer *tracer, Value a, Value b) {
  return (Value){.term = term_mix(a.term, b.term),
                 .cause = cause_join(tracer_causes(tracer), a.cause, b.cause)};
}

// One of several values that are computed from `value`.
static Value part(Value value, size_t index) {
  return (Value){.term = term_mix(value.term, index), .cause = value.cause};
}

static void need_from(Tracer *tracer, size_t base) {
  for (size_t i = base; i < tracer->stack.size; i++)
    cause_need(tracer_causes(tracer), tracer->stack.data[i].cause);
}

static void push_operands(Tracer *tracer, const HolmOp *op) {
  Timeline *timeline = &tracer->trace->timeline;
  for (size_t i = 0, count = holm_op_num_operands(op); i < count; i++) {
    Value value = *value_of(tracer, holm_op_operand(op, i));

    value.cause = timeline_use(timeline, value.node, value.cause);
    push(tracer, value);
  }
}

// The value at a place on the stack, which is zero past its end.
static Value value_at(const Tracer *tracer, size_t position) {
  return position < tracer->stack.size ? tracer->stack.data[position]
                                       : (Value){0};
}

static void define(Tracer *tracer, const HolmValue *value, size_t position) {
  Value given = value_at(tracer, position);
  given.node = tracer->trace->timeline.current;
  *value_of(tracer, value) = given;
}

static void push_copies(Tracer *tracer, size_t from, size_t count) {
  for (size_t i = 0; i < count; i++) push(tracer, value_at(tracer, from + i));
}

// Leaves at `base` only what is on the stack from `from` on.
static void keep_from(Tracer *tracer, size_t base, size_t from) {
  size_t count = tracer->stack.size - from;
  if (count)
    memmove(tracer->stack.data + base, tracer->stack.data + from,
            count * sizeof(Value));
  tracer->stack.size = base + count;
}

static void give_results(Tracer *tracer, const HolmOp *op, size_t base,
                         Value value) {
  tracer->stack.size = base;
  for (size_t i = 0, count = holm_op_num_results(op); i < count; i++)
    push(tracer, part(value, i));
}

static void run_op(Tracer *tracer, const HolmOp *op);

static bool has_control_nodes(const HolmBlock *block) {
  HOLM_FOR_OPS (op, block) {
    if (holm_op_is(op, HOLM_TFL_CONTROL_NODE)) return true;
  }
  return false;
}

static void run_ops(Tracer *tracer, const HolmBlock *block) {
  Timeline *timeline = &tracer->trace->timeline;
  const HolmOp *parent = holm_block_parent(block);
  const HolmOp *terminator = holm_block_terminator(block);
  bool is_graph = holm_op_is(parent, HOLM_TF_EXECUTOR_GRAPH);
  bool has_nodes =
      is_graph || (holm_op_is(parent, HOLM_FUNC) && has_control_nodes(block));
  uint32_t graph = has_nodes ? timeline_add_graph(timeline) : 0;
  for (const HolmOp *op = holm_block_first(block);
       op && !tracer->trace->abandoned; op = holm_op_next(op)) {
    if (has_nodes)
      timeline_begin_node(timeline, graph, !is_graph || op == terminator);
    if (op == terminator) {
      size_t base = tracer->stack.size;
      push_operands(tracer, op);
      if (has_nodes) need_from(tracer, base);
    } else {
      run_op(tracer, op);
    }
    if (has_nodes) timeline_end_node(timeline);
  }
}

static bool may_use_before_defining(const HolmOp *op) {
  return !holm_op_is_defined(op) || holm_op_has_trait(op, HOLM_TRAIT_UNORDERED);
}

static void run_region(Tracer *tracer, const HolmRegion *region, size_t base) {
  const HolmBlock *block = holm_region_first(region);
  for (size_t i = 0; block && i < holm_block_num_args(block); i++)
    define(tracer, holm_block_arg(block, i), base + i);
  tracer->stack.size = base;
  if (!block) return;
  if (holm_block_next(block)) {
    tracer->trace->abandoned = "it branches between blocks";
  } else if (may_use_before_defining(holm_region_parent(region))) {
    tracer->trace->abandoned = "it holds regions of no known meaning";
  } else if (tracer->place.depth == MAX_DEPTH) {
    tracer->trace->abandoned = "its regions and calls nest too deeply";
  } else {
    tracer->place.depth++;
    run_ops(tracer, block);
    tracer->place.depth--;
  }
}

static void run_function(Tracer *tracer, const HolmOp *func, size_t base) {
  Function *function = function_of(tracer, func);
  bool was_repeat = tracer->place.is_repeat;
  tracer->place.is_repeat |= function->was_entered;
  *function = (Function){true, true};
  run_region(tracer, holm_op_region(func, 0), base);
  function->is_running = false;
  tracer->place.is_repeat = was_repeat;
}

static void run_arm(Tracer *tracer, const HolmOp *op, Arm arm, size_t base) {
  if (arm.region) {
    run_region(tracer, arm.region, base);
    return;
  }
  const HolmOp *func = holm_func_resolve(tracer->symbols, op, arm.callee);
  bool is_recursive = func && function_of(tracer, func)->is_running;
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
  run_function(tracer, func, base);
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

static bool has_customary_effects(const Tracer *tracer, const HolmOp *op) {
  HolmFootprint footprint = holm_effects_of(tracer->effects, op);
  for (size_t i = 0; i < footprint.size; i++) {
    if (footprint.accesses[i].customary) return true;
  }
  return false;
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
    Value condition = value_at(tracer, carried + count);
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

static void run_parallel(Tracer *tracer, const HolmOp *op) {
  Timeline *timeline = &tracer->trace->timeline;
  uint32_t graph = timeline_add_graph(timeline);
  for (size_t i = 0; i < holm_op_num_regions(op); i++) {
    timeline_begin_node(timeline, graph, true);
    run_region(tracer, holm_op_region(op, i), tracer->stack.size);
    timeline_end_node(timeline);
  }
}

static Value fold_stack(Tracer *tracer, Value value, size_t base) {
  for (size_t i = base; i < tracer->stack.size; i++)
    value = mix(tracer, value, tracer->stack.data[i]);
  tracer->stack.size = base;
  return value;
}

// Runs each region once, on arguments that stand for whatever they are given.
static Value run_any_regions(Tracer *tracer, const HolmOp *op, size_t base,
                             Value value) {
  enter_branch(tracer, value);
  for (size_t i = 0; i < holm_op_num_regions(op); i++) {
    const HolmBlock *body = holm_op_body(op, i);
    for (size_t j = 0; body && j < holm_block_num_args(body); j++)
      push(tracer, part(value, j));
    run_region(tracer, holm_op_region(op, i), base);
    value = fold_stack(tracer, value, base);
  }
  return value;
}

static void run_constant(Tracer *tracer, const HolmOp *op) {
  const HolmAttr *value = holm_op_attr(op, "value");
  push(tracer, (Value){.term = term_of(value)});
  if (holm_attr_kind(value) == HOLM_ATTR_DENSE &&
      holm_attr_num_elements(value) == 1 &&
      holm_type_kind(holm_type_element(holm_attr_type(value))) ==
          HOLM_TYPE_INTEGER)
    holm_map_set(tracer->memory->constants, term_key(term_of(value)),
                 (void *)value);
}

static void run_cast(Tracer *tracer, const HolmOp *op, size_t base) {
  const HolmType *from = holm_type_element(holm_op_operand_type(op, 0));
  const HolmType *to = holm_type_element(holm_op_result_type(op, 0));
  bool only_refines = holm_type_name(to).size &&
                      holm_str_equal(holm_type_name(from), holm_type_name(to));
  if (from != to && !only_refines)
    give_results(tracer, op, base,
                 part(tracer_run_leaf(tracer, op, base), term_of(to)));
}

// A Sink gives the value of its Source in later rounds, which are not run.
static void run_node(Tracer *tracer, const HolmOp *op, const Meaning *meaning,
                     size_t base) {
  need_from(tracer, base);
  tracer->stack.size = base + holm_tf_executor_num_data_operands(op);
  give_results(tracer, op, base,
               fold_stack(tracer, (Value){.term = meaning->name}, base));
}

// A node keeps its control operands, and all that it yields.
static void run_wrapper(Tracer *tracer, const HolmOp *op, size_t base) {
  bool is_node = holm_op_is(op, HOLM_TF_EXECUTOR_ISLAND) ||
                 holm_op_is(op, HOLM_TFL_CONTROL_NODE);
  if (is_node) need_from(tracer, base);
  run_region(tracer, holm_op_region(op, 0), base);
  if (is_node) need_from(tracer, base);
}

static void run_structured(Tracer *tracer, const HolmOp *op,
                           const Meaning *meaning, size_t base) {
  Place outer = tracer->place;
  if (meaning->callees[0] && !has_customary_effects(tracer, op))
    tracer->place.is_unordered = true;
  tracer->place.is_vouched_for |=
      holm_op_is(op, HOLM_TF_PARTITIONED_CALL) ||
      holm_attr_is_true(holm_op_attr(op, "is_stateless"));
  if (meaning->role == ROLE_CALL) {
    run_arm(tracer, op, arm_of(op, meaning, 0), base);
  } else if (meaning->role == ROLE_BRANCH) {
    run_branch(tracer, op, meaning, base);
  } else if (meaning->role == ROLE_LOOP) {
    run_loop(tracer, op, meaning, base);
  } else {
    if (meaning->role != ROLE_REPLICATE)
      tracer->trace->inexact = "it holds regions of no known meaning";
    Value operands = fold_stack(tracer, (Value){.term = meaning->name}, base);
    give_results(tracer, op, base, run_any_regions(tracer, op, base, operands));
  }
  tracer->place = outer;
}

static void dispatch(Tracer *tracer, const HolmOp *op, size_t base) {
  const Meaning *meaning = meaning_of(&tracer->memory->meanings, op);
  switch (meaning->role) {
    case ROLE_IDENTITY:
      return;
    case ROLE_CONSTANT:
      run_constant(tracer, op);
      return;
    case ROLE_CAST:
      run_cast(tracer, op, base);
      return;
    case ROLE_WRAPPER:
      run_wrapper(tracer, op, base);
      return;
    case ROLE_PARALLEL:
      run_parallel(tracer, op);
      return;
    case ROLE_NODE:
      run_node(tracer, op, meaning, base);
      return;
    default:
      break;
  }
  if (meaning->callees[0] || holm_op_num_regions(op)) {
    run_structured(tracer, op, meaning, base);
  } else {
    give_results(tracer, op, base, tracer_run_leaf(tracer, op, base));
  }
}

static void run_op(Tracer *tracer, const HolmOp *op) {
  if (!tracer->place.is_repeat) {
    tracer->num_first_steps++;
  } else if (++tracer->num_repeated_steps >
             MAX_REPEATS * tracer->num_first_steps + FREE_STEPS) {
    tracer->trace->abandoned = "following all its calls would take too long";
  }
  size_t base = tracer->stack.size;
  push_operands(tracer, op);
  dispatch(tracer, op, base);
  for (size_t i = 0, count = holm_op_num_results(op); i < count; i++)
    define(tracer, holm_op_result(op, i), base + i);
  tracer->stack.size = base;
}

static Term argument_term(Tracer *tracer, const HolmOp *func, size_t index) {
  const HolmValue *argument = holm_block_arg(holm_func_body(func), index);
  if (!holm_tf_is_handle(argument)) return term_mix(1, index);
  const HolmAttr *id =
      holm_func_arg_attr(func, index, "tf._resource_arg_unique_id");
  Term term = id ? term_of(id) : term_mix(1, index);
  holm_map_set(
      tracer->trace->cell_names, term_key(term),
      holm_arena_format(tracer->arena, "the variable in argument #%zu", index));
  return term;
}

Trace *tracer_run(Tracer *tracer, const HolmOp *func, Trace *before) {
  Trace *trace = tracer->trace = trace_create(tracer->arena, func, before);
  tracer->stack.size = 0;
  for (size_t i = 0; i < holm_block_num_args(holm_func_body(func)); i++)
    push(tracer, (Value){.term = argument_term(tracer, func, i)});
  run_function(tracer, func, 0);
  for (size_t i = 0; i < tracer->stack.size; i++)
    HOLM_PUSH(tracer->arena, &trace->results, tracer->stack.data[i].term);
  need_from(tracer, 0);
  timeline_finish(&trace->timeline);
  return trace;
}
