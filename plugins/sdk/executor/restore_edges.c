// The entries are visited in their order, which is that of the old graph. Each
// gets an *exit*: a node that runs after it and after all that it waited for.
// That is its own node, unless a pass has removed that or moved it up.

#include "holm/dialects/tf_executor.h"
#include "holm/sdk/edges.h"
#include "holm/sdk/effect_order.h"
#include "holm/sdk/islands.h"
#include "holm/sdk/location_names.h"
#include "holm/sdk/nodes.h"

enum { MAX_BYPASSED = 16 };

typedef struct Entry {
  const HolmAttr *attr;
  HolmOp *node;      // The node that holds its op now, or NULL.
  HolmOpList parts;  // The unlisted effects that count as parts of it.
  HolmOp *exit;      // NULL if there is nothing to wait for.
} Entry;

typedef struct Note {
  size_t position;  // A join has that of the last old node before it.
  Entry *entry;     // One of those that the node holds.
  // The last node that was seen to take a result of this one, and the last
  // that was given its control edge.
  const HolmOp *consumer;
  const HolmOp *follower;
} Note;

typedef struct Restorer {
  HolmArena *arena;
  const HolmEffects *effects;
  HolmOpList nodes;  // The last is the fetch.
  HolmTable *notes;
  HolmTable *takers;  // For each value, the last node that was seen to take it.
  HOLM_LIST(Entry) entries;
  HolmMap *by_key;
  HolmOpList joins;
  HolmOpList awaited;  // Used again for each entry.
  bool has_nested_nodes;
  bool has_changed_effects;
} Restorer;

static Note *note_of(const Restorer *self, const HolmOp *node) {
  return holm_table_op(self->notes, node);
}

static const HolmAttr *field(const Entry *entry, const char *name) {
  return holm_dict_get(entry->attr, holm_str(name));
}

static HolmOp *fetch_of(const Restorer *self) {
  return self->nodes.data[self->nodes.size - 1];
}

static bool is_effect(const Restorer *self, const HolmOp *node) {
  const HolmOp *op = holm_tf_executor_wrapped_op(node);
  return op && holm_op_has_effects(self->effects, op);
}

// ## Nodes

static bool split_islands(HolmArena *arena, const HolmBlock *graph) {
  HOLM_FOR_OPS (node, graph) holm_node_drop_controls(arena, node);
  HOLM_FOR_OPS (node, graph) {
    if (!holm_op_is(node, HOLM_TF_EXECUTOR_ISLAND)) continue;
    if (holm_island_is_empty(node) &&
        !holm_value_is_used(holm_tf_executor_control(node))) {
      holm_op_dissolve(node, 0);
    } else if (!holm_island_split(arena, node)) {
      return false;
    }
  }
  return true;
}

// ## Which node holds which entry

static void read_entries(Restorer *self, const HolmOp *func) {
  HolmAttrList attrs = holm_attr_items(holm_op_attr(func, HOLM_TF_EDGES_ATTR));
  for (size_t i = 0; i < attrs.size; i++)
    HOLM_PUSH(self->arena, &self->entries, (Entry){.attr = attrs.data[i]});
  if (!attrs.size ||
      field(&self->entries.data[attrs.size - 1], HOLM_EDGES_NODE))
    HOLM_PUSH(self->arena, &self->entries, (Entry){0});
  for (size_t i = 0; i < self->entries.size; i++) {
    const HolmAttr *key = field(&self->entries.data[i], HOLM_EDGES_NODE);
    if (key) holm_map_set(self->by_key, key, &self->entries.data[i]);
  }
}

static bool claim(const Restorer *self, const HolmAttr *key, HolmOp *node) {
  Entry *entry = key ? holm_map_get(self->by_key, key) : NULL;
  if (!entry || entry->node) return false;
  entry->node = node;
  note_of(self, node)->entry = entry;
  return true;
}

static void claim_by_keys(Restorer *self, HolmOp *node) {
  HOLM_WALK (op, node) {
    if (holm_op_is(op, HOLM_TF_EXECUTOR_ISLAND)) continue;
    if (claim(self, holm_edges_key_of(op), node) && op != holm_node_op(node))
      self->has_nested_nodes = true;
  }
}

// An op that a pass made in the place of a node has that node's location.
static void claim_by_location(const Restorer *self, HolmOp *node) {
  const HolmOp *op = holm_node_op(node);
  if (note_of(self, node)->entry || holm_edges_key_of(op)) return;
  HolmStr name = holm_loc_node_name(self->arena, holm_op_loc(op));
  claim(self, holm_attr_string(holm_op_context(op), name), node);
}

static void find_holders(Restorer *self) {
  for (size_t i = 0; i < self->nodes.size; i++)
    claim_by_keys(self, self->nodes.data[i]);
  for (size_t i = self->nodes.size - 1; i--;)
    claim_by_location(self, self->nodes.data[i]);
  Entry *last = &self->entries.data[self->entries.size - 1];
  last->node = fetch_of(self);
  note_of(self, last->node)->entry = last;
}

