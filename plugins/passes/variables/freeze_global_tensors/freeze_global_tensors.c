// Replaces the reads of immutable global tensors with constants, and removes
// their handles from every call, branch and loop that they went through:
//
//   global_tensor @w = 2.0
//   @f(%w {bound_input = @w}) { call @g(%w) }    =>    @f() { call @g() }
//   @g(%h) { Read(%h) }                                @g() { Const 2.0 }

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/pipeline.h"
#include "holm/sdk/casts.h"
#include "holm/sdk/functions.h"
#include "holm/sdk/nodes.h"
#include "plugins/passes/variables/lib/globals.h"

typedef struct Handle {
  const HolmOp *global;    // The one that it is a handle to, if that is frozen.
  HolmFlowEdgeList edges;  // From it.
} Handle;

// What an op loses: operands, results, and the arguments of its regions.
typedef struct Losses {
  bool *operands, *results, **arguments;
} Losses;

typedef struct Freezer {
  HolmArena *arena;
  HolmOp *module;
  HolmTable *handles;
  HolmValueList frozen;  // The handles that have a global.
  HolmTable *losses;
  HolmOpList losers;
} Freezer;

static Handle *handle_of(const Freezer *self, const HolmValue *value) {
  return holm_table_value(self->handles, value);
}

static bool is_frozen(const HolmOp *op) {
  return holm_op_is(op, GLOBAL_TENSOR) && !holm_op_attr(op, IS_MUTABLE) &&
         holm_op_attr(op, "value");
}

static void reach(Freezer *self, HolmValue *value, const HolmOp *global) {
  if (handle_of(self, value)->global) return;
  handle_of(self, value)->global = global;
  HOLM_PUSH(self->arena, &self->frozen, value);
}

// Returns an op that passes a handle to where another goes too, or NULL.
static const HolmOp *follow_handles(Freezer *self) {
  self->handles = holm_table_create(self->arena, sizeof(Handle));
  self->frozen.size = 0;
  HolmFlowEdgeList edges = globals_find_edges(self->arena, self->module);
  for (size_t i = 0; i < edges.size; i++)
    HOLM_PUSH(self->arena,
              &handle_of(self, holm_op_operand(edges.data[i].user,
                                               edges.data[i].operand))
                   ->edges,
              edges.data[i]);
  Bindings bindings = globals_find_bindings(self->arena, self->module);
  for (size_t i = 0; i < bindings.size; i++) {
    if (is_frozen(bindings.data[i].bound))
      reach(self, bindings.data[i].argument, bindings.data[i].bound);
  }
  for (size_t i = 0; i < self->frozen.size; i++) {
    const Handle *handle = handle_of(self, self->frozen.data[i]);
    for (size_t j = 0; j < handle->edges.size; j++)
      reach(self, handle->edges.data[j].target, handle->global);
  }
  for (size_t i = 0; i < edges.size; i++) {
    HolmFlowEdge edge = edges.data[i];
    if (handle_of(self, edge.target)->global !=
        handle_of(self, holm_op_operand(edge.user, edge.operand))->global)
      return edge.user;
  }
  return NULL;
}

// A function that is called with different globals is copied for each call.
static bool find_handles(Freezer *self) {
  if (!follow_handles(self)) return true;
  HolmPipeline *pipeline = holm_pipeline_create(holm_op_context(self->module));
  bool ok = holm_pipeline_parse(pipeline,
                                holm_str("tf-guarantee-all-funcs-one-use")) &&
            holm_pipeline_run(pipeline, self->module);
  holm_pipeline_destroy(pipeline);
  const HolmOp *mixer = ok ? follow_handles(self) : NULL;
  return ok && (!mixer ||
                holm_op_error(
                    mixer,
                    "chooses between a global tensor and another handle, so "
                    "neither can become a constant"));
}

static Losses *losses_of(Freezer *self, HolmOp *op) {
  Losses *losses = holm_table_op(self->losses, op);
  if (losses->operands) return losses;
  *losses = (Losses){HOLM_NEW(self->arena, bool, holm_op_num_operands(op) + 1),
                     HOLM_NEW(self->arena, bool, holm_op_num_results(op)),
                     HOLM_NEW(self->arena, bool *, holm_op_num_regions(op))};
  HOLM_PUSH(self->arena, &self->losers, op);
  return losses;
}

static void note_definition(Freezer *self, const HolmValue *value) {
  if (holm_value_op(value)) {
    losses_of(self, holm_value_op(value))->results[holm_value_index(value)] =
        true;
    return;
  }
  const HolmBlock *block = holm_value_block(value);
  bool **flags = &losses_of(self, holm_block_parent(block))
                      ->arguments[holm_region_index(holm_block_region(block))];
  if (!*flags) *flags = HOLM_NEW(self->arena, bool, holm_block_num_args(block));
  (*flags)[holm_value_index(value)] = true;
}

