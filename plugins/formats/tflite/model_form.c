// A subgraph is a list of operators, and runs another only by IF, WHILE or
// CALL_ONCE. So graphs, islands and launches are dissolved, regions become
// functions, and a call becomes an IF that always takes one branch. Unlike
// inlining, that leaves each tensor in its subgraph, at its index.

#include "plugins/formats/tflite/model_form.h"

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/dialects/tf_device.h"
#include "holm/dialects/tf_executor.h"
#include "holm/dialects/tfl.h"
#include "holm/pipeline.h"
#include "holm/verify.h"
#include "plugins/formats/tflite/operators.h"
#include "plugins/formats/tflite/tensors.h"

#define TO_BLOCKS "tf-executor-to-functional-conversion"
#define TO_FUNCTIONS "tf-region-control-flow-to-functional"

// ## What has to change

static bool is_graph(const HolmOp *op) {
  return holm_op_is(op, HOLM_TF_EXECUTOR_GRAPH);
}

static bool is_launch(const HolmOp *op) {
  return holm_op_is(op, HOLM_TF_DEVICE_LAUNCH) ||
         holm_op_is(op, HOLM_TF_DEVICE_CLUSTER);
}

static bool is_empty_module(const HolmOp *op) {
  return holm_op_is(op, HOLM_MODULE) && holm_op_parent(op) &&
         !holm_block_first(holm_op_body(op, 0));
}

static bool is_lite_control_flow(const HolmOp *op) {
  return holm_op_is(op, HOLM_TFL_IF) || holm_op_is(op, HOLM_TFL_WHILE);
}

static bool has_lite_regions(const HolmOp *op) {
  return is_lite_control_flow(op) && !operator_regions_are_calls(op);
}

static bool has_tf_regions(const HolmOp *op) {
  return holm_op_is(op, HOLM_TF_IF_REGION) ||
         holm_op_is(op, HOLM_TF_WHILE_REGION);
}

static bool is_tf_loop(const HolmOp *op) {
  return holm_op_is(op, HOLM_TF_WHILE);
}

static bool is_call(const HolmOp *op) {
  if (holm_op_is(op, HOLM_FUNC_CALL))
    return !is_lite_control_flow(holm_op_parent(op));
  return holm_op_is(op, HOLM_TF_LEGACY_CALL) ||
         holm_op_is(op, HOLM_TF_PARTITIONED_CALL) ||
         holm_op_is(op, HOLM_TF_STATEFUL_PARTITIONED_CALL);
}

// ## Changes

// A pass needs a module that verifies, and the tf dialect asks more of a region
// than tfl does.
static bool run_pass(HolmOp *module, Name name) {
  if (!holm_verify(module)) return false;
  HolmPipeline *pipeline = holm_pipeline_create(holm_op_context(module));
  bool ok = holm_pipeline_add(pipeline, holm_str(name), holm_str("")) &&
            holm_pipeline_run(pipeline, module);
  holm_pipeline_destroy(pipeline);
  return ok;
}

static bool dissolve(HolmArena *arena, HolmOp *op) {
  (void)arena;
  const HolmOp *end = holm_block_last(holm_op_body(op, 0));
  if (holm_op_num_operands(end) < holm_op_num_results(op))
    return holm_op_error(op, "must return a value for each result");
  holm_op_dissolve(op, 0);
  return true;
}

static bool erase(HolmArena *arena, HolmOp *op) {
  (void)arena;
  holm_op_erase(op);
  return true;
}

// Creates an op before `op` that has its results, and what it keeps of a file.
static HolmOp *create_like(HolmArena *arena, HolmOp *op, HolmOpSpec spec,
                           Entries *attrs) {
  entries_add(attrs, KEPT_OPERATOR, holm_op_attr(op, KEPT_OPERATOR));
  entries_add(attrs, KEPT_TENSORS, holm_op_attr(op, KEPT_TENSORS));
  spec.loc = holm_op_loc(op);
  spec.result_types = holm_value_types(arena, holm_op_results(arena, op));
  spec.attrs = entries_finish(attrs);
  return holm_op_create_before(op, &spec);
}

static bool add_yield(HolmBlock *block, Name name, HolmLoc loc,
                      HolmValueList values) {
  return holm_block_add_op(
      block, &(HolmOpSpec){.name = name, .loc = loc, .operands = values});
}

// A loop's block has no argument for a value at the end that it does not
// change.
static bool move_body(HolmArena *arena, const HolmOp *from, const HolmOp *to,
                      size_t region) {
  bool is_loop = holm_op_is(from, HOLM_TFL_WHILE);
  HolmBlock *old = holm_op_body(from, region);
  HolmBlock *block = holm_region_add_block(holm_op_region(to, region));
  HolmValueList yielded = {0};
  for (size_t i = 0; is_loop && i < holm_op_num_operands(from); i++) {
    bool has_argument = i < holm_block_num_args(old);
    HolmValue *model =
        has_argument ? holm_block_arg(old, i) : holm_op_operand(from, i);
    HolmValue *argument =
        holm_block_add_arg(block, holm_value_type(model), holm_op_loc(from));
    if (has_argument) holm_value_replace_uses(model, argument);
  }
  if (old) yielded = holm_op_operands(arena, holm_block_last(old));
  while (is_loop && region && yielded.size < holm_block_num_args(block)) {
    HolmValue *unchanged = holm_block_arg(block, yielded.size);
    HOLM_PUSH(arena, &yielded, unchanged);
  }
  if (!add_yield(block, HOLM_TF_YIELD, holm_op_loc(from), yielded))
    return false;
  if (old) holm_block_move_ops_before(old, holm_block_last(block));
  return true;
}

