// Printers number their names (%12, %arg3, %outputs_4071), so a name is split
// into a stem and a number, and the bindings of neighbouring numbers share a
// bucket. Most lookups then find their bucket in a cache, with no hashing.
//
// Leaving a scope costs nothing for its names: each binding holds the number of
// its scope, and is dead once that is closed.

#include "core/text/scopes.h"

#include "holm/text.h"

enum { BUCKET_SIZE = 16, FIRST_CACHE_SIZE = 1024, MAX_NUMBER_DIGITS = 9 };

// A use of a name that was not defined yet.
typedef struct Forward {
  HolmBlockArg stand_in;
  struct Forward *next;  // Of the same name.
  HolmStr name;
  size_t index;
  bool is_resolved;
} Forward;

typedef struct Binding {
  union {
    HolmValue *first;
    Forward *forwards;  // If `count` is 0.
  };
  uint32_t count;
  uint32_t scope;
} Binding;

// The tag of the key is 0 for a name without a number, which is alone here.
typedef struct Bucket {
  HolmKey key;
  Binding bindings[];
} Bucket;

// A binding that an isolated scope has put aside.
typedef struct Hidden {
  Binding *place;
  Binding binding;
} Hidden;

typedef struct Label {
  HolmKey key;
  HolmBlock *block;
  HolmStr first_mention;
} Label;

struct HolmScopes {
  HolmArena *arena;
  HolmScope *current;
  HOLM_LIST(bool) is_open;  // By scope number. Scope 0 never is.
  HolmKeySet *buckets;
  size_t num_numbered;  // Buckets of names with a number.
  Bucket **cache;
  size_t cache_size;  // A power of two that keeps up with `num_numbered`.
  HOLM_LIST(Hidden) hidden;
  HOLM_LIST(Forward *) forwards;
  HolmKeySet *labels;
  HOLM_LIST(Label *) open_labels;
};

static void reset_cache(HolmScopes *scopes, size_t size) {
  scopes->cache = HOLM_NEW(scopes->arena, Bucket *, size);
  scopes->cache_size = size;
}

HolmScopes *holm_scopes_create(HolmArena *arena) {
  HolmScopes *scopes = HOLM_NEW(arena, HolmScopes, 1);
  scopes->arena = arena;
  scopes->buckets = holm_key_set_create(arena);
  scopes->labels = holm_key_set_create(arena);
  reset_cache(scopes, FIRST_CACHE_SIZE);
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
  HOLM_PUSH(scopes->arena, &scopes->is_open, true);
  scopes->current = scope;
  return true;
}

static bool check_forwards(HolmParser *parser, size_t first) {
  HolmScopes *scopes = parser->scopes;
  for (size_t i = first; i < scopes->forwards.size; i++) {
    const Forward *forward = scopes->forwards.data[i];
    if (forward->is_resolved) continue;
    return holm_lex_error_at(parser, forward->name.data - 1,
                             "the value %%%.*s is not defined here",
                             HOLM_STR_ARG(forward->name));
  }
  scopes->forwards.size = first;
  return true;
}

