// What a context knows about each dialect and each op name. A plugin's rows are
// turned into this form when the name is first used.

#ifndef HOLM_CORE_IR_OP_INFO_H_
#define HOLM_CORE_IR_OP_INFO_H_

#include "core/ir/context.h"
#include "core/support/row_index.h"
#include "holm/dialect.h"
#include "holm/strings.h"

HOLM_BEGIN_DECLS

typedef struct HolmGroup {
  HolmStr name;
  bool is_variadic;
  bool may_be_empty;  // For a region.
} HolmGroup;

// The operands, the results or the regions of a definition.
typedef struct HolmGroups {
  HOLM_LIST(HolmGroup) list;
  size_t num_variadic;
} HolmGroups;

// One inherent attribute.
typedef struct HolmAttrRule {
  const HolmAttr *name;
  HolmStr kind;  // As HolmOpDef spells it.
  bool is_required;
  const HolmAttr *default_value;  // Given to an op that lacks it, or NULL.
} HolmAttrRule;

typedef struct HolmOpInfo {
  HolmKey key;
  HolmContext *context;
  HolmStr name;
  HolmStr dialect;
  bool is_defined;
  bool has_default_attrs;
  bool parses_in_parallel;
  uint32_t traits;
  uint32_t num_successors;
  HolmGroups operands;
  HolmGroups results;
  HolmGroups regions;
  HOLM_LIST(HolmAttrRule) attr_rules;
  const HolmAttr *inherent;  // A dictionary with the names of those attributes.
  HolmEffectList effects;
  HolmStr parents;
  const char *terminator;
  HolmAttrList result_names;
  HolmOpHooks hooks;
  // Atomic. The op that `terminator` names, once the parser has needed it.
  const struct HolmOpInfo *known_terminator;
  const struct HolmAnswer *answers;  // To those who asked for an interface.
} HolmOpInfo;

typedef struct HolmDialect {
  HolmKey key;
  const HolmDialectDef *def;  // NULL if no plugin has it.
  HolmRowIndex *ops;          // Both are NULL until an op is asked for.
  HolmRowIndex *hooks;
} HolmDialect;

// The dialect that the full name `name` starts with. Returns NULL after a
// diagnostic if its plugin cannot be loaded.
HolmDialect *holm_dialect_get(HolmContext *context, HolmStr name);

// The definition of the dialect that an attribute's name starts with, as in
// "dialect.name", or NULL. It is loaded if need be.
const HolmDialectDef *holm_dialect_of_attr(HolmContext *context,
                                           const HolmAttr *name);

// As holm_dialect_get, but an unknown dialect is an error too.
HolmDialect *holm_dialect_require(HolmContext *context, HolmStr name);

// Whether the context accepts a `what` of this dialect. If not, says so at
// `loc`.
bool holm_dialect_check_known(HolmContext *context, const HolmDialect *dialect,
                              const char *what, HolmLoc loc);

// Whether a plugin provides the dialect of the full name `name`, and nothing
// has needed it yet.
bool holm_dialect_is_dormant(HolmContext *context, HolmStr name);

// Whether the dialect has a row for the op with the full name `name`.
bool holm_dialect_defines(HolmContext *context, HolmDialect *dialect,
                          HolmStr name);

// The op that a dialect defines whose name is nearest to `name`.
HolmSuggestion holm_dialect_suggest_op(const HolmDialectDef *def, HolmStr name);

// Returns NULL if the name has not been used yet.
const HolmOpInfo *holm_op_info_find(HolmContext *context, HolmStr name);

// Returns NULL after a diagnostic at `loc` if the context accepts no such op.
const HolmOpInfo *holm_op_info_get(HolmContext *context, HolmStr name,
                                   HolmLoc loc);

// An op without a definition has no inherent attributes, unless its text gives
// some as properties. This returns the variant of `info` that remembers the
// names in `properties` as such.
const HolmOpInfo *holm_op_info_with_properties(const HolmOpInfo *info,
                                               const HolmAttr *properties);

// Fills in `info` from a plugin's row.
void holm_op_info_define(HolmOpInfo *info, const HolmOpDef *def);

HOLM_END_DECLS

#endif  // HOLM_CORE_IR_OP_INFO_H_
