// What the kernels of ordinary ops refuse, though TensorFlow loads the op.

#include "holm/interfaces/lint.h"
#include "holm/sdk/signature.h"
#include "holm/sdk/strided_slice.h"
#include "plugins/rules/tf_shapes/families.h"

static HolmShape declared(const HolmInference *in, size_t result) {
  return result < in->num_results
             ? holm_value_shape(holm_op_result(in->op, result))
             : HOLM_UNRANKED;
}

static void length_of_unranked(HolmInference *in, HolmShape of, size_t result) {
  if (of.is_unranked && holm_shape_is_static(declared(in, result)))
    holm_infer_fail(in,
                    "gives result #%zu a length, though it is the shape of a "
                    "tensor of unknown rank",
                    result);
}

static void shape(HolmInference *in, HolmSymbols *symbols) {
  (void)symbols;
  for (size_t i = 0; i < in->num_operands; i++)
    length_of_unranked(in, holm_infer_shape(in, i), i);
}

static void variable_shape(HolmInference *in, HolmSymbols *symbols) {
  (void)symbols;
  const HolmType *variable = holm_infer_subtype(in, 0);
  if (variable) length_of_unranked(in, holm_type_shape(variable), 0);
}

static void variable_handle(HolmInference *in, HolmSymbols *symbols) {
  (void)symbols;
  if (holm_type_params(holm_value_element(holm_op_result(in->op, 0))).size != 1)
    holm_infer_fail(
        in, "needs one subtype in its result, to tell what the variable holds");
}

static void reshape(HolmInference *in, HolmSymbols *symbols) {
  (void)symbols;
  int64_t from = holm_shape_size(holm_infer_shape(in, 0));
  int64_t to = holm_shape_size(declared(in, 0));
  if (holm_is_known(from) && holm_is_known(to) && from != to)
    holm_infer_fail(in, "makes %lld elements of %lld", (long long)to,
                    (long long)from);
}

// Whatever the axis is, the parts can differ along no other.
static void concat(HolmInference *in, HolmSymbols *symbols) {
  (void)symbols;
  size_t first = holm_op_is(in->op, "tf.Concat");
  HolmShape model = holm_infer_shape(in, first);
  size_t axis = SIZE_MAX;
  for (size_t i = first + 1; i + 1 < first + in->num_operands; i++) {
    HolmShape part = holm_infer_shape(in, i);
    for (size_t j = 0; j < part.rank && j < model.rank; j++) {
      if (axis != SIZE_MAX && j != axis) {
        holm_infer_same_size(in, model.dims[j], part.dims[j]);
      } else if (holm_is_known(model.dims[j]) && holm_is_known(part.dims[j]) &&
                 model.dims[j] != part.dims[j]) {
        axis = j;
      }
    }
  }
}

// Whatever the crops are, they make nothing larger.
static void batch_to_space(HolmInference *in, HolmSymbols *symbols) {
  (void)symbols;
  for (int64_t axis = 1; axis <= 2; axis++) {
    int64_t most = holm_size_mul(holm_shape_dim(holm_infer_shape(in, 0), axis),
                                 holm_infer_int(in, "block_size"));
    if (holm_is_known(most) && holm_shape_dim(declared(in, 0), axis) > most)
      holm_infer_fail(in, "can give dimension %lld no size above %lld",
                      (long long)axis, (long long)most);
  }
}

// It takes an entry, or a pair, for each dimension or for each spatial one.
static void permute_format(HolmInference *in, HolmSymbols *symbols) {
  (void)symbols;
  HolmShape given = holm_infer_rank_in(in, 0, 1, 2);
  int64_t count = holm_shape_dim(given, 0);
  int64_t rank = (int64_t)holm_infer_str(in, "src_format").size;
  if (holm_is_known(count) && count != rank - 2)
    holm_infer_same_size(in, count, rank);
  if (given.rank == 2) holm_infer_same_size(in, given.dims[1], 2);
}

static void strided_slice_grad(HolmInference *in, HolmSymbols *symbols) {
  (void)symbols;
  holm_strided_slice(in, holm_infer_as_shape(in, 0));
}

static void einsum(HolmInference *in, HolmSymbols *symbols) {
  (void)symbols;
  if (in->num_operands > 2)
    holm_infer_fail(in, "can take only one operand or two");
}

static void fake_quant(HolmInference *in, HolmSymbols *symbols) {
  (void)symbols;
  int64_t bits = holm_infer_int(in, "num_bits");
  if (bits < 2 || bits > 16)
    holm_infer_fail(in, "needs a 'num_bits' from 2 to 16");
}

// Each input PREFIXscales is followed by its zero points, and the attribute
// PREFIXquantization_axis says whether they are one or one for each channel.
static void uniform_quantized(HolmInference *in, HolmSymbols *symbols) {
  (void)symbols;
  const HolmTfSignature *signature = holm_tf_signature(in->op);
  for (size_t i = 0; signature && i < signature->inputs.size; i++) {
    const char *name = signature->inputs.data[i].name;
    const char *suffix = strstr(name, "scales");
    if (!suffix) continue;
    const char *axis = holm_arena_format(in->arena, "%.*squantization_axis",
                                         (int)(suffix - name), name);
    size_t rank = holm_infer_int(in, axis) != -1;
    holm_infer_same_shape(in, holm_infer_ranked(in, i, rank),
                          holm_infer_ranked(in, i + 1, rank));
  }
}

static void parse_example(HolmInference *in, HolmSymbols *symbols) {
  (void)symbols;
  enum { SPARSE_VALUES = 1, RAGGED_VALUES = 4, RAGGED_SPLITS = 5 };
  const HolmOp *op = in->op;
  if ((int64_t)holm_op_result_group(op, SPARSE_VALUES).count !=
      holm_infer_int(in, "num_sparse"))
    holm_infer_fail(in, "needs 'num_sparse' results of sparse values");
  if (holm_op_result_group(op, RAGGED_VALUES).count !=
      holm_op_result_group(op, RAGGED_SPLITS).count)
    holm_infer_fail(in, "needs row splits for each result of ragged values");
}

static const HolmLint LINTS[] = {
    {"Shape ShapeN", .check = shape},
    {"VariableShape", .check = variable_shape},
    {"VarHandleOp", .check = variable_handle},
    {"Reshape", .check = reshape},
    {"Concat ConcatV2", .check = concat},
    {"BatchToSpace", .check = batch_to_space},
    {"DataFormatVecPermute", .check = permute_format},
    {"StridedSliceGrad", .check = strided_slice_grad},
    {"Einsum", .check = einsum},
    {"MaxPoolGrad MaxPoolGradV2", .pattern = "____,____,____"},
    {"FakeQuantWithMinMaxArgs FakeQuantWithMinMaxVars "
     "FakeQuantWithMinMaxVarsPerChannel",
     .check = fake_quant},
    {"UniformDequantize UniformQuantize UniformQuantizedAdd "
     "UniformQuantizedClipByValue UniformQuantizedConvolution "
     "UniformQuantizedConvolutionHybrid UniformQuantizedDot "
     "UniformQuantizedDotHybrid UniformRequantize",
     .check = uniform_quantized},
    {"ParseExampleV2", .check = parse_example},
};

const HolmRows KERNEL_LINTS = HOLM_ROWS(LINTS);
