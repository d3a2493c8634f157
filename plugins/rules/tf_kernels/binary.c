// Ops that combine the elements at one place of their broadcast operands.

#include "plugins/rules/tf_kernels/binary.h"

#include <math.h>

#include "plugins/rules/tf_kernels/families.h"

// ## Applying a function

static void apply_to_reals(const Binary *op, HolmTensor *z, const HolmTensor *x,
                           const HolmTensor *y, const Line lines[3],
                           size_t count) {
  double left[MAX_RUN];
  double right[MAX_RUN];
  load_reals(x, lines[1], count, left);
  load_reals(y, lines[2], count, right);
  for (size_t i = 0; i < count; i++) left[i] = op->real(left[i], right[i]);
  store_reals(z, lines[0], count, left);
  if (!op->then) return;
  load_reals(z, lines[0], count, left);
  for (size_t i = 0; i < count; i++) left[i] = op->then(left[i]);
  store_reals(z, lines[0], count, left);
}

static bool fit_domain(Domain domain, const HolmTensor *tensor, Wide *value) {
  Wide last_bit = 8 * tensor->element_size - 1;
  if (domain == WITHIN_WIDTH && *value > last_bit) *value = last_bit;
  if (domain == WITHIN_WIDTH && *value < 0) *value = 0;
  return domain == NOT_ZERO ? *value != 0
                            : domain != NOT_NEGATIVE || *value >= 0;
}

bool apply_binary(const Binary *op, HolmTensor *z, const HolmTensor *x,
                  const HolmTensor *y, const Line lines[3], size_t count) {
  if (holm_tensor_is_float(x) && op->real) {
    apply_to_reals(op, z, x, y, lines, count);
  } else if (is_integral(x) && op->integer) {
    for (size_t i = 0; i < count; i++) {
      Wide right = load_wide(y, line_at(lines[2], i));
      if (!fit_domain(op->domain, y, &right)) return false;
      store_wide(z, line_at(lines[0], i),
                 op->integer(load_wide(x, line_at(lines[1], i)), right));
    }
  } else if (x->kind == HOLM_ELEMENT_COMPLEX && op->both_parts) {
    for (size_t i = 0; i < count; i++)
      store_complex(z, line_at(lines[0], i),
                    op->both_parts(load_complex(x, line_at(lines[1], i)),
                                   load_complex(y, line_at(lines[2], i))));
  } else {
    return false;
  }
  return true;
}

static Walk walk_broadcast(HolmArena *arena, const HolmTensor *z, HolmShape x,
                           HolmShape y) {
  const View views[] = {view_dense(arena, z->shape),
                        view_broadcast(arena, x, z->shape.rank),
                        view_broadcast(arena, y, z->shape.rank)};
  return walk_start(arena, z->shape, views, HOLM_COUNT(views));
}

static bool combine(HolmArena *arena, const Binary *op, HolmTensor *z,
                    const HolmTensor *x, const HolmTensor *y) {
  if (!z) return false;
  for (Walk walk = walk_broadcast(arena, z, x->shape, y->shape);
       walk_next(&walk);) {
    if (!apply_binary(op, z, x, y, walk.lines, walk.length)) return false;
  }
  return true;
}

static bool binary(HolmFolding *fold) {
  return combine(fold->arena, fold->data, holm_fold_result(fold, 0),
                 &fold->operands[0], &fold->operands[1]);
}

// ## Floats

static double add(double x, double y) { return x + y; }
static double subtract(double x, double y) { return x - y; }
static double multiply(double x, double y) { return x * y; }
static double divide(double x, double y) { return x / y; }
static double square(double x) { return x * x; }
static double divide_no_nan(double x, double y) { return y == 0 ? 0 : x / y; }
static double multiply_no_nan(double x, double y) { return y == 0 ? 0 : x * y; }
static double x_div_y(double x, double y) { return x == 0 ? 0 : x / y; }
static double x_log_y(double x, double y) { return x == 0 ? 0 : x * log(y); }

static double x_log1p_y(double x, double y) {
  return x == 0 ? 0 : x * log1p(y);
}

static double floor_mod(double x, double y) {
  double rest = fmod(x, y);
  return rest != 0 && (rest < 0) != (y < 0) ? rest + y : rest;
}

// ## Integers

