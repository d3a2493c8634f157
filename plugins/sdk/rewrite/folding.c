#include "holm/sdk/folding.h"

#include "holm/dialects/tf_executor.h"
#include "holm/interfaces/fold.h"
#include "holm/sdk/match.h"
#include "holm/sdk/nodes.h"

static bool may_fold(const HolmOp *op) {
  return holm_op_num_operands(op) && holm_op_num_results(op) &&
         !holm_op_num_regions(op) && !holm_node_is_fed(op) &&
         holm_op_interface(op, HOLM_FOLD);
}

static const HolmTensor *empty_result(HolmArena *arena, const HolmOp *op) {
  if (holm_op_num_results(op) != 1) return NULL;
  const HolmValue *result = holm_op_result(op, 0);
  HolmTensor empty;
  if (holm_shape_size(holm_value_shape(result)) || !may_fold(op) ||
      !holm_tensor_describe(holm_value_element(result),
                            holm_value_shape(result), &empty))
    return NULL;
  HolmTensor *results = HOLM_NEW(arena, HolmTensor, 1);
  *results = empty;
  return results;
}

const HolmTensor *holm_fold_small(HolmArena *arena, const HolmOp *op) {
  size_t count = holm_op_num_operands(op);
  for (size_t i = 0; i < count; i++) {
    if (!holm_value_constant(holm_op_operand(op, i)))
      return empty_result(arena, op);
  }
  if (!may_fold(op)) return NULL;
  HolmTensor *operands = HOLM_NEW(arena, HolmTensor, count);
  for (size_t i = 0; i < count; i++) {
    if (!holm_tensor_of_attr(arena, holm_value_constant(holm_op_operand(op, i)),
                             &operands[i]))
      return NULL;
  }
  const HolmTensor *results =
      holm_fold(arena, op, operands, HOLM_FOLD_FREE_BYTES);
  for (size_t i = 0; results && i < holm_op_num_results(op); i++) {
    if (holm_tensor_num_bytes(&results[i]) > HOLM_FOLD_FREE_BYTES) return NULL;
  }
  return results;
}

static void replace_with_attrs(HolmBuilder *builder, HolmAttrList attrs) {
  HolmValueList values = {0};
  for (size_t i = 0; i < attrs.size; i++)
    HOLM_PUSH(builder->arena, &values,
              holm_build_constant(builder, attrs.data[i]));
  holm_replace_all(builder, values);
}

static HolmAttrList intern(HolmArena *arena, const HolmOp *op,
                           const HolmTensor *results) {
  HolmAttrList attrs = {0};
  for (size_t i = 0; i < holm_op_num_results(op); i++)
    HOLM_PUSH(arena, &attrs, holm_tensor_to_attr(&results[i]));
  return attrs;
}

void holm_replace_with_tensors(HolmBuilder *builder,
                               const HolmTensor *results) {
  replace_with_attrs(builder, intern(builder->arena, builder->anchor, results));
}

// ## Chains

// An op that has been computed.
typedef struct Folded {
  HolmOp *op;
  HolmArena *arena;  // Of its results, until their last use.
  const HolmTensor *results;
  size_t num_uses_left;
  bool is_needed;  // By something that does not fold.
  HolmAttrList attrs;
} Folded;

typedef struct Folder {
  HolmArena *arena;
  HolmTable *by_value;  // Of Folded *, for the results that others use.
  HOLM_LIST(Folded *) all;
} Folder;

// The op or the island whose results are those that others use.
static const HolmOp *outer_of(const HolmOp *op) {
  const HolmOp *parent = holm_op_parent(op);
  return holm_tf_executor_wrapped_op(parent) == op ? parent : op;
}

static Folded *folded_source(const Folder *self, const HolmValue *value) {
  return self->all.size ? *(Folded **)holm_table_value(self->by_value, value)
                        : NULL;
}

// A folded node with several results becomes an IdentityN of their constants.
static const HolmAttr *constant_of(const HolmValue *value) {
  const HolmOp *op = holm_value_producer(value);
  if (holm_op_is(op, "tf.IdentityN") &&
      holm_value_index(value) < holm_op_num_operands(op))
    value = holm_op_operand(op, holm_value_index(value));
  return holm_value_constant(value);
}

static void release(const Folder *self, Folded *folded) {
  if (folded->is_needed)
    folded->attrs = intern(self->arena, folded->op, folded->results);
  holm_arena_destroy(folded->arena);
  folded->arena = NULL;
}

// Whether folding the one user of `value` leaves its bytes unneeded.
static bool dies_with_user(const HolmValue *value) {
  return !holm_use_next(holm_value_first_use(value)) &&
         !holm_node_is_addressed(holm_value_producer(value));
}