static bool check_labels(HolmParser *parser, size_t first) {
  HolmScopes *scopes = parser->scopes;
  for (size_t i = first; i < scopes->open_labels.size; i++) {
    const Label *label = scopes->open_labels.data[i];
    if (label->block->region) continue;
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

// Cuts the number off the end of `*name`, and returns it plus BUCKET_SIZE. So 0
// is left to mean that there is none.
static uint32_t take_number(HolmStr *name) {
  uint32_t number = 0;
  uint32_t scale = 1;
  size_t stem = name->size;
  while (stem && name->size - stem < MAX_NUMBER_DIGITS &&
         holm_byte_is(name->data[stem - 1], HOLM_BYTE_DIGIT)) {
    number += (uint32_t)(name->data[--stem] - '0') * scale;
    scale *= 10;
  }
  if (stem == name->size) return 0;
  // Leading zeros stay in the stem, as %07 is not %7.
  while (stem + 1 < name->size && name->data[stem] == '0') stem++;
  name->size = stem;
  return number + BUCKET_SIZE;
}

static Bucket *find_bucket(HolmScopes *scopes, uint64_t tag, HolmStr stem) {
  HolmKey probe = holm_key(tag, stem);
  Bucket *bucket = holm_key_set_find(scopes->buckets, &probe);
  if (bucket) return bucket;
  if (tag) scopes->num_numbered++;
  size_t size = sizeof *bucket + (tag ? BUCKET_SIZE : 1) * sizeof(Binding);
  return holm_key_set_add_new(scopes->buckets, scopes->arena, &probe, size);
}

// Returns the binding of a name. Its scope is 0 unless it is visible.
static Binding *bind(HolmScopes *scopes, HolmStr name) {
  uint32_t number = take_number(&name);
  uint64_t tag = number / BUCKET_SIZE;
  size_t spread = name.size ? name.size * 131 + (size_t)name.data[0] * 37 : 0;
  if (scopes->num_numbered > scopes->cache_size)
    reset_cache(scopes, scopes->cache_size * 4);
  Bucket **cached = &scopes->cache[(tag + spread) & (scopes->cache_size - 1)];
  if (!*cached || (*cached)->key.tag != tag ||
      !holm_str_equal(holm_key_bytes(&(*cached)->key), name))
    *cached = find_bucket(scopes, tag, name);

  Binding *binding = &(*cached)->bindings[number % BUCKET_SIZE];
  if (!scopes->is_open.data[binding->scope]) {
    *binding = (Binding){0};
  } else if (binding->scope < scopes->current->isolation) {
    HOLM_PUSH(scopes->arena, &scopes->hidden, (Hidden){binding, *binding});
    *binding = (Binding){0};
  }
  return binding;
}

static HolmValue *select_value(HolmParser *parser, const Binding *binding,
                               HolmStr name, size_t index,
                               const HolmType *type) {
  if (index >= binding->count) {
    holm_lex_error_at(parser, name.data - 1,
                      "%%%.*s has no value #%zu; it stands for %u",
                      HOLM_STR_ARG(name), index, binding->count);
    return NULL;
  }
  HolmValue *value = binding->first - index;
  if (value->type == type) return value;
  holm_lex_error_at(
      parser, name.data - 1, "%%%.*s is used as %.200s, but its type is %.200s",
      HOLM_STR_ARG(name), holm_type_text(type), holm_type_text(value->type));
  return NULL;
}

bool holm_scope_define(HolmParser *parser, HolmStr name, HolmValue *first,
                       size_t count) {
  Binding *binding = bind(parser->scopes, name);
  if (binding->count) {
    holm_lex_error_at(parser, name.data - 1, "%%%.*s is already defined",
                      HOLM_STR_ARG(name));
    holm_report(parser->context, HOLM_NOTE, holm_value_loc(binding->first),
                "it is first defined here");
    return false;
  }
  Forward *forward = binding->forwards;
  *binding =
      (Binding){{first}, (uint32_t)count, parser->scopes->current->number};
  for (; forward; forward = forward->next) {
    HolmValue *stand_in = &forward->stand_in.value;
    HolmValue *value = select_value(parser, binding, forward->name,
                                    forward->index, stand_in->type);
    if (!value) return false;
    holm_value_replace_uses(stand_in, value);
    forward->is_resolved = true;
  }
  return true;
}

HolmValue *holm_scope_use(HolmParser *parser, HolmStr name, size_t index,
                          const HolmType *type) {
  HolmScopes *scopes = parser->scopes;
  Binding *binding = bind(scopes, name);
  if (binding->count) return select_value(parser, binding, name, index, type);

  Forward *forward = HOLM_NEW(scopes->arena, Forward, 1);
  *forward = (Forward){.stand_in.value = {.type = type, .is_arg = true},
                       .next = binding->forwards,
                       .name = name,
                       .index = index};
  binding->forwards = forward;
  binding->scope = scopes->current->isolation;
  HOLM_PUSH(scopes->arena, &scopes->forwards, forward);
  return &forward->stand_in.value;
}

HolmBlock *holm_scope_use_label(HolmParser *parser, HolmStr name) {
  HolmScopes *scopes = parser->scopes;
  const HolmScope *scope = scopes->current;
  if (holm_str_equal(name, scope->entry_label)) return scope->region->first;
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
  if (!scope->region->first) {
    scope->entry_label = name;
    return holm_region_add_block(scope->region);
  }
  HolmBlock *block = holm_scope_use_label(parser, name);
  if (block->region) {
    holm_lex_error_at(parser, name.data - 1, "^%.*s is already defined",
                      HOLM_STR_ARG(name));
    return NULL;
  }
  holm_region_append(scope->region, block);
  return block;
}
