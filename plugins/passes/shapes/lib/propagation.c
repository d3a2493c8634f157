#include "plugins/passes/shapes/lib/propagation.h"

#include "holm/interfaces/fold.h"
#include "holm/sdk/indices.h"
#include "holm/sdk/match.h"
#include "holm/sdk/nodes.h"

// Sizes are computed from few floats, but from tables of integers.
enum { MAX_OTHER_ELEMENTS = 16, FOLD_BUDGET = 8 * HOLM_INFER_MAX_ELEMENTS };

typedef struct Note {
  uint32_t position;  // From 1. Callees come before their callers.
  bool is_queued;
  bool is_ill_typed;
} Note;

struct Propagation {
  HolmArena *arena;
  const Links *links;
  HolmTable *states;
  HolmTable *notes;
  HolmOpList ops;
  HolmIndices queue;  // A heap of the positions before `next`.
  uint32_t next;      // No op from here on has been looked at.
};

static State *slot_of(const Propagation *self, const HolmValue *value) {
  return holm_table_value(self->states, value);
}

static Note *note_of(const Propagation *self, const HolmOp *op) {
  return holm_table_op(self->notes, op);
}

State state_of(const Propagation *self, const HolmValue *value) {
  State state = *slot_of(self, value);
  return state.type ? state : (State){.type = holm_value_type(value)};
}

bool is_ill_typed(const Propagation *self, const HolmOp *op) {
  return note_of(self, op)->is_ill_typed;
}

// ## Updating a value

static void enqueue_users(Propagation *self, const HolmValue *value) {
  HOLM_FOR_USES (use, value) {
    Note *note = note_of(self, holm_use_op(use));
    if (!note->position || note->position >= self->next || note->is_queued)
      continue;
    note->is_queued = true;
    holm_indices_heap_push(self->arena, &self->queue, note->position);
  }
}

// `found` may have another element type than the value, as a reference has.
static void update(Propagation *self, HolmArena *scratch,
                   const HolmValue *value, State found) {
  const HolmType *declared = holm_value_type(value);
  if (!holm_shape_is_compatible(holm_type_shape(found.type),
                                holm_type_shape(declared)))
    found.constant = NULL;
  if (holm_type_element(found.type) != holm_type_element(declared))
    found = (State){.type = found.type};
  found.type = type_meet(scratch, declared, found.type);
  if (state_join(self->arena, slot_of(self, value), found))
    enqueue_users(self, value);
}

static void give_up_on(Propagation *self, const HolmValue *value) {
  if (state_join(self->arena, slot_of(self, value),
                 (State){.type = holm_value_type(value)}))
    enqueue_users(self, value);
}

static void follow_link(Propagation *self, HolmArena *scratch,
                        const Link *link) {
  State state = *slot_of(self, holm_op_operand(link->user, link->operand));
  if (!state.type) return;
  if (link->bound && holm_type_is_tensor(link->bound) &&
      holm_type_is_tensor(state.type)) {
    HolmShape shape = holm_type_shape(link->bound);
    // What the body gives is within the bound, whatever is known of it.
    if (!holm_op_has_trait(link->user, HOLM_TRAIT_TERMINATOR))
      shape = holm_shape_join(scratch, shape, holm_type_shape(state.type));
    const HolmType *type =
        holm_type_tensor(holm_type_element(state.type), shape);
    if (type != state.type) state = (State){.type = type};
  }
  update(self, scratch, link->target, state);
}

// ## Looking at an op

static HolmFact fact_of(HolmArena *arena, State state) {
  HolmFact fact = {state.type, NULL, state.ints};
  HolmTensor *tensor = state.constant ? HOLM_NEW(arena, HolmTensor, 1) : NULL;
  if (tensor && holm_tensor_of_attr(arena, state.constant, tensor))
    fact.constant = tensor;
  return fact;
}

HolmInference infer_from_states(const Propagation *self, HolmArena *arena,
                                const HolmOp *op) {
  HolmFact *facts = HOLM_NEW(arena, HolmFact, holm_op_num_operands(op));
  for (size_t i = 0; i < holm_op_num_operands(op); i++)
    facts[i] = fact_of(arena, state_of(self, holm_op_operand(op, i)));
  return holm_infer(arena, op, facts);
}

static bool is_worth_following(const HolmType *type) {
  HolmElementKind kind = holm_element_kind(holm_type_element(type));
  int64_t count = holm_shape_size(holm_type_shape(type));
  return !holm_is_known(count) ||
         count <= (kind == HOLM_ELEMENT_SIGNED ? HOLM_INFER_MAX_ELEMENTS
                                               : MAX_OTHER_ELEMENTS);
}

// Integers that are all known are a constant.
static const HolmAttr *constant_of(HolmArena *arena, HolmFact fact) {
  if (fact.constant) return holm_tensor_to_attr(fact.constant);
  HolmTensor tensor;
  if (!fact.ints.data ||
      !holm_tensor_describe(holm_type_element(fact.type),
                            holm_type_shape(fact.type), &tensor) ||
      tensor.count != fact.ints.size)
    return NULL;
  holm_tensor_allocate(arena, &tensor);
  for (size_t i = 0; i < tensor.count; i++) {
    if (!holm_is_known(fact.ints.data[i])) return NULL;
    holm_tensor_set_int(&tensor, i, fact.ints.data[i]);
  }
  return holm_tensor_to_attr(&tensor);
}

