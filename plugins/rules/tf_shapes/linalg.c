// Products, decompositions, diagonals and transforms.

#include "plugins/rules/tf_shapes/families.h"

#include <ctype.h>

// The attributes that say whether each operand is transposed.
static const char *const FLIPS[][2] = {{"transpose_a", "transpose_b"},
                                       {"adj_x", "adj_y"}};

typedef enum Batching { NO_BATCH, SAME_BATCH, BROADCAST_BATCH } Batching;

static void mat_mul(HolmInference *in) {
  const char *const *flips = FLIPS[in->variant != NO_BATCH];
  const char *batch = (const char *[]){"", "S", "B"}[in->variant];
  holm_infer_pattern(
      in,
      holm_arena_format(in->arena, "%s%s,%s%s->%smn", batch,
                        holm_infer_bool(in, flips[0]) ? "km" : "mk", batch,
                        holm_infer_bool(in, flips[1]) ? "nk" : "kn", batch));
}

// ## Einsum

typedef struct Labels {
  int64_t sizes[128];
  HolmShape batch;
} Labels;

// Where "..." is in a term, or its size.
static size_t find_ellipsis(HolmStr term) {
  const char *dots = memchr(term.data, '.', term.size);
  return dots ? (size_t)(dots - term.data) : term.size;
}

static void read_term(HolmInference *in, Labels *labels, size_t operand,
                      HolmStr term) {
  size_t dots = find_ellipsis(term);
  size_t rank = dots < term.size ? term.size - 3 : term.size;
  HolmShape shape =
      holm_infer_rank_in(in, operand, rank, dots < term.size ? SIZE_MAX : rank);
  for (size_t i = 0; i < term.size; i++) {
    if (!isalpha((unsigned char)term.data[i])) continue;
    int64_t *size = &labels->sizes[term.data[i] & 127];
    *size = holm_infer_same_size(
        in, *size,
        holm_shape_dim(
            shape, i < dots ? (int64_t)i : (int64_t)i - (int64_t)term.size));
  }
  if (dots < term.size)
    labels->batch = holm_infer_broadcast(
        in, labels->batch,
        holm_shape_slice(shape, (int64_t)dots,
                         (int64_t)(shape.rank - (rank - dots))));
}

static bool is_term(HolmStr term) {
  size_t dots = find_ellipsis(term);
  for (size_t i = 0; i < term.size; i++) {
    if (i - dots < 3 ? term.data[i] != '.'
                     : !isalpha((unsigned char)term.data[i]))
      return false;
  }
  return dots == term.size || dots + 3 <= term.size;
}

static void einsum(HolmInference *in) {
  const char *text = holm_arena_copy(in->arena, holm_infer_str(in, "equation"));
  const char *arrow = strstr(text, "->");
  if (!arrow || !is_term(holm_str(arrow + 2))) return;
  Labels labels = {.batch = HOLM_SCALAR};
  for (size_t i = 0; i < HOLM_COUNT(labels.sizes); i++)
    labels.sizes[i] = HOLM_DYNAMIC;
  size_t count = 0;
  for (; text <= arrow; count++) {
    HolmStr term = {text, strcspn(text, ",-")};
    if (!is_term(term)) return;
    read_term(in, &labels, count, term);
    text += term.size + 1;
  }
  if (count != in->num_operands)
    holm_infer_fail(in, "has an equation for %zu operands", count);
  HolmShape shape = HOLM_SCALAR;
  for (text = arrow + 2; *text; text += *text == '.' ? 3 : 1)
    shape = holm_shape_concat(
        in->arena, shape,
        *text == '.' ? labels.batch : HOLM_SHAPE(labels.sizes[*text & 127]));
  holm_infer_result(in, 0, shape);
}

// ## Matrices

static int64_t least(int64_t a, int64_t b) { return a < b ? a : b; }

// Gives a result the batch of operand 0, and then `tail`.
static void give_batch_of(HolmInference *in, size_t result, HolmShape tail) {
  HolmShape batch = holm_shape_slice(holm_infer_at_least(in, 0, 2), 0, -2);
  holm_infer_result(in, result, holm_shape_concat(in->arena, batch, tail));
}

