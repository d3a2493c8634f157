// Ops that the tracer does not look into: their terms, and their events.

#include "holm/dialects/tf.h"
#include "holm/dialects/tf_executor.h"
#include "holm/dialects/tf_type.h"
#include "holm/sdk/nodes.h"
#include "plugins/instruments/verify_effects/tracer.h"

// An op with more accesses than this counts as only reading its handles.
enum { MAX_SEARCHED_ACCESSES = 16 };

Term tracer_origin(Tracer *tracer, const HolmOp *op) {
  return term_mix(tracer->place.calls, memory_serial(tracer->memory, op));
}

void tracer_blur_operands(Tracer *tracer, const HolmOp *op, size_t base) {
  if (!(tracer->memory->liberties & HOLM_LIBERTY_REPLACES_VALUES)) return;
  // The last values on the stack are the last operands.
  size_t operand = holm_op_num_operands(op);
  for (size_t i = tracer->stack.size; i-- > base && operand--;) {
    if (!holm_tf_is_handle(holm_op_operand(op, operand)))
      tracer->stack.data[i].term = 0;
  }
}

static Term label_of(const Tracer *tracer, const Kind *kind, size_t base) {
  Term label = kind->label;
  const Value *stack = tracer->stack.data;
  size_t end = tracer->stack.size;
  if (end - base == 2 && kind->meaning->is_commutative)
    return term_mix(label, term_mix(0, stack[base].term) +
                               term_mix(0, stack[base + 1].term));
  for (size_t i = base; i < end; i++) label = term_mix(label, stack[i].term);
  return label;
}

// A node is ordered by the edges that it was given, which must be kept wherever
// it can matter. For any other op, that is only where every pass agrees.
static HolmAccessLevel agreed_level(const HolmOp *op, HolmAccess access) {
  if (holm_node_is_named(op) || holm_tf_executor_wrapped_op(holm_op_parent(op)))
    return access.actual;
  return access.actual < access.customary ? access.actual : access.customary;
}

static HolmAccessLevel level_of_handle(const Tracer *tracer, const HolmOp *op,
                                       HolmFootprint footprint,
                                       const HolmValue *handle) {
  if (footprint.num_accesses > MAX_SEARCHED_ACCESSES) return HOLM_ACCESS_READ;
  // To the local analysis each handle is exactly one resource.
  const HolmAliases *aliases = tracer->local_effects->aliases;
  const HolmResource *resource = aliases->resources(aliases, handle).data[0];
  for (size_t i = 0; i < footprint.num_accesses; i++) {
    if (footprint.accesses[i].resource == resource)
      return agreed_level(op, footprint.accesses[i]);
  }
  return HOLM_ACCESS_NONE;
}

static void add_touch(Tracer *tracer, Term cell, HolmAccessLevel level) {
  if (level >= HOLM_ACCESS_READ)
    HOLM_PUSH(tracer->arena, &tracer->touches.list,
              (Touch){cell, level == HOLM_ACCESS_WRITE});
}

static void name_cell(const Tracer *tracer, Term cell, const char *kind,
                      HolmStr name) {
  HolmMap *names = tracer->trace->cell_names;
  if (holm_map_get(names, term_key(cell))) return;
  holm_map_set(names, term_key(cell),
               holm_arena_format(tracer->arena, "the %s '%.*s'", kind,
                                 HOLM_STR_ARG(name)));
}

static void find_touches(Tracer *tracer, const HolmOp *op,
                         HolmFootprint footprint, size_t base) {
  Touches *touches = &tracer->touches;
  touches->list.size = 0;
  touches->is_barrier = touches->is_channel = false;

  for (size_t i = 0; i < footprint.num_accesses; i++) {
    HolmAccess access = footprint.accesses[i];
    if (!access.resource) {
      touches->is_barrier =
          agreed_level(op, access) == HOLM_ACCESS_WRITE &&
          (holm_node_is_named(op) || !holm_op_declared_effects(op).is_known);
    } else if (access.resource->kind >= HOLM_RESOURCE_STATE) {
      Term cell = term_of(access.resource);
      touches->is_channel |= access.resource->kind == HOLM_RESOURCE_CHANNEL;
      name_cell(tracer, cell, "state", access.resource->name);
      add_touch(tracer, cell, agreed_level(op, access));
    }
  }
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    const HolmValue *operand = holm_op_operand(op, i);
    if (holm_tf_is_handle(operand))
      add_touch(tracer, tracer->stack.data[base + i].term,
                touches->is_barrier
                    ? HOLM_ACCESS_WRITE
                    : level_of_handle(tracer, op, footprint, operand));
  }
}

