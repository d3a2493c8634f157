#include "holm/sdk/hoist.h"

#include "holm/sdk/device_name.h"
#include "holm/sdk/edges.h"
#include "holm/sdk/islands.h"
#include "holm/sdk/nodes.h"
#include "holm/sdk/sharing.h"

// What is known of a function or a graph.
typedef struct Facts {
  bool is_searched;
  bool has_only_islands;
  bool has_listed_edges;
} Facts;

struct HolmHoister {
  HolmArena *arena;
  const HolmEffects *effects;
  HolmSymbols *symbols;  // NULL if functions may not change.
  HolmSharing *sharing;
  HolmTable *facts;
  HolmWaiting waiting;
  bool moves_reads;
};

HolmHoister *holm_hoister_create(HolmPass *pass, HolmOp *root) {
  const HolmCalls *calls = holm_calls_get(holm_pass_analyses(pass));
  const HolmEffects *effects =
      calls ? holm_effects_get(holm_pass_analyses(pass)) : NULL;
  if (!effects) return NULL;
  HolmArena *arena = holm_pass_arena(pass);
  HolmHoister *self = HOLM_NEW(arena, HolmHoister, 1);
  *self = (HolmHoister){.arena = arena,
                        .effects = effects,
                        .facts = holm_table_create(arena, sizeof(Facts)),
                        .waiting = holm_waiting_create(arena)};
  if (holm_op_has_trait(root, HOLM_TRAIT_SYMBOL_TABLE)) {
    self->symbols = calls->symbols;
    self->sharing = holm_sharing_create(arena, calls, root);
  }
  return self;
}

void holm_hoister_include_reads(HolmHoister *hoister) {
  hoister->moves_reads = true;
}

static Facts *facts_of(const HolmHoister *self, const HolmOp *op) {
  return holm_table_op(self->facts, op);
}

static bool is_constant(const HolmOp *op) {
  return holm_op_has_trait(op, HOLM_TRAIT_CONSTANT);
}

// Among Switch and Merge nodes, where an op is also says whether it runs.
static bool has_switches(const HolmHoister *self, const HolmOp *graph) {
  if (!holm_op_is(graph, HOLM_TF_EXECUTOR_GRAPH)) return false;
  Facts *facts = facts_of(self, graph);
  if (!facts->is_searched)
    facts->has_only_islands = holm_tf_executor_has_only_islands(graph);
  facts->is_searched = true;
  return !facts->has_only_islands;
}

// ## Finding

typedef struct Search {
  HolmHoister *hoister;
  const HolmOp *loop;
  bool (*accepts)(const HolmOp *op);
  // From each invariant value in the loop to its origin: an input of the loop,
  // a value from outside, or a result of an invariant op.
  HolmMap *origins;
  HolmMap *blocks;   // The bodies, and the blocks of the wrappers in them.
  HolmMap *written;  // The resources that the loop writes, or NULL for any.
  HolmOpList ops;
} Search;

static bool is_plain_wrapper(const HolmOp *op) {
  return holm_flow_kind(op) == HOLM_FLOW_WRAPPER &&
         !holm_flow_has(op, HOLM_FLOW_PLACES | HOLM_FLOW_FIXED) &&
         !holm_flow_inputs(op).count && holm_flow_is_regular(NULL, op);
}

// The value that identities and wrappers hand on as `value`.
static const HolmValue *look_through(const HolmValue *value) {
  for (const HolmOp *op; (op = holm_value_op(value));) {
    size_t index = holm_value_index(value);
    if (is_plain_wrapper(op)) {
      value = holm_flow_yielded(holm_op_body(op, 0), index);
    } else if (holm_tf_is_identity(op) && !holm_node_is_fed(op)) {
      value = holm_op_operand(op, index);
    } else {
      break;
    }
  }
  return value;
}

static HolmValue *origin_of(const Search *search, HolmValue *value) {
  return holm_map_get(search->blocks, holm_value_block(value))
             ? holm_map_get(search->origins, value)
             : value;
}

static HolmMap *find_written(const HolmHoister *self, const HolmOp *loop) {
  HolmFootprint footprint = holm_effects_of(self->effects, loop);
  HolmMap *written = holm_map_create(self->arena);
  for (size_t i = 0; i < footprint.num_accesses; i++) {
    const HolmAccess *access = &footprint.accesses[i];
    if (access->actual != HOLM_ACCESS_WRITE) continue;
    if (!access->resource) return NULL;
    holm_map_set(written, access->resource, written);
  }
  return written;
}

static bool reads_unwritten(const Search *search, HolmFootprint footprint) {
  if (!search->written || footprint.level != HOLM_ACCESS_READ) return false;
  for (size_t i = 0; i < footprint.num_accesses; i++) {
    const HolmResource *resource = footprint.accesses[i].resource;
    if (!resource || resource->kind != HOLM_RESOURCE_SHARED ||
        holm_map_get(search->written, resource))
      return false;
  }
  return true;
}

