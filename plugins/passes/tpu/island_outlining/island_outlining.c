// Moves the body of each TPU island into a function of a nested module, where
// the TPU bridge can work on it alone:
//
//   func @main(%x) {                func @main(%x) {
//     island {                        island wraps call @outlined::@func0(%x)
//       TPUReplicateMetadata   =>   }
//       call @g(%x)                 module @outlined {
//     }                               func @func0(%x) { ...; call @g(%x) }
//   }                                 func @g
//   func @g                         }
//
// A reference cannot lead out of a module, so all that the bodies refer to goes
// with them; see callees.h.

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/dialects/tf_executor.h"
#include "holm/sdk/describe.h"
#include "holm/sdk/outlined.h"
#include "plugins/passes/tpu/island_outlining/callees.h"

typedef struct Outliner {
  const HolmPass *pass;
  HolmDescriber *phrases;  // NULL unless the pass is to explain itself.
  HolmArena *arena;
  HolmSymbols *symbols;
  HolmOp *module;
  HolmOp *outlined;
  const HolmAttr *call_attrs;  // All but the callee.
} Outliner;

// Whether `op` marks its island as one cluster, replicated or on a single core.
static bool marks_tpu_cluster(const HolmOp *op) {
  return holm_op_is(op, HOLM_TF_TPU_REPLICATE_METADATA) ||
         (holm_tf_is_compiled_for_tpu(op) &&
          !holm_tf_string_attr(op, HOLM_TF_REPLICATION_INFO_ATTR));
}

// The op that makes `op` a TPU island, or NULL.
static const HolmOp *find_mark(const HolmOp *op) {
  if (!holm_op_is(op, HOLM_TF_EXECUTOR_ISLAND)) return NULL;
  HOLM_FOR_OPS (child, holm_tf_executor_body(op)) {
    if (marks_tpu_cluster(child)) return child;
  }
  return NULL;
}

// Also clears the marks that exempt a function.
static HolmOpList select_islands(const HolmPass *pass, const HolmOp *module) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmOpList islands = {0};
  HOLM_FOR_OPS (member, holm_op_body(module, 0)) {
    if (holm_op_is(member, HOLM_MODULE)) continue;
    if (holm_op_is(member, HOLM_FUNC)) {
      bool is_exempt =
          holm_attr_is_true(holm_op_attr(member, HOLM_SKIP_OUTLINING_ATTR));
      holm_op_set_attr(member, HOLM_SKIP_OUTLINING_ATTR, NULL);
      if (is_exempt) {
        holm_pass_explain(pass, holm_op_loc(member),
                          "the islands of this function stay: it is marked "
                          "'" HOLM_SKIP_OUTLINING_ATTR "'");
        continue;
      }
    }
    HOLM_WALK (op, member) {
      if (find_mark(op) && holm_symbol_table_around(op) == module)
        HOLM_PUSH(arena, &islands, op);
    }
  }
  return islands;
}

// Returns the new function.
static HolmOp *move_body_to_function(Outliner *outliner, HolmOp *island,
                                     const HolmAttr *name,
                                     HolmValueList *captured) {
  HolmArena *arena = outliner->arena;
  HolmLoc loc = holm_op_loc(island);
  HolmBlock *body = holm_tf_executor_body(island);
  *captured = holm_region_isolate(arena, holm_op_region(island, 0), loc);

  HolmOp *yield = holm_block_terminator(body);
  HolmValueList results = holm_op_operands(arena, yield);
  const HolmType *type = holm_type_function(holm_op_context(island),
                                            holm_value_types(arena, *captured),
                                            holm_value_types(arena, results));
  HolmOp *func = holm_func_add(holm_op_body(outliner->outlined, 0), loc, name,
                               type, "nested");
  if (!func) return NULL;
  holm_region_take_blocks(holm_op_region(func, 0), holm_op_region(island, 0));
  holm_block_add_op(body, &(HolmOpSpec){.name = HOLM_FUNC_RETURN,
                                        .loc = holm_op_loc(yield),
                                        .operands = results});
  holm_op_erase(yield);
  return func;
}