// The term of a handle is that of its variable's name, whatever else the op
// says.
static Term open_by_name(const Tracer *tracer, const HolmOp *op, Term label) {
  const HolmAttr *name = holm_op_attr(op, "shared_name");
  if (!name) return label;
  HolmStr container = holm_attr_as_str(holm_op_attr(op, "container"));
  Term term = term_mix(
      term_of(name), term_of(holm_attr_string(holm_op_context(op), container)));
  name_cell(tracer, term_mix(term, 0), "variable", holm_attr_as_str(name));
  return term;
}

static inline Cause cause_of_operands(const Tracer *tracer, size_t base) {
  Cause cause = 0;
  for (size_t i = base; i < tracer->stack.size; i++)
    cause =
        cause_join(tracer_causes(tracer), cause, tracer->stack.data[i].cause);
  return cause;
}

static bool touches_anything(const Touches *touches) {
  return touches->list.size || touches->is_barrier;
}

// Records an event with the tracer's touches. `step` stands for the op and its
// operands.
static Value record(Tracer *tracer, const HolmOp *op, Value step,
                    bool is_removable) {
  tracer->num_touching += touches_anything(&tracer->touches);
  tracer->trace->is_of_model |= holm_node_is_named(op);
  Causes *causes = tracer_causes(tracer);
  Event event = {.label = term_mix(step.term, tracer->place.branches),
                 .origin = tracer_origin(tracer, op),
                 .kind = kind_of(&tracer->memory->meanings, op)->label,
                 .serial = memory_serial(tracer->memory, op),
                 .name = holm_op_name(op).data,
                 .loc = holm_op_loc(op),
                 .is_removable = is_removable};
  if (is_removable) {
    event.cause = cause_add(causes, step.cause, 0);
  } else {
    cause_need(causes, cause_join(causes, step.cause, tracer->place.cause));
  }
  return (Value){.term = trace_record(tracer->trace, event, &tracer->touches),
                 .cause = event.cause};
}

static bool only_uses_handles(HolmFootprint footprint) {
  for (size_t i = 0; i < footprint.num_accesses; i++) {
    const HolmResource *resource = footprint.accesses[i].resource;
    if (!resource || resource->kind >= HOLM_RESOURCE_STATE) return false;
  }
  return footprint.num_accesses > 0;
}

static bool makes_or_destroys_variable(const HolmOp *op) {
  return holm_op_is(op, HOLM_TF_LOCAL_VARIABLE) ||
         holm_op_is(op, HOLM_TF_VAR_HANDLE) ||
         holm_op_is(op, "tf.DestroyResourceOp");
}

static Value run_effects(Tracer *tracer, const HolmOp *op, bool may_call,
                         Value step, size_t base) {
  // Callees can make the op matter, but TensorFlow orders it only by its own.
  HolmFootprint own = holm_effects_of(tracer->local_effects, op);
  HolmFootprint all =
      may_call ? holm_effects_of(tracer_whole_effects(tracer), op) : own;
  for (size_t i = 0; i < own.num_accesses; i++)
    tracer->num_openings += own.accesses[i].actual == HOLM_ACCESS_OPEN;
  if (all.level < HOLM_ACCESS_READ && !all.must_execute) {
    if (all.level) step.term = open_by_name(tracer, op, step.term);
    return step;
  }
  if (tracer->memory->liberties & HOLM_LIBERTY_REWRITES_ACCESSES &&
      (only_uses_handles(all) || makes_or_destroys_variable(op)))
    return step;
  bool is_assertion = holm_op_is(op, "tf.Assert");
  if (is_assertion && tracer->memory->liberties & HOLM_LIBERTY_DROPS_ASSERTIONS)
    return step;
  find_touches(tracer, op, own, base);
  tracer->num_orderly += touches_anything(&tracer->touches) && !is_assertion;
  return record(tracer, op, step,
                all.level != HOLM_ACCESS_WRITE && !all.must_execute);
}

Value tracer_run_leaf(Tracer *tracer, const HolmOp *op, const Kind *kind,
                      size_t base) {
  tracer_blur_operands(tracer, op, base);
  Value step = {.term = label_of(tracer, kind, base),
                .cause = cause_of_operands(tracer, base)};
  if (kind->meaning->is_pure && !kind->may_call) return step;
  return run_effects(tracer, op, kind->may_call, step, base);
}

Value tracer_run_unseen(Tracer *tracer, const HolmOp *op, const HolmAttr *name,
                        size_t base) {
  tracer_blur_operands(tracer, op, base);
  Value value = {.term = term_of(name),
                 .cause = cause_of_operands(tracer, base)};
  for (size_t i = base; i < tracer->stack.size; i++)
    value.term = term_mix(value.term, tracer->stack.data[i].term);
  tracer->touches.list.size = 0;
  tracer->touches.is_barrier = !tracer->place.is_vouched_for;
  return record(tracer, op, value, tracer->place.is_vouched_for);
}
