// Where the host has annotated an input as having a dynamic shape, makes its
// first size only a bound for the program, and removes the annotation:
//
//   @f(%x: tensor<8xi32>)
//     =>   @f(%x: tensor<?xi32, #mhlo.type_extensions<bounds = [8]>>)

#include "holm/sdk/text_buffer.h"
#include "plugins/passes/bridge/lib/programs.h"

#define ANNOTATION "tf.TPUAnnotateTensorsWithDynamicShape"

static bool is_annotated(const HolmValue *value) {
  const HolmOp *launch = producer_named(value, HOLM_TF_DEVICE_LAUNCH);
  if (launch &&
      holm_value_index(value) < holm_op_num_operands(end_of(launch, 0)))
    value = holm_op_operand(end_of(launch, 0), holm_value_index(value));
  return producer_named(value, ANNOTATION) != NULL;
}

// Holm has no such dialect, so only text can spell the type. NULL after an
// error.
static const HolmType *bounded_type(HolmArena *arena, const HolmType *type) {
  HolmShape shape = holm_type_shape(type);
  const char *loose = holm_type_text(holm_type_tensor(
      holm_type_element(type), holm_shape_with(arena, shape, 0, HOLM_DYNAMIC)));
  HolmTextBuffer text = {.arena = arena};
  holm_text_add_format(&text,
                       "module attributes {tf.type = %.*s, "
                       "#mhlo.type_extensions<bounds = [%lld",
                       (int)strlen(loose) - 1, loose, (long long)shape.dims[0]);
  for (size_t i = 1; i < shape.rank; i++) holm_text_add(&text, ", ?");
  holm_text_add(&text, "]>>} {}");
  HolmOp *holder = holm_read_text(holm_source_from_memory(
      holm_type_context(type), "a bounded type", holm_text_view(&text), 1));
  if (!holder) return NULL;
  type = holm_attr_type(holm_op_attr(holder, "tf.type"));
  holm_op_erase(holder);
  return type;
}

static bool annotate(HolmPass *pass, HolmOp *cluster, HolmOp *func) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmAttrList indices = {0};
  for (size_t i = 0; func && i < holm_op_num_operands(cluster); i++) {
    HolmValue *arg = holm_block_arg(holm_func_body(func), i);
    if (!is_annotated(holm_op_operand(cluster, i))) continue;
    HOLM_PUSH(arena, &indices,
              holm_attr_integer(int_type(func, 32), (int64_t)i));
    if (!holm_is_known(holm_shape_dim(holm_value_shape(arg), 0))) continue;
    const HolmType *type = bounded_type(arena, holm_value_type(arg));
    if (!type) return false;
    holm_value_set_type(arg, type);
    holm_pass_explain(pass, holm_op_loc(cluster),
                      "the first size of argument #%zu becomes a bound", i);
  }
  if (indices.size)
    holm_func_set_type(func,
                       holm_func_type_of_body(arena, holm_func_body(func)));
  if (indices.size || !holm_op_attr(cluster, DYNAMIC_ARGS_ATTR))
    holm_op_set_attr(cluster, DYNAMIC_ARGS_ATTR, array_attr(cluster, indices));
  return true;
}

static bool run(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmSymbols *symbols = holm_symbols_create(arena);
  HolmOpList clusters =
      holm_ops_named(arena, module, HOLM_TF_DEVICE_CLUSTER_FUNC);
  for (size_t i = 0; i < clusters.size; i++) {
    if (!annotate(pass, clusters.data[i],
                  program_of(symbols, clusters.data[i])))
      return false;
  }
  HolmOpList annotations = holm_ops_named(arena, module, ANNOTATION);
  for (size_t i = 0; i < annotations.size; i++) {
    HolmOp *op = annotations.data[i];
    if (holm_op_num_operands(op) != holm_op_num_results(op)) continue;
    HolmBuilder builder = holm_builder_at(arena, op);
    holm_replace_all(&builder, holm_op_operands(arena, op));
  }
  return true;
}

HOLM_PASS_PLUGIN(.name = "tf-tpu-annotate-dynamic-shape-inputs",
                 .summary = "Make the sizes of annotated inputs upper bounds",
                 .anchor = HOLM_MODULE, .needs = BRIDGE_NEEDS, .run = run,
                 .liberties = HOLM_LIBERTY_REFINES_TYPES |
                              HOLM_LIBERTY_REPLACES_VALUES);
