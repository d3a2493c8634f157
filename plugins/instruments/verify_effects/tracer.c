#include "plugins/instruments/verify_effects/tracer.h"

#include "holm/dialects/func.h"
#include "holm/dialects/tf_executor.h"
#include "holm/dialects/tf_type.h"
#include "holm/dialects/tfl.h"
#include "holm/interfaces/control_flow.h"
#include "holm/sdk/effect_order.h"
#include "holm/sdk/nodes.h"
#include "plugins/instruments/verify_effects/stack.h"

enum {
  // Regions and calls, which this follows on the C stack.
  MAX_DEPTH = 500,
  // Functions that are entered again may take this many steps for each other
  // step, besides a fixed allowance.
  MAX_REPEATS = 8,
  FREE_STEPS = 1 << 18,
};

typedef struct Function {
  bool was_entered;
  bool is_running;
  bool was_searched;
  bool has_control_nodes;
} Function;

Memory memory_create(HolmArena *arena) {
  return (Memory){.meanings = meanings_create(arena),
                  .serials = holm_table_create(arena, sizeof(uint32_t)),
                  .values = holm_table_create(arena, sizeof(Value)),
                  .constants = holm_map_create(arena)};
}

uint32_t memory_serial(Memory *memory, const HolmOp *op) {
  uint32_t *serial = holm_table_op(memory->serials, op);
  if (!*serial) *serial = ++memory->num_serials;
  return *serial;
}

bool tracer_start(Tracer *tracer, HolmArena *arena, Memory *memory,
                  HolmAnalyses *analyses) {
  *tracer =
      (Tracer){.arena = arena,
               .memory = memory,
               .analyses = analyses,
               .local_effects = holm_analyses_get(analyses, HOLM_LOCAL_EFFECTS),
               .symbols = holm_symbols_create(arena),
               .functions = holm_table_create(arena, sizeof(Function))};
  return tracer->local_effects != NULL;
}

const HolmEffects *tracer_whole_effects(Tracer *tracer) {
  if (!tracer->whole_effects && !tracer->has_failed)
    tracer->whole_effects = holm_analyses_get(tracer->analyses, HOLM_EFFECTS);
  tracer->has_failed = !tracer->whole_effects;
  return tracer->has_failed ? tracer->local_effects : tracer->whole_effects;
}

static Function *function_of(const Tracer *tracer, const HolmOp *func) {
  return holm_table_op(tracer->functions, func);
}

bool tracer_has_entered(const Tracer *tracer, const HolmOp *func) {
  return function_of(tracer, func)->was_entered;
}

bool tracer_is_running(const Tracer *tracer, const HolmOp *func) {
  return function_of(tracer, func)->is_running;
}

static Value *value_of(const Tracer *tracer, const HolmValue *value) {
  return holm_table_value(tracer->memory->values, value);
}

static inline void push_operands(Tracer *tracer, const HolmOp *op) {
  Timeline *timeline = &tracer->trace->timeline;
  for (size_t i = 0, count = holm_op_num_operands(op); i < count; i++) {
    const Value *value = value_of(tracer, holm_op_operand(op, i));
    Cause cause = value->node == timeline->current
                      ? value->cause
                      : timeline_use(timeline, value->node, value->cause,
                                     value->is_early);
    push(tracer,
         (Value){.term = value->term, .cause = cause, .node = value->node});
  }
}

static inline void define(Tracer *tracer, const HolmValue *value,
                          size_t position) {
  Value given = value_at(tracer, position);
  given.node = tracer->trace->timeline.current;
  given.is_early = false;
  *value_of(tracer, value) = given;
}

static void run_op(Tracer *tracer, const HolmOp *op);

static bool has_control_nodes(const Tracer *tracer, const HolmOp *func) {
  Function *function = function_of(tracer, func);
  if (function->was_searched) return function->has_control_nodes;
  function->was_searched = true;
  HOLM_FOR_OPS (op, holm_func_body(func)) {
    if (holm_op_is(op, HOLM_TFL_CONTROL_NODE))
      return function->has_control_nodes = true;
  }
  return false;
}

// While its edges are only listed, the text of a graph gives its order.
static bool runs_in_order(const Tracer *tracer, const HolmOp *graph) {
  return tracer->place.is_listed &&
         holm_op_is(holm_op_parent(graph), HOLM_FUNC);
}

// A runtime inlines a call that is a node among others. An outlined island goes
// back to where it was before any runtime sees it.
static void mark_early_results(const Tracer *tracer, const HolmOp *node) {
  const HolmOp *op = holm_tf_executor_wrapped_op(node);
  if (!holm_op_may_be_inlined(op) ||
      holm_attr_items(holm_op_attr(op, "f")).size > 1 ||
      (!holm_op_prev(node) && !holm_op_next(holm_op_next(node))))
    return;
  for (size_t i = 0; i < holm_op_num_results(op); i++)
    value_of(tracer, holm_op_result(node, i))->is_early = true;
}

