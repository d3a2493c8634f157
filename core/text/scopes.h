// What the names of values and blocks mean while a text is read.

#ifndef HOLM_CORE_TEXT_SCOPES_H_
#define HOLM_CORE_TEXT_SCOPES_H_

#include "core/text/lexer.h"

HOLM_BEGIN_DECLS

typedef struct HolmScopes HolmScopes;

// The region that is being read. It lives on the caller's stack.
typedef struct HolmScope {
  struct HolmScope *outer;
  uint32_t number;
  uint32_t isolation;  // The number of the innermost isolated scope.
  size_t depth;
  size_t first_hidden;  // Its parts of the lists in HolmScopes.
  size_t first_forward;
  size_t first_label;
  HolmStr entry_label;
  HolmRegion *region;
} HolmScope;

HolmScopes *holm_scopes_create(HolmArena *arena);

// An isolated scope sees no name from outside, and may define them again.
bool holm_scope_enter(HolmParser *parser, HolmScope *scope, HolmRegion *region,
                      bool is_isolated);

// Fails if a name that the scope had to define was only used.
bool holm_scope_leave(HolmParser *parser);

// Makes a name stand for `count` values from `first` on: one block argument, or
// results of one op.
bool holm_scope_define(HolmParser *parser, HolmStr name, HolmValue *first,
                       size_t count);

// The value that `%name#index` stands for, which must have `type`. If the name
// is not defined yet, a stand-in takes its uses until it is.
HolmValue *holm_scope_use(HolmParser *parser, HolmStr name, size_t index,
                          const HolmType *type);

// The block that `^name` stands for.
HolmBlock *holm_scope_use_label(HolmParser *parser, HolmStr name);

// Appends the block `^name` to the region, and returns it.
HolmBlock *holm_scope_define_label(HolmParser *parser, HolmStr name);

HOLM_END_DECLS

#endif  // HOLM_CORE_TEXT_SCOPES_H_
