#include "plugins/analyses/aliases/arguments.h"

#include "holm/dialects/func.h"
#include "holm/dialects/tf_device.h"
#include "holm/sdk/union_find.h"

// What is known about one resource, by its number.
typedef struct Note {
  Resource *resource;  // Set for an argument of a function.
  Set *names;  // What an argument is given that callees also open by name.
  // The last call that passed this resource, and the argument that it went to.
  size_t last_call;
  size_t receiver;
} Note;

struct Arguments {
  Origins *origins;
  Sets *sets;
  Note *notes;
  HolmUnionFind same;  // Arguments that some call gives the same resource.
  size_t num_calls;
};

Arguments *arguments_create(Origins *origins) {
  Sets *sets = origins->sets;
  Arguments *arguments = HOLM_NEW(sets->arena, Arguments, 1);
  *arguments = (Arguments){
      .origins = origins,
      .sets = sets,
      .notes = HOLM_NEW(sets->arena, Note, sets->num_resources),
      .same = holm_union_find_create(sets->arena, sets->num_resources)};
  return arguments;
}

// The resource that stands for an argument of `block`, or NULL.
static Resource *resource_at(const Arguments *arguments, const HolmBlock *block,
                             size_t index) {
  const Set *set = origins_of(arguments->origins, holm_block_arg(block, index));
  Resource *resource = set ? set_member(set, 0) : NULL;
  return resource && resource->interface.kind == HOLM_RESOURCE_ARGUMENT
             ? resource
             : NULL;
}

static size_t count_arguments(const HolmBlock *block) {
  return block ? holm_block_num_args(block) : 0;
}

void arguments_settle_function(Arguments *arguments, const HolmOp *func,
                               bool is_recursive) {
  Sets *sets = arguments->sets;
  const HolmBlock *body = holm_func_body(func);
  Set *any = NULL;
  for (size_t i = 0; i < count_arguments(body); i++) {
    Resource *resource = resource_at(arguments, body, i);
    if (!resource) continue;
    size_t number = resource->interface.number;
    Note *first =
        &arguments->notes[holm_union_find_root(&arguments->same, number)];
    if (!first->resource) first->resource = resource;
    if (!any) any = set_union(sets, resource->alone, &sets->unknown);
    // The calls inside a cycle are still to come.
    resource->meaning = is_recursive
                            ? any
                            : set_union(sets, first->resource->alone,
                                        arguments->notes[number].names);
  }
}

static Set *resolved(Arguments *arguments, const HolmValue *value) {
  Set *set = origins_of(arguments->origins, value);
  return set ? set_resolve(arguments->sets, set) : &arguments->sets->unknown;
}

static void note_given(Arguments *arguments, const Resource *argument,
                       const Set *given) {
  size_t receiver = argument->interface.number;
  Set **names = &arguments->notes[receiver].names;
  for (size_t i = 0; i < given->members.size; i++) {
    Resource *resource = set_member(given, i);
    Note *note = &arguments->notes[resource->interface.number];
    if (note->last_call == arguments->num_calls)
      holm_union_find_join(&arguments->same, note->receiver, receiver);
    note->last_call = arguments->num_calls;
    note->receiver = receiver;
    if (resource->is_opened_by_callee &&
        resource->interface.kind == HOLM_RESOURCE_SHARED)
      *names = set_union(arguments->sets, *names, resource->alone);
  }
}

// In later rounds a loop passes what it would give.
static Set *given_as_input(Arguments *arguments, const HolmOp *op,
                           size_t operand, size_t input) {
  return resolved(arguments, is_loop(op) ? holm_op_result(op, input)
                                         : holm_op_operand(op, operand));
}

static void add_call(Arguments *arguments, const HolmOp *op,
                     const HolmBlock *body) {
  HolmSpan operands = holm_call_arguments(op);
  size_t first = holm_flow_of(op)->num_own_args;
  arguments->num_calls++;
  for (size_t i = 0; i < operands.count && first + i < count_arguments(body);
       i++) {
    const Resource *argument = resource_at(arguments, body, first + i);
    if (argument)
      note_given(arguments, argument,
                 given_as_input(arguments, op, operands.start + i, i));
  }
}

static Set *given_to_region(Arguments *arguments, const HolmOp *op,
                            size_t argument) {
  if (holm_flow_kind(op) != HOLM_FLOW_REPLICATE) {
    HolmSpan inputs = holm_flow_inputs(op);
    size_t input = argument - holm_flow_of(op)->num_own_args;
    return input < inputs.count && is_loop(op) == holm_flow_is_loop(op)
               ? given_as_input(arguments, op, inputs.start + input, input)
               : &arguments->sets->unknown;
  }
  HolmSpan replicas = holm_tf_device_arg_operands(op, argument);
  Set *all = NULL;
  for (size_t i = replicas.start; i < replicas.start + replicas.count; i++)
    all = set_union(arguments->sets, all,
                    resolved(arguments, holm_op_operand(op, i)));
  return all;
}

void arguments_add_passer(Arguments *arguments, const HolmOp *op) {
  if (holm_op_is(op, HOLM_FUNC)) return;
  const HolmCalls *calls = arguments->origins->calls;
  HolmOpList callees = calls->callees(calls, op);
  for (size_t i = 0; i < callees.size; i++) {
    if (callees.data[i])
      add_call(arguments, op, holm_func_body(callees.data[i]));
  }
  for (size_t i = 0; i < holm_op_num_regions(op); i++) {
    const HolmBlock *body = holm_op_body(op, i);
    for (size_t j = 0; j < count_arguments(body); j++) {
      Resource *argument = resource_at(arguments, body, j);
      if (argument) argument->meaning = given_to_region(arguments, op, j);
    }
  }
}
