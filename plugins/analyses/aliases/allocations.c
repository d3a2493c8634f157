#include "plugins/analyses/aliases/allocations.h"

#include "holm/dialects/tf.h"
#include "holm/sdk/device_name.h"

// Ops whose attributes say which resource they open.
static const char *const NAMING_OPS[] = {"tf.SummaryWriter", "tf.VarHandleOp",
                                         "tfl.hashtable", "tfl.var_handle"};

// The resources that have one name, each in another container or on another
// device.
typedef struct Namesakes {
  HOLM_LIST(Resource *) resources;
  const HolmAttr *first_container;
  const HolmAttr *first_device;
  bool containers_differ;
  bool devices_differ;
  bool has_default_container;
  bool has_partial_device;
} Namesakes;

struct Allocations {
  Sets *sets;
  HolmMap *shared;     // A Resource for each key.
  HolmMap *namesakes;  // Namesakes for each name.
  HOLM_LIST(Namesakes *) names;
};

Allocations *allocations_create(Sets *sets) {
  Allocations *allocations = HOLM_NEW(sets->arena, Allocations, 1);
  allocations->sets = sets;
  allocations->shared = holm_map_create(sets->arena);
  allocations->namesakes = holm_map_create(sets->arena);
  return allocations;
}

static Resource *shared(Allocations *allocations, const HolmAttr *key,
                        HolmStr name, HolmLoc loc) {
  Resource *resource = holm_map_get(allocations->shared, key);
  if (resource) return resource;
  resource =
      resource_create(allocations->sets, HOLM_RESOURCE_SHARED, name, loc);
  holm_map_set(allocations->shared, key, resource);
  return resource;
}

Resource *allocations_global(Allocations *allocations, const HolmAttr *symbol,
                             HolmLoc loc) {
  HolmAttrList path = holm_attr_items(symbol);
  return shared(allocations, symbol,
                holm_attr_as_str(path.size ? path.data[0] : NULL), loc);
}

static Namesakes *namesakes_of(Allocations *allocations, const HolmAttr *name,
                               const HolmAttr *container,
                               const HolmAttr *device) {
  Namesakes *namesakes = holm_map_get(allocations->namesakes, name);
  if (namesakes) return namesakes;
  HolmArena *arena = allocations->sets->arena;
  namesakes = HOLM_NEW(arena, Namesakes, 1);
  namesakes->first_container = container;
  namesakes->first_device = device;
  holm_map_set(allocations->namesakes, name, namesakes);
  HOLM_PUSH(arena, &allocations->names, namesakes);
  return namesakes;
}

// Whether `text` names one device. If so, it gets the standard spelling.
static bool spell_out(HolmArena *arena, HolmStr *text) {
  HolmDeviceName name;
  if (!holm_device_name_parse(*text, &name) || !name.job.size ||
      !name.type.size || name.replica == HOLM_DEVICE_NAME_ANY ||
      name.task == HOLM_DEVICE_NAME_ANY || name.id == HOLM_DEVICE_NAME_ANY)
    return false;
  *text = holm_device_name_text(arena, name);
  return true;
}

// The string attribute with `text`, which is often that of `given`.
static const HolmAttr *string_of(const HolmOp *op, const HolmAttr *given,
                                 HolmStr text) {
  return holm_attr_kind(given) == HOLM_ATTR_STRING && !holm_attr_type(given) &&
                 holm_attr_as_str(given).data == text.data
             ? given
             : holm_attr_string(holm_op_context(op), text);
}

// Nearly every name has one place, which then needs no key.
static Resource *placed(Allocations *allocations, const Namesakes *namesakes,
                        const HolmOp *op, const HolmAttr *place[3]) {
  HolmStr name = holm_attr_as_str(place[2]);
  if (!namesakes->resources.size)
    return resource_create(allocations->sets, HOLM_RESOURCE_SHARED, name,
                           holm_op_loc(op));
  if (place[0] == namesakes->first_container &&
      place[1] == namesakes->first_device)
    return namesakes->resources.data[0];
  return shared(
      allocations,
      holm_attr_array(holm_op_context(op), (HolmAttrList){place, 3, 0}), name,
      holm_op_loc(op));
}

