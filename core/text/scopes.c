#include "core/text/scopes.h"

#include "holm/text.h"

enum { OUTERMOST = 1 };  // The number of the first scope.

// Uses in a row of a name that was not defined yet.
typedef struct HolmForward {
  HolmBlockArg placeholder;
  struct HolmForward *next;  // Of the same name.
  HolmValueName name;
  HolmValue *value;  // NULL until it is known.
} Forward;

// A binding that an isolated scope has put aside.
typedef struct HolmHidden {
  HolmBinding *place;
  HolmBinding binding;
} Hidden;

typedef struct HolmLabel {
  HolmKey key;
  HolmBlock *block;
  HolmStr first_mention;
} Label;

// A name as it is written, with its sigil.
static HolmStr text_of(const HolmValueName *name) {
  return holm_str_between(name->sigil,
                          holm_skip_bytes(name->sigil + 1, HOLM_BYTE_NAME));
}

HolmScopes *holm_scopes_create(HolmArena *arena) {
  HolmScopes *scopes = HOLM_NEW(arena, HolmScopes, 1);
  scopes->arena = arena;
  scopes->labels = holm_key_set_create(arena);
  HOLM_PUSH(arena, &scopes->is_open, false);
  return scopes;
}

bool holm_scope_enter(HolmParser *parser, HolmScope *scope, HolmRegion *region,
                      bool is_isolated) {
  HolmScopes *scopes = parser->scopes;
  HolmScope *outer = scopes->current;
  uint32_t number = (uint32_t)scopes->is_open.size;
  *scope = (HolmScope){
      .outer = outer,
      .number = number,
      .isolation = is_isolated || !outer ? number : outer->isolation,
      .depth = outer ? outer->depth + 1 : 0,
      .first_hidden = scopes->hidden.size,
      .first_forward = scopes->forwards.size,
      .first_label = scopes->open_labels.size,
      .region = region,
  };
  if (scope->depth > HOLM_MAX_REGION_DEPTH) {
    return holm_parser_error(parser, "regions may nest at most %d deep",
                             HOLM_MAX_REGION_DEPTH);
  }
  if (scope->depth == HOLM_MAX_REGION_DEPTH) scopes->deepest = parser->token;
  if (scope->depth > scopes->max_depth) scopes->max_depth = scope->depth;
  HOLM_PUSH(scopes->arena, &scopes->is_open, true);
  scopes->current = scope;
  return true;
}

static bool check_forwards(HolmParser *parser, size_t first) {
  HolmScopes *scopes = parser->scopes;
  for (size_t i = first; i < scopes->forwards.size; i++) {
    const Forward *forward = scopes->forwards.data[i];
    if (forward->value) continue;
    return holm_lex_error_at(parser, forward->name.sigil,
                             "the value %.*s is not defined here",
                             HOLM_STR_ARG(text_of(&forward->name)));
  }
  scopes->forwards.size = first;
  return true;
}

static bool check_labels(HolmParser *parser, size_t first) {
  HolmScopes *scopes = parser->scopes;
  for (size_t i = first; i < scopes->open_labels.size; i++) {
    const Label *label = scopes->open_labels.data[i];
    if (HOLM_AT(label->block->region)) continue;
    return holm_lex_error_at(parser, label->first_mention.data - 1,
                             "this region has no block ^%.*s",
                             HOLM_STR_ARG(label->first_mention));
  }
  scopes->open_labels.size = first;
  return true;
}

bool holm_scope_leave(HolmParser *parser) {
  HolmScopes *scopes = parser->scopes;
  const HolmScope *scope = scopes->current;
  scopes->is_open.data[scope->number] = false;
  scopes->current = scope->outer;
  if (!check_labels(parser, scope->first_label)) return false;
  if (scope->isolation != scope->number) return true;
  while (scopes->hidden.size > scope->first_hidden) {
    Hidden hidden = HOLM_POP(&scopes->hidden);
    *hidden.place = hidden.binding;
  }
  return check_forwards(parser, scope->first_forward);
}

// Empties a binding unless it is visible.
static void refresh(HolmScopes *scopes, HolmBinding *binding) {
  if (!scopes->is_open.data[binding->scope]) {
    *binding = (HolmBinding){0};
  } else if (binding->scope < scopes->current->isolation) {
    HOLM_PUSH(scopes->arena, &scopes->hidden, (Hidden){binding, *binding});
    *binding = (HolmBinding){0};
  }
}

static HolmValue *select_value(HolmParser *parser, const HolmValueName *name) {
  const HolmBinding *binding = name->binding;
  if (name->index >= binding->count) {
    holm_lex_error_at(parser, name->sigil,
                      "%.*s has no value #%zu; it stands for %u",
                      HOLM_STR_ARG(text_of(name)), name->index, binding->count);
    return NULL;
  }
  HolmValue *value = binding->first - name->index;
  const HolmType *type = HOLM_AT(value->type);
  if (type == name->type) return value;
  holm_lex_error_at(parser, name->sigil,
                    "%.*s is used as %.200s, but its type is %.200s",
                    HOLM_STR_ARG(text_of(name)), holm_type_text(name->type),
                    holm_type_text(type));
  return NULL;
}

