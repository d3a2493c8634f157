#include "core/ir/context.h"

#include "core/ir/parallel.h"
#include "holm/attr.h"

enum { NUM_RECENT_NODES = 256 };

const char *holm_version(void) { return HOLM_VERSION; }

HolmContext *holm_context_alloc(void) {
  HolmArena *arena = holm_arena_create();
  HolmContext *context = HOLM_NEW(arena, HolmContext, 1);
  context->arena = arena;
  holm_worker_init(&context->first_worker, context, 0, NUM_RECENT_NODES);
  for (size_t i = 0; i < HOLM_NUM_NODE_SHARDS; i++)
    context->shards[i].nodes = holm_key_set_create(arena);
  context->memos = holm_key_set_create(arena);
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
  if (context->team) holm_team_destroy(context->team);
  holm_worker_release(&context->first_worker);
  holm_arena_destroy(context->arena);
}

void *holm_context_find(HolmContext *context, const HolmKeySet *set,
                        HolmKey *probe) {
  HolmKeyCache *recent = &holm_worker(context)->recent_names;
  holm_key_set_hash(set, probe);
  HolmKey *key = holm_key_cache_find(recent, probe);
  if (key) return key;
  HOLM_LOCK_CONTEXT(context);
  key = holm_key_set_find_hashed(set, probe);
  if (key) holm_key_cache_add(recent, key);
  return key;
}

void holm_context_allow_unknown_dialects(HolmContext *context, bool allow) {
  context->allows_unknown_dialects = allow;
}

uint64_t holm_context_num_edits(const HolmContext *context) {
  return holm_worker((HolmContext *)context)->epoch;
}
