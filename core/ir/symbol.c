#include "holm/symbol.h"

#include "core/ir/handles.h"
#include "core/ir/prefetch.h"

typedef struct Table {
  const HolmOp *op;
  HolmTable *symbols;  // For each name, its op or NULL.
  size_t num_ops;      // In its block, when that was last read.
  HolmMap *given;      // From a fresh name, or a stem of some, to its Given.
} Table;

struct HolmSymbols {
  HolmArena *arena;
  HolmMap *tables;  // From a symbol table op to its Table.
  Table *recent;
};

typedef struct Given {
  bool is_taken;
  size_t next_suffix;
} Given;

const HolmAttr *holm_symbol_name(const HolmOp *op) {
  HOLM_CHECK_HANDLE(op);
  const HolmAttr *name = holm_op_attr(op, HOLM_SYMBOL_NAME);
  return holm_attr_kind(name) == HOLM_ATTR_STRING ? name : NULL;
}

bool holm_symbol_is_public(const HolmOp *op) {
  HOLM_CHECK_HANDLE(op);
  const HolmAttr *visibility = holm_op_attr(op, HOLM_SYMBOL_VISIBILITY);
  return !visibility || holm_str_is(holm_attr_as_str(visibility), "public");
}

HolmOp *holm_symbol_table_around(const HolmOp *op) {
  HOLM_CHECK_HANDLE(op);
  HolmOp *table = holm_op_parent(op);
  while (table && !(holm_op_traits(table) & HOLM_TRAIT_SYMBOL_TABLE))
    table = holm_op_parent(table);
  return table;
}

bool holm_op_has_symbol_refs(const HolmOp *op) {
  HOLM_CHECK_HANDLE(op);
  return op->has_symbols;
}

void holm_symbol_collect_refs(HolmArena *arena, const HolmAttr *attr,
                              HolmAttrList *refs) {
  if (!attr || !attr->node.has_symbols) return;
  if (holm_attr_kind(attr) == HOLM_ATTR_SYMBOL) {
    HOLM_PUSH(arena, refs, attr);
    return;
  }
  for (size_t i = 0; i < holm_dict_size(attr); i++)
    holm_symbol_collect_refs(arena, holm_dict_entry(attr, i).value, refs);
  HolmAttrList items = holm_attr_items(attr);
  for (size_t i = 0; i < items.size; i++)
    holm_symbol_collect_refs(arena, items.data[i], refs);
}

// The parser bounds how deeply attributes nest, and so this recursion.
const HolmAttr *holm_symbol_replace_refs(
    HolmArena *arena, const HolmAttr *attr,
    const HolmAttr *(*replace)(void *user, const HolmAttr *ref), void *user) {
  if (!attr || !attr->node.has_symbols) return attr;
  HolmAttrKind kind = holm_attr_kind(attr);
  if (kind == HOLM_ATTR_SYMBOL) {
    const HolmAttr *replacement = replace(user, attr);
    HOLM_CHECK(replacement, "`replace` returned NULL");
    return replacement;
  }
  if (kind != HOLM_ATTR_DICT && kind != HOLM_ATTR_ARRAY &&
      kind != HOLM_ATTR_DIALECT)
    return attr;

  // The names of a dictionary are among its items, and stay as they are.
  HolmAttrList items = holm_node_items(&attr->node);
  const HolmAttr **replaced = HOLM_NEW(arena, const HolmAttr *, items.size);
  for (size_t i = 0; i < items.size; i++)
    replaced[i] = holm_symbol_replace_refs(arena, items.data[i], replace, user);
  HolmKey content = holm_node_content(&attr->node);
  content.data = (const char *)replaced;
  return holm_node_intern(holm_node_context(&attr->node), content);
}

void holm_symbol_collect_uses(HolmArena *arena, HolmOp *op,
                              HolmSymbolUseList *uses) {
  HOLM_CHECK_HANDLE(op);
  const HolmOp *table = holm_symbol_table_around(op);
  HolmAttrList refs = {0};
  HOLM_WALK (user, op) {
    if (!user->has_symbols || holm_symbol_table_around(user) != table) continue;
    refs.size = 0;
    holm_symbol_collect_refs(arena, HOLM_AT(user->attrs), &refs);
    for (size_t i = 0; i < refs.size; i++)
      HOLM_PUSH(arena, uses, (HolmSymbolUse){user, refs.data[i]});
  }
}

HolmSymbols *holm_symbols_create(HolmArena *arena) {
  HolmSymbols *symbols = HOLM_NEW(arena, HolmSymbols, 1);
  *symbols = (HolmSymbols){arena, holm_map_create(arena), NULL};
  return symbols;
}

static HolmOp **symbol_called(const Table *table, const HolmAttr *name) {
  return holm_table_at(table->symbols, HOLM_ID_NODE, name->node.number);
}