static bool may_move(const Search *search, const HolmOp *op) {
  const HolmHoister *hoister = search->hoister;
  if (!holm_op_num_results(op) || holm_op_num_regions(op) ||
      holm_may_call(op) || holm_node_is_addressed(op) ||
      holm_op_attr(op, HOLM_TF_COLOCATION_ATTR) ||
      holm_node_waits(hoister->waiting, op) ||
      !holm_op_may_sit_in(op, holm_op_name(holm_op_parent(search->loop))))
    return false;
  HolmFootprint footprint = holm_effects_of(hoister->effects, op);
  return (!footprint.level || reads_unwritten(search, footprint)) &&
         !footprint.must_execute && (!search->accepts || search->accepts(op));
}

static void search_op(Search *search, HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    if (!origin_of(search, holm_op_operand(op, i))) return;
  }
  if (!may_move(search, op)) return;
  // An identity is no work, and not worth a carried value.
  bool is_identity = holm_tf_is_identity(op);
  if (!is_identity) HOLM_PUSH(search->hoister->arena, &search->ops, op);
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    HolmValue *result = holm_op_result(op, i);
    if (is_identity && holm_value_type(result) != holm_op_operand_type(op, i))
      continue;
    holm_map_set(
        search->origins, result,
        is_identity ? origin_of(search, holm_op_operand(op, i)) : result);
  }
}

// The parser bounds how deeply regions nest, and so this recursion.
static void search_block(Search *search, HolmBlock *block) {
  holm_map_set(search->blocks, block, block);
  HOLM_FOR_OPS (op, block) {
    if (!is_plain_wrapper(op)) {
      search_op(search, op);
    } else if (!holm_op_num_operands(op) &&
               !has_switches(search->hoister, op)) {
      HolmBlock *inner = holm_op_body(op, 0);
      search_block(search, inner);
      for (size_t i = 0; i < holm_flow_num_results(op); i++)
        holm_map_set(search->origins, holm_op_result(op, i),
                     origin_of(search, holm_flow_yielded(inner, i)));
    }
  }
}

// A gradient that has been made for a loop knows its values by position.
static bool can_carry_more(HolmSymbols *symbols, const HolmOp *loop) {
  const HolmAttr *count = holm_op_attr(loop, HOLM_TF_NUM_ORIGINAL_OUTPUTS_ATTR);
  return holm_flow_is_editable(symbols, loop) &&
         (!count ||
          (uint64_t)holm_attr_as_int(count) == holm_op_num_results(loop));
}

static bool can_hoist_from(const HolmHoister *self, const HolmOp *loop) {
  if (!holm_flow_is_loop(loop) || holm_flow_has(loop, HOLM_FLOW_PLACES) ||
      !holm_flow_is_regular(self->symbols, loop) ||
      has_switches(self, holm_op_parent(holm_op_parent(loop))))
    return false;
  for (size_t i = 0; i < holm_flow_num_bodies(loop); i++) {
    if (holm_op_ancestor_in(loop, holm_flow_block(self->symbols, loop, i)))
      return false;
  }
  return !holm_flow_is_isolated(loop) || can_carry_more(self->symbols, loop);
}

static Search find(HolmHoister *self, const HolmOp *loop,
                   bool (*accepts)(const HolmOp *op)) {
  Search search = {.hoister = self, .loop = loop, .accepts = accepts};
  if (!can_hoist_from(self, loop)) return search;
  search.origins = holm_map_create(self->arena);
  search.blocks = holm_map_create(self->arena);
  if (self->moves_reads) search.written = find_written(self, loop);
  size_t num_bodies = holm_flow_num_bodies(loop);
  const HolmBlock *last = holm_flow_block(self->symbols, loop, num_bodies - 1);
  for (size_t i = 0; i < num_bodies; i++) {
    HolmBlock *body = holm_flow_block(self->symbols, loop, i);
    if (holm_map_get(search.blocks, body)) continue;
    for (size_t j = 0; j < holm_op_num_results(loop); j++) {
      HolmValue *arg = holm_flow_arg(loop, body, j);
      HolmValue *input = holm_flow_input(loop, j);
      if (holm_value_type(arg) == holm_value_type(input) &&
          look_through(holm_flow_yielded(last, j)) ==
              holm_flow_arg(loop, last, j))
        holm_map_set(search.origins, arg, input);
    }
    search_block(&search, body);
  }
  return search;
}

// ## Moving

static void unshare_callees(const HolmHoister *self, HolmOp *loop) {
  for (size_t i = 0; i < holm_flow_num_bodies(loop); i++) {
    const HolmOp *func = holm_flow_function(self->symbols, loop, i);
    if (holm_sharing_is_shared(self->sharing, func))
      holm_sharing_copy_callee(self->sharing, loop, i,
                               holm_attr_as_str(holm_symbol_name(func)));
  }
}

// The island of the loop is about to hold more than one op.
static void remember_edges(const HolmHoister *self, const HolmOp *loop) {
  HolmOp *func = holm_func_around(loop);
  if (!func || facts_of(self, func)->has_listed_edges) return;
  facts_of(self, func)->has_listed_edges = true;
  holm_edges_remember(func);
}