static Wide int_add(Wide x, Wide y) { return x + y; }
static Wide int_subtract(Wide x, Wide y) { return x - y; }
static Wide int_multiply(Wide x, Wide y) {
  uint64_t low_bits = (uint64_t)x * (uint64_t)y;
  return low_bits;
}
static Wide int_divide(Wide x, Wide y) { return x / y; }
static Wide int_mod(Wide x, Wide y) { return x % y; }
static Wide int_maximum(Wide x, Wide y) { return x < y ? y : x; }
static Wide int_minimum(Wide x, Wide y) { return x < y ? x : y; }
static Wide bit_and(Wide x, Wide y) { return x & y; }
static Wide bit_or(Wide x, Wide y) { return x | y; }
static Wide bit_xor(Wide x, Wide y) { return x ^ y; }
static Wide shift_left(Wide x, Wide y) { return (uint64_t)x << (unsigned)y; }
static Wide shift_right(Wide x, Wide y) { return x >> (unsigned)y; }

static Wide int_floor_divide(Wide x, Wide y) {
  return x / y - (x % y && (x < 0) != (y < 0));
}

static Wide int_floor_mod(Wide x, Wide y) {
  return x - int_floor_divide(x, y) * y;
}

static Wide int_squared_difference(Wide x, Wide y) {
  return int_multiply(x - y, x - y);
}

static Wide int_power(Wide x, Wide y) {
  Wide product = 1;
  for (; y; y >>= 1, x = int_multiply(x, x)) {
    if (y & 1) product = int_multiply(product, x);
  }
  return product;
}

// ## Complex numbers

static Complex complex_add(Complex x, Complex y) { return x + y; }
static Complex complex_subtract(Complex x, Complex y) { return x - y; }

// C's own product mends some NaNs into infinities.
static Complex complex_multiply(Complex x, Complex y) {
  return __builtin_complex(creal(x) * creal(y) - cimag(x) * cimag(y),
                           creal(x) * cimag(y) + cimag(x) * creal(y));
}

// Booleans have a maximum and a minimum too.
const Binary ADD = {add, int_add, .both_parts = complex_add};
const Binary SUBTRACT = {subtract, int_subtract,
                         .both_parts = complex_subtract};
const Binary MULTIPLY = {multiply, int_multiply,
                         .both_parts = complex_multiply};
const Binary MAXIMUM = {greater_of, .integer = int_maximum};
const Binary MINIMUM = {lesser_of, .integer = int_minimum};

// ## Other ops

// The data are the orders for which it is true.
static bool comparison(HolmFolding *fold) {
  const HolmTensor *x = &fold->operands[0];
  const HolmTensor *y = &fold->operands[1];
  const unsigned *orders = fold->data;
  HolmInference trial = *fold->inference;
  holm_infer_broadcast(&trial, x->shape, y->shape);
  HolmTensor *z = trial.problem ? NULL : holm_fold_result(fold, 0);
  if (!z) return false;
  for (Walk walk = walk_broadcast(fold->arena, z, x->shape, y->shape);
       walk_next(&walk);) {
    for (size_t i = 0; i < walk.length; i++)
      store_wide(z, walk.position + i,
                 *orders & compare_elements(x, line_at(walk.lines[1], i), y,
                                            line_at(walk.lines[2], i)));
  }
  return true;
}

// TensorFlow adds the first two to eight operands and then eight at a time,
// and may start with any of them. So the sum of floats is not exact anyway.
static bool add_n(HolmFolding *fold) {
  if (fold->num_operands == 1)
    return holm_fold_forward(fold, 0, &fold->operands[0]);
  HolmTensor *sum = holm_fold_result(fold, 0);
  bool ok = true;
  for (size_t i = 1; ok && i < fold->num_operands; i++)
    ok = combine(fold->arena, &ADD, sum, i == 1 ? &fold->operands[0] : sum,
                 &fold->operands[i]);
  return ok;
}

static bool bias_add(HolmFolding *fold) {
  const HolmTensor *x = &fold->operands[0];
  HolmTensor bias = fold->operands[1];
  for (size_t i = 2; has_channels_first(fold) && i < x->shape.rank; i++)
    bias.shape = holm_shape_insert(fold->arena, bias.shape, 1, 1);
  return combine(fold->arena, &ADD, holm_fold_result(fold, 0), x, &bias);
}

// Each bound is a scalar, or has the shape of the operand.
static bool clip(HolmFolding *fold) {
  const HolmTensor *x = &fold->operands[0];
  for (size_t i = 1; i <= 2; i++) {
    HolmShape bound = fold->operands[i].shape;
    if (bound.rank && !holm_shape_equal(bound, x->shape)) return false;
  }
  HolmTensor *y = holm_fold_result(fold, 0);
  return combine(fold->arena, &MINIMUM, y, x, &fold->operands[2]) &&
         combine(fold->arena, &MAXIMUM, y, y, &fold->operands[1]);
}