static void run_ops(Tracer *tracer, const HolmBlock *block) {
  Timeline *timeline = &tracer->trace->timeline;
  const HolmOp *parent = holm_block_parent(block);
  const HolmOp *terminator = holm_block_terminator(block);
  bool is_graph = holm_op_is(parent, HOLM_TF_EXECUTOR_GRAPH);
  bool has_nodes = is_graph ? !runs_in_order(tracer, parent)
                            : holm_op_is(parent, HOLM_FUNC) &&
                                  has_control_nodes(tracer, parent);
  tracer->trace->num_graphs += is_graph && has_nodes;
  uint32_t graph = has_nodes ? timeline_add_graph(timeline) : 0;
  for (const HolmOp *op = holm_block_first(block);
       op && !tracer->trace->abandoned; op = holm_op_next(op)) {
    // A function ends after all its nodes, whatever op ends it.
    has_nodes &= is_graph || holm_op_next(op);
    if (has_nodes)
      timeline_begin_node(timeline, graph, !is_graph || op == terminator);
    if (op == terminator) {
      size_t base = tracer->stack.size;
      push_operands(tracer, op);
      if (is_graph) need_from(tracer, base);
    } else {
      run_op(tracer, op);
    }
    if (has_nodes && is_graph) mark_early_results(tracer, op);
    if (has_nodes) timeline_end_node(timeline);
  }
}

static bool may_use_before_defining(const HolmOp *op) {
  return !holm_op_is_defined(op) || holm_op_has_trait(op, HOLM_TRAIT_UNORDERED);
}

void tracer_run_region(Tracer *tracer, const HolmRegion *region, size_t base) {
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

void tracer_run_function(Tracer *tracer, const HolmOp *func, size_t base) {
  Function *function = function_of(tracer, func);
  bool was_repeat = tracer->place.is_repeat;
  bool was_listed = tracer->place.is_listed;
  tracer->place.is_listed = holm_op_attr(func, HOLM_TF_EDGES_ATTR) != NULL;
  tracer->trace->has_listed_edges |= tracer->place.is_listed;
  tracer->place.is_repeat |= function->was_entered;
  function->was_entered = function->is_running = true;
  tracer_run_region(tracer, holm_op_region(func, 0), base);
  function->is_running = false;
  tracer->place.is_repeat = was_repeat;
  tracer->place.is_listed = was_listed;
}

static void run_parallel(Tracer *tracer, const HolmOp *op) {
  Timeline *timeline = &tracer->trace->timeline;
  uint32_t graph = timeline_add_graph(timeline);
  for (size_t i = 0; i < holm_op_num_regions(op); i++) {
    timeline_begin_node(timeline, graph, true);
    tracer_run_region(tracer, holm_op_region(op, i), tracer->stack.size);
    timeline_end_node(timeline);
  }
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

static void run_cast(Tracer *tracer, const HolmOp *op, const Kind *kind,
                     size_t base) {
  const HolmType *from = holm_type_element(holm_op_operand_type(op, 0));
  const HolmType *to = holm_type_element(holm_op_result_type(op, 0));
  bool only_refines = holm_type_name(to).size &&
                      holm_str_equal(holm_type_name(from), holm_type_name(to));
  if (from != to && !only_refines)
    give_results(tracer, op, base,
                 part(tracer_run_leaf(tracer, op, kind, base), term_of(to)));
}

// A Sink gives the value of its Source in later rounds, which are not run.
static void run_node(Tracer *tracer, const HolmOp *op, const Meaning *meaning,
                     size_t base) {
  need_from(tracer, base);
  tracer_blur_operands(tracer, op, base);
  tracer->stack.size = base + holm_tf_executor_num_data_operands(op);
  give_results(tracer, op, base,
               fold_stack(tracer, (Value){.term = meaning->name}, base));
}

// A node keeps its control operands, and all that it yields.
static void run_wrapper(Tracer *tracer, const HolmOp *op, size_t base) {
  bool is_node = holm_flow_has(op, HOLM_FLOW_NODE);
  if (is_node) need_from(tracer, base);
  tracer_run_region(tracer, holm_op_region(op, 0), base);
  if (is_node) need_from(tracer, base);
}

static bool is_plain_wrapper(const HolmOp *op) {
  const HolmControlFlow *flow = holm_flow_of(op);
  return holm_op_num_regions(op) && !flow->num_leading && !flow->num_own_args;
}

static void dispatch(Tracer *tracer, const HolmOp *op, size_t base) {
  const Kind *kind = kind_of(&tracer->memory->meanings, op);
  const Meaning *meaning = kind->meaning;
  switch (meaning->role) {
    case ROLE_IDENTITY:
      return;
    case ROLE_CONSTANT:
      run_constant(tracer, op);
      return;
    case ROLE_CAST:
      run_cast(tracer, op, kind, base);
      return;
    case ROLE_WRAPPER:
      if (!is_plain_wrapper(op)) break;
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
  if (meaning->role != ROLE_PLAIN || holm_op_num_regions(op)) {
    tracer_run_structured(tracer, op, meaning, base);
  } else {
    give_results(tracer, op, base, tracer_run_leaf(tracer, op, kind, base));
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
  tracer_run_function(tracer, func, 0);
  for (size_t i = 0; i < tracer->stack.size; i++)
    HOLM_PUSH(tracer->arena, &trace->results, tracer->stack.data[i].term);
  need_from(tracer, 0);
  timeline_finish(&trace->timeline);
  return trace;
}
