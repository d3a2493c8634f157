#include "plugins/passes/tpu/island_inlining/twins.h"

#include "holm/sdk/equivalence.h"
#include "plugins/passes/tpu/island_inlining/references.h"

// `as_seen_inside` is a Renaming that drops the nested module's name.
static bool attrs_mean_the_same(void *as_seen_inside, const HolmAttr *inner,
                                const HolmAttr *outer) {
  HolmStr visibility = holm_str(HOLM_SYMBOL_VISIBILITY);
  return holm_dict_with(inner, visibility, NULL) ==
         holm_dict_with(rename_references(as_seen_inside, outer), visibility,
                        NULL);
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
  Renaming as_seen_inside = {arena, holm_symbol_name(nested),
                             holm_map_create(arena)};
  HolmEquivalence equivalence = holm_equivalence_create(arena);
  equivalence.attrs_agree = attrs_mean_the_same;
  equivalence.user = &as_seen_inside;
  HolmMap *twins = holm_map_create(arena);
  HolmTable *users = holm_table_create(arena, sizeof(HolmOpList));
  HolmOpList different = {0};
  HOLM_FOR_OPS (symbol, holm_op_body(nested, 0)) {
    const HolmAttr *name = holm_symbol_name(symbol);
    const HolmOp *namesake =
        name ? holm_symbols_lookup(symbols, holm_op_parent(nested), name)
             : NULL;
    if (!namesake) continue;
    if (holm_ops_are_equivalent(&equivalence, symbol, namesake)) {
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
