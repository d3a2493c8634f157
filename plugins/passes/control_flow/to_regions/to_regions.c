// Gives each control-flow op a region in place of each function that it names:
//
//   %r = If(%p, %x) {then_branch = @f, else_branch = @g}
//
//   =>   %r = IfRegion(%p) { yield call @f(%x) }, { yield call @g(%x) }
//
// The functions stay as they are. The regions of an If or a Case use its inputs
// directly, and those of a While or a GeneratorDataset take them as arguments.

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/interfaces/control_flow.h"
#include "plugins/passes/control_flow/lib/carried_attrs.h"

#define PASSTHROUGH_OPTION "allow-passthrough-args"

typedef struct Converter {
  HolmArena *arena;
  HolmContext *context;
  HolmSymbols *symbols;
  const HolmType *predicate_type;
  bool allows_passthrough;
} Converter;

// The tf and func dialects are loaded, so no op below can fail to be made.

static HolmOp *add_op(HolmBlock *block, const char *name,
                      HolmValueList operands, HolmTypeList result_types,
                      const HolmAttr *attrs) {
  HolmOpSpec spec = {.name = name,
                     .loc = holm_op_loc(holm_block_parent(block)),
                     .operands = operands,
                     .result_types = result_types,
                     .attrs = attrs};
  return holm_block_add_op(block, &spec);
}

// Returns `value` as a tensor<i1>, through a tf.ToBool before `anchor` if it is
// not one yet.
static HolmValue *as_predicate(Converter *converter, HolmValue *value,
                               HolmOp *anchor, const HolmAttr *attrs) {
  if (holm_value_type(value) == converter->predicate_type) return value;
  HolmOpSpec spec = {.name = HOLM_TF_TO_BOOL,
                     .loc = holm_op_loc(anchor),
                     .operands = {&value, 1, 0},
                     .result_types = {&converter->predicate_type, 1, 0},
                     .attrs = attrs};
  return holm_op_result(holm_op_create_before(anchor, &spec), 0);
}

// Fills `block` with a call of `callee` on `inputs`, cast to the types that it
// takes, and a yield of the results.
static void fill(Converter *converter, HolmBlock *block, const HolmOp *callee,
                 HolmValueList inputs) {
  const HolmType *type = holm_func_type(callee);
  HolmNamedAttr name = holm_named_attr(
      converter->context, "callee", holm_attr_symbol(holm_symbol_name(callee)));
  HolmOp *call = add_op(block, HOLM_FUNC_CALL, inputs, holm_type_results(type),
                        holm_attr_dict(converter->context, &name, 1));
  HolmTypeList parameters = holm_type_inputs(type);
  for (size_t i = 0; i < inputs.size; i++) {
    if (holm_value_type(inputs.data[i]) == parameters.data[i]) continue;
    holm_op_set_operand(
        call, i, holm_tf_cast_before(call, inputs.data[i], parameters.data[i]));
  }
  add_op(block, HOLM_TF_YIELD, holm_op_results(converter->arena, call),
         (HolmTypeList){0}, NULL);
}

// Gives each region of `op` a call of its callee on `inputs`.
static void fill_capturing(Converter *converter, HolmOp *op, HolmOpList callees,
                           HolmValueList inputs) {
  for (size_t i = 0; i < callees.size; i++) {
    fill(converter, holm_region_add_block(holm_op_region(op, i)),
         callees.data[i], inputs);
  }
}

// Gives each region of `op` the parameters of its callee, and a call on them.
static void fill_with_args(Converter *converter, HolmOp *op,
                           HolmOpList callees) {
  for (size_t i = 0; i < callees.size; i++) {
    HolmBlock *block = holm_region_add_block(holm_op_region(op, i));
    HolmTypeList types = holm_type_inputs(holm_func_type(callees.data[i]));
    HolmValueList args = {0};
    for (size_t j = 0; j < types.size; j++) {
      HOLM_PUSH(converter->arena, &args,
                holm_block_add_arg(block, types.data[j], holm_op_loc(op)));
    }
    fill(converter, block, callees.data[i], args);
  }
}

// Creates the region form of `op` before it, with regions that are still empty.
static HolmOp *create(Converter *converter, HolmOp *op, const char *name,
                      HolmValueList operands, size_t num_regions,
                      NamedAttrs added) {
  HolmArena *arena = converter->arena;
  HolmOpSpec spec = {
      .name = name,
      .loc = holm_op_loc(op),
      .operands = operands,
      .result_types = holm_value_types(arena, holm_op_results(arena, op)),
      .attrs = carried_to_other_form(arena, op, added),
      .num_regions = num_regions};
  return holm_op_create_before(op, &spec);
}

// The operands of an If or a Case after the one that picks the branch.
static HolmValueList branch_inputs(Converter *converter, const HolmOp *op) {
  HolmValueList operands = holm_op_operands(converter->arena, op);
  return (HolmValueList){operands.data + 1, operands.size - 1, 0};
}

static HolmOp *convert_if(Converter *converter, HolmOp *op,
                          HolmOpList callees) {
  // An If that came from the region form still has the names it had there.
  static const char *const NAME_ATTRS[] = {"_then_func_name",
                                           "_else_func_name"};
  NamedAttrs names = {0};
  for (size_t i = 0; i < HOLM_COUNT(NAME_ATTRS); i++) {
    if (holm_tf_string_attr(op, NAME_ATTRS[i])) continue;
    HOLM_PUSH(converter->arena, &names,
              holm_named_attr(converter->context, NAME_ATTRS[i],
                              holm_symbol_name(callees.data[i])));
  }
  HolmValue *predicate = as_predicate(converter, holm_op_operand(op, 0), op,
                                      carried_to_helper(converter->arena, op));
  HolmOp *branch = create(converter, op, HOLM_TF_IF_REGION,
                          (HolmValueList){&predicate, 1, 0}, 2, names);
  fill_capturing(converter, branch, callees, branch_inputs(converter, op));
  return branch;
}