static bool outline(Outliner *outliner, HolmOp *island, size_t number) {
  HolmArena *arena = outliner->arena;
  // Any function of the outer module might follow it into the nested one.
  const HolmAttr *path[] = {
      holm_symbol_name(outliner->outlined),
      holm_symbols_fresh_name(
          outliner->symbols, outliner->module,
          holm_str(holm_arena_format(arena, HOLM_OUTLINED_MODULE "_func%zu",
                                     number))),
  };
  if (outliner->phrases) {
    holm_pass_explain(outliner->pass, holm_op_loc(island),
                      "this island becomes a call of @%s: %s marks it as a TPU "
                      "cluster",
                      holm_attr_as_str(path[1]).data,
                      holm_describe_op(outliner->phrases, find_mark(island)));
  }
  HolmValueList captured;
  const HolmOp *func =
      move_body_to_function(outliner, island, path[1], &captured);
  if (!func) return false;

  HolmBlock *body = holm_region_add_block(holm_op_region(island, 0));
  const HolmAttr *callee =
      holm_attr_symbol_path((HolmAttrList){path, HOLM_COUNT(path), 0});
  HolmOpSpec spec = {
      .name = HOLM_TF_PARTITIONED_CALL,
      .loc = holm_op_loc(island),
      .operands = captured,
      .result_types = holm_type_results(holm_func_type(func)),
      .attrs = holm_dict_with(outliner->call_attrs, holm_str("f"), callee)};
  const HolmOp *call = holm_block_add_op(body, &spec);
  return call &&
         holm_block_add_op(
             body, &(HolmOpSpec){.name = HOLM_TF_EXECUTOR_YIELD,
                                 .loc = spec.loc,
                                 .operands = holm_op_results(arena, call)});
}

static const HolmAttr *empty_call_attrs(HolmContext *context) {
  const HolmAttr *empty = holm_attr_string(context, holm_str(""));
  HolmNamedAttr attrs[] = {holm_named_attr(context, "config", empty),
                           holm_named_attr(context, "config_proto", empty),
                           holm_named_attr(context, "executor_type", empty)};
  return holm_attr_dict(context, attrs, HOLM_COUNT(attrs));
}

static bool outline_islands(HolmPass *pass, HolmOp *module, bool even_if_none) {
  HolmContext *context = holm_op_context(module);
  HolmArena *arena = holm_pass_arena(pass);
  Outliner outliner = {.pass = pass,
                       .phrases = holm_describer_create(pass, NULL),
                       .arena = arena,
                       .symbols = holm_symbols_create(arena),
                       .module = module,
                       .call_attrs = empty_call_attrs(context)};
  // The islands of an inner module can call only into a module inside that one.
  HOLM_FOR_OPS (member, holm_op_body(module, 0)) {
    if (holm_op_is(member, HOLM_MODULE) &&
        !outline_islands(pass, member, false))
      return false;
  }
  HolmOpList islands = select_islands(pass, module);
  if (!islands.size && !even_if_none) return true;
  if (!islands.size) {
    holm_pass_explain(pass, holm_op_loc(module),
                      "no island of this module is outlined: that takes a "
                      "'" HOLM_TF_TPU_REPLICATE_METADATA
                      "', or an unreplicated op for a TPU, directly in one");
  }

  const HolmAttr *name =
      holm_attr_string(context, holm_str(HOLM_OUTLINED_MODULE));
  const HolmOp *clash = holm_symbols_lookup(outliner.symbols, module, name);
  if (clash) {
    return holm_op_error(clash,
                         "is named @%s, so the islands were outlined already; "
                         "inline them first",
                         HOLM_OUTLINED_MODULE);
  }
  outliner.outlined = holm_module_create(context, holm_op_loc(module));
  holm_op_set_attrs(outliner.outlined, holm_op_attrs(module));
  holm_op_set_attr(outliner.outlined, HOLM_SYMBOL_NAME, name);
  holm_block_append(holm_op_body(module, 0), outliner.outlined);
  for (size_t i = 0; i < islands.size; i++) {
    if (!outline(&outliner, islands.data[i], i)) return false;
  }
  holm_pass_add_statistic(pass, "islands-outlined", islands.size);
  return bring_callees(pass, outliner.symbols, outliner.outlined);
}

static bool run(HolmPass *pass, HolmOp *module) {
  return outline_islands(pass, module, true);
}

static const HolmStatisticDef STATISTICS[] = {
    {"islands-outlined", "Islands whose bodies became functions"},
    {CALLEES_MOVED, "Callees that moved into the nested module"},
    {CALLEES_COPIED, "Callees that are also needed outside it"},
};

HOLM_PASS_PLUGIN(.name = "tf-executor-tpu-v1-island-outlining",
                 .summary =
                     "Move TPU islands into functions of a nested module",
                 .anchor = HOLM_MODULE,
                 .needs = "dialect:func dialect:tf dialect:tf_executor",
                 .run = run, .statistics = HOLM_ROWS(STATISTICS));
