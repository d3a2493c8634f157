// Gives each control-flow op a function in place of each of its regions:
//
//   %r = IfRegion(%p) { yield Sin(%x) }, { yield %y }
//
//   =>   func @tf.IfRegion_else(%x, %y) { return %y }
//        func @tf.IfRegion_then(%x, %y) { return Sin(%x) }
//        %r = If(%p, %x, %y) {then_branch = @..._then, else_branch = @..._else}
//
// Where the regions only call functions, the op names those instead. Inner ops
// go first and take their regions away, so no op is searched twice for the
// values that it captures.

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/sdk/location_names.h"
#include "holm/sdk/nodes.h"
#include "plugins/passes/control_flow/lib/carried_attrs.h"
#include "plugins/passes/control_flow/to_functional/outline.h"
#include "plugins/passes/control_flow/to_functional/reuse.h"

typedef struct Converter {
  HolmPass *pass;
  HolmArena *arena;
  HolmContext *context;
  Outliner *outliner;
  Reuse *reuse;
  HolmUniquifier *stems;

  // The op that is being converted, and what its functional form has so far.
  HolmOp *op;
  const HolmAttr *stem;  // Of its functions' names. NULL until one needs it.
  HolmValueList operands;
  HolmTypeList result_types;
  NamedAttrs attrs;
} Converter;

static void begin(Converter *converter, HolmOp *op) {
  HolmArena *arena = converter->arena;
  converter->op = op;
  converter->stem = NULL;
  converter->operands = holm_op_operands(arena, op);
  converter->result_types = holm_value_types(arena, holm_op_results(arena, op));
  converter->attrs = (NamedAttrs){0};
}

static void add_attr(Converter *converter, const char *name,
                     const HolmAttr *value) {
  HOLM_PUSH(converter->arena, &converter->attrs,
            holm_named_attr(converter->context, name, value));
}

// Replaces the op with its functional form, which is called `name`.
static void finish(Converter *converter, const char *name) {
  HolmOp *op = converter->op;
  // XLA could see the constants that a region captured. This lets it see them
  // through the inputs.
  if (!holm_op_is(op, HOLM_TF_GENERATOR_DATASET_REGION)) {
    add_attr(converter, "_xla_propagate_compile_time_consts",
             holm_attr_bool(converter->context, true));
  }
  HolmOpSpec spec = {
      .name = name,
      .loc = holm_op_loc(op),
      .operands = converter->operands,
      .result_types = converter->result_types,
      .attrs = carried_to_other_form(converter->arena, op, converter->attrs)};
  holm_op_replace_with(op, holm_op_create_before(op, &spec));
  holm_pass_add_statistic(converter->pass, "ops-converted", 1);
}

static const HolmAttr *outline_as(Converter *converter, size_t region,
                                  const HolmAttr *stem, const char *suffix) {
  holm_pass_add_statistic(converter->pass, "functions-created", 1);
  return outliner_outline(converter->outliner,
                          holm_op_region(converter->op, region),
                          holm_attr_as_str(stem), suffix);
}

// Makes a function of one region, and names it after the op.
static const HolmAttr *outline(Converter *converter, size_t region,
                               const char *suffix) {
  if (!converter->stem) {
    converter->stem = holm_uniquifier_take(
        converter->stems, holm_op_node_name(converter->arena, converter->op));
  }
  return outline_as(converter, region, converter->stem, suffix);
}

// The same, unless the attribute `name_attr` holds a name for it.
static const HolmAttr *outline_branch(Converter *converter, size_t region,
                                      const char *name_attr,
                                      const char *suffix) {
  HolmStr name = holm_attr_as_str(holm_op_attr(converter->op, name_attr));
  return name.size
             ? outline_as(converter, region,
                          holm_uniquifier_take(converter->stems, name), "")
             : outline(converter, region, suffix);
}