static Resource *named(Allocations *allocations, const HolmOp *op,
                       const HolmAttr *name) {
  const HolmAttr *given_container = holm_op_attr(op, "container");
  const HolmAttr *given_device = holm_op_attr(op, HOLM_TF_DEVICE_ATTR);
  HolmStr container = holm_attr_as_str(given_container);
  HolmStr device = holm_attr_as_str(given_device);
  bool is_one_device =
      device.size && spell_out(allocations->sets->arena, &device);
  const HolmAttr *place[] = {string_of(op, given_container, container),
                             string_of(op, given_device, device), name};
  Namesakes *namesakes = namesakes_of(allocations, name, place[0], place[1]);
  uint32_t next_number = allocations->sets->num_resources;
  Resource *resource = placed(allocations, namesakes, op, place);
  if (resource->interface.number != next_number) return resource;

  HOLM_PUSH(allocations->sets->arena, &namesakes->resources, resource);
  namesakes->containers_differ |= place[0] != namesakes->first_container;
  namesakes->devices_differ |= place[1] != namesakes->first_device;
  namesakes->has_default_container |= !container.size;
  namesakes->has_partial_device |= !is_one_device;
  return resource;
}

void allocations_finish(Allocations *allocations) {
  for (size_t i = 0; i < allocations->names.size; i++) {
    const Namesakes *all = allocations->names.data[i];
    if (!(all->containers_differ && all->has_default_container) &&
        !(all->devices_differ && all->has_partial_device))
      continue;
    Resource *first = all->resources.data[0];
    for (size_t j = 1; j < all->resources.size; j++) {
      all->resources.data[j]->meaning = first->alone;
      first->is_opened_by_callee |= all->resources.data[j]->is_opened_by_callee;
    }
  }
}

static const HolmEffect *allocation_of(const HolmOp *op, size_t result) {
  HolmEffectList effects = holm_op_declared_effects(op);
  for (size_t i = 0; i < effects.size; i++) {
    const HolmEffect *effect = &effects.data[i];
    if (effect->action != HOLM_ACTION_ALLOCATE ||
        effect->target != HOLM_TARGET_RESULT)
      continue;
    HolmSpan group = holm_op_result_group(op, effect->group);
    if (result - group.start < group.count) return effect;
  }
  return NULL;
}

static bool names_its_resource(const HolmOp *op) {
  for (size_t i = 0; i < HOLM_COUNT(NAMING_OPS); i++) {
    if (holm_op_is(op, NAMING_OPS[i])) return true;
  }
  return false;
}

// To TensorFlow Lite, the name of anonymous variables is one like any other.
static bool is_fresh(const HolmOp *op) {
  if (names_its_resource(op))
    return holm_tf_is_anonymous(op) && !holm_op_is(op, "tfl.var_handle");
  return holm_str_starts_with(holm_op_name(op), "tf.Anonymous") ||
         holm_op_is(op, "tf.StackV2");
}

Resource *allocations_find(Allocations *allocations, const HolmOp *op,
                           size_t result) {
  const HolmEffect *allocation = allocation_of(op, result);
  if (!allocation) return NULL;
  HolmContext *context = holm_op_context(op);
  HolmLoc loc = holm_op_loc(op);
  if (is_fresh(op))
    return resource_create(allocations->sets, HOLM_RESOURCE_FRESH,
                           allocation->resource, loc);
  if (!names_its_resource(op)) {
    return shared(allocations, holm_attr_string(context, allocation->resource),
                  allocation->resource, loc);
  }
  const HolmAttr *id = holm_op_attr(op, "table_id");
  const HolmAttr *name = holm_op_attr(op, "shared_name");
  return named(allocations, op,
               id ? id : string_of(op, name, holm_attr_as_str(name)));
}
