// What the names of values and blocks mean while a text is read.
//
// Leaving a scope costs nothing for its names: each binding holds the number of
// its scope, and is dead once that is closed.

#ifndef HOLM_CORE_TEXT_SCOPES_H_
#define HOLM_CORE_TEXT_SCOPES_H_

#include "core/text/bindings.h"

HOLM_BEGIN_DECLS

// `%name#index` as an operand, or `%name:index` before an op.
typedef struct HolmValueName {
  HolmBinding *binding;
  const char *sigil;
  size_t index;
  const HolmType *type;  // Of an operand, once known.
} HolmValueName;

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
  HolmRegion *region;  // NULL around a helper's run.
} HolmScope;

typedef struct HolmScopes {
  HolmArena *arena;
  HolmScope *current;
  const char *deepest;  // Where a region is as deep as any may be, or NULL.
  size_t max_depth;
  HOLM_LIST(bool) is_open;  // By scope number. Scope 0 never is.
  HOLM_LIST(struct HolmHidden) hidden;
  HOLM_LIST(struct HolmForward *) forwards;
  HolmKeySet *labels;
  HOLM_LIST(struct HolmLabel *) open_labels;
} HolmScopes;

HolmScopes *holm_scopes_create(HolmArena *arena);

// An isolated scope sees no name from outside, and may define them again.
bool holm_scope_enter(HolmParser *parser, HolmScope *scope, HolmRegion *region,
                      bool is_isolated);

// Fails if a name that the scope had to define was only used.
bool holm_scope_leave(HolmParser *parser);

// The rare cases of the two functions below.
bool holm_scope_define_again(HolmParser *parser, const HolmValueName *name,
                             HolmValue *first);
HolmValue *holm_scope_use_unknown(HolmParser *parser,
                                  const HolmValueName *name);

// Makes a name stand for `name->index` values from `first` on: one block
// argument, or results of one op.
static inline bool holm_scope_define(HolmParser *parser,
                                     const HolmValueName *name,
                                     HolmValue *first) {
  const HolmScopes *scopes = parser->scopes;
  HolmBinding *binding = name->binding;
  if (scopes->is_open.data[binding->scope])
    return holm_scope_define_again(parser, name, first);
  binding->first = first;
  binding->count = (uint32_t)name->index;
  binding->scope = scopes->current->number;
  return true;
}

// The value that an operand stands for, which must have its type. If the name
// is not defined yet, a placeholder takes its uses until it is.
static inline HolmValue *holm_scope_use(HolmParser *parser,
                                        const HolmValueName *name) {
  const HolmScopes *scopes = parser->scopes;
  const HolmBinding *binding = name->binding;
  if (name->index < binding->count && scopes->is_open.data[binding->scope] &&
      binding->scope >= scopes->current->isolation) {
    HolmValue *value = binding->first - name->index;
    if (HOLM_AT(value->type) == name->type) return value;
  }
  return holm_scope_use_unknown(parser, name);
}

// Takes over the names that a helper has used and defined around its run, as if
// the parser had read them now. Returns false, having changed nothing, if one
// is not defined yet, or would have been an error.
bool holm_scope_absorb(HolmParser *parser, const HolmScopes *run,
                       const HolmBindings *names);

// The block that `^name` stands for.
HolmBlock *holm_scope_use_label(HolmParser *parser, HolmStr name);

// Appends the block `^name` to the region, and returns it.
HolmBlock *holm_scope_define_label(HolmParser *parser, HolmStr name);

HOLM_END_DECLS

#endif  // HOLM_CORE_TEXT_SCOPES_H_
