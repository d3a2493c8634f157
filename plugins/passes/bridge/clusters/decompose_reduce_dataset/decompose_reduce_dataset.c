// Makes a compiled tf.ReduceDataset a loop on the host, which compiles only
// the function:
//
//   reduce @f(%dataset, %s)   =>   %it = iterator(%dataset)
//                                  while (%more, %s) {
//                                    %next = get_next(%it)
//                                    %more = has_value(%next)
//                                    %s = %more ? @f(%s, value(%next)) : %s
//                                  }

#include "holm/sdk/casts.h"
#include "holm/sdk/type_compat.h"
#include "plugins/passes/bridge/lib/ops.h"

typedef struct Reduction {
  HolmArena *arena;
  HolmOp *op;
  const HolmType *signature;  // The state, an element, and what is captured.
  HolmTypeList element;
  const HolmAttr *element_attrs;
  HolmValue *iterator;
} Reduction;

static HolmValueList slice(HolmValueList values, size_t start, size_t end) {
  return (HolmValueList){values.data + start, end - start, 0};
}

static const HolmAttr *describe_element(const Reduction *self) {
  HolmAttrList types = {0};
  HolmAttrList shapes = {0};
  for (size_t i = 0; i < self->element.size; i++) {
    const HolmType *type = self->element.data[i];
    HOLM_PUSH(self->arena, &types, holm_attr_of_type(holm_type_element(type)));
    HOLM_PUSH(
        self->arena, &shapes,
        holm_tf_shape_attr(holm_op_context(self->op), holm_type_shape(type)));
  }
  return ATTRS(self->op, {"output_types", array_attr(self->op, types)},
               {"output_shapes", array_attr(self->op, shapes)});
}

static void add_step(const Reduction *self, HolmOp *end, HolmValue *next,
                     HolmValueList state, HolmValueList captured) {
  HolmArena *arena = self->arena;
  HolmOp *element = make_op(end, "tf.OptionalGetValue", HOLM_VALUES(next),
                            self->element, NULL);
  HolmValueList args = {0};
  HOLM_PUSH_ALL(arena, &args, state);
  HOLM_PUSH_ALL(arena, &args, holm_op_results(arena, element));
  HOLM_PUSH_ALL(arena, &args, captured);
  for (size_t i = 0; i < args.size; i++)
    args.data[i] = holm_cast_to(end, args.data[i],
                                holm_type_inputs(self->signature).data[i]);
  const HolmAttr *attrs = holm_attrs_from(
      ATTRS(end, {"callee", holm_op_attr(self->op, "f")}), self->op,
      HOLM_TF_COMPILE_DEVICE_TYPE_ATTR " " HOLM_TF_DEVICE_ATTR);
  HolmOp *call = make_op(end, HOLM_FUNC_CALL, args,
                         holm_type_results(self->signature), attrs);
  holm_op_set_operands(end, holm_op_results(arena, call));
}

static void fill_body(const Reduction *self, HolmOp *end, HolmValueList args) {
  HolmArena *arena = self->arena;
  size_t state_end = 1 + holm_op_num_results(self->op);
  HolmValueList state = slice(args, 1, state_end);
  HolmValueList captured = slice(args, state_end, args.size);
  HolmValue *next = make_value(
      end, "tf.IteratorGetNextAsOptional", HOLM_VALUES(self->iterator),
      tensor_of(end, HOLM_TF_TYPE_VARIANT, HOLM_SCALAR), self->element_attrs);
  HolmValue *more =
      make_value(end, "tf.OptionalHasValue", HOLM_VALUES(next),
                 holm_value_type(holm_block_arg(holm_op_block(end), 0)), NULL);
  HolmOp *branch = make_op_with_regions(
      end,
      (HolmOpSpec){.name = HOLM_TF_IF_REGION,
                   .operands = HOLM_VALUES(more),
                   .result_types = holm_value_types(arena, state),
                   .attrs = ATTRS(end, {"is_stateless", bool_attr(end, false)}),
                   .num_regions = 2},
      HOLM_TF_YIELD);
  add_step(self, end_of(branch, 0), next, state, captured);
  holm_op_set_operands(end_of(branch, 1), state);
  HolmValueList yielded = HOLM_VALUES(more);
  HOLM_PUSH_ALL(arena, &yielded, holm_op_results(arena, branch));
  HOLM_PUSH_ALL(arena, &yielded, captured);
  holm_op_set_operands(end, yielded);
}