static bool refuse_capture(const HolmOp *op, const HolmValue *value,
                           const char *remedy) {
  holm_op_error(op,
                "cannot take the functional form: a region uses an outer value "
                "of type %s; %s",
                holm_type_text(holm_value_type(value)), remedy);
  holm_report(holm_op_context(op), HOLM_SEVERITY_NOTE, holm_value_loc(value),
              "the value is defined here");
  return false;
}

// Isolates the regions, and adds the values that they captured to the operands.
static bool pass_captures(Converter *converter) {
  HolmValueList captured = outliner_isolate(converter->outliner, converter->op);
  for (size_t i = 0; i < captured.size; i++) {
    if (!holm_type_is_tensor(holm_value_type(captured.data[i]))) {
      return refuse_capture(converter->op, captured.data[i],
                            "only tensors can be passed to it");
    }
  }
  HOLM_PUSH_ALL(converter->arena, &converter->operands, captured);
  return true;
}

// The tf.ToBool that gives a predicate, if a tf.If can do its work. It cannot
// for a reference, which may have changed by then.
static HolmOp *needless_to_bool(const HolmValue *predicate) {
  HolmOp *op = holm_value_op(predicate);
  return holm_op_is(op, HOLM_TF_TO_BOOL) &&
                 !holm_tf_type_is_ref(holm_op_operand_type(op, 0))
             ? op
             : NULL;
}

static bool convert_if(Converter *converter) {
  const HolmAttr *callees[2];
  HolmValueList inputs;
  if (reuse_branches(converter->reuse, converter->op, callees, &inputs)) {
    HOLM_PUSH_ALL(converter->arena, &converter->operands, inputs);
  } else {
    if (!pass_captures(converter)) return false;
    callees[0] = outline_branch(converter, 0, "_then_func_name", "_then");
    callees[1] = outline_branch(converter, 1, "_else_func_name", "_else");
  }
  add_attr(converter, "then_branch", callees[0]);
  add_attr(converter, "else_branch", callees[1]);

  HolmOp *to_bool = needless_to_bool(converter->operands.data[0]);
  if (to_bool) converter->operands.data[0] = holm_op_operand(to_bool, 0);
  finish(converter, HOLM_TF_IF);
  if (to_bool && !holm_value_is_used(holm_op_result(to_bool, 0)))
    holm_op_erase(to_bool);
  return true;
}

static bool convert_case(Converter *converter) {
  HolmArena *arena = converter->arena;
  size_t count = holm_op_num_regions(converter->op);
  HolmAttrList branches = {HOLM_NEW(arena, const HolmAttr *, count), count,
                           count};
  HolmValueList inputs;
  // TensorFlow never reuses these, but a model should get its own back.
  if (holm_node_is_named(converter->op) &&
      reuse_branches(converter->reuse, converter->op, branches.data, &inputs)) {
    HOLM_PUSH_ALL(arena, &converter->operands, inputs);
  } else {
    if (!pass_captures(converter)) return false;
    for (size_t i = 0; i < count; i++)
      branches.data[i] =
          outline(converter, i, holm_arena_format(arena, "_branch%zu", i));
  }
  add_attr(converter, "branches",
           holm_attr_array(converter->context, branches));
  finish(converter, HOLM_TF_CASE);
  return true;
}

// Makes an isolated loop carry its captures unchanged, and its condition yield
// only the predicate.
static void carry_captures(Converter *converter) {
  const HolmOp *loop = converter->op;
  HolmBlock *body = holm_tf_while_body(loop);
  for (size_t i = holm_op_num_operands(loop); i < holm_block_num_args(body);
       i++) {
    HolmValue *arg = holm_block_arg(body, i);
    holm_op_add_operand(holm_block_last(body), arg);
    HOLM_PUSH(converter->arena, &converter->result_types, holm_value_type(arg));
  }
  // TensorFlow gives no gradient to a value past this count.
  size_t count = converter->result_types.size;
  if (count > holm_op_num_results(loop) &&
      holm_op_attr(loop, HOLM_TF_NUM_ORIGINAL_OUTPUTS_ATTR))
    add_attr(converter, HOLM_TF_NUM_ORIGINAL_OUTPUTS_ATTR,
             holm_attr_i64(converter->context, (int64_t)count));
  HolmOp *yield = holm_block_last(holm_tf_while_cond(loop));
  HolmValue *predicate = holm_op_operand(yield, 0);
  holm_op_set_operands(yield, (HolmValueList){&predicate, 1, 0});
}