// Puts a copy of each op before the loop. Returns a map from each result to its
// copy.
static HolmMap *copy_out(const Search *search, HolmOp *loop,
                         HolmOpList *copies) {
  HolmArena *arena = search->hoister->arena;
  HolmMap *outside = holm_map_create(arena);
  for (size_t i = 0; i < search->ops.size; i++) {
    const HolmOp *op = search->ops.data[i];
    HolmOp *copy = holm_op_clone(op, outside);
    for (size_t j = 0; j < holm_op_num_operands(op); j++) {
      HolmValue *origin = origin_of(search, holm_op_operand(op, j));
      HolmValue *moved = holm_map_get(outside, origin);
      holm_op_set_operand(copy, j, moved ? moved : origin);
    }
    holm_op_inherit_placement(arena, copy, loop);
    holm_op_move_before(copy, loop);
    HOLM_PUSH(arena, copies, copy);
  }
  return outside;
}

// Erases an op that is unused, and an island that it leaves empty and idle.
static void erase(HolmOp *op) {
  HolmOp *parent = holm_op_parent(op);
  holm_op_erase(op);
  if (holm_op_is(parent, HOLM_TF_EXECUTOR_ISLAND) &&
      holm_island_is_empty(parent) &&
      !holm_value_is_used(holm_tf_executor_control(parent)))
    holm_op_dissolve(parent, 0);
}

// Erases the ops that only others of them use, and returns the results of the
// rest. A constant is cheaper to keep than to carry.
static HolmValueList erase_unneeded(HolmArena *arena, HolmOpList ops,
                                    bool carries, HolmOpList *needed,
                                    size_t *num_kept) {
  HolmValueList values = {0};
  for (size_t i = ops.size; i--;) {
    HolmOp *op = ops.data[i];
    HolmOp *node = holm_op_parent(op);
    if (holm_tf_executor_wrapped_op(node) != op) node = op;
    if (!holm_op_is_used(node)) {
      holm_op_erase(node);
    } else if (carries && is_constant(op)) {
      ++*num_kept;
    } else {
      holm_op_set_operands(op, (HolmValueList){0});
      HOLM_PUSH(arena, needed, op);
      for (size_t j = 0; j < holm_op_num_results(op); j++) {
        if (holm_value_is_used(holm_op_result(op, j)))
          HOLM_PUSH(arena, &values, holm_op_result(op, j));
      }
    }
  }
  return values;
}

// Makes the loop carry `values`, and replaces each with its argument in the
// body that holds the value of `inner` at the same position.
static void carry_in(HolmHoister *self, HolmOp *loop, HolmValueList inner,
                     HolmValueList values) {
  size_t first = holm_op_num_results(loop);
  loop = holm_flow_add_inputs(self->arena, self->symbols, loop, values);
  for (size_t i = 0; i < holm_flow_num_bodies(loop); i++) {
    const HolmBlock *body = holm_flow_block(self->symbols, loop, i);
    for (size_t j = 0; j < inner.size; j++) {
      if (holm_op_ancestor_in(holm_value_op(inner.data[j]), body))
        values.data[j] = holm_flow_arg(loop, body, first + j);
    }
  }
}

static bool has_work(HolmOpList ops, bool carries) {
  for (size_t i = 0; i < ops.size; i++) {
    if (!carries || !is_constant(ops.data[i])) return true;
  }
  return false;
}

size_t holm_hoist(HolmHoister *hoister, HolmOp *loop,
                  bool (*accepts)(const HolmOp *op)) {
  HolmArena *arena = hoister->arena;
  Search search = find(hoister, loop, accepts);
  bool carries = holm_flow_is_isolated(loop);
  if (!has_work(search.ops, carries)) return 0;
  if (holm_flow_has_callees(loop)) {
    unshare_callees(hoister, loop);
    search = find(hoister, loop, accepts);
  }
  remember_edges(hoister, loop);
  HolmOpList copies = {0};
  const HolmMap *outside = copy_out(&search, loop, &copies);

  HolmOpList needed = {0};
  size_t num_kept = 0;
  HolmValueList inner =
      erase_unneeded(arena, search.ops, carries, &needed, &num_kept);
  HolmValueList values = {0};
  for (size_t i = 0; i < inner.size; i++)
    HOLM_PUSH(arena, &values, holm_map_get(outside, inner.data[i]));
  if (carries && values.size) carry_in(hoister, loop, inner, values);
  for (size_t i = 0; i < inner.size; i++)
    holm_value_replace_uses(inner.data[i], values.data[i]);
  for (size_t i = 0; i < needed.size; i++) erase(needed.data[i]);
  while (copies.size) {
    HolmOp *copy = HOLM_POP(&copies);
    if (!holm_op_is_used(copy)) holm_op_erase(copy);
  }
  return search.ops.size - num_kept;
}