// A list that was needed again has left joins, which have now lost their edges.
static void find_old_joins(Restorer *self) {
  for (size_t i = 0; i < self->nodes.size; i++) {
    HolmOp *node = self->nodes.data[i];
    const HolmOp *op = holm_tf_executor_wrapped_op(node);
    if (holm_op_is(op, "tf.NoOp") && !note_of(self, node)->entry &&
        !holm_edges_key_of(op))
      HOLM_PUSH(self->arena, &self->joins, node);
  }
}

static void find_parts(Restorer *self, bool assigns_them) {
  HolmOpList parts = {0};
  for (size_t i = 0; i < self->nodes.size; i++) {
    HolmOp *node = self->nodes.data[i];
    Entry *entry = note_of(self, node)->entry;
    if (entry) {
      entry->parts = parts;
      parts = (HolmOpList){0};
    } else if (is_effect(self, node)) {
      self->has_changed_effects = true;
      if (assigns_them) HOLM_PUSH(self->arena, &parts, node);
    }
  }
}

// ## Edges

static void note_inputs(const Restorer *self, HolmOp *node) {
  HOLM_WALK (user, node) {
    for (size_t i = 0; i < holm_op_num_operands(user); i++) {
      const HolmValue *input = holm_op_operand(user, i);
      *(HolmOp **)holm_table_value(self->takers, input) = node;
      if (holm_value_op(input))
        note_of(self, holm_value_op(input))->consumer = node;
    }
  }
}

static void await(Restorer *self, HolmOp *node) {
  if (node && holm_op_num_results(node))
    HOLM_PUSH(self->arena, &self->awaited, node);
}

static void await_controls(Restorer *self, const Entry *entry) {
  HolmAttrList keys = holm_attr_items(field(entry, HOLM_EDGES_AFTER));
  for (size_t i = 0; i < keys.size; i++) {
    const Entry *source = holm_map_get(self->by_key, keys.data[i]);
    if (source) await(self, source->exit);
  }
}

// Only an edge from a user of one output of a Switch is live just when that is.
static void await_branch(Restorer *self, HolmAttrList output,
                         const HolmOp *consumer) {
  const Entry *source = holm_map_get(self->by_key, output.data[0]);
  uint64_t index = (uint64_t)holm_attr_as_int(output.data[1]);
  if (!source || !source->node || index >= holm_op_num_results(source->node))
    return;
  HolmValue *value = holm_op_result(source->node, index);
  if (consumer && *(HolmOp **)holm_table_value(self->takers, value) == consumer)
    return;
  size_t position = note_of(self, source->node)->position;
  HolmOp *pivot = holm_value_op(
      holm_island_control_for(value, self->nodes.data[position + 1]));
  if (pivot != source->node) {
    note_of(self, pivot)->position = position;
    HOLM_PUSH(self->arena, &self->joins, pivot);
  }
  await(self, pivot);
}

// Awaits the inputs of `entry` that `consumer`, which may be NULL, does not
// take. A pure island that it has passed over need not run for its sake, so for
// as many as `budget` of those it awaits what they did.
static void await_inputs(Restorer *self, const Entry *entry,
                         const HolmOp *consumer, size_t *budget) {
  HolmAttrList keys = holm_attr_items(field(entry, HOLM_EDGES_INPUTS));
  for (size_t i = 0; i < keys.size; i++) {
    HolmAttrList output = holm_attr_items(keys.data[i]);
    if (output.size == 2) await_branch(self, output, consumer);
    const Entry *source = holm_map_get(self->by_key, keys.data[i]);
    if (!source || !source->exit ||
        (consumer && note_of(self, source->exit)->consumer == consumer))
      continue;
    if (!*budget || field(source, HOLM_EDGES_EFFECTS) ||
        (source->node && !holm_op_is(source->node, HOLM_TF_EXECUTOR_ISLAND))) {
      await(self, source->exit);
      continue;
    }
    --*budget;
    await_inputs(self, source, consumer, budget);
    await_controls(self, source);
  }
}

static void add_edge(const Restorer *self, const HolmOp *source, HolmOp *node) {
  Note *note = note_of(self, source);
  if (note->follower != node)
    holm_op_add_operand(node, holm_tf_executor_control(source));
  note->follower = node;
}

// Makes `node` wait for the awaited nodes above it, and leaves the others.
static void wait_for_earlier(Restorer *self, HolmOp *node) {
  size_t position = note_of(self, node)->position;
  size_t num_left = 0;
  for (size_t i = 0; i < self->awaited.size; i++) {
    HolmOp *source = self->awaited.data[i];
    if (note_of(self, source)->position < position) {
      add_edge(self, source, node);
    } else if (source != node) {
      self->awaited.data[num_left++] = source;
    }
  }
  self->awaited.size = num_left;
}