static int64_t rows(HolmInference *in) {
  return holm_shape_dim(holm_infer_shape(in, 0), -2);
}

static int64_t columns(HolmInference *in) {
  return holm_shape_dim(holm_infer_shape(in, 0), -1);
}

static void qr(HolmInference *in) {
  int64_t inner = holm_infer_bool(in, "full_matrices")
                      ? rows(in)
                      : least(rows(in), columns(in));
  give_batch_of(in, 0, HOLM_SHAPE(rows(in), inner));
  give_batch_of(in, 1, HOLM_SHAPE(inner, columns(in)));
}

static void svd(HolmInference *in) {
  int64_t inner = least(rows(in), columns(in));
  bool is_full = holm_infer_bool(in, "full_matrices");
  give_batch_of(in, 0, HOLM_SHAPE(inner));
  if (!holm_infer_bool(in, "compute_uv")) return;
  give_batch_of(in, 1, HOLM_SHAPE(rows(in), is_full ? rows(in) : inner));
  give_batch_of(in, 2, HOLM_SHAPE(columns(in), is_full ? columns(in) : inner));
}

static void eigen(HolmInference *in) {
  holm_infer_pattern(
      in, holm_infer_bool(in, "compute_v") ? "Snn->Sn,Snn" : "Snn->Sn");
}

// ## Diagonals

static void diag_part(HolmInference *in) {
  HolmShape from = holm_infer_at_least(in, 0, 2);
  int64_t half = divide_evenly(in, (int64_t)from.rank, 2);
  holm_infer_result(in, 0,
                    holm_infer_same_shape(in, holm_shape_slice(from, 0, half),
                                          holm_shape_from(from, half)));
}

// The lowest and the highest diagonal that operand 1 names. 0 is the main one.
static bool find_band(HolmInference *in, int64_t *low, int64_t *high) {
  *low = *high = 0;
  if (in->num_operands < 2) return true;
  holm_infer_rank_in(in, 1, 0, 1);
  HolmInts band = holm_infer_ints(in, 1);
  if (!are_known(band) || !band.size || band.size > 2) return false;
  *low = band.data[0];
  *high = band.data[band.size - 1];
  if (*low > *high)
    holm_infer_fail(in, "is given its diagonals in the wrong order");
  return *low <= *high;
}

static void matrix_diag_part(HolmInference *in) {
  int64_t low;
  int64_t high;
  if (!find_band(in, &low, &high)) return;
  int64_t length = least(holm_size_add(rows(in), least(high, 0)),
                         holm_size_sub(columns(in), low > 0 ? low : 0));
  give_batch_of(
      in, 0,
      low == high
          ? HOLM_SHAPE(length)
          : HOLM_SHAPE(holm_size_add(holm_size_sub(high, low), 1), length));
}

// The rows and the columns may each be given as -1, for the fewest that fit.
static void matrix_diag(HolmInference *in) {
  int64_t low;
  int64_t high;
  if (!find_band(in, &low, &high)) return;
  HolmShape from = holm_infer_at_least(in, 0, low == high ? 1 : 2);
  int64_t length = holm_shape_dim(from, -1);
  int64_t fewest[] = {holm_size_sub(length, least(high, 0)),
                      holm_size_add(length, low > 0 ? low : 0)};
  int64_t sizes[] = {holm_infer_scalar(in, 2), holm_infer_scalar(in, 3)};
  if (sizes[0] == -1 && sizes[1] == -1)
    fewest[0] = fewest[1] = fewest[fewest[1] > fewest[0]];
  bool are_given = holm_is_known(sizes[0]) && holm_is_known(sizes[1]);
  for (size_t i = 0; i < 2; i++) {
    if (sizes[i] == -1) sizes[i] = are_given ? fewest[i] : HOLM_DYNAMIC;
  }
  holm_infer_result(
      in, 0,
      holm_shape_concat(in->arena,
                        holm_shape_slice(from, 0, low == high ? -1 : -2),
                        HOLM_SHAPE(sizes[0], sizes[1])));
}

