// Running blocks, and the ops that run other code.

#include <time.h>

#include "holm/dialects/func.h"
#include "holm/dialects/tf_device.h"
#include "holm/dialects/tf_executor.h"
#include "holm/interfaces/control_flow.h"
#include "plugins/sdk/interpreter/machine.h"

// Each call and each region takes some of the C stack.
enum { MAX_DEPTH = 2000 };

typedef struct Slot {
  Datum datum;
  bool is_listed;
} Slot;

static Datum unknown(HolmMachine *machine, const HolmOp *op, const char *why) {
  return holm_datum_of_trouble(machine, HOLM_DATUM_UNKNOWN, op, why);
}

// ## Values

static void enter(HolmMachine *machine, Frame *frame) {
  HolmArena *arena = holm_arena_create();
  *frame = (Frame){.caller = machine->frame,
                   .depth = machine->frame ? machine->frame->depth : 0,
                   .arena = arena,
                   .slots = holm_table_create(arena, sizeof(Slot))};
  machine->frame = frame;
}

static void leave(HolmMachine *machine) {
  holm_arena_destroy(machine->frame->arena);
  machine->frame = machine->frame->caller;
}

Datum holm_machine_get(HolmMachine *machine, const HolmValue *value) {
  const Slot *slot = holm_table_value(machine->frame->slots, value);
  return slot->datum ? slot->datum
                     : unknown(machine, holm_value_op(value),
                               "is used where it has not run");
}

void holm_machine_set(HolmMachine *machine, const HolmValue *value,
                      Datum datum) {
  Frame *frame = machine->frame;
  Slot *slot = holm_table_value(frame->slots, value);
  if (!slot->is_listed)
    HOLM_PUSH(frame->arena, &frame->used_slots, &slot->datum);
  *slot = (Slot){datum, true};
}

void holm_machine_give_up(HolmMachine *machine, const HolmOp *op,
                          Datum trouble) {
  if (!machine->lost_state) machine->lost_state = holm_datum_pin(trouble);
  for (size_t i = 0; i < holm_op_num_results(op); i++)
    holm_machine_set(machine, holm_op_result(op, i), trouble);
}

double holm_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

Datum holm_machine_spend(HolmMachine *machine, const HolmOp *op) {
  HolmBudget *budget = machine->options.budget;
  if ((budget->max_ops && ++budget->num_ops > budget->max_ops) ||
      (budget->deadline && holm_seconds() > budget->deadline))
    return unknown(machine, op, "was not reached in the time allowed");
  return NULL;
}

Datum holm_machine_select(HolmMachine *machine, const HolmOp *op, Datum datum,
                          bool is_index, int64_t *value) {
  if (is_trouble(datum)) return datum;
  const HolmTensor *tensor = &datum->tensor;
  if (datum->kind != HOLM_DATUM_TENSOR ||
      (is_index && (tensor->count != 1 || !holm_tensor_is_integer(tensor))))
    return unknown(machine, op, "is given no predicate or index");
  machine->path_guesses |= datum->guesses;
  if (is_index) {
    *value = holm_tensor_int(tensor, 0);
  } else if (tensor->shape.rank) {
    *value = tensor->count > 0;
  } else {
    *value = tensor->kind == HOLM_ELEMENT_STRING
                 ? holm_tensor_string(tensor, 0).size > 0
                 : holm_tensor_real(tensor, 0) != 0;
  }
  return NULL;
}

// ## Bodies
//
// Values go into and out of a body on the stack `held`, from `base` on.

static void hold(HolmMachine *machine, Datum datum) {
  HOLM_PUSH(machine->arena, &machine->held, datum);
}

static void hold_operands(HolmMachine *machine, const HolmOp *op,
                          HolmSpan span) {
  for (size_t i = span.start; i < span.start + span.count; i++)
    hold(machine, holm_machine_get(machine, holm_op_operand(op, i)));
}

static void give_held(HolmMachine *machine, const HolmOp *op, size_t base) {
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    holm_machine_set(machine, holm_op_result(op, i),
                     base + i < machine->held.size
                         ? machine->held.data[base + i]
                         : &HOLM_LIVE_EDGE);
  }
  machine->held.size = base;
}

// Gives the last arguments the held values from `base` on, which stay held, and
// then holds what the body yields.
static void run_body(HolmMachine *machine, const HolmOp *op, size_t index,
                     size_t base, size_t count) {
  const HolmBlock *body = holm_flow_block(machine->symbols, op, index);
  Frame frame;
  if (holm_flow_has_callees(op)) enter(machine, &frame);
  size_t first = holm_block_num_args(body) - count;
  for (size_t i = 0; i < count; i++)
    holm_machine_set(machine, holm_block_arg(body, first + i),
                     machine->held.data[base + i]);
  machine->frame->depth++;
  holm_machine_run_block(machine, body);
  machine->frame->depth--;
  const HolmOp *end = holm_block_last(body);
  hold_operands(machine, end, (HolmSpan){0, holm_op_num_operands(end)});
  if (holm_flow_has_callees(op)) leave(machine);
}