static HolmValueList add_args(HolmArena *arena, HolmOp *loop, size_t region) {
  HolmValueList args = {0};
  for (size_t i = 0; i < holm_op_num_results(loop); i++)
    HOLM_PUSH(
        arena, &args,
        holm_block_add_arg(holm_op_body(loop, region),
                           holm_op_result_type(loop, i), holm_op_loc(loop)));
  return args;
}

static void decompose(Reduction *self) {
  HolmArena *arena = self->arena;
  HolmOp *op = self->op;
  self->element_attrs = describe_element(self);
  self->iterator = make_value(op, "tf.AnonymousIteratorV3", NO_VALUES,
                              tensor_of(op, HOLM_TF_TYPE_RESOURCE, HOLM_SCALAR),
                              self->element_attrs);
  HolmValueList inputs = holm_op_operands(arena, op);
  make_op(op, "tf.MakeIterator", HOLM_VALUES(inputs.data[0], self->iterator),
          NO_TYPES, NULL);
  inputs.data[0] = make_ints(arena, op, 1, HOLM_SCALAR, (int64_t[]){1});
  HolmTypeList types = holm_value_types(arena, inputs);
  for (size_t i = 0; i < holm_op_num_results(op); i++)
    types.data[i + 1] = holm_op_result_type(op, i);
  HolmOp *loop = make_op_with_regions(
      op,
      (HolmOpSpec){.name = HOLM_TF_WHILE_REGION,
                   .operands = inputs,
                   .result_types = types,
                   .attrs = ATTRS(op, {"is_stateless", bool_attr(op, false)},
                                  {"parallel_iterations", int_attr(op, 10)}),
                   .num_regions = 2},
      HOLM_TF_YIELD);
  add_args(arena, loop, 0);
  holm_op_add_operand(end_of(loop, 0),
                      holm_block_arg(holm_op_body(loop, 0), 0));
  fill_body(self, end_of(loop, 1), add_args(arena, loop, 1));
  HolmBuilder builder = holm_builder_at(arena, op);
  holm_replace_all(&builder, slice(holm_op_results(arena, loop), 1,
                                   1 + holm_op_num_results(op)));
}

// Whether there are as many of each, and each can be cast to the other.
static bool types_fit(HolmTypeList a, HolmTypeList b) {
  if (a.size != b.size) return false;
  for (size_t i = 0; i < a.size; i++) {
    if (!holm_types_cast_compatible(a.data[i], b.data[i])) return false;
  }
  return true;
}

// Whether the state fits each place that it passes through.
static bool keeps_state(HolmArena *arena, const HolmOp *op,
                        const HolmType *signature) {
  HolmTypeList state = result_types(arena, op);
  HolmValueList first = slice(holm_op_operands(arena, op), 1, 1 + state.size);
  HolmTypeList taken = {holm_type_inputs(signature).data, state.size, 0};
  return types_fit(holm_value_types(arena, first), state) &&
         types_fit(taken, state) &&
         types_fit(holm_type_results(signature), state);
}

static bool run(HolmPass *pass, HolmOp *func) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmSymbols *symbols = holm_symbols_create(arena);
  HolmOpList ops = holm_ops_named(arena, func, "tf.ReduceDataset");
  for (size_t i = 0; i < ops.size; i++) {
    HolmOp *op = ops.data[i];
    if (!holm_op_attr(op, HOLM_TF_COMPILE_DEVICE_TYPE_ATTR)) continue;
    const HolmOp *step = holm_func_resolve(symbols, op, holm_op_attr(op, "f"));
    if (!step) return holm_op_error(op, "names no function");
    const HolmType *signature = holm_func_type(step);
    HolmTypeList params = holm_type_inputs(signature);
    size_t num_states = holm_op_num_results(op);
    size_t num_given = holm_op_num_operands(op) - 1;
    if (num_given < num_states || params.size <= num_given ||
        !keeps_state(arena, op, signature))
      return holm_op_error(op,
                           "needs a function that takes its state, an "
                           "element and its other operands");
    holm_pass_explain(
        pass, holm_op_loc(op),
        "becomes a loop on the host, which compiles only its function");
    decompose(&(Reduction){
        .arena = arena,
        .op = op,
        .signature = signature,
        .element = {params.data + num_states, params.size - num_given, 0}});
  }
  return true;
}

HOLM_PASS_PLUGIN(.name = "tf-decompose-reduce-dataset",
                 .summary = "Make each compiled ReduceDataset a loop of calls",
                 .anchor = HOLM_FUNC, .needs = BRIDGE_NEEDS, .run = run,
                 .liberties = HOLM_LIBERTY_REWRITES_EFFECTS);
