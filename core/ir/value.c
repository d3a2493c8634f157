// Values and uses: an op's operands and results, and the lists that join them.

#include "core/ir/handles.h"

// Moves a use in memory without changing its place in its value's list.
static void relocate_use(HolmUse *to, const HolmUse *from) {
  *to = *from;
  if (!HOLM_AT(to->value)) return;
  HOLM_SET(*HOLM_AT(to->link), to);
  holm_use_join(&to->next, to->next);
}

size_t holm_op_num_operands(const HolmOp *op) {
  HOLM_CHECK_HANDLE(op);
  return op->num_operands;
}

HolmValue *holm_op_operand(const HolmOp *op, size_t index) {
  HOLM_CHECK_HANDLE(op);
  HOLM_CHECK(index < op->num_operands, "the op has no such operand");
  return holm_op_operand_at(op, index);
}

HolmValueList holm_op_operands(HolmArena *arena, const HolmOp *op) {
  HOLM_CHECK_HANDLE(op);
  size_t count = op->num_operands;
  HolmValueList list = {HOLM_NEW(arena, HolmValue *, count), count, count};
  for (size_t i = 0; i < count; i++) list.data[i] = holm_op_operand_at(op, i);
  return list;
}

void holm_op_set_operand(HolmOp *op, size_t index, HolmValue *value) {
  HOLM_CHECK_HANDLE(op);
  HOLM_CHECK_HANDLE(value);
  HOLM_CHECK(index < op->num_operands, "the op has no such operand");
  holm_op_touch(op);
  holm_use_drop(&holm_op_uses(op)[index]);
  holm_use_attach(&holm_op_uses(op)[index], value);
}

// Operands that have moved out of line follow their capacity.
typedef struct SpilledOperands {
  size_t capacity;
  HolmUse uses[];
} SpilledOperands;

static size_t operand_capacity(const HolmOp *op) {
  const HolmSuccessors *successors = holm_op_successors(op);
  const void *in_line =
      op->has_successors ? (const void *)&successors->blocks[successors->count]
                         : successors;
  if (holm_op_uses(op) == in_line) return op->num_operands;
  return ((const SpilledOperands *)holm_op_uses(op) - 1)->capacity;
}

void holm_op_add_operand(HolmOp *op, HolmValue *value) {
  HOLM_CHECK_HANDLE(op);
  HOLM_CHECK_HANDLE(value);
  size_t count = op->num_operands;
  if (count == HOLM_MAX_VALUES) holm_out_of_memory();
  if (count == operand_capacity(op)) {
    size_t capacity = count * 2 + 2;
    SpilledOperands *spilled =
        holm_arena_take(holm_worker(holm_heap_owner(op))->ir_arena,
                        sizeof *spilled + capacity * sizeof(HolmUse));
    spilled->capacity = capacity;
    for (size_t i = 0; i < count; i++)
      relocate_use(&spilled->uses[i], &holm_op_uses(op)[i]);
    HOLM_SET(op->operands, spilled->uses);
  }
  holm_op_uses(op)[op->num_operands++] = (HolmUse){.op = holm_link_op(op)};
  holm_op_set_operand(op, count, value);
}

void holm_op_set_operands(HolmOp *op, HolmValueList values) {
  HOLM_CHECK_HANDLE(op);
  HOLM_CHECK_LIST(values);
  holm_op_touch(op);
  for (size_t i = 0; i < op->num_operands; i++)
    holm_use_drop(&holm_op_uses(op)[i]);
  if (op->num_operands > values.size) op->num_operands = (uint32_t)values.size;
  for (size_t i = 0; i < op->num_operands; i++)
    holm_use_attach(&holm_op_uses(op)[i], values.data[i]);
  while (op->num_operands < values.size)
    holm_op_add_operand(op, values.data[op->num_operands]);
}

void holm_op_erase_operands(HolmOp *op, const bool *erase) {
  HOLM_CHECK_HANDLE(op);
  holm_op_touch(op);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < op->num_operands; i++) {
    if (erase[i]) {
      holm_use_drop(&holm_op_uses(op)[i]);
    } else {
      relocate_use(&holm_op_uses(op)[kept++], &holm_op_uses(op)[i]);
    }
  }
  op->num_operands = kept;
}

size_t holm_op_num_results(const HolmOp *op) {
  HOLM_CHECK_HANDLE(op);
  return op->num_results;
}

HolmValue *holm_op_result(const HolmOp *op, size_t index) {
  HOLM_CHECK_HANDLE(op);
  HOLM_CHECK(index < op->num_results, "the op has no such result");
  return holm_op_result_at(op, index);
}

HolmValueList holm_op_results(HolmArena *arena, const HolmOp *op) {
  HOLM_CHECK_HANDLE(op);
  size_t count = op->num_results;
  HolmValueList list = {HOLM_NEW(arena, HolmValue *, count), count, count};
  for (size_t i = 0; i < count; i++) list.data[i] = holm_op_result_at(op, i);
  return list;
}

