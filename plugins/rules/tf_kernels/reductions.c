// Ops that reduce or scan along some axes.

#include <math.h>

#include "plugins/rules/tf_kernels/binary.h"
#include "plugins/rules/tf_kernels/families.h"

typedef struct Reduction {
  const Binary *op;
  double neutral;  // An infinity stands for the last value of any type.
  bool is_mean;
} Reduction;

static Wide neutral_integer(const Reduction *reduction, const HolmTensor *x) {
  if (isfinite(reduction->neutral)) return (Wide)reduction->neutral;
  bool is_signed = x->kind == HOLM_ELEMENT_SIGNED;
  Wide limit = (Wide)1 << (8 * x->element_size - is_signed);
  return reduction->neutral > 0 ? limit - 1 : -limit * is_signed;
}

// Each takes the elements of `x` to their places in the second view of `walk`.

static void reduce_reals(HolmArena *arena, const Reduction *reduction,
                         HolmTensor *y, const HolmTensor *x, Walk walk) {
  double *totals = HOLM_NEW(arena, double, y->count);
  for (size_t i = 0; i < y->count; i++) totals[i] = reduction->neutral;
  while (walk_next(&walk)) {
    double values[MAX_RUN];
    load_reals(x, walk.lines[0], walk.length, values);
    for (size_t i = 0; i < walk.length; i++) {
      double *total = &totals[line_at(walk.lines[1], i)];
      *total = reduction->op->real(*total, values[i]);
    }
  }
  for (size_t i = 0; reduction->is_mean && i < y->count; i++)
    totals[i] /= (double)x->count / (double)y->count;
  store_reals(y, line_from(0), y->count, totals);
}

// The mean of integers is left alone if their sum overflows.
static bool reduce_integers(HolmArena *arena, const Reduction *reduction,
                            HolmTensor *y, const HolmTensor *x, Walk walk) {
  Wide *totals = HOLM_NEW(arena, Wide, y->count);
  for (size_t i = 0; i < y->count; i++)
    totals[i] = neutral_integer(reduction, x);
  while (walk_next(&walk)) {
    for (size_t i = 0; i < walk.length; i++) {
      Wide *total = &totals[line_at(walk.lines[1], i)];
      *total = reduction->op->integer(*total, load_wide(x, walk.position + i));
    }
  }
  for (size_t i = 0; i < y->count; i++) {
    store_wide(y, i, totals[i]);
    if (!reduction->is_mean) continue;
    if (!x->count || load_wide(y, i) != totals[i]) return false;
    store_wide(y, i, totals[i] / (Wide)(x->count / y->count));
  }
  return true;
}

static bool reduce(HolmFolding *fold) {
  HolmArena *arena = fold->arena;
  const HolmTensor *x = &fold->operands[0];
  const HolmTensor *axes = &fold->operands[1];
  int64_t *dims;
  HolmShape kept = holm_shape_copy(arena, x->shape, &dims);
  bool *is_reduced = HOLM_NEW(arena, bool, kept.rank);
  for (size_t i = 0; i < axes->count; i++) {
    size_t axis = axis_in(kept, holm_tensor_int(axes, i));
    if (axis == SIZE_MAX || is_reduced[axis]) return false;
    is_reduced[axis] = true;
    dims[axis] = 1;
  }
  if (holm_shape_equal(kept, x->shape)) return holm_fold_forward(fold, 0, x);
  HolmTensor *y = affords_reading(fold) ? holm_fold_result(fold, 0) : NULL;
  if (!y) return false;
  const View views[] = {view_dense(arena, x->shape),
                        view_broadcast(arena, kept, kept.rank)};
  Walk walk = walk_start(arena, x->shape, views, HOLM_COUNT(views));
  if (is_integral(x)) return reduce_integers(arena, fold->data, y, x, walk);
  if (holm_tensor_is_float(x)) reduce_reals(arena, fold->data, y, x, walk);
  return holm_tensor_is_float(x);
}