// Moves the held values from `from` on down to `base`.
static void keep_last(HolmMachine *machine, size_t base, size_t from) {
  size_t count = machine->held.size - from;
  for (size_t i = 0; i < count; i++)
    machine->held.data[base + i] = machine->held.data[from + i];
  machine->held.size = base + count;
}

// ## Control flow
//
// Each of these leaves the results held, and returns NULL or why it could not.

static Datum run_once(HolmMachine *machine, const HolmOp *op, size_t body) {
  size_t base = machine->held.size;
  HolmSpan inputs = holm_flow_inputs(op);
  hold_operands(machine, op, inputs);
  run_body(machine, op, body, base, inputs.count);
  keep_last(machine, base, base + inputs.count);
  return NULL;
}

static Datum run_branch(HolmMachine *machine, const HolmOp *op) {
  int64_t selector = 0;
  Datum trouble = holm_machine_select(
      machine, op, holm_machine_deref(machine, holm_op_operand(op, 0)),
      holm_flow_has(op, HOLM_FLOW_BY_INDEX), &selector);
  return trouble ? trouble
                 : run_once(machine, op, holm_flow_taken_body(op, selector));
}

static Datum test_condition(HolmMachine *machine, const HolmOp *loop,
                            size_t base, int64_t *goes_on) {
  size_t end = machine->held.size;
  run_body(machine, loop, 0, base, end - base);
  Datum predicate = machine->held.data[end];
  machine->held.size = end;
  return holm_machine_select(machine, loop, predicate, false, goes_on);
}

// The start, the limit and the step of a loop without a condition.
static Datum read_range(HolmMachine *machine, const HolmOp *loop,
                        int64_t range[3]) {
  size_t count = holm_flow_inputs(loop).start;
  if (count != 1 && count != 3)
    return unknown(machine, loop, "does not say how many rounds it has");
  Datum trouble = NULL;
  for (size_t i = 0; i < count && !trouble; i++)
    trouble = holm_machine_select(
        machine, loop, holm_machine_deref(machine, holm_op_operand(loop, i)),
        true, &range[count == 1 ? 1 : i]);
  return trouble;
}

static void give_counter(HolmMachine *machine, const HolmOp *loop,
                         int64_t counter) {
  if (!holm_flow_of(loop)->num_own_args || holm_flow_has_callees(loop)) return;
  const HolmValue *arg = holm_block_arg(holm_op_body(loop, 0), 0);
  HolmDatum *datum =
      holm_datum_of_zeros(machine, holm_value_element(arg), HOLM_SCALAR);
  if (!datum || !holm_tensor_is_integer(&datum->tensor)) return;
  holm_tensor_set_int(&datum->tensor, 0, counter);
  holm_machine_set(machine, arg, datum);
}

static Datum run_loop(HolmMachine *machine, const HolmOp *loop) {
  size_t base = machine->held.size;
  size_t count = holm_flow_inputs(loop).count;
  size_t last = holm_flow_num_bodies(loop) - 1;
  int64_t range[] = {0, 0, 1};
  Datum trouble = last ? NULL : read_range(machine, loop, range);
  hold_operands(machine, loop, holm_flow_inputs(loop));
  for (; !trouble; trouble = holm_machine_spend(machine, loop)) {
    int64_t goes_on = range[2] < 0 ? range[0] > range[1] : range[0] < range[1];
    if (last) trouble = test_condition(machine, loop, base, &goes_on);
    if (trouble || !goes_on) break;
    if (!last) give_counter(machine, loop, range[0]);
    run_body(machine, loop, last, base, count);
    keep_last(machine, base, base + count);
    if (__builtin_add_overflow(range[0], range[2], &range[0]) && !last) break;
  }
  return trouble;
}

static Datum run_parallel(HolmMachine *machine, const HolmOp *op) {
  for (size_t i = 0; i < holm_flow_num_bodies(op); i++)
    run_body(machine, op, i, 0, 0);
  return NULL;
}

// The results of all replicas for one value lie together.
static Datum run_replicas(HolmMachine *machine, const HolmOp *op) {
  size_t replicas = holm_tf_device_num_replicas(op);
  size_t num_args = holm_block_num_args(holm_op_body(op, 0));
  size_t base = machine->held.size;
  for (size_t i = 0; i < holm_op_num_results(op); i++) hold(machine, NULL);
  size_t top = machine->held.size;
  for (size_t replica = 0; replica < replicas; replica++) {
    Datum trouble = holm_machine_spend(machine, op);
    if (trouble) return trouble;
    for (size_t i = 0; i < num_args; i++) {
      HolmSpan span = holm_tf_device_arg_operands(op, i);
      hold_operands(machine, op,
                    (HolmSpan){span.start + replica % span.count, 1});
    }
    run_body(machine, op, 0, top, num_args);
    for (size_t i = 0; top + num_args + i < machine->held.size; i++)
      machine->held.data[base + i * replicas + replica] =
          machine->held.data[top + num_args + i];
    machine->held.size = top;
  }
  return NULL;
}

