#include "plugins/passes/shapes/lib/propagation.h"

#include "holm/dialects/tf_executor.h"
#include "holm/interfaces/fold.h"
#include "holm/sdk/hash.h"
#include "holm/sdk/indices.h"
#include "holm/sdk/match.h"
#include "holm/sdk/nodes.h"

// Sizes are computed from few floats, but from tables of integers.
enum { MAX_OTHER_ELEMENTS = 16, FOLD_BUDGET = 8 * HOLM_INFER_MAX_ELEMENTS };

// A model has few types, which meet again and again.
enum { NUM_MEETINGS = 256 };

typedef struct Note {
  uint32_t position : 30;  // From 1. Callees come before their callers.
  bool is_queued : 1;
  bool is_ill_typed : 1;
} Note;

// The result of a step's op shares one with that of its island.
typedef struct Slot {
  State state;
  const HolmValue *used;  // The one of them that other steps use.
} Slot;

typedef struct Meeting {
  const HolmType *declared;
  const HolmType *found;
  const HolmType *both;
  bool shapes_agree;
  bool elements_agree;
} Meeting;

struct Propagation {
  HolmArena *arena;
  const Links *links;
  HolmTable *slots;  // Of Slot *.
  HolmTable *notes;
  HolmOpList ops;
  HolmIndices queue;  // A heap of the positions before `next`.
  uint32_t next;      // No op from here on has been looked at.
  size_t num_ill_typed;
  Meeting meetings[NUM_MEETINGS];
};

static Slot **entry_of(const Propagation *self, const HolmValue *value) {
  return holm_table_value(self->slots, value);
}

static Slot *slot_of(const Propagation *self, const HolmValue *value) {
  Slot **entry = entry_of(self, value);
  if (*entry) return *entry;
  *entry = HOLM_NEW(self->arena, Slot, 1);
  (*entry)->used = value;
  return *entry;
}

// Or NULL, if nothing has computed the value.
static const State *computed(const Propagation *self, const HolmValue *value) {
  const Slot *slot = *entry_of(self, value);
  return slot && slot->state.type ? &slot->state : NULL;
}

static Note *note_of(const Propagation *self, const HolmOp *op) {
  return holm_table_op(self->notes, op);
}

State state_of(const Propagation *self, const HolmValue *value) {
  const State *state = computed(self, value);
  return state ? *state : (State){.type = holm_value_type(value)};
}

bool is_ill_typed(const Propagation *self, const HolmOp *op) {
  return self->num_ill_typed && note_of(self, op)->is_ill_typed;
}

bool is_any_ill_typed(const Propagation *self) {
  return self->num_ill_typed > 0;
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

static void join(Propagation *self, const HolmValue *value, State found) {
  Slot *slot = slot_of(self, value);
  if (state_join(self->arena, &slot->state, found))
    enqueue_users(self, slot->used);
}

static const Meeting *meet(Propagation *self, HolmArena *scratch,
                           const HolmType *declared, const HolmType *found) {
  uint64_t hash =
      holm_hash_add_pointer(holm_hash_add_pointer(0, declared), found);
  Meeting *meeting = &self->meetings[(hash >> 32) % NUM_MEETINGS];
  if (meeting->declared != declared || meeting->found != found)
    *meeting =
        (Meeting){declared, found, type_meet(scratch, declared, found),
                  holm_shape_is_compatible(holm_type_shape(found),
                                           holm_type_shape(declared)),
                  holm_type_element(found) == holm_type_element(declared)};
  return meeting;
}

// `found` may have another element type than the value, as a reference has.
static void update(Propagation *self, HolmArena *scratch,
                   const HolmValue *value, State found) {
  const Meeting *meeting =
      meet(self, scratch, holm_value_type(value), found.type);
  if (!meeting->shapes_agree) found.constant = NULL;
  if (!meeting->elements_agree) found = (State){0};
  found.type = meeting->both;
  join(self, value, found);
}

static void give_up_on(Propagation *self, const HolmValue *value) {
  join(self, value, (State){.type = holm_value_type(value)});
}

static void follow_link(Propagation *self, HolmArena *scratch,
                        const Link *link) {
  const State *source =
      computed(self, holm_op_operand(link->user, link->operand));
  if (!source) return;
  State state = *source;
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

static bool has_problem(HolmInference in) {
  holm_infer_check_results(&in);
  return in.problem != NULL;
}

static void apply_rule(Propagation *self, HolmArena *scratch,
                       const HolmOp *op) {
  HolmInference in = infer_from_states(self, scratch, op);
  Note *note = note_of(self, op);
  self->num_ill_typed -= note->is_ill_typed;
  note->is_ill_typed = has_problem(in);
  self->num_ill_typed += note->is_ill_typed;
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
    const HolmValue *operand = holm_op_operand(op, i);
    if (!computed(self, operand) && !holm_tf_executor_is_control(operand))
      return false;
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

static void enter(Propagation *self, Step step) {
  HolmOp *op = step.op;
  self->ops.data[self->ops.size++] = op;
  note_of(self, op)->position = (uint32_t)self->ops.size;
  for (size_t i = 0; step.island && i < holm_op_num_results(op); i++)
    *entry_of(self, holm_op_result(op, i)) =
        slot_of(self, holm_op_result(step.island, i));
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
      const HolmSpan *span =
          holm_map_get(self->links->members, members.data[j]);
      // The calls are those of the outermost module, and the links may not be.
      for (size_t k = 0; span && k < span->count; k++)
        enter(self, self->links->steps.data[span->start + k]);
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
  self->arena = arena;
  self->links = links;
  self->slots = holm_table_create(arena, sizeof(Slot *));
  self->notes = holm_table_create(arena, sizeof(Note));
  self->ops.data = HOLM_NEW(arena, HolmOp *, links->steps.size);
  self->next = 1;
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
