// Rewrites the ops that compute on variables as reads, pure ops and
// assignments, which resource lifting can then take out of a cluster:
//
//   AssignAddVariableOp(%v, %x)   =>   assign(%v, read(%v) + %x)

#include "holm/sdk/match.h"
#include "plugins/passes/bridge/lib/programs.h"
#include "plugins/passes/bridge/variables/decompose_resource_ops/formula.h"
#include "plugins/passes/bridge/variables/decompose_resource_ops/updates.h"

#define OPS_DECOMPOSED "ops-decomposed"

// Nothing else compares what a handle says it holds with what is done to it.
static bool variables_hold(const HolmOp *op, const HolmType *element) {
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    const HolmValue *operand = holm_op_operand(op, i);
    const HolmType *held =
        holm_tf_is_handle(operand) ? variable_type(operand) : NULL;
    if (held && holm_type_element(held) != element) return false;
  }
  return true;
}

// Each rule returns false, having made nothing, if it does not apply.

static bool apply_update(HolmBuilder *b, HolmOp *op, const Update *update) {
  const HolmType *element =
      holm_value_element(holm_op_operand(op, holm_op_num_operands(op) - 1));
  HolmElementKind kind = holm_element_kind(element);
  if (kind == HOLM_ELEMENT_OTHER || kind == HOLM_ELEMENT_STRING ||
      !variables_hold(op, element))
    return false;
  const HolmAttr *option =
      update->option ? holm_op_attr(op, update->option) : NULL;
  bool is_usual = !option || holm_attr_is_true(option) == update->by_default;
  formula_build(b, update->operands,
                is_usual ? update->formula : update->other_formula, element);
  holm_replace_all(b, NO_VALUES);
  return true;
}

static bool gather(HolmBuilder *b, HolmOp *op) {
  const HolmType *type = holm_op_result_type(op, 0);
  if (!variables_hold(op, holm_type_element(type))) return false;
  int64_t batch_dims = int_of(op, "batch_dims");
  HolmValue *axis = holm_build_ints(b, 64, HOLM_SCALAR, &batch_dims);
  HolmValue *all =
      variable_read(b, holm_op_operand(op, 0), holm_type_element(type));
  holm_replace_with_op(
      b, holm_build_typed(b, "tf.GatherV2",
                          HOLM_VALUES(all, holm_op_operand(op, 1), axis),
                          ATTRS(op, {"batch_dims", int_attr(op, batch_dims)}),
                          ONE_TYPE(type)));
  return true;
}

static bool scatter(HolmBuilder *b, HolmOp *op, const char *name) {
  HolmValue *handle = holm_op_operand(op, 0);
  HolmValue *updates = holm_op_operand(op, 2);
  if (!variables_hold(op, holm_value_element(updates))) return false;
  HolmValue *last_axis = holm_build_ints(b, 32, HOLM_SCALAR, (int64_t[]){-1});
  HolmValue *old = variable_read(b, handle, holm_value_element(updates));
  HolmValue *indices =
      HOLM_TF(b, "ExpandDims", holm_op_operand(op, 1), last_axis);
  HolmOp *updated =
      holm_build_typed(b, name, HOLM_VALUES(old, indices, updates),
                       ATTRS(op, {"bad_indices_policy", text_attr(op, "")}),
                       ONE_TYPE(holm_value_type(old)));
  variable_assign(b, handle, holm_op_result(updated, 0));
  holm_replace_all(b, NO_VALUES);
  return true;
}

static bool variable_shape(HolmBuilder *b, HolmOp *op) {
  if (!variable_type(holm_op_operand(op, 0))) return false;
  HolmValue *value = variable_read(b, holm_op_operand(op, 0), NULL);
  holm_replace_with_op(b, holm_build_typed(b, "tf.Shape", HOLM_VALUES(value),
                                           NULL, result_types(b->arena, op)));
  return true;
}