static bool convert_while(Converter *converter) {
  const HolmAttr *callees[2];
  if (!reuse_loop(converter->reuse, converter->op, callees)) {
    if (!pass_captures(converter)) return false;
    carry_captures(converter);
    callees[0] = outline(converter, 0, "_cond");
    callees[1] = outline(converter, 1, "_body");
  }
  add_attr(converter, "cond", callees[0]);
  add_attr(converter, "body", callees[1]);
  finish(converter, HOLM_TF_WHILE);
  return true;
}

static bool convert_generator(Converter *converter) {
  static const struct {
    const char *attr;
    const char *suffix;
  } STAGES[] = {{"init_func", "_init"},
                {"next_func", "_next"},
                {"finalize_func", "_finalize"}};

  HolmOp *op = converter->op;
  HolmValueList captured = outliner_isolate(converter->outliner, op);
  if (captured.size)
    return refuse_capture(op, captured.data[0], "pass it as an operand");
  for (size_t i = 0; i < HOLM_COUNT(STAGES); i++) {
    const HolmAttr *callee = reuse_block(holm_op_body(op, i));
    add_attr(converter, STAGES[i].attr,
             callee ? callee : outline(converter, i, STAGES[i].suffix));
  }
  finish(converter, HOLM_TF_GENERATOR_DATASET);
  return true;
}

static const struct {
  const char *op_name;
  bool (*convert)(Converter *converter);
} CONVERSIONS[] = {
    {HOLM_TF_IF_REGION, convert_if},
    {HOLM_TF_CASE_REGION, convert_case},
    {HOLM_TF_WHILE_REGION, convert_while},
    {HOLM_TF_GENERATOR_DATASET_REGION, convert_generator},
};

static bool convert(Converter *converter, HolmOp *op) {
  for (size_t i = 0; i < HOLM_COUNT(CONVERSIONS); i++) {
    if (!holm_op_is(op, CONVERSIONS[i].op_name)) continue;
    begin(converter, op);
    return CONVERSIONS[i].convert(converter);
  }
  return true;
}

static bool run(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmContext *context = holm_op_context(module);
  Converter converter = {.pass = pass,
                         .arena = arena,
                         .context = context,
                         .outliner = outliner_create(arena, module),
                         .reuse = reuse_create(arena),
                         .stems = holm_uniquifier_create(arena, context)};
  HolmOpList funcs = {0};
  HOLM_FOR_OPS (op, holm_op_body(module, 0)) {
    if (holm_op_is(op, HOLM_FUNC)) HOLM_PUSH(arena, &funcs, op);
  }
  // Last to first, which decides how the new functions are numbered.
  while (funcs.size) {
    HolmOpList ops = outliner_survey(converter.outliner, HOLM_POP(&funcs));
    for (size_t i = 0; i < ops.size; i++) {
      if (!convert(&converter, ops.data[i])) return false;
    }
  }
  return true;
}

static const HolmStatisticDef STATISTICS[] = {
    {"ops-converted", "Ops that took the functional form"},
    {"functions-created", "Regions that became new functions"},
};

HOLM_PASS_PLUGIN(.name = "tf-region-control-flow-to-functional",
                 .summary = "Turn region ops into tf.If, tf.Case and tf.While",
                 .anchor = HOLM_MODULE, .needs = "dialect:func dialect:tf",
                 .run = run, .statistics = HOLM_ROWS(STATISTICS));
