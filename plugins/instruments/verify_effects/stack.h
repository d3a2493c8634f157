// The tracer's stack of values. A function that runs an op finds its operands
// there, from `base` on, and leaves its results there.

#ifndef HOLM_VERIFY_EFFECTS_STACK_H_
#define HOLM_VERIFY_EFFECTS_STACK_H_

#include "plugins/instruments/verify_effects/tracer.h"

static inline void push(Tracer *tracer, Value value) {
  HOLM_PUSH(tracer->arena, &tracer->stack, value);
}

// A value that is computed from `a` and `b`.
static inline Value mix(Tracer *tracer, Value a, Value b) {
  return (Value){.term = term_mix(a.term, b.term),
                 .cause = cause_join(tracer_causes(tracer), a.cause, b.cause)};
}

// One of several values that are computed from `value`.
static inline Value part(Value value, size_t index) {
  return (Value){.term = term_mix(value.term, index), .cause = value.cause};
}

static inline void need_from(Tracer *tracer, size_t base) {
  for (size_t i = base; i < tracer->stack.size; i++)
    cause_need(tracer_causes(tracer), tracer->stack.data[i].cause);
}

// The value at a place on the stack, which is zero past its end.
static inline Value value_at(const Tracer *tracer, size_t position) {
  return position < tracer->stack.size ? tracer->stack.data[position]
                                       : (Value){0};
}

static inline void push_copies(Tracer *tracer, size_t from, size_t count) {
  for (size_t i = 0; i < count; i++) push(tracer, value_at(tracer, from + i));
}

// Leaves at `base` only what is on the stack from `from` on.
static inline void keep_from(Tracer *tracer, size_t base, size_t from) {
  size_t count = tracer->stack.size - from;
  if (count)
    memmove(tracer->stack.data + base, tracer->stack.data + from,
            count * sizeof(Value));
  tracer->stack.size = base + count;
}

static inline void give_results(Tracer *tracer, const HolmOp *op, size_t base,
                                Value value) {
  tracer->stack.size = base;
  for (size_t i = 0, count = holm_op_num_results(op); i < count; i++)
    push(tracer, part(value, i));
}

static inline Value fold_stack(Tracer *tracer, Value value, size_t base) {
  for (size_t i = base; i < tracer->stack.size; i++)
    value = mix(tracer, value, tracer->stack.data[i]);
  tracer->stack.size = base;
  return value;
}

#endif  // HOLM_VERIFY_EFFECTS_STACK_H_