static bool plan(Freezer *self, const HolmValue *value, HolmOpList *reads) {
  note_definition(self, value);
  HolmFlowEdgeList edges = handle_of(self, value)->edges;
  for (size_t i = 0; i < edges.size; i++)
    losses_of(self, edges.data[i].user)->operands[edges.data[i].operand] = true;
  HOLM_FOR_USES (use, value) {
    HolmOp *user = holm_use_op(use);
    const Losses *losses = holm_table_op(self->losses, user);
    if (holm_op_is(user, HOLM_TF_READ_VARIABLE)) {
      HOLM_PUSH(self->arena, reads, user);
    } else if (!losses->operands || !losses->operands[holm_use_index(use)] ||
               holm_flow_has(user, HOLM_FLOW_FIXED)) {
      return holm_op_error(
          user, "takes the immutable global tensor @%s, which can only be read",
          holm_attr_as_str(holm_symbol_name(handle_of(self, value)->global))
              .data);
    }
  }
  return true;
}

static void drop_handles(const Freezer *self) {
  for (size_t i = 0; i < self->losers.size; i++) {
    HolmOp *op = self->losers.data[i];
    const Losses *losses = holm_table_op(self->losses, op);
    holm_flow_erase_operands(self->arena, op, losses->operands);
    if (holm_op_is(op, HOLM_FUNC_RETURN))
      holm_func_narrow(self->arena, holm_op_parent(op), NULL, losses->operands);
  }
  for (size_t i = 0; i < self->losers.size; i++) {
    HolmOp *op = self->losers.data[i];
    const Losses *losses = holm_table_op(self->losses, op);
    if (holm_op_is(op, HOLM_FUNC)) {
      holm_func_narrow(self->arena, op, losses->arguments[0], NULL);
      continue;
    }
    holm_flow_erase_results(self->arena, op, losses->results);
    for (size_t j = 0; j < holm_op_num_regions(op); j++) {
      if (losses->arguments[j])
        holm_block_erase_args(holm_op_body(op, j), losses->arguments[j]);
    }
  }
}

static bool check_all_freeze(const Freezer *self) {
  HolmMap *is_bound = holm_map_create(self->arena);
  Bindings bindings = globals_find_bindings(self->arena, self->module);
  for (size_t i = 0; i < bindings.size; i++) {
    const HolmOp *bound = bindings.data[i].bound;
    holm_map_set(is_bound, bound, self->module);
    if (holm_op_is(bound, GLOBAL_TENSOR) && !is_frozen(bound))
      return holm_op_error(
          bound,
          "is mutable or has no value, so it cannot be frozen; "
          "--tf-saved-model-optimize-global-tensors finds those that nothing "
          "writes");
  }
  HOLM_FOR_OPS (op, holm_op_body(self->module, 0)) {
    if (holm_op_is(op, GLOBAL_TENSOR) && !holm_map_get(is_bound, op))
      return holm_op_error(
          self->module,
          "would keep the global tensor @%s, which no argument is bound to",
          holm_attr_as_str(holm_symbol_name(op)).data);
  }
  return true;
}

static bool run(HolmPass *pass, HolmOp *module) {
  if (!globals_have_meaning(module)) return true;
  HolmArena *arena = holm_pass_arena(pass);
  Freezer self = {.arena = arena,
                  .module = module,
                  .losses = holm_table_create(arena, sizeof(Losses))};
  if ((!holm_pass_bool(pass, "allow-mutable-tensors") &&
       !check_all_freeze(&self)) ||
      !find_handles(&self))
    return false;
  HolmOpList reads = {0};
  HolmMap *is_gone = holm_map_create(arena);
  for (size_t i = 0; i < self.frozen.size; i++) {
    holm_map_set(is_gone, handle_of(&self, self.frozen.data[i])->global,
                 module);
    if (!plan(&self, self.frozen.data[i], &reads)) return false;
  }
  for (size_t i = 0; i < reads.size; i++) {
    const HolmOp *global =
        handle_of(&self, holm_op_operand(reads.data[i], 0))->global;
    HolmValue *constant =
        holm_tf_const_before(reads.data[i], holm_op_attr(global, "value"));
    holm_node_bequeath(reads.data[i], holm_value_op(constant));
    constant = holm_cast_for(holm_op_result(reads.data[i], 0), constant,
                             reads.data[i]);
    holm_op_replace(reads.data[i], (HolmValueList){&constant, 1, 0});
  }
  drop_handles(&self);
  HOLM_FOR_OPS (op, holm_op_body(module, 0)) {
    if (holm_map_get(is_gone, op)) holm_op_erase(op);
  }
  return true;
}

static const HolmOptionDef OPTIONS[] = {{"allow-mutable-tensors",
                                         HOLM_OPTION_BOOL, "false",
                                         "Leave the others, rather than fail"}};

HOLM_PASS_PLUGIN(
        .name = "tf-saved-model-freeze-global-tensors",
        .summary =
            "Replace the reads of immutable global tensors with constants",
        .anchor = HOLM_MODULE,
        .needs = "dialect:func dialect:tf pass:tf-guarantee-all-funcs-one-use",
        .liberties = HOLM_LIBERTY_REWRITES_EFFECTS, .run = run,
        .options = HOLM_ROWS(OPTIONS));
