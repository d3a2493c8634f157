// The ops that replace another share its location, and the last of them gives
// its value. So each location stands for the last value that was made there.

#include "plugins/instruments/verify_results/origin.h"

#include "holm/sdk/hash.h"
#include "plugins/instruments/verify_results/difference.h"

typedef struct Place {
  const HolmOp *op;
  HolmArena *arena;  // Of the value, which a later one replaces.
  HolmDatum value;
} Place;

typedef struct Recording {
  HolmArena *arena;
  HolmMap *places;
  HOLM_LIST(Place *) in_order;
} Recording;

static const void *key_of(const HolmOp *op) {
  return holm_hash_key(holm_op_loc(op).bits);
}

static void free_value(void *place) {
  holm_arena_destroy(((Place *)place)->arena);
}

static void record(void *user, const HolmOp *op,
                   const HolmDatum *const *results) {
  Recording *self = user;
  if (!key_of(op) || !holm_op_num_results(op) || !holm_op_num_operands(op) ||
      results[0]->kind != HOLM_DATUM_TENSOR ||
      results[0]->tensor.kind == HOLM_ELEMENT_STRING)
    return;
  Place *place = holm_map_get(self->places, key_of(op));
  if (!place) {
    place = HOLM_NEW(self->arena, Place, 1);
    holm_map_set(self->places, key_of(op), place);
    HOLM_PUSH(self->arena, &self->in_order, place);
    holm_arena_defer(self->arena, free_value, place);
  }
  free_value(place);
  *place = (Place){op, holm_arena_create(), *results[0]};
  HolmTensor *copy = &place->value.tensor;
  holm_tensor_allocate(place->arena, copy);
  if (copy->count)
    holm_tensor_copy(copy, 0, &results[0]->tensor, 0,
                     holm_tensor_num_stored(copy));
}

void note_origin(const Trial *trial, HolmMachineOptions options,
                 size_t num_calls, double scale) {
  HolmArena *arena = holm_arena_create();
  Recording recordings[2];
  for (Side side = BEFORE; side <= AFTER; side++) {
    recordings[side] = (Recording){arena, .places = holm_map_create(arena)};
    options.observe = record;
    options.user = &recordings[side];
    run_trial(arena, trial, side, options, num_calls);
  }
  for (size_t i = 0; i < recordings[AFTER].in_order.size; i++) {
    const Place *place = recordings[AFTER].in_order.data[i];
    const Place *old =
        holm_map_get(recordings[BEFORE].places, key_of(place->op));
    const char *text =
        old ? find_difference(arena, &old->value, &place->value, scale) : NULL;
    if (!text) continue;
    holm_report(holm_op_context(place->op), HOLM_SEVERITY_NOTE,
                holm_op_loc(place->op),
                "the first value to differ is that of this '%s', which %s",
                holm_op_name(place->op).data, text);
    break;
  }
  holm_arena_destroy(arena);
}
