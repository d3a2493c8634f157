// Ops that give elements another type.

#include <math.h>

#include "plugins/rules/tf_kernels/families.h"
#include "plugins/rules/tf_kernels/numbers.h"

static bool holds_doubles(const HolmTensor *tensor) {
  return tensor->element_size >> (tensor->kind == HOLM_ELEMENT_COMPLEX) ==
         sizeof(double);
}

// What a float out of range becomes depends on the processor.
static bool truncate_to_integer(HolmTensor *y, size_t index, double value) {
  bool is_signed = y->kind == HOLM_ELEMENT_SIGNED;
  double limit = ldexp(1, 8 * y->element_size - is_signed);
  value = trunc(value);
  if (!(value >= (is_signed ? -limit : 0) && value < limit)) return false;
  store_wide(y, index, (Wide)value);
  return true;
}

// Between floats of 32 bits or fewer, and complex ones of them, only bits move.
static void convert_float(HolmTensor *y, const HolmTensor *x, size_t index) {
  if (holds_doubles(x) != holds_doubles(y)) {
    store_complex(y, index, load_complex(x, index));
    return;
  }
  holm_tensor_set_real(y, index, holm_tensor_real(x, index));
  if (y->kind == HOLM_ELEMENT_COMPLEX)
    holm_tensor_set_imag(y, index, holm_tensor_imag(x, index));
}

static bool convert(HolmTensor *y, const HolmTensor *x, size_t index) {
  if (is_integral(x)) {
    Wide value = load_wide(x, index);
    if (is_integral(y)) {
      store_wide(y, index, value);
    } else {
      store_real(y, index, holds_doubles(y) ? (double)value : (float)value);
    }
  } else if (y->kind == HOLM_ELEMENT_BOOL) {
    if (x->kind == HOLM_ELEMENT_COMPLEX) return false;
    store_real(y, index, load_real(x, index));
  } else if (is_integral(y)) {
    return truncate_to_integer(y, index, load_real(x, index));
  } else {
    convert_float(y, x, index);
  }
  return true;
}

static bool cast(HolmFolding *fold) {
  const HolmTensor *x = &fold->operands[0];
  if (holm_fold_forward(fold, 0, x)) return true;
  HolmTensor *y = holm_fold_result(fold, 0);
  if (!y || x->kind == HOLM_ELEMENT_STRING || y->kind == HOLM_ELEMENT_STRING)
    return false;
  if (holm_infer_bool(fold->inference, "Truncate") && !is_integral(x) &&
      !is_integral(y))
    return false;
  for (size_t i = 0; i < y->count; i++) {
    if (!convert(y, x, i)) return false;
  }
  return true;
}

static bool imaginary_part(HolmFolding *fold) {
  HolmTensor *y = holm_fold_result(fold, 0);
  for (size_t i = 0; y && i < y->count; i++)
    holm_tensor_set_real(y, i, holm_tensor_imag(&fold->operands[0], i));
  return y != NULL;
}

static bool bitcast(HolmFolding *fold) {
  const HolmTensor *x = &fold->operands[0];
  HolmTensor *y = holm_fold_result(fold, 0);
  if (!y || x->kind == HOLM_ELEMENT_STRING || y->kind == HOLM_ELEMENT_STRING ||
      y->kind == HOLM_ELEMENT_BOOL)
    return false;
  for (size_t i = 0; i < x->count; i++)
    memcpy(y->data + i * x->element_size, holm_tensor_at(x, i),
           x->element_size);
  return true;
}

// A scalar is true unless it is zero or empty, and any other tensor unless it
// has no elements.
static bool to_bool(HolmFolding *fold) {
  const HolmTensor *x = &fold->operands[0];
  HolmTensor *y = holm_fold_result(fold, 0);
  if (!y || x->kind == HOLM_ELEMENT_COMPLEX) return false;
  if (x->shape.rank) {
    store_wide(y, 0, x->count > 0);
  } else if (x->kind == HOLM_ELEMENT_STRING) {
    store_wide(y, 0, holm_tensor_string(x, 0).size > 0);
  } else {
    return convert(y, x, 0);
  }
  return true;
}

static const HolmKernel KERNELS[] = {
    {"Cast Real", cast, .is_elementwise = true},
    {"Imag", imaginary_part, .is_elementwise = true},
    {"Bitcast", .fold = bitcast},
    {"ToBool", .fold = to_bool},
};

const HolmRows CAST_KERNELS = HOLM_ROWS(KERNELS);