// The pass that outlines regions takes those of the tf dialect.
static bool to_tf_regions(HolmArena *arena, HolmOp *op) {
  Entries attrs = {.context = holm_op_context(op)};
  entries_add(&attrs, "is_stateless", holm_attr_bool(attrs.context, false));
  HolmOpSpec spec = {.name = HOLM_TF_IF_REGION,
                     .operands = holm_op_operands(arena, op),
                     .num_regions = 2};
  if (holm_op_is(op, HOLM_TFL_WHILE)) {
    spec.name = HOLM_TF_WHILE_REGION;
    entries_add(&attrs, "shape_invariant", holm_attr_unit(attrs.context));
  }
  const HolmOp *other = create_like(arena, op, spec, &attrs);
  if (!other || !move_body(arena, op, other, 0) ||
      !move_body(arena, op, other, 1))
    return false;
  holm_op_replace_with(op, other);
  return true;
}

// The writer needs only the callee, so the types of the call do not matter.
static bool fill_with_call(HolmArena *arena, const HolmOp *loop, size_t region,
                           const HolmAttr *callee) {
  HolmBlock *block = holm_region_add_block(holm_op_region(loop, region));
  Entries attrs = {.context = holm_op_context(loop)};
  entries_add(&attrs, "callee", callee);
  HolmOpSpec spec = {.name = HOLM_FUNC_CALL,
                     .loc = holm_op_loc(loop),
                     .operands = holm_op_operands(arena, loop),
                     .attrs = entries_finish(&attrs)};
  return holm_block_add_op(block, &spec) &&
         add_yield(block, HOLM_TFL_YIELD, spec.loc, (HolmValueList){0});
}

static bool to_lite_loop(HolmArena *arena, HolmOp *op) {
  HolmOpSpec spec = {.name = HOLM_TFL_WHILE,
                     .operands = holm_op_operands(arena, op),
                     .num_regions = 2};
  const HolmOp *loop =
      create_like(arena, op, spec, &(Entries){.context = holm_op_context(op)});
  if (!loop || !fill_with_call(arena, loop, 0, holm_op_attr(op, "cond")) ||
      !fill_with_call(arena, loop, 1, holm_op_attr(op, "body")))
    return false;
  holm_op_replace_with(op, loop);
  return true;
}

static HolmValue *create_true(HolmOp *anchor) {
  HolmContext *context = holm_op_context(anchor);
  const HolmType *type = holm_type_tensor(
      tensor_element_of_code(context, TYPE_BOOL), (HolmShape){0});
  Entries attrs = {.context = context};
  entries_add(&attrs, "value", holm_attr_dense(type, holm_str("\1")));
  const HolmOp *op = holm_op_create_before(
      anchor, &(HolmOpSpec){.name = HOLM_TFL_CONST,
                            .result_types = {&type, 1, 0},
                            .attrs = entries_finish(&attrs)});
  return op ? holm_op_result(op, 0) : NULL;
}

static bool to_conditional(HolmArena *arena, HolmOp *call) {
  HolmValue *condition = create_true(call);
  if (!condition) return false;
  HolmOpSpec spec = {.name = HOLM_TF_IF};
  HOLM_PUSH(arena, &spec.operands, condition);
  for (size_t i = 0; i < holm_op_num_operands(call); i++)
    HOLM_PUSH(arena, &spec.operands, holm_op_operand(call, i));
  const HolmAttr *callee =
      holm_op_attr(call, holm_op_is(call, HOLM_FUNC_CALL) ? "callee" : "f");
  Entries attrs = {.context = holm_op_context(call)};
  entries_add(&attrs, "then_branch", callee);
  entries_add(&attrs, "else_branch", callee);
  entries_add(&attrs, "is_stateless", holm_attr_bool(attrs.context, false));
  const HolmOp *conditional = create_like(arena, call, spec, &attrs);
  if (conditional) holm_op_replace_with(call, conditional);
  return conditional != NULL;
}

// ## The steps

typedef struct Step {
  bool (*applies)(const HolmOp *op);
  bool (*change)(HolmArena *arena, HolmOp *op);
  Name pass;  // In place of `change`, for all such ops at once.
} Step;

static const Step STEPS[] = {
    {is_empty_module, .change = erase},
    {is_graph, .pass = TO_BLOCKS},
    {is_launch, .change = dissolve},
    {has_lite_regions, .change = to_tf_regions},
    {has_tf_regions, .pass = TO_FUNCTIONS},
    {is_call, .change = to_conditional},
    {is_tf_loop, .change = to_lite_loop},
};

static bool take_step(HolmArena *arena, const Step *step, HolmOp *module) {
  HolmOpList ops = {0};
  HOLM_WALK (op, module) {
    if (step->applies(op)) HOLM_PUSH(arena, &ops, op);
  }
  if (step->pass) return !ops.size || run_pass(module, step->pass);
  for (size_t i = 0; i < ops.size; i++) {
    if (!step->change(arena, ops.data[i])) return false;
  }
  return true;
}

bool model_form_holds(const HolmOp *module) {
  HOLM_WALK (op, (HolmOp *)module) {
    for (size_t i = 0; op != module && i < HOLM_COUNT(STEPS); i++) {
      if (STEPS[i].applies(op)) return false;
    }
  }
  return true;
}

HolmOp *model_form_create(const HolmOp *module) {
  HolmOp *copy = holm_op_clone(module, NULL);
  HolmArena *arena = holm_arena_create();
  bool ok = true;
  for (size_t i = 0; ok && i < HOLM_COUNT(STEPS); i++)
    ok = take_step(arena, &STEPS[i], copy);
  holm_arena_destroy(arena);
  if (ok) return copy;
  holm_op_erase(copy);
  return NULL;
}