static size_t bytes_saved(const HolmOp *op, const HolmTensor *operand) {
  const HolmKernel *kernel = holm_op_interface(op, HOLM_FOLD);
  size_t in_full = operand->count * operand->element_size;
  return kernel->is_costly && in_full <= HOLM_FOLD_COSTLY_BYTES
             ? in_full
             : holm_tensor_num_bytes(operand);
}

// A result may be a view of an operand, whose memory is about to be freed.
static void own_data(HolmArena *arena, HolmTensor *tensor,
                     const HolmTensor *operands, size_t count) {
  tensor->shape = holm_shape_copy(arena, tensor->shape, NULL);
  HolmTensor view = *tensor;
  for (size_t i = 0; i < count && tensor->data == view.data; i++) {
    if (view.data != operands[i].data || !view.count) continue;
    holm_tensor_allocate(arena, tensor);
    memcpy(tensor->data, view.data, holm_tensor_num_bytes(tensor));
  }
  size_t num_strings = tensor->kind == HOLM_ELEMENT_STRING && tensor->count
                           ? holm_tensor_num_bytes(tensor) / sizeof(HolmStr)
                           : 0;
  for (size_t i = 0; i < num_strings; i++) {
    HolmStr text = holm_tensor_string(tensor, i);
    holm_tensor_set_string(tensor, i,
                           (HolmStr){holm_arena_copy(arena, text), text.size});
  }
}

static const HolmTensor *compute(const Folder *self, HolmArena *arena,
                                 const HolmOp *op) {
  size_t count = holm_op_num_operands(op);
  HolmTensor *operands = HOLM_NEW(arena, HolmTensor, count);
  size_t budget = HOLM_FOLD_FREE_BYTES;
  for (size_t i = 0; i < count; i++) {
    const HolmValue *value = holm_op_operand(op, i);
    const Folded *source = folded_source(self, value);
    if (source) {
      operands[i] = source->results[holm_value_index(value)];
    } else if (!holm_tensor_of_attr(arena, constant_of(value), &operands[i])) {
      return NULL;
    }
    if ((source || holm_value_constant(value)) && dies_with_user(value))
      budget += bytes_saved(op, &operands[i]);
  }
  HolmTensor *results = holm_fold(arena, op, operands, budget);
  for (size_t i = 0; results && i < holm_op_num_results(op); i++) {
    if (holm_tensor_num_bytes(&results[i]) > budget) return NULL;
    own_data(arena, &results[i], operands, count);
  }
  return results;
}

static bool has_known_operands(const Folder *self, const HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    const HolmValue *value = holm_op_operand(op, i);
    const Folded *source = folded_source(self, value);
    if (source ? !source->arena : !constant_of(value)) return false;
  }
  return true;
}

static Folded *try_fold(Folder *self, HolmOp *op) {
  if (!has_known_operands(self, op) || !may_fold(op)) return NULL;
  HolmArena *arena = holm_arena_create();
  const HolmTensor *results = compute(self, arena, op);
  if (!results) {
    holm_arena_destroy(arena);
    return NULL;
  }
  Folded *folded = HOLM_NEW(self->arena, Folded, 1);
  *folded = (Folded){.op = op,
                     .arena = arena,
                     .results = results,
                     .is_needed = holm_node_is_addressed(op)};
  const HolmOp *outer = outer_of(op);
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    HOLM_FOR_USES (use, holm_op_result(outer, i)) folded->num_uses_left++;
    *(Folded **)holm_table_value(self->by_value, holm_op_result(outer, i)) =
        folded;
  }
  HOLM_PUSH(self->arena, &self->all, folded);
  return folded;
}

static void visit(Folder *self, HolmOp *op) {
  size_t count = holm_op_num_operands(op);
  Folded *folded = count ? try_fold(self, op) : NULL;
  for (size_t i = 0; self->all.size && i < count; i++) {
    Folded *source = folded_source(self, holm_op_operand(op, i));
    if (!source || !source->arena) continue;
    source->is_needed |= !folded;
    if (!--source->num_uses_left) release(self, source);
  }
  if (folded && !folded->num_uses_left) release(self, folded);
}

size_t holm_fold_constants(HolmOp *root) {
  HolmArena *arena = holm_arena_create();
  Folder self = {.arena = arena,
                 .by_value = holm_table_create(arena, sizeof(Folded *))};
  HOLM_WALK_PRE (op, root) visit(&self, op);
  size_t count = 0;
  for (size_t i = 0; i < self.all.size; i++) {
    Folded *folded = self.all.data[i];
    // Its other uses come before it, where the order of ops is free.
    if (folded->arena) {
      folded->is_needed = true;
      release(&self, folded);
    }
    count += folded->is_needed;
    if (!folded->is_needed) continue;
    HolmArena *scratch = holm_arena_create();
    HolmBuilder builder = holm_builder_at(scratch, folded->op);
    replace_with_attrs(&builder, folded->attrs);
    holm_arena_destroy(scratch);
  }
  holm_arena_destroy(arena);
  return count;
}
