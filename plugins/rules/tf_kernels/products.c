// Products of matrices. Floats are summed as doubles.

#include "plugins/rules/tf_kernels/binary.h"
#include "plugins/rules/tf_kernels/families.h"
#include "plugins/rules/tf_kernels/fused.h"
#include "plugins/rules/tf_kernels/gemm.h"

// The dimensions of a product fall into these groups, in this order.
typedef enum Group { BATCH, ROWS, DEPTH, COLUMNS, NUM_GROUPS } Group;

// All dimensions, and the strides that the result and each operand have there.
typedef struct Product {
  HolmShape shape;
  size_t ends[NUM_GROUPS];
  View views[3];
} Product;

static HolmShape group_shape(const Product *product, Group first, Group last) {
  return holm_shape_slice(product->shape,
                          first ? (int64_t)product->ends[first - 1] : 0,
                          (int64_t)product->ends[last]);
}

static size_t group_size(const Product *product, Group group) {
  return (size_t)holm_shape_size(group_shape(product, group, group));
}

// Goes through one matrix of a tensor: all groups after the batch but `absent`.
static Walk walk_matrix(HolmArena *arena, const Product *product, size_t view,
                        Group absent, size_t offset) {
  int64_t *dims;
  HolmShape shape = holm_shape_copy(arena, product->shape, &dims);
  for (size_t i = 0; i < shape.rank; i++) {
    if (i < product->ends[BATCH] ||
        (i >= product->ends[absent - 1] && i < product->ends[absent]))
      dims[i] = 1;
  }
  View matrix = {(int64_t)offset, product->views[view].strides};
  return walk_start(arena, shape, &matrix, 1);
}

static void read_matrix(const HolmTensor *x, Walk walk, double *values) {
  while (walk_next(&walk))
    load_reals(x, walk.lines[0], walk.length, values + walk.position);
}

static Matrix create_matrix(HolmArena *arena, size_t rows, size_t columns) {
  return (Matrix){HOLM_NEW(arena, double, rows *columns), rows, columns};
}

static void multiply_reals(HolmFolding *fold, const Product *product) {
  HolmArena *arena = holm_arena_create();
  size_t depth = group_size(product, DEPTH);
  Matrix a = create_matrix(arena, group_size(product, ROWS), depth);
  Matrix b = create_matrix(arena, depth, group_size(product, COLUMNS));
  Matrix c = create_matrix(arena, a.rows, b.columns);
  HolmShape batches = group_shape(product, BATCH, BATCH);
  for (Walk walk = walk_start(arena, batches, product->views, 3);
       walk_next(&walk);) {
    for (size_t i = 0; i < walk.length; i++) {
      const Line *at = walk.lines;
      read_matrix(&fold->operands[0],
                  walk_matrix(arena, product, 1, COLUMNS, line_at(at[1], i)),
                  a.data);
      read_matrix(&fold->operands[1],
                  walk_matrix(arena, product, 2, ROWS, line_at(at[2], i)),
                  b.data);
      multiply_matrices(c.data, a, b);
      for (Walk out = walk_matrix(arena, product, 0, DEPTH, line_at(at[0], i));
           walk_next(&out);)
        store_reals(fold->results, out.lines[0], out.length,
                    c.data + out.position);
    }
  }
  holm_arena_destroy(arena);
}

static void multiply_integers(HolmFolding *fold, const Product *product) {
  HolmTensor *z = fold->results;
  for (Walk walk = walk_start(fold->arena, product->shape, product->views, 3);
       walk_next(&walk);) {
    for (size_t i = 0; i < walk.length; i++) {
      size_t at = line_at(walk.lines[0], i);
      Wide term = MULTIPLY.integer(
          load_wide(&fold->operands[0], line_at(walk.lines[1], i)),
          load_wide(&fold->operands[1], line_at(walk.lines[2], i)));
      store_wide(z, at, load_wide(z, at) + term);
    }
  }
}

// ## Equations

// A term of an equation has a label for each dimension of its tensor. The
// dimensions that are broadcast have labels above the letters.
enum { FIRST_BROADCAST = 128, NUM_LABELS = FIRST_BROADCAST + 256 };

// The size of each label, and its stride in the result and in each operand.
typedef struct Labels {
  int64_t sizes[NUM_LABELS];
  int64_t strides[3][NUM_LABELS];
} Labels;