static void fold_results(HolmInference *in) {
  HolmTensor *operands = HOLM_NEW(in->arena, HolmTensor, in->num_operands);
  for (size_t i = 0; i < in->num_operands; i++) {
    if (!in->operands[i].constant) return;
    operands[i] = *in->operands[i].constant;
  }
  for (size_t i = 0; i < in->num_results; i++) {
    if (in->results[i].constant ||
        (in->results[i].type && !is_worth_following(in->results[i].type)))
      return;
  }
  const HolmTensor *results =
      holm_fold(in->arena, in->op, operands, FOLD_BUDGET);
  for (size_t i = 0; results && i < in->num_results; i++) {
    HolmFact fact = holm_fact_of_tensor(in->arena, &results[i]);
    in->results[i] =
        is_worth_following(fact.type) ? fact : (HolmFact){.type = fact.type};
  }
}

static void evaluate_constant(Propagation *self, HolmArena *scratch,
                              const HolmValue *value) {
  HolmFact fact = holm_fact_of(scratch, value);
  const HolmAttr *constant = fact.constant ? holm_value_constant(value) : NULL;
  // Only TensorFlow's constants can take a type that says more.
  if (!holm_op_is(holm_value_op(value), HOLM_TF_CONST))
    fact.type = holm_value_type(value);
  update(self, scratch, value, (State){fact.type, constant, fact.ints});
}

static bool contradicts_results(const HolmInference *in) {
  for (size_t i = 0; i < in->num_results; i++) {
    if (in->results[i].type &&
        !holm_shape_is_compatible(holm_type_shape(in->results[i].type),
                                  holm_value_shape(holm_op_result(in->op, i))))
      return true;
  }
  return false;
}

static void apply_rule(Propagation *self, HolmArena *scratch,
                       const HolmOp *op) {
  HolmInference in = infer_from_states(self, scratch, op);
  note_of(self, op)->is_ill_typed = in.problem || contradicts_results(&in);
  if (!in.problem && in.operands) fold_results(&in);
  for (size_t i = 0; i < in.num_results; i++) {
    const HolmValue *result = holm_op_result(op, i);
    HolmFact fact = in.results[i];
    if (links_reach(self->links, result)) continue;
    if (fact.type) {
      update(self, scratch, result,
             (State){fact.type, constant_of(scratch, fact), fact.ints});
    } else {
      give_up_on(self, result);
    }
  }
}

static bool has_operands_yet(const Propagation *self, const HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    if (!slot_of(self, holm_op_operand(op, i))->type) return false;
  }
  return true;
}

static void evaluate(Propagation *self, HolmArena *scratch, const HolmOp *op) {
  for (const Link *link = links_from(self->links, op); link; link = link->next)
    follow_link(self, scratch, link);
  bool may_look = !holm_node_is_fed(op);
  if (may_look && holm_op_has_trait(op, HOLM_TRAIT_CONSTANT) &&
      holm_op_num_results(op) == 1) {
    evaluate_constant(self, scratch, holm_op_result(op, 0));
  } else if (holm_op_interface(op, HOLM_INFER) &&
             (may_look ||
              holm_str_starts_with(holm_op_name(op), "tf.Placeholder"))) {
    if (has_operands_yet(self, op)) apply_rule(self, scratch, op);
  } else {
    for (size_t i = 0; i < holm_op_num_results(op); i++) {
      if (!links_reach(self->links, holm_op_result(op, i)))
        give_up_on(self, holm_op_result(op, i));
    }
  }
}

// ## The worklist

static void enter(Propagation *self, HolmOp *op) {
  HOLM_PUSH(self->arena, &self->ops, op);
  note_of(self, op)->position = (uint32_t)self->ops.size;
  for (size_t i = 0; i < holm_op_num_regions(op); i++) {
    HOLM_FOR_BLOCKS (block, holm_op_region(op, i)) {
      for (size_t j = 0; j < holm_block_num_args(block); j++) {
        if (!links_reach(self->links, holm_block_arg(block, j)))
          give_up_on(self, holm_block_arg(block, j));
      }
    }
  }
}

static void start(Propagation *self) {
  const HolmCalls *calls = self->links->calls;
  for (size_t i = 0; i < calls->num_groups; i++) {
    HolmOpList members = calls->groups[i].members;
    for (size_t j = 0; j < members.size; j++) {
      HOLM_WALK_PRE (op, members.data[j]) enter(self, op);
    }
  }
  for (size_t i = 0; i < self->links->all.size; i++) {
    const Link *link = self->links->all.data[i];
    if (!link->user)
      update(self, self->arena, link->target, (State){.type = link->bound});
  }
}

Propagation *propagate(HolmArena *arena, const Links *links) {
  // An arena for each op would cost more than most rules do.
  enum { OPS_PER_ARENA = 256 };
  Propagation *self = HOLM_NEW(arena, Propagation, 1);
  *self = (Propagation){.arena = arena,
                        .links = links,
                        .states = holm_table_create(arena, sizeof(State)),
                        .notes = holm_table_create(arena, sizeof(Note)),
                        .next = 1};
  start(self);
  while (self->queue.size || self->next <= self->ops.size) {
    HolmArena *scratch = holm_arena_create();
    for (size_t i = 0; i < OPS_PER_ARENA &&
                       (self->queue.size || self->next <= self->ops.size);
         i++) {
      uint32_t position = self->queue.size
                              ? holm_indices_heap_pop_least(&self->queue)
                              : self->next++;
      const HolmOp *op = self->ops.data[position - 1];
      note_of(self, op)->is_queued = false;
      evaluate(self, scratch, op);
    }
    holm_arena_destroy(scratch);
  }
  return self;
}
