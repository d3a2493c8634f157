#include "core/ir/context.h"

#include "holm/attr.h"

const char *holm_version(void) { return HOLM_VERSION; }

HolmContext *holm_context_alloc(void) {
  HolmArena *arena = holm_arena_create();
  HolmContext *context = HOLM_NEW(arena, HolmContext, 1);
  context->arena = arena;
  context->ir_arena = holm_arena_create();
  context->ir_arena->grows_far = true;
  context->scratch = holm_arena_create();
  context->nodes = holm_key_set_create(arena);
  context->samples = holm_key_set_create(arena);
  context->op_infos = holm_key_set_create(arena);
  context->dialects = holm_key_set_create(arena);
  context->checked_roots = holm_map_create(arena);
  context->text_locs = holm_table_create(arena, sizeof(HolmLoc));
  context->empty_dict = holm_attr_dict(context, NULL, 0);
  return context;
}

void holm_context_destroy(HolmContext *context) {
  if (!context) return;
  holm_arena_destroy(context->scratch);
  holm_arena_destroy(context->ir_arena);
  holm_arena_destroy(context->arena);
}

void holm_context_allow_unknown_dialects(HolmContext *context, bool allow) {
  context->allows_unknown_dialects = allow;
}

uint64_t holm_context_num_edits(const HolmContext *context) {
  return context->epoch;
}
