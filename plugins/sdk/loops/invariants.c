// Values that are known to be equal form the classes of a union-find forest.
// Finding one invariant joins classes and can so reveal others, so each lane
// watches the classes that its test compares. A test can only start to hold
// when two of those join, so it is enough to wake the smaller group of
// watchers, and the time is O(n log n).

#include "plugins/sdk/loops/invariants.h"

#include "holm/dialects/tf.h"
#include "holm/sdk/lanes.h"
#include "holm/sdk/nodes.h"

typedef struct Class {
  struct Class *parent;  // NULL in a root.
  HolmValueList *watchers;
  bool is_invariant;  // Of the entry's own value, if that is a lane.
} Class;

typedef struct Search {
  HolmArena *arena;
  HolmTable *classes;
  HolmMap *constants;  // From an attribute to the first value that has it.
  HolmValueList lanes;
  HolmValueList untested;
  HolmValueList outputs;
} Search;

static Class *entry_of(Search *search, const HolmValue *value) {
  return holm_table_value(search->classes, value);
}

static Class *class_of(Search *search, const HolmValue *value) {
  Class *set = entry_of(search, value);
  for (; set->parent; set = set->parent) {
    if (set->parent->parent) set->parent = set->parent->parent;
  }
  return set;
}

static size_t num_watchers(const Class *set) {
  return set->watchers ? set->watchers->size : 0;
}

static void watch(Search *search, Class *set, HolmValue *lane) {
  if (!set->watchers) set->watchers = HOLM_NEW(search->arena, HolmValueList, 1);
  HOLM_PUSH(search->arena, set->watchers, lane);
}

static void unite(Search *search, const HolmValue *a, const HolmValue *b) {
  Class *small = class_of(search, a);
  Class *large = class_of(search, b);
  if (small == large) return;
  if (num_watchers(small) > num_watchers(large)) {
    Class *larger = small;
    small = large;
    large = larger;
  }
  small->parent = large;
  for (size_t i = 0; i < num_watchers(small); i++) {
    watch(search, large, small->watchers->data[i]);
    HOLM_PUSH(search->arena, &search->untested, small->watchers->data[i]);
  }
}

static void add_identity(Search *search, const HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    // The identity of a reference is a snapshot, which later writes miss.
    if (!holm_tf_type_is_ref(holm_op_operand_type(op, i)))
      unite(search, holm_op_result(op, i), holm_op_operand(op, i));
  }
}

static void add_constant(Search *search, const HolmOp *op) {
  const HolmAttr *value = holm_op_attr(op, "value");
  const HolmValue *first = holm_map_get(search->constants, value);
  if (first) {
    unite(search, holm_op_result(op, 0), first);
  } else {
    holm_map_set(search->constants, value, holm_op_result(op, 0));
  }
}

// What a lane starts with, what its body gets, and what its body yields.
typedef struct Stations {
  HolmValue *start;
  HolmValue *current;
  HolmValue *next;
} Stations;

static Stations stations_of(const HolmValue *lane) {
  const HolmOp *loop = holm_value_op(lane);
  const HolmBlock *body = holm_tf_while_body(loop);
  size_t index = holm_value_index(lane);
  return (Stations){holm_op_operand(loop, index), holm_block_arg(body, index),
                    holm_op_operand(holm_block_terminator(body), index)};
}

// Returns whether the lane is now known to be invariant.
static bool test(Search *search, HolmValue *lane) {
  if (entry_of(search, lane)->is_invariant) return true;
  Stations stations = stations_of(lane);
  const Class *next = class_of(search, stations.next);
  if (next != class_of(search, stations.current) &&
      next != class_of(search, stations.start))
    return false;
  entry_of(search, lane)->is_invariant = true;
  holm_lane_collect_outputs(search->arena, lane, &search->outputs);
  while (search->outputs.size)
    unite(search, HOLM_POP(&search->outputs), stations.start);
  return true;
}

static void add_lane(Search *search, HolmValue *lane) {
  if (test(search, lane)) return;
  Stations stations = stations_of(lane);
  watch(search, class_of(search, stations.start), lane);
  watch(search, class_of(search, stations.current), lane);
  watch(search, class_of(search, stations.next), lane);
}

HolmValueList holm_find_invariants(HolmArena *arena, HolmOp *root) {
  Search search = {.arena = arena,
                   .classes = holm_table_create(arena, sizeof(Class)),
                   .constants = holm_map_create(arena)};
  HOLM_WALK_PRE (op, root) {
    if (holm_node_is_fed(op)) continue;
    if (holm_tf_is_identity(op)) {
      add_identity(&search, op);
    } else if (holm_op_is(op, HOLM_TF_CONST)) {
      add_constant(&search, op);
    } else if (holm_op_is(op, HOLM_TF_WHILE_REGION)) {
      for (size_t i = 0; i < holm_op_num_results(op); i++)
        HOLM_PUSH(arena, &search.lanes, holm_op_result(op, i));
    }
  }
  for (size_t i = 0; i < search.lanes.size; i++)
    add_lane(&search, search.lanes.data[i]);
  while (search.untested.size) test(&search, HOLM_POP(&search.untested));

  HolmValueList invariants = {0};
  for (size_t i = 0; i < search.lanes.size; i++) {
    if (entry_of(&search, search.lanes.data[i])->is_invariant)
      HOLM_PUSH(arena, &invariants, search.lanes.data[i]);
  }
  return invariants;
}
