// A list is one *class* with every other that a value can come from or go to.
// If all that is ever put into a class has one shape, so have its elements.

#include "holm/dialects/tf_executor.h"
#include "holm/sdk/match.h"
#include "holm/sdk/nodes.h"
#include "holm/sdk/union_find.h"
#include "plugins/passes/shapes/shape_inference/steps.h"

#define EMPTY_LIST "tf.EmptyTensorList"
#define RESERVE_LIST "tf.TensorListReserve"

typedef enum Access { MAKES, READS, PASSES_ON, PUTS_ONE, PUTS_ROWS } Access;

static const struct ListOp {
  const char *name;
  Access access;
  size_t operand;  // What it puts into the list in operand 0, or a new one.
} LIST_OPS[] = {
    {EMPTY_LIST, MAKES, 0},
    {RESERVE_LIST, MAKES, 0},
    {"tf.TensorListConcatV2", READS, 0},
    {"tf.TensorListElementShape", READS, 0},
    {"tf.TensorListGather", READS, 0},
    {"tf.TensorListGetItem", READS, 0},
    {"tf.TensorListLength", READS, 0},
    {"tf.TensorListStack", READS, 0},
    {"tf.Cast", PASSES_ON, 0},
    {"tf.Identity", PASSES_ON, 0},
    {"tf.StopGradient", PASSES_ON, 0},
    {"tf.TensorListPopBack", PASSES_ON, 0},
    {"tf.TensorListResize", PASSES_ON, 0},
    {"tf.TensorListPushBack", PUTS_ONE, 1},
    {"tf.TensorListSetItem", PUTS_ONE, 2},
    {"tf.TensorListScatterIntoExistingList", PUTS_ROWS, 1},
};

typedef struct Class {
  const HolmType *element;  // What all that is put in has in common, or NULL.
  bool escapes;             // It comes from, or goes to, something unknown.
} Class;

typedef struct Lists {
  HolmArena *arena;
  const Links *links;
  const Propagation *known;
  HolmTable *numbers;  // Of the values that are variants, from 1.
  size_t count;
  HolmUnionFind classes;
  Class *of_root;
} Lists;

static bool is_variant(const HolmValue *value) {
  return holm_type_is(holm_value_element(value), HOLM_TF_TYPE_VARIANT);
}

// NULL also if what stands in the place of the list is none.
static const struct ListOp *list_op(const HolmOp *op) {
  for (size_t i = 0; i < HOLM_COUNT(LIST_OPS); i++) {
    if (!holm_op_is(op, LIST_OPS[i].name)) continue;
    return is_variant(LIST_OPS[i].access == MAKES ? holm_op_result(op, 0)
                                                  : holm_op_operand(op, 0))
               ? &LIST_OPS[i]
               : NULL;
  }
  return NULL;
}

static size_t number_of(Lists *self, const HolmValue *value) {
  size_t *number = holm_table_value(self->numbers, value);
  if (!*number) *number = ++self->count;
  return *number;
}

static Class *class_of(Lists *self, const HolmValue *value) {
  return &self->of_root[holm_union_find_root(&self->classes,
                                             number_of(self, value))];
}

// Lists the ops that take or give a variant, and numbers those.
static HolmOpList find_users(Lists *self) {
  HolmOpList ops = {0};
  for (size_t at = 0; at < self->links->steps.size; at++) {
    HolmOp *op = self->links->steps.data[at].op;
    size_t num_operands = holm_op_num_operands(op);
    bool has_any = false;
    for (size_t i = 0; i < num_operands + holm_op_num_results(op); i++) {
      const HolmValue *value = i < num_operands
                                   ? holm_op_operand(op, i)
                                   : holm_op_result(op, i - num_operands);
      if (is_variant(value)) has_any = number_of(self, value);
    }
    if (has_any) HOLM_PUSH(self->arena, &ops, op);
  }
  for (size_t i = 0; ops.size && i < self->links->all.size; i++) {
    if (is_variant(self->links->all.data[i]->target))
      number_of(self, self->links->all.data[i]->target);
  }
  return ops;
}