// The data say how a better element compares. Of equal ones, the first wins.
static bool arg_extreme(HolmFolding *fold) {
  const HolmTensor *x = &fold->operands[0];
  size_t axis = axis_from(&fold->operands[1], x->shape);
  HolmTensor *y = affords_reading(fold) ? holm_fold_result(fold, 0) : NULL;
  if (!y || axis == SIZE_MAX || !x->shape.dims[axis] ||
      fold->operands[1].shape.rank || fold->operands[1].element_size < 4)
    return false;
  Around at = around(x->shape, axis);
  for (size_t i = 0; i < y->count; i++) {
    Line line = {(int64_t)(i / at.inner * at.size * at.inner + i % at.inner),
                 (int64_t)at.inner};
    size_t best = 0;
    for (size_t j = 1; j < at.size; j++) {
      Order order =
          compare_elements(x, line_at(line, j), x, line_at(line, best));
      if (order == UNORDERED) return false;
      if (order == *(const Order *)fold->data) best = j;
    }
    store_wide(y, i, best);
  }
  return true;
}

static void scan_line(const HolmFolding *fold, HolmTensor *y, Line line,
                      size_t length) {
  const Reduction *reduction = fold->data;
  const HolmTensor *x = &fold->operands[0];
  bool is_exclusive = holm_infer_bool(fold->inference, "exclusive");
  double real = reduction->neutral;
  Wide integer = (Wide)reduction->neutral;
  for (size_t i = 0; i < length; i++) {
    size_t at = line_at(line, i);
    if (is_integral(x)) {
      Wide next = reduction->op->integer(integer, load_wide(x, at));
      store_wide(y, at, is_exclusive ? integer : next);
      integer = next;
    } else {
      store_real(y, at, reduction->op->real(real, load_real(x, at)));
      double next = load_real(y, at);
      if (is_exclusive) store_real(y, at, real);
      real = next;
    }
  }
}

static bool scan(HolmFolding *fold) {
  const HolmTensor *x = &fold->operands[0];
  size_t axis = axis_from(&fold->operands[1], x->shape);
  HolmTensor *y = holm_fold_result(fold, 0);
  if (!y || axis == SIZE_MAX || x->kind == HOLM_ELEMENT_COMPLEX) return false;
  Around at = around(x->shape, axis);
  for (size_t i = 0; y->count && i < at.outer * at.inner; i++) {
    Line line = {(int64_t)(i / at.inner * at.size * at.inner + i % at.inner),
                 (int64_t)at.inner};
    if (holm_infer_bool(fold->inference, "reverse"))
      line = (Line){(int64_t)line_at(line, at.size - 1), -line.step};
    scan_line(fold, y, line, at.size);
  }
  return true;
}

static bool l2_loss(HolmFolding *fold) {
  const HolmTensor *x = &fold->operands[0];
  HolmTensor *y = affords_reading(fold) ? holm_fold_result(fold, 0) : NULL;
  double sum = 0;
  for (size_t i = 0; y && i < x->count; i++)
    sum += load_real(x, i) * load_real(x, i);
  if (y) store_real(y, 0, sum / 2);
  return y != NULL;
}

#define REDUCTION(...) (&(const Reduction){__VA_ARGS__})

static const HolmKernel KERNELS[] = {
    {"Sum", reduce, .data = REDUCTION(&ADD, .neutral = 0)},
    {"Mean", reduce, .data = REDUCTION(&ADD, .is_mean = true)},
    {"Prod", reduce, .data = REDUCTION(&MULTIPLY, .neutral = 1)},
    {"Max", reduce, .data = REDUCTION(&MAXIMUM, .neutral = -INFINITY)},
    {"Min", reduce, .data = REDUCTION(&MINIMUM, .neutral = INFINITY)},
    {"Any", reduce, .data = REDUCTION(&MAXIMUM, .neutral = 0)},
    {"All", reduce, .data = REDUCTION(&MINIMUM, .neutral = 1)},
    {"ArgMax", arg_extreme, .data = &(const Order){GREATER}},
    {"ArgMin", arg_extreme, .data = &(const Order){LESS}},
    {"Cumsum", scan, .data = REDUCTION(&ADD, .neutral = 0)},
    {"Cumprod", scan, .data = REDUCTION(&MULTIPLY, .neutral = 1)},
    {"L2Loss", .fold = l2_loss},
};

const HolmRows REDUCTION_KERNELS = HOLM_ROWS(KERNELS);