// The state is a counter of one or two words, and a key. The result is the old
// state, filled up to three words.
static bool read_and_skip(HolmBuilder *b, HolmOp *op) {
  enum { PHILOX = 1, THREEFRY = 2, STEPS_PER_NUMBER = 256 };
  HolmValue *handle = holm_op_operand(op, 0);
  const HolmType *state = variable_type(handle);
  bool is_philox = holm_value_is_all(b->arena, holm_op_operand(op, 1), PHILOX);
  if (!state || !holm_type_is_integer(holm_type_element(state), 64) ||
      !(is_philox ||
        holm_value_is_all(b->arena, holm_op_operand(op, 1), THREEFRY)))
    return false;
  int64_t size = holm_shape_dim(holm_type_shape(state), 0);
  if (holm_type_shape(state).rank != 1 || size < 2 + is_philox || size > 3)
    return false;

  const HolmType *word = holm_type_tensor(int_type(op, 64), HOLM_SCALAR);
  const HolmType *u64 = holm_type_integer(b->context, 64, HOLM_UNSIGNED);
  const HolmType *count = holm_type_tensor(u64, HOLM_SCALAR);
  const HolmAttr *on_axis_0 = ATTRS(op, {"axis", int_attr(op, 0)});
  HolmValueList old = holm_op_results(
      b->arena, holm_build_typed(
                    b, "tf.Unpack", HOLM_VALUES(variable_read(b, handle, NULL)),
                    on_axis_0, repeat_type(b->arena, word, (size_t)size)));
  HolmValue *steps = holm_build_splat(b, u64, HOLM_SCALAR, STEPS_PER_NUMBER);
  steps = HOLM_TF(b, "Mul", holm_op_operand(op, 2), steps);
  HolmValue *low = holm_build_cast(b, old.data[0], count);
  HolmValue *sum = HOLM_TF(b, "AddV2", low, steps);
  HolmValueList next = holm_op_results(b->arena, holm_value_op(old.data[0]));
  next.data[0] = holm_build_cast(b, sum, word);
  if (is_philox) {
    HolmValue *carry = holm_build_cast(b, HOLM_TF(b, "Less", sum, low), word);
    next.data[1] = HOLM_TF(b, "AddV2", old.data[1], carry);
  }
  variable_assign(b, handle, holm_build_value(b, "tf.Pack", next, on_axis_0));
  old.size = is_philox ? 3 : 2;
  if (!is_philox)
    HOLM_PUSH(b->arena, &old,
              holm_build_ints(b, 64, HOLM_SCALAR, (int64_t[]){0}));
  holm_replace(b, holm_build_value(b, "tf.Pack", old, on_axis_0));
  return true;
}

// A compiled program runs its collectives in order without such tokens.
static bool drop_ordering_tokens(HolmBuilder *b, HolmOp *op) {
  enum { NUM_OTHER_OPERANDS = 4 };
  HolmValueList operands = holm_op_operands(b->arena, op);
  if (operands.size <= NUM_OTHER_OPERANDS) return false;
  operands.size = NUM_OTHER_OPERANDS;
  holm_op_set_operands(op, operands);
  holm_op_set_attr(op, "Nordering_token", NULL);
  return true;
}

static bool decompose(HolmBuilder *b, HolmOp *op) {
  if (holm_op_is(op, "tf.CollectiveReduceV2"))
    return drop_ordering_tokens(b, op);
  if (!holm_tf_is_handle(holm_op_operand(op, 0))) return false;
  const Update *update = update_of(op);
  if (update) return apply_update(b, op, update);
  if (holm_op_is(op, "tf.ResourceGather")) return gather(b, op);
  if (holm_op_is(op, "tf.ResourceScatterAdd"))
    return scatter(b, op, "tf.TensorScatterAdd");
  if (holm_op_is(op, "tf.ResourceScatterUpdate"))
    return scatter(b, op, "tf.TensorScatterUpdate");
  if (holm_op_is(op, "tf.VariableShape")) return variable_shape(b, op);
  return holm_op_is(op, "tf.RngReadAndSkip") && read_and_skip(b, op);
}

static bool decompose_in(HolmPass *pass, HolmOp *root) {
  HOLM_WALK (op, root) {
    if (!holm_op_num_operands(op) || !holm_op_is_defined(op)) continue;
    HolmBuilder builder = holm_builder_at(holm_pass_arena(pass), op);
    HolmLoc loc = holm_op_loc(op);
    HolmStr name = holm_op_name(op);
    if (!decompose(&builder, op)) continue;
    holm_pass_add_statistic(pass, OPS_DECOMPOSED, 1);
    holm_pass_explain(pass, loc, "'%s' becomes ops on values", name.data);
  }
  return true;
}

static bool decompose_in_clusters(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmSymbols *symbols = holm_symbols_create(arena);
  HolmMap *seen = holm_map_create(arena);
  HolmOpList roots = holm_ops_named(arena, module, HOLM_TF_DEVICE_CLUSTER);
  for (size_t i = roots.size; i--;)
    collect_callees(arena, symbols, roots.data[i], seen, &roots);
  for (size_t i = 0; i < roots.size; i++) decompose_in(pass, roots.data[i]);
  return true;
}

static const HolmStatisticDef STATISTICS[] = {
    {OPS_DECOMPOSED, "Ops that became reads, pure ops and assignments"},
};

// Skipping random numbers and ordering collectives are more than accesses.
static const HolmPassDef PASSES[] = {
    {.name = "tf-device-decompose-resource-ops",
     .summary = "Rewrite updates of variables as reads, math and assignments",
     .anchor = HOLM_FUNC,
     .needs = BRIDGE_NEEDS,
     .run = decompose_in,
     .statistics = HOLM_ROWS(STATISTICS),
     .liberties = HOLM_LIBERTY_REWRITES_EFFECTS},
    {.name = "tf-device-decompose-resource-ops-in-cluster",
     .summary = "Do that only in clusters, and in what they call",
     .anchor = HOLM_MODULE,
     .needs = BRIDGE_NEEDS,
     .run = decompose_in_clusters,
     .statistics = HOLM_ROWS(STATISTICS),
     .liberties = HOLM_LIBERTY_REWRITES_EFFECTS},
};

HOLM_PLUGIN(.passes = HOLM_ROWS(PASSES));
