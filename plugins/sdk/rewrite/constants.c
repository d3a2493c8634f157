// The *home* of a constant is the entry block of the nearest region that it may
// not leave. Each new constant goes to the very front of its home, unless only
// constants precede it there. That reverses them, as TensorFlow's tests expect.

#include "holm/sdk/constants.h"

#include "holm/dialects/tf_executor.h"
#include "holm/interfaces/control_flow.h"
#include "holm/sdk/edges.h"
#include "holm/sdk/hash.h"
#include "holm/sdk/nodes.h"
#include "holm/sdk/significant_attrs.h"

typedef struct Constant {
  HolmOp *op;
  HolmBlock *home;
  const HolmAttr *meaning;
  struct Constant *next;  // With the same hash.
} Constant;

typedef HOLM_LIST(Constant) ConstantList;

// An op without a definition might be isolated.
static bool keeps_constants(const HolmOp *op) {
  return !holm_op_is_defined(op) || holm_flow_is_isolated(op) ||
         holm_op_is(op, HOLM_TF_EXECUTOR_ISLAND);
}

// Besides the value, it matters where a constant is placed, and which cluster
// or other group its underscored attributes make it a member of.
static bool has_meaning(HolmNamedAttr entry) {
  HolmStr name = holm_attr_as_str(entry.name);
  if (holm_str_is(name, "device"))
    return holm_attr_as_str(entry.value).size > 0;
  return !holm_str_is(name, "dtype") && !holm_str_is(name, "name") &&
         !holm_str_is(name, "_output_shapes");
}

// Most constants have the attributes of an earlier one, and those are in
// `known`.
static const HolmAttr *meaning_of(HolmSignificance *significance,
                                  HolmMap *known, const HolmOp *constant) {
  const HolmAttr *attrs =
      holm_significant_attrs(significance, holm_op_attrs(constant));
  const HolmAttr *meaning = holm_map_get(known, attrs);
  if (meaning) return meaning;
  meaning = attrs;
  for (size_t i = 0; i < holm_dict_size(attrs); i++) {
    HolmNamedAttr entry = holm_dict_entry(attrs, i);
    if (!has_meaning(entry))
      meaning = holm_dict_with(meaning, holm_attr_as_str(entry.name), NULL);
  }
  holm_map_set(known, attrs, (void *)meaning);
  return meaning;
}

static bool is_constant(const HolmOp *op) {
  return holm_op_has_trait(op, HOLM_TRAIT_CONSTANT) &&
         holm_op_num_results(op) == 1 && !holm_op_num_operands(op) &&
         !holm_op_num_regions(op);
}

static ConstantList find_constants(HolmArena *arena, HolmOp *root) {
  HolmTable *homes = holm_table_create(arena, sizeof(HolmBlock *));
  HolmSignificance *significance =
      holm_significance_create(holm_op_context(root), arena);
  HolmMap *meanings = holm_map_create(arena);
  HolmWaiting waiting = holm_waiting_create(arena);
  ConstantList constants = {0};
  HOLM_WALK_PRE (op, root) {
    if (op == root || !(holm_op_num_regions(op) || is_constant(op))) continue;
    const HolmOp *parent = holm_op_parent(op);
    HolmBlock *home =
        parent == root || keeps_constants(parent)
            ? holm_region_first(holm_block_region(holm_op_block(op)))
            : *(HolmBlock **)holm_table_op(homes, parent);
    if (is_constant(op)) {
      if (holm_node_is_addressed(op) || holm_node_waits(waiting, op)) continue;
      HOLM_PUSH(
          arena, &constants,
          (Constant){op, home, meaning_of(significance, meanings, op), NULL});
    } else {
      *(HolmBlock **)holm_table_op(homes, op) = home;
    }
  }
  return constants;
}

static bool are_equal(const Constant *a, const Constant *b) {
  return a->home == b->home && a->meaning == b->meaning &&
         holm_op_result_type(a->op, 0) == holm_op_result_type(b->op, 0) &&
         holm_str_equal(holm_op_name(a->op), holm_op_name(b->op));
}

// Returns the first constant that equals `constant`, which may be itself.
static const Constant *intern(HolmMap *known, Constant *constant) {
  uint64_t hash = holm_hash_add_pointer(0, constant->home);
  hash = holm_hash_add_pointer(hash, constant->meaning);
  hash = holm_hash_add_pointer(hash, holm_op_result_type(constant->op, 0));
  constant->next = holm_map_get(known, holm_hash_key(hash));
  for (const Constant *other = constant->next; other; other = other->next) {
    if (are_equal(constant, other)) return other;
  }
  holm_map_set(known, holm_hash_key(hash), constant);
  return constant;
}

// The constants before this one have been moved already.
static void move_home(const Constant *constant) {
  const HolmOp *prev = holm_op_prev(constant->op);
  if (holm_op_block(constant->op) != constant->home ||
      (prev && !is_constant(prev)))
    holm_op_move_before(constant->op, holm_block_first(constant->home));
}

size_t holm_gather_constants(HolmArena *arena, HolmOp *root) {
  ConstantList constants = find_constants(arena, root);
  HolmMap *known = holm_map_create(arena);
  size_t num_merged = 0;
  for (size_t i = 0; i < constants.size; i++) {
    Constant *constant = &constants.data[i];
    const Constant *first = holm_op_is_irreplaceable(constant->op)
                                ? constant
                                : intern(known, constant);
    if (first == constant) {
      move_home(constant);
    } else {
      holm_op_replace_with(constant->op, first->op);
      num_merged++;
    }
  }
  return num_merged;
}
