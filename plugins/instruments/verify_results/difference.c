#include "plugins/instruments/verify_results/difference.h"

#include <math.h>

// An element may be off by this part of itself, and by a tenth as much of the
// largest, since a sum is only as exact as its terms.
static double tolerance_of(const HolmTensor *tensor) {
  if (tensor->kind == HOLM_ELEMENT_HALF) return 1e-2;
  if (tensor->kind == HOLM_ELEMENT_BFLOAT) return 1e-1;
  size_t size = tensor->element_size >> (tensor->kind == HOLM_ELEMENT_COMPLEX);
  return size == sizeof(double) ? 1e-9 : 1e-4;
}

static double magnitude(const HolmTensor *x, size_t index) {
  return hypot(holm_tensor_real(x, index), holm_tensor_imag(x, index));
}

static double largest_finite(const HolmTensor *x) {
  double largest = 0;
  for (size_t i = 0; x->count && i < holm_tensor_num_stored(x); i++) {
    if (isfinite(magnitude(x, i))) largest = fmax(largest, magnitude(x, i));
  }
  return largest;
}

static double distance(double a, double b) {
  if (a == b || (isnan(a) && isnan(b))) return 0;
  return isfinite(a) && isfinite(b) ? fabs(a - b) : INFINITY;
}

static double distance_at(const HolmTensor *a, const HolmTensor *b, size_t i) {
  if (a->kind == HOLM_ELEMENT_STRING)
    return !holm_str_equal(holm_tensor_string(a, i), holm_tensor_string(b, i));
  double real = distance(holm_tensor_real(a, i), holm_tensor_real(b, i));
  if (a->kind < HOLM_ELEMENT_FLOAT)
    return fmax(real, holm_tensor_int(a, i) != holm_tensor_int(b, i));
  return real + distance(holm_tensor_imag(a, i), holm_tensor_imag(b, i));
}

static const char *element_text(HolmArena *arena, const HolmTensor *x,
                                size_t i) {
  if (x->kind == HOLM_ELEMENT_STRING)
    return holm_attr_text(holm_attr_string(holm_type_context(x->element),
                                           holm_tensor_string(x, i)));
  if (x->kind == HOLM_ELEMENT_COMPLEX)
    return holm_arena_format(arena, "(%.7g, %.7g)", holm_tensor_real(x, i),
                             holm_tensor_imag(x, i));
  return holm_arena_format(arena, holm_tensor_is_float(x) ? "%.7g" : "%.0f",
                           holm_tensor_real(x, i));
}

static const char *compare_tensors(HolmArena *arena, const HolmTensor *a,
                                   const HolmTensor *b, double scale) {
  if (a->element != b->element || !holm_shape_equal(a->shape, b->shape))
    return holm_arena_format(
        arena, "was a %s, and is now a %s",
        holm_type_text(holm_type_tensor(a->element, a->shape)),
        holm_type_text(holm_type_tensor(b->element, b->shape)));
  bool is_exact =
      a->kind < HOLM_ELEMENT_FLOAT || a->kind == HOLM_ELEMENT_STRING;
  double tolerance = is_exact ? 0 : scale * tolerance_of(a);
  double floor = is_exact ? 0 : tolerance * largest_finite(a) / 10;
  size_t count = a->is_splat && b->is_splat && a->count ? 1 : a->count;
  size_t worst = 0;
  size_t num_off = 0;
  for (size_t i = 0; i < count; i++) {
    double off = distance_at(a, b, i);
    if (off == 0 || (isfinite(off) && !is_exact &&
                     off <= floor + tolerance * magnitude(a, i)))
      continue;
    if (!num_off++ || off > distance_at(a, b, worst)) worst = i;
  }
  if (!num_off) return NULL;
  return holm_arena_format(
      arena,
      "differs in %zu of %zu elements, by up to %.3g: element %zu was %s, and "
      "is now %s",
      count < a->count ? a->count : num_off, a->count, distance_at(a, b, worst),
      worst, element_text(arena, a, worst), element_text(arena, b, worst));
}

const char *find_difference(HolmArena *arena, const HolmDatum *before,
                            const HolmDatum *after, double scale) {
  if (!before || !after || before->kind >= HOLM_DATUM_UNKNOWN ||
      after->kind == HOLM_DATUM_UNKNOWN)
    return NULL;
  if (after->kind == HOLM_DATUM_FAILED)
    return holm_arena_format(arena, "can no longer be computed: '%s' %s",
                             holm_op_name(after->culprit).data, after->reason);
  if ((before->kind == HOLM_DATUM_DEAD) != (after->kind == HOLM_DATUM_DEAD))
    return before->kind == HOLM_DATUM_DEAD ? "was dead, and is now computed"
                                           : "is now dead";
  if (before->kind != after->kind) return NULL;
  if (before->kind == HOLM_DATUM_TENSOR)
    return compare_tensors(arena, &before->tensor, &after->tensor, scale);
  if (before->num_items != after->num_items)
    return holm_arena_format(arena, "had %zu items, and now has %zu",
                             before->num_items, after->num_items);
  for (size_t i = 0; i < before->num_items; i++) {
    const char *text =
        find_difference(arena, before->items[i], after->items[i], scale);
    if (text)
      return holm_arena_format(arena, "has an item #%zu that %s", i, text);
  }
  return NULL;
}

const HolmDatum *find_unknown(const HolmDatum *datum) {
  if (!datum || datum->kind >= HOLM_DATUM_UNKNOWN) return datum;
  for (size_t i = 0; i < datum->num_items; i++) {
    const HolmDatum *item = datum->items[i];
    if (item && item->kind >= HOLM_DATUM_UNKNOWN) return item;
  }
  return NULL;
}

uint32_t guesses_in(const HolmDatum *datum) {
  uint32_t guesses = datum->guesses;
  for (size_t i = 0; i < datum->num_items; i++) {
    if (datum->items[i]) guesses |= datum->items[i]->guesses;
  }
  return guesses;
}
