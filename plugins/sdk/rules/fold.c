#include "holm/interfaces/fold.h"

#include "holm/dialects/tf_type.h"
#include "holm/sdk/signature.h"
#include "holm/sdk/type_compat.h"

// So the time of folding is linear in the bytes that it may make.
enum { STEPS_PER_BYTE = 1024 };

static const HolmType *element_of(const HolmFolding *fold, size_t result) {
  return holm_type_element(holm_op_result_type(fold->op, result));
}

HolmShape holm_fold_shape(const HolmFolding *fold, size_t result) {
  const HolmType *type =
      result < fold->num_results ? fold->inference->results[result].type : NULL;
  return type ? holm_type_shape(type) : HOLM_UNRANKED;
}

static HolmTensor *allocate(HolmFolding *fold, size_t result, HolmShape shape,
                            bool is_splat) {
  HolmTensor tensor;
  if (result >= fold->num_results ||
      !holm_tensor_describe(element_of(fold, result), shape, &tensor))
    return NULL;
  tensor.is_splat = is_splat;
  if (holm_tensor_num_bytes(&tensor) > fold->budget) return NULL;
  fold->budget -= holm_tensor_num_bytes(&tensor);
  holm_tensor_allocate(fold->arena, &tensor);
  fold->results[result] = tensor;
  return &fold->results[result];
}

HolmTensor *holm_fold_result_shaped(HolmFolding *fold, size_t result,
                                    HolmShape shape) {
  return allocate(fold, result, shape, false);
}

HolmTensor *holm_fold_result(HolmFolding *fold, size_t result) {
  return allocate(fold, result, holm_fold_shape(fold, result), false);
}

HolmTensor *holm_fold_result_splat(HolmFolding *fold, size_t result) {
  return allocate(fold, result, holm_fold_shape(fold, result), true);
}

bool holm_fold_forward(HolmFolding *fold, size_t result,
                       const HolmTensor *tensor) {
  HolmTensor view;
  if (result >= fold->num_results ||
      tensor->element != element_of(fold, result) ||
      !holm_tensor_describe(tensor->element, holm_fold_shape(fold, result),
                            &view))
    return false;
  view.is_splat = tensor->is_splat || tensor->count == 1;
  if (!view.is_splat && view.count != tensor->count) return false;
  view.data = tensor->data;
  fold->results[result] = view;
  return true;
}

bool holm_fold_affords(const HolmFolding *fold, double steps) {
  return steps <= (double)fold->budget * STEPS_PER_BYTE;
}

static HolmInference infer_from(HolmArena *arena, const HolmOp *op,
                                const HolmTensor *operands) {
  HolmFact *facts = HOLM_NEW(arena, HolmFact, holm_op_num_operands(op));
  for (size_t i = 0; i < holm_op_num_operands(op); i++)
    facts[i] = holm_fact_of_tensor(arena, &operands[i]);
  return holm_infer(arena, op, facts);
}

static bool run_kernel(const HolmKernel *kernel, HolmFolding *fold) {
  if (fold->inference->problem || !kernel->fold(fold)) return false;
  for (size_t i = 0; i < fold->num_results; i++) {
    if (!fold->results[i].element) return false;
  }
  return true;
}

static bool are_splats(const HolmFolding *fold) {
  bool has_many = false;
  for (size_t i = 0; i < fold->num_operands; i++) {
    const HolmTensor *operand = &fold->operands[i];
    if (!operand->count || (operand->count > 1 && !operand->is_splat))
      return false;
    has_many |= operand->count > 1;
  }
  return has_many;
}

static bool run_on_scalars(const HolmKernel *kernel, HolmFolding *fold) {
  HolmTensor *scalars = HOLM_NEW(fold->arena, HolmTensor, fold->num_operands);
  for (size_t i = 0; i < fold->num_operands; i++) {
    scalars[i] = fold->operands[i];
    scalars[i].shape = HOLM_SCALAR;
    scalars[i].count = 1;
  }
  HolmInference inference = infer_from(fold->arena, fold->op, scalars);
  HolmFolding small = *fold;
  small.operands = scalars;
  small.inference = &inference;
  small.results = HOLM_NEW(fold->arena, HolmTensor, fold->num_results);
  bool ok = !fold->inference->problem && run_kernel(kernel, &small);
  for (size_t i = 0; ok && i < fold->num_results; i++)
    ok = holm_fold_forward(fold, i, &small.results[i]);
  return ok;
}

static bool fit_operands(const HolmOp *op, const HolmTensor *operands) {
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    const HolmType *element = holm_value_element(holm_op_operand(op, i));
    if (operands[i].element != element &&
        !(holm_tf_type_is_ref(element) &&
          holm_types_broadcast_compatible(
              holm_type_tensor(operands[i].element, HOLM_UNRANKED),
              holm_op_operand_type(op, i), false)))
      return false;
  }
  return true;
}

HolmTensor *holm_fold(HolmArena *arena, const HolmOp *op,
                      const HolmTensor *operands, size_t budget) {
  const HolmKernel *kernel = holm_op_interface(op, HOLM_FOLD);
  if (!kernel || !kernel->fold || !fit_operands(op, operands) ||
      holm_tf_check_elements(arena, op))
    return NULL;
  HolmInference inference = infer_from(arena, op, operands);
  HolmFolding fold = {
      .arena = arena,
      .op = op,
      .data = kernel->data,
      .num_operands = inference.num_operands,
      .num_results = inference.num_results,
      .operands = operands,
      .results = HOLM_NEW(arena, HolmTensor, inference.num_results),
      .inference = &inference,
      .budget = budget};
  bool ok = (kernel->is_elementwise && are_splats(&fold) &&
             run_on_scalars(kernel, &fold)) ||
            run_kernel(kernel, &fold);
  for (size_t i = 0; ok && i < fold.num_results; i++)
    ok = holm_shape_is_compatible(fold.results[i].shape,
                                  holm_value_shape(holm_op_result(op, i)));
  return ok ? fold.results : NULL;
}
