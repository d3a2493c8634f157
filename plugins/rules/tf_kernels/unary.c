// Functions of one element.

#include "plugins/rules/tf_kernels/activations.h"
#include "plugins/rules/tf_kernels/families.h"

// What an op does to each kind of number that it takes.
typedef struct Unary {
  double (*real)(double x);
  Wide (*integer)(Wide x);
  Complex (*both_parts)(Complex x);
  bool is_bitwise;  // It only sets a float's sign, so subnormals stay.
} Unary;

static void map_reals(HolmTensor *y, const HolmTensor *x,
                      double (*function)(double x)) {
  double values[MAX_RUN];
  for (size_t done = 0; done < y->count; done += MAX_RUN) {
    size_t count = y->count - done < MAX_RUN ? y->count - done : MAX_RUN;
    load_reals(x, line_from(done), count, values);
    for (size_t i = 0; i < count; i++) values[i] = function(values[i]);
    store_reals(y, line_from(done), count, values);
  }
}

static bool unary(HolmFolding *fold) {
  const Unary *op = fold->data;
  const HolmTensor *x = &fold->operands[0];
  HolmTensor *y = holm_fold_result(fold, 0);
  if (!y) return false;
  if (is_integral(x) && op->integer) {
    for (size_t i = 0; i < y->count; i++)
      store_wide(y, i, op->integer(load_wide(x, i)));
  } else if (x->kind == HOLM_ELEMENT_COMPLEX && op->both_parts &&
             (y->kind == x->kind || 2 * y->element_size == x->element_size)) {
    for (size_t i = 0; i < y->count; i++)
      store_complex(y, i, op->both_parts(load_complex(x, i)));
  } else if (!holm_tensor_is_float(x) || !op->real) {
    return false;
  } else if (op->is_bitwise) {
    for (size_t i = 0; i < y->count; i++)
      holm_tensor_set_real(y, i, op->real(holm_tensor_real(x, i)));
  } else {
    map_reals(y, x, op->real);
  }
  return true;
}

// ## Floats

static double negate(double x) { return -x; }
static double square(double x) { return x * x; }
static double reciprocal(double x) { return 1 / x; }
static double reciprocal_root(double x) { return 1 / sqrt(x); }
static double sign(double x) { return isnan(x) ? x : (x > 0) - (x < 0); }
static double is_finite(double x) { return isfinite(x) != 0; }
static double is_infinite(double x) { return isinf(x) != 0; }
static double is_nan(double x) { return isnan(x) != 0; }
static double softsign(double x) { return x / (1 + fabs(x)); }
static double softplus(double x) { return relu(x) + log1p(exp(-fabs(x))); }

static double selu(double x) {
  const double alpha = 1.6732632423543772;
  const double scale = 1.0507009873554805;
  return scale * (x < 0 ? alpha * expm1(x) : x);
}

static double log_gamma(double x) {
  int unused_sign;
  return lgamma_r(x, &unused_sign);
}

// ## Integers

static Wide int_negate(Wide x) { return -x; }
static Wide int_abs(Wide x) { return x < 0 ? -x : x; }
static Wide int_square(Wide x) {
  uint64_t low_bits = (uint64_t)x * (uint64_t)x;
  return low_bits;
}
static Wide int_sign(Wide x) { return (x > 0) - (x < 0); }
static Wide int_relu(Wide x) { return x < 0 ? 0 : x; }
static Wide int_relu6(Wide x) { return x > 6 ? 6 : int_relu(x); }
static Wide invert(Wide x) { return ~x; }
static Wide logical_not(Wide x) { return !x; }

// ## Complex numbers

static Complex complex_negate(Complex x) { return -x; }
static Complex complex_square(Complex x) { return x * x; }
static Complex complex_abs(Complex x) { return cabs(x); }
static Complex complex_angle(Complex x) { return carg(x); }

// ## Ops with more than a function

static bool leaky(HolmFolding *fold) {
  const HolmTensor *x = &fold->operands[0];
  HolmTensor *y = holm_fold_result(fold, 0);
  if (!y || !y->count) return y != NULL;
  // The slope is rounded to the type of the elements.
  store_real(y, 0, real_attr(fold, "alpha"));
  double alpha = load_real(y, 0);
  for (size_t i = 0; i < y->count; i++)
    store_real(y, i, leaky_relu(load_real(x, i), alpha));
  return true;
}

static bool count_bits(HolmFolding *fold) {
  const HolmTensor *x = &fold->operands[0];
  HolmTensor *y = holm_fold_result(fold, 0);
  unsigned unused = 64U - 8U * x->element_size;
  for (size_t i = 0; y && i < y->count; i++)
    store_wide(y, i, __builtin_popcountll((uint64_t)load_wide(x, i) << unused));
  return y != NULL;
}

#define UNARY(names, ...) \
  { (names), unary, &(const Unary){__VA_ARGS__}, .is_elementwise = true }

static const HolmKernel KERNELS[] = {
    UNARY("Abs", .real = fabs, .integer = int_abs, .is_bitwise = true),
    UNARY("Neg", .real = negate, .integer = int_negate,
          .both_parts = complex_negate, .is_bitwise = true),
    UNARY("Sign", .real = sign, .integer = int_sign),
    UNARY("Square", .real = square, .integer = int_square,
          .both_parts = complex_square),
    UNARY("Inv Reciprocal", .real = reciprocal),
    UNARY("Sqrt", .real = sqrt),
    UNARY("Rsqrt", .real = reciprocal_root),
    UNARY("Ceil", .real = ceil),
    UNARY("Floor", .real = floor),
    UNARY("Rint Round", .real = nearbyint),

    UNARY("Exp", .real = exp),
    UNARY("Expm1", .real = expm1),
    UNARY("Log", .real = log),
    UNARY("Log1p", .real = log1p),
    UNARY("Sin", .real = sin),
    UNARY("Cos", .real = cos),
    UNARY("Tan", .real = tan),
    UNARY("Asin", .real = asin),
    UNARY("Acos", .real = acos),
    UNARY("Atan", .real = atan),
    UNARY("Sinh", .real = sinh),
    UNARY("Cosh", .real = cosh),
    UNARY("Tanh", .real = tanh),
    UNARY("Asinh", .real = asinh),
    UNARY("Acosh", .real = acosh),
    UNARY("Atanh", .real = atanh),
    UNARY("Erf", .real = erf),
    UNARY("Erfc", .real = erfc),
    UNARY("Lgamma", .real = log_gamma),

    UNARY("Relu", .real = relu, .integer = int_relu),
    UNARY("Relu6", .real = relu6, .integer = int_relu6),
    UNARY("Elu", .real = elu),
    UNARY("Selu", .real = selu),
    UNARY("Sigmoid", .real = sigmoid),
    UNARY("Softplus", .real = softplus),
    UNARY("Softsign", .real = softsign),
    {"LeakyRelu", leaky, .is_elementwise = true},

    UNARY("IsFinite", .real = is_finite),
    UNARY("IsInf", .real = is_infinite),
    UNARY("IsNan", .real = is_nan),
    UNARY("Invert", .integer = invert),
    UNARY("LogicalNot", .integer = logical_not),
    {"PopulationCount", count_bits, .is_elementwise = true},

    UNARY("Conj", .both_parts = conj),
    UNARY("ComplexAbs", .both_parts = complex_abs),
    UNARY("Angle", .both_parts = complex_angle),
};

const HolmRows UNARY_KERNELS = HOLM_ROWS(KERNELS);
