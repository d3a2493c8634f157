// Values that are known to be equal form the classes of a union-find forest.
// Finding one invariant joins classes and can so reveal others, so each carried
// value watches the classes that its test compares. A test can only start to
// hold when two of those join, so it is enough to wake the smaller group of
// watchers, and the time is O(n log n).

#include "plugins/sdk/loops/invariants.h"

#include "holm/dialects/tf.h"
#include "holm/interfaces/control_flow.h"
#include "holm/sdk/nodes.h"
#include "holm/sdk/union_find.h"

typedef struct Entry {
  uint32_t number;  // In the partition, from 1.
  bool is_invariant;
} Entry;

typedef struct Search {
  HolmArena *arena;
  HolmTable *entries;
  HolmUnionFind classes;
  HOLM_LIST(HolmValueList *) watchers;  // By class.
  HolmMap *constants;     // From an attribute to the first value that has it.
  HolmValueList results;  // Each stands for the value that its loop carries.
  HolmValueList untested;
} Search;

static Entry *entry_of(Search *search, const HolmValue *value) {
  return holm_table_value(search->entries, value);
}

static size_t class_of(Search *search, const HolmValue *value) {
  Entry *entry = entry_of(search, value);
  if (!entry->number) {
    entry->number =
        1 + (uint32_t)holm_union_find_add(search->arena, &search->classes);
    HOLM_PUSH(search->arena, &search->watchers, NULL);
  }
  return holm_union_find_root(&search->classes, entry->number - 1);
}

static HolmValueList watchers_of(const Search *search, size_t set) {
  const HolmValueList *watchers = search->watchers.data[set];
  return watchers ? *watchers : (HolmValueList){0};
}

static void watch(Search *search, size_t set, HolmValue *result) {
  HolmValueList **watchers = &search->watchers.data[set];
  if (!*watchers) *watchers = HOLM_NEW(search->arena, HolmValueList, 1);
  HOLM_PUSH(search->arena, *watchers, result);
}

static void unite(Search *search, const HolmValue *a, const HolmValue *b) {
  size_t small = class_of(search, a);
  size_t large = class_of(search, b);
  if (small == large) return;
  if (watchers_of(search, small).size > watchers_of(search, large).size) {
    size_t larger = small;
    small = large;
    large = larger;
  }
  holm_union_find_join(&search->classes, large, small);
  HolmValueList woken = watchers_of(search, small);
  for (size_t i = 0; i < woken.size; i++) watch(search, large, woken.data[i]);
  HOLM_PUSH_ALL(search->arena, &search->untested, woken);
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

// What a loop starts with, what its body gets, and what its body yields.
typedef struct Stages {
  HolmValue *start;
  HolmValue *current;
  HolmValue *next;
} Stages;

static Stages stages_of(const HolmValue *result) {
  const HolmOp *loop = holm_value_op(result);
  const HolmBlock *body = holm_op_body(loop, holm_op_num_regions(loop) - 1);
  size_t index = holm_value_index(result);
  return (Stages){holm_flow_input(loop, index),
                  holm_flow_arg(loop, body, index),
                  holm_flow_yielded(body, index)};
}

// Returns whether the value is now known to be invariant.
static bool test(Search *search, HolmValue *result) {
  if (entry_of(search, result)->is_invariant) return true;
  Stages stages = stages_of(result);
  size_t next = class_of(search, stages.next);
  if (next != class_of(search, stages.current) &&
      next != class_of(search, stages.start))
    return false;
  entry_of(search, result)->is_invariant = true;
  unite(search, result, stages.start);
  const HolmOp *loop = holm_value_op(result);
  for (size_t i = 0; i < holm_op_num_regions(loop); i++) {
    unite(search,
          holm_flow_arg(loop, holm_op_body(loop, i), holm_value_index(result)),
          stages.start);
  }
  return true;
}

static void add_result(Search *search, HolmValue *result) {
  if (test(search, result)) return;
  Stages stages = stages_of(result);
  watch(search, class_of(search, stages.start), result);
  watch(search, class_of(search, stages.current), result);
  watch(search, class_of(search, stages.next), result);
}

HolmValueList holm_find_invariants(HolmArena *arena, HolmOp *root,
                                   HolmOpList loops) {
  HolmArena *scratch = holm_arena_create();
  Search search = {.arena = scratch,
                   .entries = holm_table_create(scratch, sizeof(Entry)),
                   .constants = holm_map_create(scratch)};
  HolmTable *is_listed = holm_table_create(scratch, sizeof(bool));
  for (size_t i = 0; i < loops.size; i++)
    *(bool *)holm_table_op(is_listed, loops.data[i]) = true;
  HOLM_WALK_PRE (op, root) {
    if (holm_node_is_fed(op)) continue;
    if (holm_tf_is_identity(op)) {
      add_identity(&search, op);
    } else if (holm_op_is(op, HOLM_TF_CONST)) {
      add_constant(&search, op);
    } else if (holm_op_num_regions(op) &&
               *(bool *)holm_table_op(is_listed, op)) {
      for (size_t i = 0; i < holm_op_num_results(op); i++)
        HOLM_PUSH(scratch, &search.results, holm_op_result(op, i));
    }
  }
  for (size_t i = 0; i < search.results.size; i++)
    add_result(&search, search.results.data[i]);
  while (search.untested.size) test(&search, HOLM_POP(&search.untested));

  HolmValueList invariants = {0};
  for (size_t i = 0; i < search.results.size; i++) {
    if (entry_of(&search, search.results.data[i])->is_invariant)
      HOLM_PUSH(arena, &invariants, search.results.data[i]);
  }
  holm_arena_destroy(scratch);
  return invariants;
}