static void unite(Lists *self, const HolmValue *a, const HolmValue *b) {
  if (is_variant(a) && is_variant(b))
    holm_union_find_join(&self->classes, number_of(self, a),
                         number_of(self, b));
}

static void form_classes(Lists *self, HolmOpList ops) {
  self->classes = holm_union_find_create(self->arena, self->count + 1);
  self->of_root = HOLM_NEW(self->arena, Class, self->count + 1);
  for (size_t i = 0; i < ops.size; i++) {
    const HolmOp *op = ops.data[i];
    for (const Link *link = links_from(self->links, op); link;
         link = link->next)
      unite(self, holm_op_operand(op, link->operand), link->target);
    const struct ListOp *row = list_op(op);
    if (row && row->access >= PASSES_ON)
      unite(self, holm_op_operand(op, 0), holm_op_result(op, 0));
  }
  for (size_t i = 0; i < self->links->all.size; i++) {
    const Link *link = self->links->all.data[i];
    if (!link->user && is_variant(link->target))
      class_of(self, link->target)->escapes = true;
  }
}

static void note_put(Lists *self, const HolmOp *op, const struct ListOp *row) {
  const HolmType *type =
      state_of(self->known, holm_op_operand(op, row->operand)).type;
  if (row->access == PUTS_ROWS)
    type = holm_type_tensor(holm_type_element(type),
                            holm_shape_from(holm_type_shape(type), 1));
  Class *class = class_of(self, holm_op_operand(op, 0));
  class->element =
      class->element ? type_join(self->arena, class->element, type) : type;
}

static void note_escapes(Lists *self, const HolmOp *op,
                         const struct ListOp *row) {
  bool *is_linked = HOLM_NEW(self->arena, bool, holm_op_num_operands(op) + 1);
  is_linked[0] = row != NULL;
  for (const Link *link = links_from(self->links, op); link; link = link->next)
    is_linked[link->operand] = true;
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    const HolmValue *list = holm_op_operand(op, i);
    if (!is_variant(list)) continue;
    bool is_open = !holm_value_op(list) && !links_reach(self->links, list);
    // A list that a function gives to nobody is looked at no more.
    if (is_open || (!is_linked[i] && !holm_op_is(op, HOLM_FUNC_RETURN)))
      class_of(self, list)->escapes = true;
  }
  for (size_t i = row && row->access != READS; i < holm_op_num_results(op);
       i++) {
    const HolmValue *list = holm_op_result(op, i);
    if (is_variant(list) && !links_reach(self->links, list))
      class_of(self, list)->escapes = true;
  }
}

// Makes the subtype of `handle` say that it holds `held`. Returns whether that
// is more than was known.
static bool refine_subtype(HolmArena *arena, const Propagation *known,
                           HolmValue *handle, const HolmType *held) {
  const HolmAttr *param = holm_attr_of_type(held);
  const HolmType *old = state_of(known, handle).type;
  const HolmType *element = holm_type_dialect(
      holm_type_context(held), holm_type_name(holm_type_element(old)),
      (HolmAttrList){&param, 1, 0});
  if (!element) return false;  // The handle is ill-typed.
  const HolmType *type =
      type_meet(arena, old, holm_type_tensor(element, HOLM_UNRANKED));
  if (type == old || type == holm_value_type(handle)) return false;
  holm_value_set_type(handle, type);
  return true;
}

