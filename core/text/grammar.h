// The rules for types, attributes and locations, as far as they call each
// other. Each returns false or NULL after reporting an error.

#ifndef HOLM_CORE_TEXT_GRAMMAR_H_
#define HOLM_CORE_TEXT_GRAMMAR_H_

#include "core/text/memo.h"

HOLM_BEGIN_DECLS

// parse_nested.c

// A rule that gives a type or an attribute.
typedef const void *(*HolmRule)(HolmParser *parser);

// Runs a rule one level deeper, within the limits on nesting and size.
const void *holm_parse_nested(HolmParser *parser, HolmRule rule);

// As holm_parse_nested, but through the memo of the bytes up to `key_end`.
static inline const void *holm_parse_memoized(HolmParser *parser,
                                              HolmMemoKind kind, HolmRule rule,
                                              const char *key_end) {
  HolmMemoProbe probe = holm_memo_probe(parser, kind, key_end);
  const HolmMeaning *known = holm_memo_recall(parser, probe);
  if (known) return known->node;
  HolmMeaning meaning = {holm_parse_nested(parser, rule)};
  if (meaning.node) holm_memo_keep(parser, probe, meaning);
  return meaning.node;
}

// parse_type.c

// Reads the function type at the end of an op.
const HolmType *holm_parse_signature(HolmParser *parser);

// Whether the next token starts a type.
bool holm_parse_at_type(HolmParser *parser);

// parse_attr.c

// The bits of a number as a constant of `type`. Errors are reported at `at`.
bool holm_number_to_bits(HolmParser *parser, const char *at, HolmNumber number,
                         const HolmType *type, uint64_t *bits);

// Makes a dictionary of the entries on the stack from `first` on, of which
// there is at least one. A repeated name is reported at `at`.
const HolmAttr *holm_parse_pop_dict(HolmParser *parser, size_t first,
                                    const char *at);

// parse_dense.c. Each reads what follows its keyword.

const HolmAttr *holm_parse_dense(HolmParser *parser);
const HolmAttr *holm_parse_sparse(HolmParser *parser);
const HolmAttr *holm_parse_dense_array(HolmParser *parser);

// parse_resource.c

// Reads what follows `dense_resource`.
const HolmAttr *holm_parse_dense_resource(HolmParser *parser);

// Reads `{-# ... #-}`.
bool holm_parse_resource_section(HolmParser *parser);

// parse_loc.c

// Reads the `(...)` that follows `loc`, as a location attribute.
const HolmAttr *holm_parse_loc_body(HolmParser *parser);

// Reads `loc(...)` into `*loc` if it is next.
bool holm_parse_optional_loc(HolmParser *parser, HolmLoc *loc);

// parse_extension.c

// Reads a type that starts with `!`, or an attribute that starts with `#`.
const void *holm_parse_extension(HolmParser *parser);

// Reads `#name = attribute` or `!name = type`.
bool holm_parse_alias_definition(HolmParser *parser);

HOLM_END_DECLS

#endif  // HOLM_CORE_TEXT_GRAMMAR_H_