static Datum run_graph(HolmMachine *machine, const HolmOp *graph) {
  HolmValueList fetched = holm_op_operands(machine->frame->arena,
                                           holm_tf_executor_terminator(graph));
  Datum trouble = holm_machine_run_graph(machine, graph, fetched);
  for (size_t i = 0; !trouble && i < holm_op_num_results(graph); i++)
    hold(machine, holm_machine_get(machine, fetched.data[i]));
  return trouble;
}

static Datum run_flow(HolmMachine *machine, const HolmOp *op) {
  if (!holm_flow_is_regular(machine->symbols, op))
    return unknown(machine, op, "has a body that cannot be run");
  if (machine->frame->depth > MAX_DEPTH)
    return unknown(machine, op, "is too deep among calls and regions");
  if (holm_op_is(op, HOLM_TF_EXECUTOR_GRAPH)) return run_graph(machine, op);
  switch (holm_flow_kind(op)) {
    case HOLM_FLOW_BRANCH:
      return run_branch(machine, op);
    case HOLM_FLOW_LOOP:
      return run_loop(machine, op);
    case HOLM_FLOW_PARALLEL:
      return run_parallel(machine, op);
    case HOLM_FLOW_REPLICATE:
      return run_replicas(machine, op);
    default:
      return run_once(machine, op, 0);
  }
}

// Whether nothing can use an operand after `op`, until it is computed again.
static bool is_last_use(const HolmOp *op, const HolmValue *value) {
  return !holm_use_next(holm_value_first_use(value)) && holm_value_op(value) &&
         holm_value_block(value) == holm_op_block(op);
}

void holm_machine_run_block(HolmMachine *machine, const HolmBlock *block) {
  HOLM_FOR_OPS (op, block) {
    if (!holm_op_next(op)) break;
    HolmFlowKind kind = holm_flow_kind(op);
    size_t base = machine->held.size;
    Datum trouble = holm_machine_spend(machine, op);
    if (!trouble && (!kind || kind == HOLM_FLOW_IDENTITY)) {
      holm_machine_run_leaf(machine, op);
    } else if (trouble || (trouble = run_flow(machine, op))) {
      machine->held.size = base;
      holm_machine_give_up(machine, op, trouble);
    } else {
      give_held(machine, op, base);
    }
    for (size_t i = 0; i < holm_op_num_operands(op); i++) {
      if (is_last_use(op, holm_op_operand(op, i)))
        holm_machine_set(machine, holm_op_operand(op, i), NULL);
    }
  }
}

// ## Programs

static void give_inputs(HolmMachine *machine, const HolmProgram *program,
                        const HolmDatum *const *inputs) {
  machine->feeds = holm_map_create(machine->frame->arena);
  for (size_t i = 0; i < program->inputs.size; i++) {
    HolmPort port = program->inputs.data[i];
    Datum given = inputs[i];
    if (!given && port.has_default) continue;
    if (!given)
      given = holm_datum_pin(
          unknown(machine, holm_value_op(port.value),
                  holm_arena_format(machine->frame->arena,
                                    "needs the input '%s'", port.name)));
    holm_map_set(machine->feeds, port.value, (void *)given);
    holm_machine_set(machine, port.value, given);
  }
}

HolmDatumList holm_machine_run(HolmMachine *machine, const HolmProgram *program,
                               const HolmDatum *const *inputs,
                               HolmPortList outputs) {
  Frame frame;
  enter(machine, &frame);
  give_inputs(machine, program, inputs);
  const HolmBlock *body = holm_func_body(program->func);
  Datum trouble = NULL;
  if (program->nodes) {
    HolmValueList targets = {0};
    for (size_t i = 0; i < outputs.size; i++)
      HOLM_PUSH(frame.arena, &targets, outputs.data[i].value);
    trouble = holm_machine_run_graph(
        machine, holm_tf_executor_graph_of(program->func), targets);
  } else if (holm_block_next(body) ||
             !holm_op_is(holm_block_last(body), HOLM_FUNC_RETURN)) {
    trouble =
        unknown(machine, program->func, "is no single block that returns");
  } else {
    holm_machine_run_block(machine, body);
  }
  if (trouble) holm_machine_give_up(machine, program->func, trouble);
  HolmDatumList results = {0};
  for (size_t i = 0; i < outputs.size; i++)
    HOLM_PUSH(machine->arena, &results,
              holm_datum_pin(trouble ? trouble
                                     : holm_machine_deref(
                                           machine, outputs.data[i].value)));
  leave(machine);
  return results;
}