static bool read_term(HolmArena *arena, Labels *labels, size_t view,
                      HolmStr term, HolmShape shape) {
  const char *dots = memchr(term.data, '.', term.size);
  size_t before = dots ? (size_t)(dots - term.data) : term.size;
  size_t after = dots ? term.size - before - 3 : 0;
  if (shape.rank < before + after || shape.rank > HOLM_INFER_MAX_RANK)
    return false;
  View dense = view_dense(arena, shape);
  for (size_t i = 0; i < shape.rank; i++) {
    size_t from_end = shape.rank - i;
    size_t label = FIRST_BROADCAST + from_end - after;
    if (i < before) label = (size_t)(term.data[i] & 127);
    if (from_end <= after)
      label = (size_t)(term.data[term.size - from_end] & 127);
    if (shape.dims[i] == 1) continue;
    // A label that the result repeats makes a diagonal, with zeros around it.
    labels->sizes[label] = shape.dims[i];
    labels->strides[view][label] += dense.strides[i];
  }
  return true;
}

static Group group_of(const Labels *labels, size_t label) {
  bool in_a = labels->strides[1][label] != 0;
  bool in_b = labels->strides[2][label] != 0;
  if (!labels->strides[0][label]) return DEPTH;
  if (in_a == in_b) return BATCH;
  return in_a ? ROWS : COLUMNS;
}

static Product arrange(HolmArena *arena, const Labels *labels) {
  int64_t *dims;
  Product product = {.shape = holm_shape_create(arena, NUM_LABELS, &dims)};
  for (size_t v = 0; v < 3; v++)
    product.views[v].strides = HOLM_NEW(arena, int64_t, NUM_LABELS);
  size_t rank = 0;
  for (Group group = BATCH; group < NUM_GROUPS; group++) {
    for (size_t label = 0; label < NUM_LABELS; label++) {
      if (!labels->sizes[label] || group_of(labels, label) != group) continue;
      for (size_t v = 0; v < 3; v++)
        product.views[v].strides[rank] = labels->strides[v][label];
      dims[rank++] = labels->sizes[label];
    }
    product.ends[group] = rank;
  }
  product.shape.rank = rank;
  return product;
}

// Computes an equation such as "ij,jk->ik".
static bool contract(HolmFolding *fold, const char *equation) {
  const HolmTensor *x = fold->operands;
  const char *comma = strchr(equation, ',');
  const char *arrow = strstr(equation, "->");
  HolmShape shape = holm_fold_shape(fold, 0);
  if (!comma || !arrow || comma > arrow || !holm_shape_is_static(shape) ||
      x[0].element != x[1].element)
    return false;
  Labels *labels = HOLM_NEW(fold->arena, Labels, 1);
  if (!read_term(fold->arena, labels, 0, holm_str(arrow + 2), shape) ||
      !read_term(fold->arena, labels, 1,
                 (HolmStr){equation, (size_t)(comma - equation)}, x[0].shape) ||
      !read_term(fold->arena, labels, 2,
                 (HolmStr){comma + 1, (size_t)(arrow - comma - 1)}, x[1].shape))
    return false;
  Product product = arrange(fold->arena, labels);
  int64_t steps = holm_shape_size(product.shape);
  HolmTensor *z = steps > 0 && holm_fold_affords(fold, (double)steps)
                      ? holm_fold_result(fold, 0)
                      : NULL;
  if (!z || z->element != x->element) return false;
  if (!x[0].count || !x[1].count) return true;
  if (holm_tensor_is_float(z)) multiply_reals(fold, &product);
  if (holm_tensor_is_integer(z)) multiply_integers(fold, &product);
  return holm_tensor_is_float(z) || holm_tensor_is_integer(z);
}

static bool einsum(HolmFolding *fold) {
  const char *equation =
      holm_arena_copy(fold->arena, holm_infer_str(fold->inference, "equation"));
  const char *arrow = strstr(equation, "->");
  // Broadcast dimensions are not summed over.
  return fold->num_operands == 2 && arrow &&
         (strchr(arrow, '.') || !strchr(equation, '.')) &&
         contract(fold, equation);
}

// The data are the attributes that say whether each operand is transposed.
static bool mat_mul(HolmFolding *fold) {
  const char *const *flips = fold->data;
  return contract(
      fold, holm_arena_format(
                fold->arena, "...%s,...%s->...mn",
                holm_infer_bool(fold->inference, flips[0]) ? "km" : "mk",
                holm_infer_bool(fold->inference, flips[1]) ? "nk" : "kn"));
}

static bool fused_mat_mul(HolmFolding *fold) {
  return mat_mul(fold) && apply_fused_ops(fold);
}

static const char *const TRANSPOSES[] = {"transpose_a", "transpose_b"};
static const char *const ADJOINTS[] = {"adj_x", "adj_y"};

static const HolmKernel KERNELS[] = {
    {"MatMul", mat_mul, .data = TRANSPOSES},
    {"_FusedMatMul", fused_mat_mul, .data = TRANSPOSES},
    {"BatchMatMul BatchMatMulV2 BatchMatMulV3", mat_mul, .data = ADJOINTS},
    {"Einsum", .fold = einsum},
};

const HolmRows PRODUCT_KERNELS = HOLM_ROWS(KERNELS);
