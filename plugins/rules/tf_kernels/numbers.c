#include "plugins/rules/tf_kernels/numbers.h"

#include <float.h>
#include <math.h>

#include "holm/strings.h"

static bool is_single(const HolmTensor *tensor) {
  return tensor->kind == HOLM_ELEMENT_FLOAT &&
         tensor->element_size == sizeof(float);
}

// Arithmetic on 16-bit floats is done in 32 bits.
static double flush(const HolmTensor *tensor, double value) {
  size_t size = tensor->element_size >> (tensor->kind == HOLM_ELEMENT_COMPLEX);
  double least = size == sizeof(double) ? DBL_MIN : FLT_MIN;
  return fabs(value) < least ? copysign(0, value) : value;
}

static float flush_single(float value) {
  return fabsf(value) < FLT_MIN ? copysignf(0, value) : value;
}

double load_real(const HolmTensor *tensor, size_t index) {
  return flush(tensor, holm_tensor_real(tensor, index));
}

void store_real(HolmTensor *tensor, size_t index, double value) {
  if (tensor->kind == HOLM_ELEMENT_BOOL) {
    holm_tensor_set_int(tensor, index, value != 0);
  } else {
    holm_tensor_set_real(tensor, index, flush(tensor, value));
  }
}

void load_reals(const HolmTensor *tensor, Line line, size_t count,
                double *values) {
  if (!is_single(tensor)) {
    for (size_t i = 0; i < count; i++)
      values[i] = load_real(tensor, line_at(line, i));
    return;
  }
  if (tensor->is_splat) line = (Line){0, 0};
  for (size_t i = 0; i < count; i++) {
    float value;
    memcpy(&value, tensor->data + line_at(line, i) * sizeof value,
           sizeof value);
    values[i] = flush_single(value);
  }
}

void store_reals(HolmTensor *tensor, Line line, size_t count,
                 const double *values) {
  if (!is_single(tensor) || tensor->is_splat) {
    for (size_t i = 0; i < count; i++)
      store_real(tensor, line_at(line, i), values[i]);
    return;
  }
  char *data = tensor->data;
  for (size_t i = 0; i < count; i++) {
    float value = flush_single((float)values[i]);
    memcpy(data + line_at(line, i) * sizeof value, &value, sizeof value);
  }
}

double *all_reals(HolmArena *arena, const HolmTensor *tensor) {
  double *values = HOLM_NEW(arena, double, tensor->count);
  load_reals(tensor, line_from(0), tensor->count, values);
  return values;
}

Complex load_complex(const HolmTensor *tensor, size_t index) {
  return __builtin_complex(load_real(tensor, index),
                           flush(tensor, holm_tensor_imag(tensor, index)));
}

void store_complex(HolmTensor *tensor, size_t index, Complex value) {
  store_real(tensor, index, creal(value));
  if (tensor->kind == HOLM_ELEMENT_COMPLEX)
    holm_tensor_set_imag(tensor, index, flush(tensor, cimag(value)));
}

static Order order_of(bool is_less, bool is_equal, bool is_greater) {
  if (is_less) return LESS;
  if (is_greater) return GREATER;
  return is_equal ? EQUAL : UNORDERED;
}

Order compare_elements(const HolmTensor *a, size_t i, const HolmTensor *b,
                       size_t j) {
  if (a->kind == HOLM_ELEMENT_STRING) {
    int sign =
        holm_str_compare(holm_tensor_string(a, i), holm_tensor_string(b, j));
    return order_of(sign<0, true, sign> 0);
  }
  if (a->kind == HOLM_ELEMENT_COMPLEX)
    return order_of(false, load_complex(a, i) == load_complex(b, j), false);
  if (is_integral(a)) {
    Wide difference = load_wide(a, i) - load_wide(b, j);
    return order_of(difference<0, true, difference> 0);
  }
  double x = load_real(a, i);
  double y = load_real(b, j);
  return order_of(x<y, x == y, x> y);
}
