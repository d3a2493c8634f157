#include "plugins/passes/tpu/island_inlining/twins.h"

#include "plugins/passes/tpu/island_inlining/references.h"

typedef struct Comparer {
  Renaming as_seen_inside;  // Drops the nested module's name from a reference.
  HolmMap *counterparts;    // From the values and blocks of the inner symbol.
} Comparer;

static bool match_regions(Comparer *comparer, const HolmRegion *inner,
                          const HolmRegion *outer) {
  HolmBlock *a = holm_region_first(inner);
  HolmBlock *b = holm_region_first(outer);
  for (; a && b; a = holm_block_next(a), b = holm_block_next(b)) {
    if (holm_block_num_args(a) != holm_block_num_args(b)) return false;
    holm_map_set(comparer->counterparts, a, b);
    for (size_t i = 0; i < holm_block_num_args(a); i++) {
      HolmValue *arg = holm_block_arg(b, i);
      if (holm_value_type(holm_block_arg(a, i)) != holm_value_type(arg))
        return false;
      holm_map_set(comparer->counterparts, holm_block_arg(a, i), arg);
    }
  }
  return !a && !b;
}

static bool match_attrs(const Comparer *comparer, const HolmOp *inner,
                        const HolmOp *outer) {
  if (holm_op_attrs(inner) == holm_op_attrs(outer)) return true;
  HolmStr visibility = holm_str(HOLM_SYMBOL_VISIBILITY);
  const HolmAttr *attrs =
      rename_references(&comparer->as_seen_inside, holm_op_attrs(outer));
  return holm_dict_with(holm_op_attrs(inner), visibility, NULL) ==
         holm_dict_with(attrs, visibility, NULL);
}

// Compares what two ops are and define, and pairs up the latter.
static bool match_definitions(Comparer *comparer, const HolmOp *inner,
                              const HolmOp *outer) {
  if (!holm_str_equal(holm_op_name(inner), holm_op_name(outer)) ||
      holm_op_num_results(inner) != holm_op_num_results(outer) ||
      holm_op_num_regions(inner) != holm_op_num_regions(outer) ||
      !match_attrs(comparer, inner, outer))
    return false;
  for (size_t i = 0; i < holm_op_num_results(inner); i++) {
    if (holm_op_result_type(inner, i) != holm_op_result_type(outer, i))
      return false;
    holm_map_set(comparer->counterparts, holm_op_result(inner, i),
                 holm_op_result(outer, i));
  }
  for (size_t i = 0; i < holm_op_num_regions(inner); i++) {
    if (!match_regions(comparer, holm_op_region(inner, i),
                       holm_op_region(outer, i)))
      return false;
  }
  return true;
}

// Compares where two ops are and what they use.
static bool match_uses(Comparer *comparer, const HolmOp *inner,
                       const HolmOp *outer) {
  const HolmMap *paired = comparer->counterparts;
  if (holm_map_get(paired, holm_op_block(inner)) != holm_op_block(outer) ||
      holm_op_num_operands(inner) != holm_op_num_operands(outer) ||
      holm_op_num_successors(inner) != holm_op_num_successors(outer))
    return false;
  for (size_t i = 0; i < holm_op_num_operands(inner); i++) {
    if (holm_map_get(paired, holm_op_operand(inner, i)) !=
        holm_op_operand(outer, i))
      return false;
  }
  for (size_t i = 0; i < holm_op_num_successors(inner); i++) {
    if (holm_map_get(paired, holm_op_successor(inner, i)) !=
        holm_op_successor(outer, i))
      return false;
  }
  return true;
}

static bool match_all(Comparer *comparer, const HolmOp *inner,
                      const HolmOp *outer,
                      bool (*match)(Comparer *, const HolmOp *,
                                    const HolmOp *)) {
  const HolmOp *a = inner;
  const HolmOp *b = outer;
  for (; a && b;
       a = holm_walk_pre_next(a, inner), b = holm_walk_pre_next(b, outer)) {
    if (!match(comparer, a, b)) return false;
  }
  return !a && !b;
}

// Uses come second, because one may precede its definition.
static bool look_alike(Comparer *comparer, const HolmOp *inner,
                       const HolmOp *outer) {
  holm_map_set(comparer->counterparts, holm_op_block(inner),
               holm_op_block(outer));
  return match_all(comparer, inner, outer, match_definitions) &&
         match_all(comparer, inner, outer, match_uses);
}

// Lists `symbol` among the users of each symbol beside it that it refers to.
static void note_references(HolmArena *arena, HolmSymbols *symbols,
                            HolmOp *symbol, HolmTable *users) {
  HolmSymbolUseList uses = {0};
  holm_symbol_collect_uses(arena, symbol, &uses);
  for (size_t i = 0; i < uses.size; i++) {
    const HolmOp *used =
        holm_symbols_lookup(symbols, holm_op_parent(symbol),
                            holm_attr_items(uses.data[i].ref).data[0]);
    if (!used) continue;
    HolmOpList *list = holm_table_op(users, used);
    HOLM_PUSH(arena, list, symbol);
  }
}

HolmMap *find_twins(HolmArena *arena, HolmSymbols *symbols,
                    const HolmOp *nested) {
  Comparer comparer = {
      .as_seen_inside = {arena, holm_op_context(nested),
                         holm_symbol_name(nested), holm_map_create(arena)},
      .counterparts = holm_map_create(arena)};
  HolmMap *twins = holm_map_create(arena);
  HolmTable *users = holm_table_create(arena, sizeof(HolmOpList));
  HolmOpList different = {0};
  HOLM_FOR_OPS (symbol, holm_op_body(nested, 0)) {
    const HolmAttr *name = holm_symbol_name(symbol);
    const HolmOp *namesake =
        name ? holm_symbols_lookup(symbols, holm_op_parent(nested), name)
             : NULL;
    if (!namesake) continue;
    if (look_alike(&comparer, symbol, namesake)) {
      holm_map_set(twins, symbol, symbol);
      note_references(arena, symbols, symbol, users);
    } else {
      HOLM_PUSH(arena, &different, symbol);
    }
  }
  // Two functions that read alike still differ if their callees do.
  while (different.size) {
    const HolmOpList *list = holm_table_op(users, HOLM_POP(&different));
    for (size_t i = 0; i < list->size; i++) {
      if (!holm_map_get(twins, list->data[i])) continue;
      holm_map_set(twins, list->data[i], NULL);
      HOLM_PUSH(arena, &different, list->data[i]);
    }
  }
  return twins;
}
