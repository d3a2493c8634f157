// What the compiler for XLA and TPUs refuses, though TensorFlow loads the op.

#include "holm/dialects/func.h"
#include "holm/dialects/tf_type.h"
#include "holm/interfaces/lint.h"
#include "holm/loader.h"
#include "plugins/rules/tf_shapes/families.h"

static void binary_function(HolmInference *in, HolmSymbols *symbols,
                            const char *attr, bool is_predicate) {
  const HolmOp *func =
      holm_symbols_resolve(symbols, in->op, holm_infer_attr(in, attr));
  if (!func || !holm_op_is(func, HOLM_FUNC)) {
    holm_infer_fail(in, "needs its '%s' to name a function", attr);
    return;
  }
  const HolmType *type = holm_func_type(func);
  HolmTypeList results = holm_type_results(type);
  bool gives_boolean =
      results.size == 1 && !holm_type_shape(results.data[0]).rank &&
      holm_type_is_integer(holm_type_element(results.data[0]), 1);
  if (holm_type_inputs(type).size != 2 || results.size != 1 ||
      (is_predicate && !gives_boolean))
    holm_infer_fail(
        in, "needs its '%s' to take two values and give one%s, but it is %s",
        attr, is_predicate ? " boolean" : "", holm_type_text(type));
}

// Operand `list` has an entry for each dimension of operand 0.
static void one_for_each_dimension(HolmInference *in, size_t list) {
  HolmShape input = holm_infer_shape(in, 0);
  if (!input.is_unranked)
    holm_infer_same_size(in, holm_infer_ranked(in, list, 1).dims[0],
                         (int64_t)input.rank);
}

static void reduce_window(HolmInference *in, HolmSymbols *symbols) {
  one_for_each_dimension(in, 2);
  binary_function(in, symbols, "computation", false);
}

static void select_and_scatter(HolmInference *in, HolmSymbols *symbols) {
  one_for_each_dimension(in, 1);
  binary_function(in, symbols, "select", true);
  binary_function(in, symbols, "scatter", false);
}

// The list says where each dimension of the lower rank goes in the higher.
static void broadcast_helper(HolmInference *in, HolmSymbols *symbols) {
  (void)symbols;
  HolmShape a = holm_infer_shape(in, 0);
  HolmShape b = holm_infer_shape(in, 1);
  HolmInts places = holm_infer_ints(in, 2);
  size_t lower = a.rank < b.rank ? a.rank : b.rank;
  size_t higher = a.rank + b.rank - lower;
  if (a.is_unranked || b.is_unranked || !places.data ||
      (!places.size && lower == higher))
    return;
  holm_infer_same_size(in, (int64_t)places.size, (int64_t)lower);
  bool *is_taken = HOLM_NEW(in->arena, bool, higher);
  for (size_t i = 0; i < places.size; i++) {
    size_t axis = holm_infer_axis(in, places.data[i], higher);
    if (axis == SIZE_MAX) continue;
    if (is_taken[axis])
      holm_infer_fail(in, "is given the axis %zu twice", axis);
    is_taken[axis] = true;
  }
}

static void dimension_bounds(HolmInference *in, HolmSymbols *symbols) {
  (void)symbols;
  if (!holm_type_is_tensor(in->operands[0].type))
    holm_infer_fail(in, "needs a tensor");
  holm_infer_rank_in(in, 0, 0, 2);
  one_for_each_dimension(in, 1);
}

static void partitioned_input(HolmInference *in, HolmSymbols *symbols) {
  (void)symbols;
  HolmInts dims = holm_infer_int_list(in, "partition_dims");
  int64_t count = holm_shape_size((HolmShape){dims.data, dims.size, false});
  bool is_packed = holm_infer_bool(in, "is_packed");
  if (is_packed) count = 1;
  if ((dims.size || is_packed) && count != (int64_t)in->num_operands)
    holm_infer_fail(in, "has %zu operands, but its attributes ask for %lld",
                    in->num_operands, (long long)count);
}

static void variable_indices(HolmInference *in, const char *attr,
                             int64_t least) {
  size_t num_handles = 0;
  for (size_t i = 0; i < in->num_operands; i++)
    num_handles += holm_tf_type_is_resource(in->operands[i].type);
  HolmInts indices = holm_infer_int_list(in, attr);
  if (indices.size != num_handles)
    holm_infer_fail(in, "needs an entry in '%s' for each of its %zu variables",
                    attr, num_handles);
  for (size_t i = 0; i < indices.size; i++) {
    if (indices.data[i] < least)
      holm_infer_fail(in, "needs each entry of '%s' to be at least %lld", attr,
                      (long long)least);
  }
}

static void execute_and_update(HolmInference *in, HolmSymbols *symbols) {
  (void)symbols;
  variable_indices(in, "device_var_reads_indices", 0);
  variable_indices(in, "device_var_updates_indices", -1);
}

// The type of the function @host_func, or NULL.
static const HolmType *host_function_type(const HolmOp *module) {
  HOLM_FOR_OPS (op, holm_op_body(module, 0)) {
    if (holm_op_is(op, HOLM_FUNC) &&
        holm_str_is(holm_attr_as_str(holm_symbol_name(op)), "host_func"))
      return holm_func_type(op);
  }
  return NULL;
}

static void check_host_module(HolmInference *in, const HolmOp *module) {
  const HolmType *type = module ? host_function_type(module) : NULL;
  if (!type) {
    holm_infer_fail(in,
                    "needs its 'host_mlir_module' to be a module with a "
                    "function @host_func");
  } else if (holm_type_inputs(type).size != in->num_operands ||
             holm_type_results(type).size != in->num_results) {
    holm_infer_fail(
        in, "needs its @host_func to take and give as many values as it does");
  }
}

// The module is read in another context, which drops its diagnostics.
static void host_compute(HolmInference *in, HolmSymbols *symbols) {
  (void)symbols;
  HolmStr text = holm_infer_str(in, "host_mlir_module");
  if (!text.size) return;
  HolmContext *context = holm_context_create();
  holm_context_allow_unknown_dialects(context, true);
  if (holm_context_add_default_plugins(context) &&
      holm_context_provider(context, "dialect:func"))
    check_host_module(
        in, holm_read_text(holm_source_from_memory(context, "host", text, 1)));
  holm_context_destroy(context);
}

static const HolmLint LINTS[] = {
    {"XlaReduceWindow", .check = reduce_window, .pattern = "*,,n,n,n,n,n2"},
    {"XlaSelectAndScatter", .check = select_and_scatter, .pattern = "*,n,n,n2"},
    {"XlaConv XlaConvV2", .pattern = "*,*,n,n2,n,n,"},
    {"XlaBroadcastHelper", .check = broadcast_helper},
    {"SetStaticDimensionBounds", .check = dimension_bounds, .pattern = "*,_"},
    {"TPUPartitionedInputV2", .check = partitioned_input},
    {"TPUExecuteAndUpdateVariables", .check = execute_and_update},
    {"_XlaHostComputeMlir", .check = host_compute},
};

const HolmRows XLA_LINTS = HOLM_ROWS(LINTS);