static HolmOp *convert_case(Converter *converter, HolmOp *op,
                            HolmOpList callees) {
  HolmValue *index = holm_op_operand(op, 0);
  HolmOp *branch =
      create(converter, op, HOLM_TF_CASE_REGION, (HolmValueList){&index, 1, 0},
             callees.size, (NamedAttrs){0});
  fill_capturing(converter, branch, callees, branch_inputs(converter, op));
  return branch;
}

static HolmOp *convert_while(Converter *converter, HolmOp *op,
                             HolmOpList callees) {
  HolmOp *loop =
      create(converter, op, HOLM_TF_WHILE_REGION,
             holm_op_operands(converter->arena, op), 2, (NamedAttrs){0});
  fill_with_args(converter, loop, callees);

  HolmBlock *cond = holm_tf_while_cond(loop);
  HolmOp *yield = holm_block_last(cond);
  holm_op_set_operand(
      yield, 0,
      as_predicate(converter, holm_op_operand(yield, 0), yield, NULL));
  if (converter->allows_passthrough) {
    for (size_t i = 0; i < holm_block_num_args(cond); i++)
      holm_op_add_operand(yield, holm_block_arg(cond, i));
  }
  return loop;
}

static HolmOp *convert_generator(Converter *converter, HolmOp *op,
                                 HolmOpList callees) {
  HolmOp *generator =
      create(converter, op, HOLM_TF_GENERATOR_DATASET_REGION,
             holm_op_operands(converter->arena, op), 3, (NamedAttrs){0});
  fill_with_args(converter, generator, callees);
  return generator;
}

typedef struct Conversion {
  const char *op_name;
  // Returns the region form, which it puts before `op`.
  HolmOp *(*convert)(Converter *converter, HolmOp *op, HolmOpList callees);
  bool needs_passthrough;
} Conversion;

static const Conversion CONVERSIONS[] = {
    {HOLM_TF_IF, convert_if, false},
    {HOLM_TF_CASE, convert_case, false},
    {HOLM_TF_WHILE, convert_while, false},
    {HOLM_TF_GENERATOR_DATASET, convert_generator, true},
};

static const Conversion *conversion_of(const Converter *converter,
                                       const HolmOp *op) {
  HolmStr name = holm_op_name(op);
  for (size_t i = 0; i < HOLM_COUNT(CONVERSIONS); i++) {
    const Conversion *conversion = &CONVERSIONS[i];
    if (holm_str_is(name, conversion->op_name) &&
        (converter->allows_passthrough || !conversion->needs_passthrough))
      return conversion;
  }
  return NULL;
}

static bool add_callee(Converter *converter, const HolmOp *op,
                       const HolmAttr *ref, HolmOpList *callees) {
  HolmOp *callee = holm_func_resolve(converter->symbols, op, ref);
  // A func.call cannot reach into a nested module.
  if (!callee || holm_attr_items(ref).size != 1) {
    return holm_op_error(op,
                         "cannot take the region form: %s must be a function "
                         "in the same module",
                         holm_attr_text(ref));
  }
  HOLM_PUSH(converter->arena, callees, callee);
  return true;
}

// A dataset runs its functions only later, so it is no control flow.
static bool find_callees(Converter *converter, const HolmOp *op,
                         HolmOpList *callees) {
  static const char *const STAGES[] = {"init_func", "next_func",
                                       "finalize_func"};
  bool is_dataset = !holm_flow_kind(op);
  size_t count = is_dataset ? HOLM_COUNT(STAGES) : holm_flow_num_bodies(op);
  for (size_t i = 0; i < count; i++) {
    const HolmAttr *ref =
        is_dataset ? holm_op_attr(op, STAGES[i]) : holm_flow_callee(op, i);
    if (!add_callee(converter, op, ref, callees)) return false;
  }
  return true;
}

static bool run(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmContext *context = holm_op_context(module);
  Converter converter = {
      .arena = arena,
      .context = context,
      .symbols = holm_symbols_create(arena),
      .predicate_type = holm_type_tensor(
          holm_type_integer(context, 1, HOLM_SIGNLESS), (HolmShape){0}),
      .allows_passthrough = holm_pass_bool(pass, PASSTHROUGH_OPTION)};

  HolmOpList callees = {0};
  HOLM_WALK (op, module) {
    const Conversion *conversion = conversion_of(&converter, op);
    if (!conversion) continue;
    callees.size = 0;
    if (!find_callees(&converter, op, &callees)) return false;
    holm_op_replace_with(op, conversion->convert(&converter, op, callees));
    holm_pass_add_statistic(pass, "ops-converted", 1);
  }
  return true;
}

static const HolmOptionDef OPTIONS[] = {
    {PASSTHROUGH_OPTION, HOLM_OPTION_BOOL, "false",
     "Make loop conditions yield their arguments too, and convert "
     "tf.GeneratorDataset"},
};

static const HolmStatisticDef STATISTICS[] = {
    {"ops-converted", "Ops that took the region form"},
};

HOLM_PASS_PLUGIN(.name = "tf-functional-control-flow-to-regions",
                 .summary = "Turn tf.If, tf.Case and tf.While into region ops",
                 .anchor = HOLM_MODULE, .needs = "dialect:func dialect:tf",
                 .run = run, .options = HOLM_ROWS(OPTIONS),
                 .statistics = HOLM_ROWS(STATISTICS));