static bool select_from(HolmFolding *fold, HolmShape condition) {
  HolmArena *arena = fold->arena;
  const HolmTensor *operands = fold->operands;
  HolmTensor *z = holm_fold_result(fold, 0);
  if (!z) return false;
  const View views[] = {
      view_broadcast(arena, condition, z->shape.rank),
      view_broadcast(arena, operands[1].shape, z->shape.rank),
      view_broadcast(arena, operands[2].shape, z->shape.rank)};
  for (Walk walk = walk_start(arena, z->shape, views, 3); walk_next(&walk);) {
    for (size_t i = 0; i < walk.length; i++) {
      size_t from = load_wide(operands, line_at(walk.lines[0], i)) ? 1 : 2;
      holm_tensor_copy(z, walk.position + i, &operands[from],
                       line_at(walk.lines[from], i), 1);
    }
  }
  return true;
}

static bool select_elements(HolmFolding *fold) {
  return select_from(fold, fold->operands[0].shape);
}

static bool select_rows(HolmFolding *fold) {
  HolmShape condition = fold->operands[0].shape;
  while (condition.rank < fold->operands[1].shape.rank)
    condition = holm_shape_insert(fold->arena, condition, condition.rank, 1);
  return select_from(fold, condition);
}

static bool make_complex(HolmFolding *fold) {
  const HolmTensor *x = &fold->operands[0];
  const HolmTensor *y = &fold->operands[1];
  HolmTensor *z = holm_fold_result(fold, 0);
  if (!z) return false;
  for (Walk walk = walk_broadcast(fold->arena, z, x->shape, y->shape);
       walk_next(&walk);) {
    for (size_t i = 0; i < walk.length; i++) {
      holm_tensor_set_real(z, walk.position + i,
                           holm_tensor_real(x, line_at(walk.lines[1], i)));
      holm_tensor_set_imag(z, walk.position + i,
                           holm_tensor_real(y, line_at(walk.lines[2], i)));
    }
  }
  return true;
}

#define SHARED(names, op) \
  { (names), binary, (op), .is_elementwise = true }
#define BINARY(names, ...) SHARED(names, (&(const Binary){__VA_ARGS__}))
#define COMPARISON(names, orders) \
  { (names), comparison, &(const unsigned){orders}, .is_elementwise = true }

static const HolmKernel KERNELS[] = {
    SHARED("Add AddV2", &ADD),
    SHARED("Sub", &SUBTRACT),
    SHARED("Mul", &MULTIPLY),
    SHARED("LogicalOr Maximum", &MAXIMUM),
    SHARED("LogicalAnd Minimum", &MINIMUM),
    BINARY("Div RealDiv", divide, int_divide, .domain = NOT_ZERO),
    BINARY("FloorDiv", divide, int_floor_divide, .domain = NOT_ZERO,
           .then = floor),
    BINARY("TruncateDiv", divide, int_divide, .domain = NOT_ZERO,
           .then = trunc),
    BINARY("FloorMod", floor_mod, int_floor_mod, .domain = NOT_ZERO),
    BINARY("Mod TruncateMod", fmod, int_mod, .domain = NOT_ZERO),
    BINARY("Pow", pow, int_power, .domain = NOT_NEGATIVE),
    BINARY("SquaredDifference", subtract, int_squared_difference,
           .then = square),
    BINARY("Atan2", .real = atan2),
    BINARY("DivNoNan", .real = divide_no_nan),
    BINARY("MulNoNan", .real = multiply_no_nan),
    BINARY("Xdivy", .real = x_div_y),
    BINARY("Xlogy", .real = x_log_y),
    BINARY("Xlog1py", .real = x_log1p_y),

    BINARY("BitwiseAnd", .integer = bit_and),
    BINARY("BitwiseOr", .integer = bit_or),
    BINARY("BitwiseXor", .integer = bit_xor),
    BINARY("LeftShift", .integer = shift_left, .domain = WITHIN_WIDTH),
    BINARY("RightShift", .integer = shift_right, .domain = WITHIN_WIDTH),

    COMPARISON("Equal", EQUAL),
    COMPARISON("NotEqual", LESS | GREATER | UNORDERED),
    COMPARISON("Less", LESS),
    COMPARISON("LessEqual", LESS | EQUAL),
    COMPARISON("Greater", GREATER),
    COMPARISON("GreaterEqual", GREATER | EQUAL),

    {"AccumulateNV2 AddN", add_n, .is_elementwise = true},
    {"BiasAdd BiasAddV1", .fold = bias_add},
    {"ClipByValue", .fold = clip},
    {"Complex", make_complex, .is_elementwise = true},
    {"Select", select_rows, .is_elementwise = true},
    {"SelectV2", select_elements, .is_elementwise = true},
};

const HolmRows BINARY_KERNELS = HOLM_ROWS(KERNELS);
