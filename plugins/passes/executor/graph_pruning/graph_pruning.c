// Erases the nodes of a graph that its fetch does not need:
//
//   graph {                      graph {
//     %a = island { A }            %a = island { A }
//     %b = island { B(%a) }  =>    fetch %a
//     fetch %a                   }
//   }
//
// In a graph only edges ask for a node to run, so effects do not keep one.

#include "holm/dialects/func.h"
#include "holm/dialects/tf_executor.h"
#include "holm/sdk/edges.h"
#include "holm/sdk/nodes.h"

#define OPS_TO_PRESERVE "ops-to-preserve"
#define NODES_ERASED "nodes-erased"

typedef struct Pruner {
  HolmArena *arena;
  HolmAttrList preserved_names;
  HolmTable *is_needed;  // Of bool, by node.
  HolmOpList pending;
} Pruner;

// A graph that was imported without naming its outputs fetches nothing, though
// a session may later ask for any of its nodes.
static bool has_unknown_fetches(const HolmOp *func) {
  return holm_str_is(holm_attr_as_str(holm_symbol_name(func)), "main") &&
         holm_attr_kind(holm_op_attr(func, HOLM_TF_ENTRY_FUNCTION_ATTR)) !=
             HOLM_ATTR_DICT;
}

static bool is_preserved(const Pruner *pruner, const HolmOp *op) {
  for (size_t i = 0; i < pruner->preserved_names.size; i++) {
    if (holm_str_equal(holm_op_name(op),
                       holm_attr_as_str(pruner->preserved_names.data[i])))
      return true;
  }
  return false;
}

// The two halves of a back edge go together, unless the sink is in an inner
// graph, whose pruning cannot erase the source.
static bool must_execute(const HolmOp *op) {
  if (holm_op_is(op, HOLM_TF_EXECUTOR_SINK))
    return holm_value_block(holm_op_operand(op, 0)) != holm_op_block(op);
  return holm_op_has_trait(op, HOLM_TRAIT_MUST_EXECUTE) &&
         !holm_op_is(op, HOLM_TF_EXECUTOR_SOURCE);
}

static bool is_root(const Pruner *pruner, HolmOp *node) {
  HOLM_WALK (op, node) {
    if (is_preserved(pruner, op) || must_execute(op) ||
        holm_node_is_addressed(op))
      return true;
  }
  return !holm_op_next(node);
}

static void mark_needed(Pruner *pruner, HolmOp *root) {
  HOLM_PUSH(pruner->arena, &pruner->pending, root);
  while (pruner->pending.size) {
    HolmOp *node = HOLM_POP(&pruner->pending);
    bool *is_needed = holm_table_op(pruner->is_needed, node);
    if (*is_needed) continue;
    *is_needed = true;
    holm_op_collect_producers(pruner->arena, node, &pruner->pending);
    if (holm_op_is(node, HOLM_TF_EXECUTOR_SOURCE))
      HOLM_PUSH(pruner->arena, &pruner->pending,
                holm_tf_executor_sink_of(node));
  }
}

// Returns the number of nodes that it erased.
static size_t prune(Pruner *pruner, const HolmBlock *body) {
  HOLM_FOR_OPS (node, body) {
    if (is_root(pruner, node)) mark_needed(pruner, node);
  }
  size_t num_erased = 0;
  // Backward, so that users go before what they use.
  for (HolmOp *node = holm_block_last(body), *previous; node; node = previous) {
    previous = holm_op_prev(node);
    if (*(bool *)holm_table_op(pruner->is_needed, node)) continue;
    holm_op_erase(node);
    num_erased++;
  }
  return num_erased;
}

static bool run(HolmPass *pass, HolmOp *func) {
  // While the edges are only listed, the graph does not show what is needed.
  if (has_unknown_fetches(func) || holm_edges_are_remembered(func)) return true;
  HolmArena *arena = holm_pass_arena(pass);
  Pruner pruner = {.arena = arena,
                   .preserved_names = holm_pass_list(pass, OPS_TO_PRESERVE),
                   .is_needed = holm_table_create(arena, sizeof(bool))};
  // Inner graphs first, as what they lose no longer keeps outer nodes.
  HOLM_WALK (op, func) {
    if (holm_op_is(op, HOLM_TF_EXECUTOR_GRAPH))
      holm_pass_add_statistic(pass, NODES_ERASED,
                              prune(&pruner, holm_tf_executor_body(op)));
  }
  return true;
}

static const HolmOptionDef OPTIONS[] = {
    {OPS_TO_PRESERVE, HOLM_OPTION_LIST, NULL,
     "Full names of ops to keep even if nothing fetches them"},
};

static const HolmStatisticDef STATISTICS[] = {
    {NODES_ERASED, "Islands and other nodes that were erased"},
};

HOLM_PASS_PLUGIN(.name = "tf-executor-graph-pruning",
                 .summary = "Erase the nodes of a graph that nothing fetches",
                 .anchor = HOLM_FUNC, .is_thread_safe = true,
                 .needs = "dialect:func dialect:tf_executor", .run = run,
                 .options = HOLM_ROWS(OPTIONS),
                 .statistics = HOLM_ROWS(STATISTICS));
