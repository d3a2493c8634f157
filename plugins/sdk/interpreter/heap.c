// Values are freed by marking and sweeping, since a long loop makes more of
// them than memory holds, and lists and variables share them freely.

#include <stdlib.h>

#include "plugins/sdk/interpreter/machine.h"

enum { LEAST_BYTES_BETWEEN_COLLECTIONS = 32 << 20 };

const HolmDatum HOLM_LIVE_EDGE = {.kind = HOLM_DATUM_CONTROL};
const HolmDatum HOLM_DEAD_EDGE = {.kind = HOLM_DATUM_DEAD};

static Object *object_of(Datum datum) {
  return datum && datum != &HOLM_LIVE_EDGE && datum != &HOLM_DEAD_EDGE
             ? (Object *)datum
             : NULL;
}

// The sizes of `shape` follow the object, and then `extra` zeroed bytes.
static Object *allocate(HolmMachine *machine, HolmDatumKind kind,
                        HolmShape shape, size_t extra, char **bytes) {
  size_t dims_size = shape.rank * sizeof(int64_t);
  size_t size = sizeof(Object) + dims_size + extra;
  Object *object = calloc(1, size);
  if (!object) holm_out_of_memory();
  *object =
      (Object){.datum.kind = kind, .older = machine->newest, .size = size};
  machine->newest = object;
  machine->num_bytes += size;
  if (dims_size) shape.dims = memcpy(object + 1, shape.dims, dims_size);
  object->datum.tensor.shape = shape;
  *bytes = (char *)(object + 1) + dims_size;
  return object;
}

static HolmDatum *allocate_tensor(HolmMachine *machine, HolmTensor like,
                                  size_t extra) {
  Object *object = allocate(machine, HOLM_DATUM_TENSOR, like.shape,
                            holm_tensor_num_bytes(&like) + extra, &like.data);
  like.shape = object->datum.tensor.shape;
  object->datum.tensor = like;
  return &object->datum;
}

HolmDatum *holm_datum_of_tensor(HolmMachine *machine, const HolmTensor *tensor,
                                uint32_t guesses) {
  size_t size = tensor->count ? holm_tensor_num_bytes(tensor) : 0;
  size_t num_strings =
      tensor->kind == HOLM_ELEMENT_STRING ? size / sizeof(HolmStr) : 0;
  size_t text_size = 0;
  for (size_t i = 0; i < num_strings; i++)
    text_size += holm_tensor_string(tensor, i).size;
  HolmDatum *datum = allocate_tensor(machine, *tensor, text_size);
  datum->guesses = guesses;
  if (size) memcpy(datum->tensor.data, tensor->data, size);
  char *text = datum->tensor.data + size;
  for (size_t i = 0; i < num_strings; i++) {
    HolmStr string = holm_tensor_string(tensor, i);
    string.data = memcpy(text, string.data, string.size);
    holm_tensor_set_string(&datum->tensor, i, string);
    text += string.size;
  }
  return datum;
}

HolmDatum *holm_datum_of_zeros(HolmMachine *machine, const HolmType *element,
                               HolmShape shape) {
  HolmTensor like;
  size_t limit = machine->options.budget->max_tensor_bytes;
  if (!holm_tensor_describe(element, shape, &like) ||
      (limit && holm_tensor_num_bytes(&like) > limit))
    return NULL;
  return allocate_tensor(machine, like, 0);
}

HolmDatum *holm_datum_of_list(HolmMachine *machine, const HolmType *element,
                              HolmShape shape, size_t count) {
  char *items;
  HolmDatum *list =
      &allocate(machine, HOLM_DATUM_LIST, shape, count * sizeof(Datum), &items)
           ->datum;
  list->tensor.element = element;
  list->num_items = count;
  list->items = (Datum *)items;
  return list;
}

Datum holm_datum_of_cell(HolmMachine *machine, Cell *cell) {
  char *unused;
  Object *object =
      allocate(machine, HOLM_DATUM_HANDLE, HOLM_SCALAR, 0, &unused);
  object->cell = cell;
  return &object->datum;
}

Datum holm_datum_of_trouble(HolmMachine *machine, HolmDatumKind kind,
                            const HolmOp *culprit, const char *reason) {
  char *text;
  size_t size = strlen(reason) + 1;
  HolmDatum *datum = &allocate(machine, kind, HOLM_SCALAR, size, &text)->datum;
  datum->culprit = culprit;
  datum->reason = memcpy(text, reason, size);
  if (kind == HOLM_DATUM_FAILED && !machine->failure)
    machine->failure = holm_datum_pin(datum);
  return datum;
}

Datum holm_datum_pin(Datum datum) {
  if (object_of(datum)) object_of(datum)->is_pinned = true;
  return datum;
}

static void mark_roots(const HolmMachine *machine, HolmArena *arena,
                       HolmDatumList *pending) {
  HOLM_PUSH_ALL(arena, pending, machine->held);
  for (const Frame *frame = machine->frame; frame; frame = frame->caller) {
    for (size_t i = 0; i < frame->used_slots.size; i++)
      HOLM_PUSH(arena, pending, *frame->used_slots.data[i]);
  }
  for (size_t i = 0; i < machine->cells.size; i++)
    HOLM_PUSH(arena, pending, machine->cells.data[i]->value);
  for (const Object *object = machine->newest; object; object = object->older) {
    if (object->is_pinned) HOLM_PUSH(arena, pending, &object->datum);
  }
}

void holm_heap_collect(HolmMachine *machine) {
  if (machine->num_bytes <
      machine->next_collection + LEAST_BYTES_BETWEEN_COLLECTIONS)
    return;
  HolmArena *arena = holm_arena_create();
  HolmDatumList pending = {0};
  mark_roots(machine, arena, &pending);
  while (pending.size) {
    Object *object = object_of(HOLM_POP(&pending));
    if (!object || object->is_marked) continue;
    object->is_marked = true;
    for (size_t i = 0; i < object->datum.num_items; i++)
      HOLM_PUSH(arena, &pending, object->datum.items[i]);
  }
  holm_arena_destroy(arena);

  for (Object **link = &machine->newest; *link;) {
    Object *object = *link;
    if (object->is_marked) {
      object->is_marked = false;
      link = &object->older;
    } else {
      *link = object->older;
      machine->num_bytes -= object->size;
      free(object);
    }
  }
  machine->next_collection = machine->num_bytes + machine->num_bytes / 2;
}

void holm_heap_destroy(void *machine) {
  for (Object *object = ((HolmMachine *)machine)->newest; object;) {
    Object *older = object->older;
    free(object);
    object = older;
  }
}