// Returns a node that follows all awaited ones, or NULL if there are none.
static HolmOp *join_awaited(Restorer *self) {
  HolmValueList controls = {0};
  size_t position = 0;
  for (size_t i = 0; i < self->awaited.size; i++) {
    Note *note = note_of(self, self->awaited.data[i]);
    if (i && self->awaited.data[i] == self->awaited.data[i - 1]) continue;
    HOLM_PUSH(self->arena, &controls,
              holm_tf_executor_control(self->awaited.data[i]));
    if (note->position > position) position = note->position;
  }
  if (controls.size < 2) return controls.size ? self->awaited.data[0] : NULL;
  HolmOp *join =
      holm_value_op(holm_island_join(self->nodes.data[position + 1], controls));
  holm_op_set_loc(holm_node_op(join), holm_op_loc(fetch_of(self)));
  note_of(self, join)->position = position;
  HOLM_PUSH(self->arena, &self->joins, join);
  return join;
}

static void restore_entry(Restorer *self, Entry *entry) {
  HolmOp *node = entry->node;
  HolmOp *first = entry->parts.size ? entry->parts.data[0] : node;
  self->awaited.size = 0;
  if (first) note_inputs(self, first);
  size_t budget = MAX_BYPASSED;
  await_inputs(self, entry, first, &budget);
  await_controls(self, entry);
  if (first) wait_for_earlier(self, first);
  for (size_t i = 0; i < entry->parts.size; i++)
    add_edge(self, entry->parts.data[i],
             i + 1 < entry->parts.size ? entry->parts.data[i + 1] : node);

  bool is_in_place = node && !self->awaited.size;
  self->has_changed_effects |= !is_in_place && field(entry, HOLM_EDGES_EFFECTS);
  if (node && !is_in_place && holm_op_num_results(node))
    HOLM_PUSH(self->arena, &self->awaited, node);
  entry->exit = is_in_place ? node : join_awaited(self);
}

// A node that was moved up may have passed one that it has to wait for.
static bool check_order(const Restorer *self, const Entry *entry) {
  if (!entry->node || entry->exit == entry->node ||
      !is_effect(self, entry->node))
    return true;
  return holm_op_error(holm_node_op(entry->node),
                       "now comes before a node that it has to wait for");
}

static void erase_unused_joins(Restorer *self) {
  while (self->joins.size) {
    HolmOp *join = HOLM_POP(&self->joins);
    if (!holm_op_is_used(join)) holm_op_erase(join);
  }
}

static bool restore_entries(Restorer *self, const HolmOp *func,
                            bool is_one_program) {
  HOLM_FOR_OPS (node, holm_tf_executor_body(holm_tf_executor_graph_of(func))) {
    note_of(self, node)->position = self->nodes.size;
    HOLM_PUSH(self->arena, &self->nodes, node);
  }
  read_entries(self, func);
  find_holders(self);
  if (self->has_nested_nodes) find_old_joins(self);
  find_parts(self, !is_one_program);
  for (size_t i = 0; i < self->entries.size; i++) {
    restore_entry(self, &self->entries.data[i]);
    if (!is_one_program && !check_order(self, &self->entries.data[i]))
      return false;
  }
  erase_unused_joins(self);
  return true;
}

static bool has_effect(const Restorer *self, const HolmOp *graph) {
  HOLM_FOR_OPS (node, holm_tf_executor_body(graph)) {
    if (is_effect(self, node)) return true;
  }
  return false;
}

static bool restore(Restorer *self, HolmOp *func) {
  const HolmOp *graph = holm_tf_executor_graph_of(func);
  if (!split_islands(self->arena, holm_tf_executor_body(graph))) return false;
  // Where there is a Switch, an edge also says what runs at all.
  bool is_one_program = !holm_func_is_session_graph(func) &&
                        holm_tf_executor_has_only_islands(graph);
  if (is_one_program &&
      !holm_attr_items(holm_op_attr(func, HOLM_TF_EDGES_ATTR)).size) {
    self->has_changed_effects = has_effect(self, graph);
  } else if (!restore_entries(self, func, is_one_program)) {
    return false;
  }
  // The edges of a node inside another will be needed again.
  if (!self->has_nested_nodes) holm_edges_forget(func);
  if (!is_one_program) return true;
  if (self->has_changed_effects &&
      !holm_graph_order_effects(self->arena, self->effects, graph))
    return false;
  holm_graph_fetch_effects(self->arena, self->effects, graph);
  return true;
}

bool holm_edges_restore(const HolmEffects *effects, HolmOp *func) {
  HolmArena *arena = holm_arena_create();
  Restorer self = {.arena = arena,
                   .effects = effects,
                   .notes = holm_table_create(arena, sizeof(Note)),
                   .takers = holm_table_create(arena, sizeof(HolmOp *)),
                   .by_key = holm_map_create(arena)};
  bool ok = restore(&self, func);
  holm_arena_destroy(arena);
  return ok;
}