// Makes the uses that `result` has taken over lead to it.
static void claim_uses(HolmValue *result) {
  holm_use_join(&result->first_use, result->first_use);
  HOLM_FOR_CHAIN (use, result->first_use) HOLM_SET(use->value, result);
}

static void relocate_result(HolmOp *op, uint32_t to, uint32_t from) {
  HolmValue *result = holm_op_result_at(op, to);
  *result = *holm_op_result_at(op, from);
  result->index = to;
  claim_uses(result);
}

void holm_op_take_values(HolmOp *copy, HolmOp *op) {
  for (size_t i = 0; i < op->num_operands; i++) {
    relocate_use(&holm_op_uses(copy)[i], &holm_op_uses(op)[i]);
    HOLM_SET(holm_op_uses(copy)[i].op, copy);
  }
  op->num_operands = 0;
  for (size_t i = 0; i < op->num_results; i++) {
    HolmValue *old = holm_op_result_at(op, i);
    HolmValue *result = holm_op_result_at(copy, i);
    result->type = old->type;
    result->first_use = old->first_use;
    HOLM_SET(old->first_use, NULL);
    claim_uses(result);
  }
}

void holm_op_erase_results(HolmOp *op, const bool *erase) {
  HOLM_CHECK_HANDLE(op);
  holm_op_touch(op);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < op->num_results; i++) {
    if (erase[i]) {
      HOLM_CHECK(!HOLM_AT(holm_op_result_at(op, i)->first_use),
                 "an erased result is still used");
      continue;
    }
    if (kept != i) relocate_result(op, kept, i);
    kept++;
  }
  // What is left of the allocation now starts at the last result.
  size_t freed_words =
      (op->num_results - kept) * sizeof(HolmValue) / sizeof(void *);
  if (op->words) op->words -= freed_words;
  for (uint32_t i = kept; i < op->num_results; i++)
    holm_op_result_at(op, i)->id = HOLM_ERASED;
  op->num_results = kept;
}

const HolmType *holm_value_type(const HolmValue *value) {
  HOLM_CHECK_HANDLE(value);
  return HOLM_AT(value->type);
}

void holm_value_set_type(HolmValue *value, const HolmType *type) {
  HOLM_CHECK_HANDLE(value);
  HOLM_CHECK_HANDLE(type);
  holm_context_touch(holm_type_context(type), holm_value_owner(value));
  HOLM_SET(value->type, type);
}

HolmTypeList holm_value_types(HolmArena *arena, HolmValueList values) {
  HOLM_CHECK_LIST(values);
  size_t count = values.size;
  HolmTypeList list = {HOLM_NEW(arena, const HolmType *, count), count, count};
  for (size_t i = 0; i < count; i++)
    list.data[i] = HOLM_AT(values.data[i]->type);
  return list;
}

HolmOp *holm_value_op(const HolmValue *value) {
  HOLM_CHECK_HANDLE(value);
  return value->is_arg ? NULL : holm_result_owner(value);
}

HolmBlock *holm_value_block(const HolmValue *value) {
  HOLM_CHECK_HANDLE(value);
  return holm_value_home(value);
}

size_t holm_value_index(const HolmValue *value) {
  HOLM_CHECK_HANDLE(value);
  return value->index;
}

HolmLoc holm_value_loc(const HolmValue *value) {
  HOLM_CHECK_HANDLE(value);
  return value->is_arg ? ((const HolmBlockArg *)value)->loc
                       : holm_value_op(value)->loc;
}

void holm_value_replace_uses(HolmValue *value, HolmValue *replacement) {
  HOLM_CHECK_HANDLE(value);
  HOLM_CHECK_HANDLE(replacement);
  if (value == replacement) return;
  for (HolmUse *use; (use = HOLM_AT(value->first_use));) {
    holm_op_touch(HOLM_AT(use->op));
    holm_use_drop(use);
    holm_use_attach(use, replacement);
  }
}

void holm_value_take_uses(HolmValue *to, HolmValue *from) {
  HolmUse *last = NULL;
  for (HolmUse *use = HOLM_AT(from->first_use); use;
       last = use, use = HOLM_AT(use->next))
    HOLM_SET(use->value, to);
  if (!last) return;
  holm_use_join(&last->next, to->first_use);
  holm_use_join(&to->first_use, from->first_use);
  HOLM_SET(from->first_use, NULL);
}

HolmUse *holm_value_first_use(const HolmValue *value) {
  HOLM_CHECK_HANDLE(value);
  return HOLM_AT(value->first_use);
}

HolmUse *holm_use_next(const HolmUse *use) {
  HOLM_CHECK_HANDLE(use);
  return HOLM_AT(use->next);
}

HolmOp *holm_use_op(const HolmUse *use) {
  HOLM_CHECK_HANDLE(use);
  return HOLM_AT(use->op);
}

size_t holm_use_index(const HolmUse *use) {
  HOLM_CHECK_HANDLE(use);
  return (size_t)(use - holm_op_uses(HOLM_AT(use->op)));
}

void *holm_table_value(HolmTable *table, const HolmValue *value) {
  HOLM_CHECK_HANDLE(value);
  return holm_table_at(table, HOLM_ID_VALUE, value->id);
}
