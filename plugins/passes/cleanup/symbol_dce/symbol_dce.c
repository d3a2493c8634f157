// Erases the symbols that nothing can reach:
//
//   func @main { call @a }                   func @main { call @a }
//   func private @a {}                 =>    func private @a {}
//   func private @b { call @b }
//
// Each op directly in a live symbol table is live, unless it is a symbol that
// no one outside can see. A live op keeps all that it, or an op in it, names.

#include "holm/interfaces/control_flow.h"

typedef struct Mark {
  bool is_live;
  bool is_hidden;  // Of a table: nothing outside the root can look into it.
} Mark;

// An op to look at, and the table in which its references are looked up.
typedef struct Visit {
  HolmOp *op;
  HolmOp *table;
} Visit;

typedef struct Search {
  HolmArena *arena;
  HolmSymbols *symbols;
  HolmTable *marks;
  HOLM_LIST(Visit) pending;
  HolmOpList suspects;  // Symbols that stay only if something names them.
  HolmAttrList refs;
} Search;

static Mark *mark_of(Search *search, const HolmOp *op) {
  return holm_table_op(search->marks, op);
}

static bool is_table(const HolmOp *op) {
  return holm_op_has_trait(op, HOLM_TRAIT_SYMBOL_TABLE);
}

static bool is_private(const HolmOp *symbol) {
  return holm_str_is(
      holm_attr_as_str(holm_op_attr(symbol, HOLM_SYMBOL_VISIBILITY)),
      "private");
}

static void keep(Search *search, HolmOp *op, HolmOp *table) {
  Mark *mark = mark_of(search, op);
  if (mark->is_live) return;
  mark->is_live = true;
  mark->is_hidden = is_table(op) && (mark_of(search, table)->is_hidden ||
                                     !holm_symbol_name(op));
  HOLM_PUSH(search->arena, &search->pending, (Visit){op, table});
}

static void keep_path(Search *search, HolmOp *table, HolmAttrList path) {
  for (size_t i = 0; i < path.size; i++) {
    HolmOp *symbol = holm_symbols_lookup(search->symbols, table, path.data[i]);
    if (!symbol) return;
    if (mark_of(search, table)->is_live) keep(search, symbol, table);
    table = symbol;
  }
}

static void keep_named(Search *search, const HolmOp *user, HolmOp *table) {
  search->refs.size = 0;
  holm_symbol_collect_refs(search->arena, holm_op_attrs(user), &search->refs);
  holm_flow_collect_string_callees(search->arena, user, &search->refs);
  for (size_t i = 0; i < search->refs.size; i++)
    keep_path(search, table, holm_attr_items(search->refs.data[i]));
}

// The verifier lets an op name even the private symbols of a module within its
// own. `table` is around the root and not live, so only what is in the root is
// kept.
static void keep_named_from(Search *search, HolmOp *table) {
  HolmSymbolUseList uses = {0};
  HOLM_FOR_OPS (op, holm_op_body(table, 0))
    holm_symbol_collect_uses(search->arena, op, &uses);
  for (size_t i = 0; i < uses.size; i++)
    keep_path(search, table, holm_attr_items(uses.data[i].ref));
}

static bool is_suspect(Search *search, const HolmOp *op, const HolmOp *table) {
  if (!holm_op_has_trait(op, HOLM_TRAIT_SYMBOL) || !holm_symbol_name(op) ||
      holm_symbol_is_public(op) || holm_op_is_used(op))
    return false;
  return is_private(op) || mark_of(search, table)->is_hidden;
}

static void visit_child(Search *search, HolmOp *op, HolmOp *table) {
  if (holm_op_parent(op) == table && is_suspect(search, op, table)) {
    HOLM_PUSH(search->arena, &search->suspects, op);
  } else if (holm_op_parent(op) == table || holm_op_num_regions(op)) {
    keep(search, op, table);
  } else {
    keep_named(search, op, table);
  }
}

static void visit(Search *search, Visit next) {
  keep_named(search, next.op, next.table);
  HolmOp *table = is_table(next.op) ? next.op : next.table;
  for (size_t i = 0; i < holm_op_num_regions(next.op); i++) {
    HOLM_FOR_BLOCKS (block, holm_op_region(next.op, i)) {
      HOLM_FOR_OPS (child, block) visit_child(search, child, table);
    }
  }
}

static bool run(HolmPass *pass, HolmOp *root) {
  if (!is_table(root))
    return holm_op_error(root,
                         "holds no symbols; run 'symbol-dce' on a module");
  HolmArena *arena = holm_pass_arena(pass);
  Search search = {.arena = arena,
                   .symbols = holm_symbols_create(arena),
                   .marks = holm_table_create(arena, sizeof(Mark))};
  mark_of(&search, root)->is_hidden = !holm_op_parent(root);
  keep(&search, root, root);
  for (HolmOp *table = root; (table = holm_symbol_table_around(table));)
    keep_named_from(&search, table);
  while (search.pending.size) visit(&search, HOLM_POP(&search.pending));

  for (size_t i = 0; i < search.suspects.size; i++) {
    if (mark_of(&search, search.suspects.data[i])->is_live) continue;
    holm_op_erase(search.suspects.data[i]);
    holm_pass_add_statistic(pass, "symbols-erased", 1);
  }
  return true;
}

static const HolmStatisticDef STATISTICS[] = {
    {"symbols-erased", "Symbols that were erased, not counting those in them"},
};

HOLM_PASS_PLUGIN(.name = "symbol-dce",
                 .summary = "Erase the symbols that nothing can reach",
                 .run = run, .statistics = HOLM_ROWS(STATISTICS));