// ## Fourier transforms

// The variant is the number of dimensions.
static void fourier(HolmInference *in) {
  holm_infer_result(in, 0, holm_infer_at_least(in, 0, (size_t)in->variant));
}

// The variant is the number of dimensions, and negative for the inverse.
static void real_fourier(HolmInference *in) {
  size_t count = (size_t)(in->variant < 0 ? -in->variant : in->variant);
  holm_infer_same_size(in, holm_infer_ranked(in, 1, 1).dims[0], (int64_t)count);
  HolmInts lengths = holm_infer_ints(in, 1);
  int64_t *dims;
  HolmShape to =
      holm_shape_copy(in->arena, holm_infer_at_least(in, 0, count), &dims);
  for (size_t i = 0; to.rank && i < count; i++)
    dims[to.rank - count + i] = int_at(lengths, i);
  if (to.rank && in->variant > 0 && dims[to.rank - 1])
    dims[to.rank - 1] = holm_size_add(holm_size_div(dims[to.rank - 1], 2), 1);
  holm_infer_result(in, 0, to);
}

static const HolmInferRule RULES[] = {
    {"MatMul SparseMatMul _FusedMatMul", .infer = mat_mul, .variant = NO_BATCH},
    {"BatchMatMul", .infer = mat_mul, .variant = SAME_BATCH},
    {"BatchMatMulV2 BatchMatMulV3", .infer = mat_mul,
     .variant = BROADCAST_BATCH},
    {"Einsum XlaEinsum", .infer = einsum},
    {"Cholesky MatrixExponential MatrixInverse MatrixLogarithm "
     "MatrixSquareRoot",
     .pattern = "Snn->Snn"},
    {"CholeskyGrad", .pattern = "Snn,Snn->Snn"},
    {"MatrixDeterminant", .pattern = "Snn->S"},
    {"LogMatrixDeterminant", .pattern = "Snn->S,S"},
    {"Lu", .pattern = "Snn->Snn,Sn"},
    {"MatrixSolve", .pattern = "Snn,Snk->Snk"},
    {"MatrixTriangularSolve", .pattern = "Bnn,Bnk->Bnk"},
    {"BandedTriangularSolve", .pattern = "B_n,Bnk->Bnk"},
    {"MatrixSolveLs", .pattern = "Smn,Smk,->Snk"},
    {"TridiagonalSolve", .pattern = "S3n,Snk->Snk"},
    {"TridiagonalMatMul", .pattern = "S1n,S1n,S1n,Snk->Snk"},
    {"Qr", .infer = qr},
    {"Svd", .infer = svd},
    {"Eig SelfAdjointEigV2", .infer = eigen},
    {"Diag", .pattern = "S->SS"},
    {"DiagPart", .infer = diag_part},
    {"MatrixDiag", .pattern = "Sn->Snn"},
    {"MatrixDiagV2 MatrixDiagV3", .infer = matrix_diag},
    {"MatrixDiagPart MatrixDiagPartV2 MatrixDiagPartV3",
     .infer = matrix_diag_part},
    {"MatrixSetDiag", .pattern = "Smn,S_->Smn"},
    {"MatrixSetDiagV2 MatrixSetDiagV3", .pattern = "Smn->Smn"},
    {"MatrixBandPart", .pattern = "Smn,,->Smn"},
    {"FFT IFFT", .infer = fourier, .variant = 1},
    {"FFT2D IFFT2D", .infer = fourier, .variant = 2},
    {"FFT3D IFFT3D", .infer = fourier, .variant = 3},
    {"RFFT", .infer = real_fourier, .variant = 1},
    {"RFFT2D", .infer = real_fourier, .variant = 2},
    {"RFFT3D", .infer = real_fourier, .variant = 3},
    {"IRFFT", .infer = real_fourier, .variant = -1},
    {"IRFFT2D", .infer = real_fourier, .variant = -2},
    {"IRFFT3D", .infer = real_fourier, .variant = -3},
};

const HolmRows LINALG_RULES = HOLM_ROWS(RULES);
