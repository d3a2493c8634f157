// Symbols: ops that others refer to by name, such as functions.
//
// A reference is looked up in the nearest symbol table around the op that holds
// it, and never further out.

#ifndef HOLM_SYMBOL_H_
#define HOLM_SYMBOL_H_

#include "holm/arena.h"
#include "holm/base.h"

HOLM_BEGIN_DECLS

// The attribute that names a symbol.
#define HOLM_SYMBOL_NAME "sym_name"

// The attribute that makes a symbol "private" or "nested". Without it a symbol
// is "public".
#define HOLM_SYMBOL_VISIBILITY "sym_visibility"

// The name of a symbol as a string attribute, or NULL if `op` has none.
HOLM_GETTER const HolmAttr *holm_symbol_name(const HolmOp *op);

// Whether code outside the module may refer to a symbol.
HOLM_GETTER bool holm_symbol_is_public(const HolmOp *op);

// The nearest symbol table around `op`, or NULL.
HOLM_GETTER HolmOp *holm_symbol_table_around(const HolmOp *op);

// Whether any attribute of `op` holds a symbol reference, in constant time.
HOLM_GETTER bool holm_op_has_symbol_refs(const HolmOp *op);

// Appends to `refs` each symbol reference in `attr`, at any depth, in printed
// order.
HOLM_API void holm_symbol_collect_refs(HolmArena *arena, const HolmAttr *attr,
                                       HolmAttrList *refs);

// Returns `attr` with each symbol reference in it, at any depth, replaced by
// what `replace` returns for it, which must not be NULL.
HOLM_API const HolmAttr *holm_symbol_replace_refs(
    HolmArena *arena, const HolmAttr *attr,
    const HolmAttr *(*replace)(void *user, const HolmAttr *ref), void *user);

// A symbol reference, and the op whose attributes hold it.
typedef struct HolmSymbolUse {
  HolmOp *user;
  const HolmAttr *ref;
} HolmSymbolUse;

// A list of those.
typedef HOLM_LIST(HolmSymbolUse) HolmSymbolUseList;

// Appends to `uses`, in post-order, the references of `op` and the ops in it,
// except those that are looked up in a symbol table inside `op` or in `op`
// itself.
HOLM_API void holm_symbol_collect_uses(HolmArena *arena, HolmOp *op,
                                       HolmSymbolUseList *uses);

// Returns an index of symbols. It reads each table when first asked about it,
// and also finds the symbols that are added later. It does not notice one that
// is erased or renamed, and may then miss one that is added before the end.
HOLM_API HolmSymbols *holm_symbols_create(HolmArena *arena);

// The symbol in `table` with the name `name`, a string attribute, or NULL.
HOLM_API HolmOp *holm_symbols_lookup(HolmSymbols *symbols, const HolmOp *table,
                                     const HolmAttr *name);

// The symbol that the reference `ref` means when `user` holds it, or NULL.
HOLM_API HolmOp *holm_symbols_resolve(HolmSymbols *symbols, const HolmOp *user,
                                      const HolmAttr *ref);

// Returns, as a string attribute, the first of NAME, NAME_0, NAME_1, ... that
// `table` does not hold and that this function has not given out for it.
HOLM_API const HolmAttr *holm_symbols_fresh_name(HolmSymbols *symbols,
                                                 const HolmOp *table,
                                                 HolmStr name);

// Adds a private copy of `symbol` at the end of its table, under the name that
// holm_symbols_fresh_name gives for `name`, and returns it.
HOLM_API HolmOp *holm_symbols_add_clone(HolmSymbols *symbols,
                                        const HolmOp *symbol, HolmStr name);

HOLM_END_DECLS

#endif  // HOLM_SYMBOL_H_