bool holm_scope_define_again(HolmParser *parser, const HolmValueName *name,
                             HolmValue *first) {
  HolmBinding *binding = name->binding;
  refresh(parser->scopes, binding);
  if (binding->count) {
    holm_lex_error_at(parser, name->sigil, "%.*s is already defined",
                      HOLM_STR_ARG(text_of(name)));
    holm_report(parser->context, HOLM_SEVERITY_NOTE,
                holm_value_loc(binding->first), "it is first defined here");
    return false;
  }
  Forward *forward = binding->forwards;
  *binding = (HolmBinding){
      {first}, (uint32_t)name->index, parser->scopes->current->number};
  for (; forward; forward = forward->next) {
    HolmValue *value = select_value(parser, &forward->name);
    if (!value) return false;
    holm_value_replace_uses(&forward->placeholder.value, value);
    forward->value = value;
  }
  return true;
}

HolmValue *holm_scope_use_unknown(HolmParser *parser,
                                  const HolmValueName *name) {
  HolmScopes *scopes = parser->scopes;
  HolmBinding *binding = name->binding;
  // The leader must learn of each definition, as it may be a second one.
  if (binding->scope && !scopes->is_open.data[binding->scope] &&
      scopes->current->isolation == OUTERMOST &&
      !holm_lex_require_leader(parser))
    return NULL;
  refresh(scopes, binding);
  if (binding->count) return select_value(parser, name);

  Forward *forward = binding->forwards;
  if (forward && forward->name.index == name->index &&
      forward->name.type == name->type)
    return &forward->placeholder.value;
  forward = HOLM_NEW(scopes->arena, Forward, 1);
  *forward = (Forward){
      .placeholder.value = {.type = holm_link_type(name->type), .is_arg = true},
      .next = binding->forwards,
      .name = *name};
  binding->forwards = forward;
  binding->scope = scopes->current->isolation;
  HOLM_PUSH(scopes->arena, &scopes->forwards, forward);
  return &forward->placeholder.value;
}

// Finds the values that the placeholders of a helper's name stand for.
static bool reconcile(const HolmScopes *scopes, const HolmBinding *ours,
                      const HolmBinding *theirs) {
  bool is_visible = scopes->is_open.data[ours->scope] &&
                    ours->scope >= scopes->current->isolation;
  if (theirs->count) return !is_visible;
  for (Forward *use = theirs->forwards; use; use = use->next) {
    if (!is_visible || use->name.index >= ours->count) return false;
    use->value = ours->first - use->name.index;
    if (HOLM_AT(use->value->type) != use->name.type) return false;
  }
  return true;
}

bool holm_scope_absorb(HolmParser *parser, const HolmScopes *run,
                       const HolmBindings *names) {
  const HolmScopes *scopes = parser->scopes;
  if (scopes->current->depth + run->max_depth >= HOLM_MAX_REGION_DEPTH)
    return false;
  for (HolmBucket *bucket = names->newest; bucket; bucket = bucket->older) {
    bucket->twin = holm_bindings_of_bucket(parser->bindings, bucket->key.tag,
                                           holm_key_bytes(&bucket->key));
    for (size_t i = 0; i < holm_bucket_size(bucket->key.tag); i++) {
      if (bucket->bindings[i].scope &&
          !reconcile(scopes, &bucket->twin[i], &bucket->bindings[i]))
        return false;
    }
  }

  for (size_t i = 0; i < run->forwards.size; i++) {
    Forward *forward = run->forwards.data[i];
    holm_value_take_uses(forward->value, &forward->placeholder.value);
  }
  for (HolmBucket *bucket = names->newest; bucket; bucket = bucket->older) {
    for (size_t i = 0; i < holm_bucket_size(bucket->key.tag); i++) {
      const HolmBinding *theirs = &bucket->bindings[i];
      HolmValueName name = {&bucket->twin[i], parser->at,
                            .index = theirs->count};
      if (theirs->scope == OUTERMOST && theirs->count)
        holm_scope_define(parser, &name, theirs->first);
    }
  }
  return true;
}

HolmBlock *holm_scope_use_label(HolmParser *parser, HolmStr name) {
  HolmScopes *scopes = parser->scopes;
  const HolmScope *scope = scopes->current;
  if (holm_str_equal(name, scope->entry_label))
    return HOLM_AT(scope->region->first);
  HolmKey probe = holm_key(scope->number, name);
  Label *label = holm_key_set_find(scopes->labels, &probe);
  if (!label) {
    label = holm_key_set_add_new(scopes->labels, scopes->arena, &probe,
                                 sizeof *label);
    label->block = holm_block_alloc(parser->context);
    label->first_mention = name;
    HOLM_PUSH(scopes->arena, &scopes->open_labels, label);
  }
  return label->block;
}

HolmBlock *holm_scope_define_label(HolmParser *parser, HolmStr name) {
  HolmScope *scope = parser->scopes->current;
  // Most regions have only an entry block, whose label needs no table.
  if (!HOLM_AT(scope->region->first)) {
    scope->entry_label = name;
    return holm_region_add_block(scope->region);
  }
  HolmBlock *block = holm_scope_use_label(parser, name);
  if (HOLM_AT(block->region)) {
    holm_lex_error_at(parser, name.data - 1, "^%.*s is already defined",
                      HOLM_STR_ARG(name));
    return NULL;
  }
  holm_region_append(scope->region, block);
  return block;
}