static const HolmBlock *block_of(const Table *table) {
  return table->op->num_regions ? holm_op_body(table->op, 0) : NULL;
}

// Returns whether `op` has a new name. The first of two with one name wins.
static bool add_symbol(Table *table, HolmOp *op) {
  const HolmAttr *name = holm_symbol_name(op);
  if (!name || *symbol_called(table, name)) return false;
  *symbol_called(table, name) = op;
  return true;
}

static void read_all(Table *table) {
  const HolmBlock *body = block_of(table);
  for (HolmOp *child = body ? HOLM_AT(body->first) : NULL; child;
       child = HOLM_AT(child->next)) {
    holm_op_prefetch_in_block(child);
    add_symbol(table, child);
  }
  table->num_ops = body ? body->num_ops : 0;
}

// Most new symbols are at the end, where finding them costs no search.
static void read_appended(Table *table) {
  const HolmBlock *body = block_of(table);
  for (HolmOp *op = body ? HOLM_AT(body->last) : NULL;
       op && add_symbol(table, op); op = HOLM_AT(op->prev))
    table->num_ops++;
}

static Table *add_table(HolmSymbols *symbols, const HolmOp *op) {
  Table *table = HOLM_NEW(symbols->arena, Table, 1);
  table->op = op;
  table->symbols = holm_table_create(symbols->arena, sizeof(HolmOp *));
  table->given = holm_map_create(symbols->arena);
  holm_map_set(symbols->tables, op, table);
  read_all(table);
  return table;
}

static Table *table_of(HolmSymbols *symbols, const HolmOp *op) {
  if (!symbols->recent || symbols->recent->op != op) {
    Table *known = holm_map_get(symbols->tables, op);
    symbols->recent = known ? known : add_table(symbols, op);
  }
  return symbols->recent;
}

HolmOp *holm_symbols_lookup(HolmSymbols *symbols, const HolmOp *table,
                            const HolmAttr *name) {
  if (!table) return NULL;
  HOLM_CHECK_HANDLE(table);
  if (!(holm_op_traits(table) & HOLM_TRAIT_SYMBOL_TABLE)) return NULL;
  Table *index = table_of(symbols, table);
  if (!name) return NULL;
  if (!*symbol_called(index, name)) read_appended(index);
  const HolmBlock *body = block_of(index);
  if (!*symbol_called(index, name) && body && body->num_ops > index->num_ops)
    read_all(index);
  return *symbol_called(index, name);
}

HolmOp *holm_symbols_resolve(HolmSymbols *symbols, const HolmOp *user,
                             const HolmAttr *ref) {
  if (holm_attr_kind(ref) != HOLM_ATTR_SYMBOL) return NULL;
  HolmOp *found = holm_symbol_table_around(user);
  HolmAttrList path = holm_attr_items(ref);
  for (size_t i = 0; i < path.size; i++)
    found = holm_symbols_lookup(symbols, found, path.data[i]);
  return found;
}

static Given *given_entry(HolmArena *arena, Table *table,
                          const HolmAttr *name) {
  Given *given = holm_map_get(table->given, name);
  if (!given) {
    given = HOLM_NEW(arena, Given, 1);
    given->is_taken = *symbol_called(table, name) != NULL;
    holm_map_set(table->given, name, given);
  }
  return given;
}

const HolmAttr *holm_symbols_fresh_name(HolmSymbols *symbols,
                                        const HolmOp *table, HolmStr name) {
  HOLM_CHECK_HANDLE(table);
  HolmContext *context = holm_heap_owner(table);
  HolmArena *arena = symbols->arena;
  Table *index = table_of(symbols, table);
  read_appended(index);
  const HolmAttr *fresh = holm_attr_string(context, name);
  Given *stem = given_entry(arena, index, fresh);
  Given *given = stem;
  while (given->is_taken) {
    const char *text = holm_arena_format(arena, "%.*s_%zu", HOLM_STR_ARG(name),
                                         stem->next_suffix++);
    fresh = holm_attr_string(context, holm_str(text));
    given = given_entry(arena, index, fresh);
  }
  given->is_taken = true;
  return fresh;
}

HolmOp *holm_symbols_add_clone(HolmSymbols *symbols, const HolmOp *symbol,
                               HolmStr name) {
  HOLM_CHECK_HANDLE(symbol);
  HolmBlock *block = HOLM_AT(symbol->block);
  HOLM_CHECK(block, "the symbol must be in a symbol table");
  HolmOp *clone = holm_op_clone(symbol, NULL);
  holm_op_set_attr(
      clone, HOLM_SYMBOL_NAME,
      holm_symbols_fresh_name(symbols, holm_op_parent(symbol), name));
  holm_op_set_attr(
      clone, HOLM_SYMBOL_VISIBILITY,
      holm_attr_string(holm_op_context(clone), holm_str("private")));
  holm_block_append(block, clone);
  read_appended(table_of(symbols, holm_op_parent(symbol)));
  return clone;
}
