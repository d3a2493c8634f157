// Ties Abseil's hash tables to the lifetime of an arena.

#include "core/support/map.h"

#include "core/support/check.h"

static void destroy_map(void *map) { absl_map_destroy(map); }

static void destroy_key_set(void *set) { absl_key_set_destroy(set); }

HolmMap *holm_map_create(HolmArena *arena) {
  AbslMap *map = absl_map_create();
  if (!map) holm_out_of_memory();
  holm_arena_defer(arena, destroy_map, map);
  return (HolmMap *)map;
}

void *holm_map_get(const HolmMap *map, const void *key) {
  return absl_map_get((const AbslMap *)map, key);
}

void holm_map_set(HolmMap *map, const void *key, void *value) {
  if (!absl_map_set((AbslMap *)map, key, value)) holm_out_of_memory();
}

HolmKeySet *holm_key_set_create(HolmArena *arena) {
  HolmKeySet *set = absl_key_set_create();
  if (!set) holm_out_of_memory();
  holm_arena_defer(arena, destroy_key_set, set);
  return set;
}

void holm_key_set_add(HolmKeySet *set, HolmKey *key) {
  if (!absl_key_set_add(set, key)) holm_out_of_memory();
}

void *holm_key_set_add_new(HolmKeySet *set, HolmArena *arena,
                           const HolmKey *probe, size_t size) {
  HolmKey *key = holm_arena_alloc(arena, 1, size);
  *key = *probe;
  key->data = holm_arena_copy(arena, holm_key_bytes(probe));
  holm_key_set_add(set, key);
  return key;
}