static bool refine_lists(Lists *self) {
  HolmOpList ops = find_users(self);
  if (!ops.size) return false;
  form_classes(self, ops);
  for (size_t i = 0; i < ops.size; i++) {
    const struct ListOp *row = list_op(ops.data[i]);
    if (row && row->access >= PUTS_ONE) note_put(self, ops.data[i], row);
    note_escapes(self, ops.data[i], row);
  }
  bool has_changed = false;
  for (size_t i = 0; i < ops.size; i++) {
    const struct ListOp *row = list_op(ops.data[i]);
    if (!row || row->access != MAKES) continue;
    HolmValue *list = holm_op_result(ops.data[i], 0);
    const Class *class = class_of(self, list);
    if (class->element && !class->escapes)
      has_changed |=
          refine_subtype(self->arena, self->known, list, class->element);
  }
  return has_changed;
}

// ## Variables

// What all that is read from a handle and assigned to it has in common, or NULL
// if anything else is done with it.
static const HolmType *type_accessed(HolmArena *arena, const Propagation *known,
                                     const HolmValue *handle) {
  const HolmType *all = NULL;
  HOLM_FOR_USES (use, handle) {
    const HolmOp *user = holm_use_op(use);
    bool reads = holm_op_is(user, HOLM_TF_READ_VARIABLE);
    if (!reads && !holm_op_is(user, HOLM_TF_ASSIGN_VARIABLE)) return NULL;
    const HolmType *type = state_of(known, reads ? holm_op_result(user, 0)
                                                 : holm_op_operand(user, 1))
                               .type;
    all = all ? type_join(arena, all, type) : type;
  }
  return all;
}

// A checkpoint holds a tensor in the shape of the variable that is assigned it.
static bool refine_restored(HolmArena *arena, const Propagation *known,
                            const HolmOp *assignment) {
  HolmAttrList held = holm_type_params(
      holm_type_element(state_of(known, holm_op_operand(assignment, 0)).type));
  HolmValue *value = holm_op_operand(assignment, 1);
  const HolmOp *source = holm_value_producer(value);
  for (size_t i = 0; i < 2 && (holm_op_is(source, HOLM_TF_IDENTITY) ||
                               holm_op_is(source, HOLM_TF_CAST));
       i++) {
    value = holm_op_operand(source, 0);
    source = holm_value_producer(value);
  }
  if (held.size != 1 ||
      !(holm_op_is(source, "tf.Restore") || holm_op_is(source, "tf.RestoreV2")))
    return false;
  value = holm_op_result(source, holm_value_index(value));
  const HolmType *old = holm_value_type(value);
  holm_value_set_type(value,
                      type_meet(arena, old, holm_attr_type(held.data[0])));
  return holm_value_type(value) != old;
}

// The variable of a model has the shape that the model gave it.
static bool refine_variable(HolmArena *arena, const Propagation *known,
                            const HolmOp *op) {
  if (holm_node_is_named(op)) return false;
  const HolmType *held = type_accessed(arena, known, holm_op_result(op, 0));
  return held && refine_subtype(arena, known, holm_op_result(op, 0), held);
}

bool refine_sources(HolmArena *arena, const Links *links,
                    const Propagation *known) {
  HolmOpList accesses = {0};
  bool makes_lists = false;
  for (size_t i = 0; i < links->steps.size; i++) {
    HolmOp *op = links->steps.data[i].op;
    if (holm_op_is(op, HOLM_TF_ASSIGN_VARIABLE) ||
        holm_op_is(op, HOLM_TF_VAR_HANDLE))
      HOLM_PUSH(arena, &accesses, op);
    makes_lists |= holm_op_is(op, EMPTY_LIST) || holm_op_is(op, RESERVE_LIST);
  }
  Lists lists = {.arena = arena,
                 .links = links,
                 .known = known,
                 .numbers = holm_table_create(arena, sizeof(size_t))};
  bool has_changed = makes_lists && refine_lists(&lists);
  for (size_t i = 0; i < accesses.size; i++) {
    const HolmOp *op = accesses.data[i];
    has_changed |= holm_op_is(op, HOLM_TF_VAR_HANDLE)
                       ? refine_variable(arena, known, op)
                       : refine_restored(arena, known, op);
  }
  return has_changed;
}
