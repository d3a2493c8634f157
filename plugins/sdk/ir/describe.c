#include "holm/sdk/describe.h"

#include "holm/sdk/location_names.h"

enum { LONGEST_NAME = 200, MAX_LOC_DEPTH = 16 };

// An op's accesses, ready for looking up.
typedef struct Digest {
  HolmFootprint footprint;
  HolmAccess strongest;
  HolmAccess to_any;
  HolmAccess to_state;   // The strongest to what no handle names.
  HolmMap *by_resource;  // The others. NULL until the digest is made.
  size_t num_ordered;
} Digest;

typedef struct Known {
  const char *text;
  Digest digest;
} Known;

struct HolmDescriber {
  HolmArena *arena;
  const HolmEffects *effects;
  HolmTable *known;
};

HolmDescriber *holm_describer_create(const HolmPass *pass,
                                     const HolmEffects *effects) {
  if (!holm_pass_is_explaining(pass)) return NULL;
  HolmArena *arena = holm_pass_arena(pass);
  HolmDescriber *phrases = HOLM_NEW(arena, HolmDescriber, 1);
  *phrases =
      (HolmDescriber){arena, effects, holm_table_create(arena, sizeof(Known))};
  return phrases;
}

static const char *shortened(HolmArena *arena, HolmStr name) {
  bool is_long = name.size > LONGEST_NAME;
  if (is_long) name.size = LONGEST_NAME;
  return holm_arena_format(arena, "%.*s%s", HOLM_STR_ARG(name),
                           is_long ? "..." : "");
}

// Starts with a space, unless the location says nothing.
static const char *place(HolmArena *arena, HolmContext *context, HolmLoc loc) {
  HolmStr name = holm_loc_node_name(arena, loc);
  if (name.size)
    return holm_arena_format(arena, " named \"%s\"", shortened(arena, name));
  for (int depth = 0; depth < MAX_LOC_DEPTH && holm_loc_num_children(loc);
       depth++)
    loc = holm_loc_child(loc, 0);
  if (holm_loc_kind(loc) != HOLM_LOC_FILE) return "";
  HolmFileRange range = holm_loc_range(context, loc);
  const char *end = range.file.data + range.file.size;
  const char *slash = memrchr(range.file.data, '/', range.file.size);
  if (slash) range.file = (HolmStr){slash + 1, (size_t)(end - slash - 1)};
  const char *file = shortened(arena, range.file);
  return range.line ? holm_arena_format(arena, " at %s:%u:%u", file, range.line,
                                        range.column)
                    : "";
}

const char *holm_describe_op(HolmDescriber *phrases, const HolmOp *op) {
  HolmArena *arena = phrases->arena;
  Known *known = holm_table_op(phrases->known, op);
  if (known->text) return known->text;
  const HolmAttr *symbol = holm_symbol_name(op);
  if (symbol) {
    known->text = holm_arena_format(arena, "@%s",
                                    shortened(arena, holm_attr_as_str(symbol)));
  } else {
    known->text =
        holm_arena_format(arena, "'%s'%s", shortened(arena, holm_op_name(op)),
                          place(arena, holm_op_context(op), holm_op_loc(op)));
  }
  return known->text;
}

static bool is_state(const HolmResource *resource) {
  return resource && resource->kind >= HOLM_RESOURCE_STATE;
}

// Of two that go as far, one that names its resource says more.
static void keep_stronger(HolmAccess *strongest, HolmAccess access) {
  if (access.actual > strongest->actual ||
      (access.actual == strongest->actual && !strongest->resource))
    *strongest = access;
}

static const Digest *digest_of(HolmDescriber *phrases, const HolmOp *op) {
  Digest *digest = &((Known *)holm_table_op(phrases->known, op))->digest;
  if (digest->by_resource) return digest;
  digest->footprint = holm_effects_of(phrases->effects, op);
  digest->by_resource = holm_map_create(phrases->arena);
  for (size_t i = 0; i < digest->footprint.num_accesses; i++) {
    const HolmAccess *access = &digest->footprint.accesses[i];
    if (access->actual < HOLM_ACCESS_READ) continue;
    digest->num_ordered++;
    keep_stronger(&digest->strongest, *access);
    if (!access->resource) {
      digest->to_any = *access;
    } else if (is_state(access->resource)) {
      keep_stronger(&digest->to_state, *access);
    } else {
      holm_map_set(digest->by_resource, access->resource, (void *)access);
    }
  }
  return digest;
}

static const char *resource_text(HolmArena *arena, HolmContext *context,
                                 const HolmResource *resource) {
  if (!resource) return "any resource";
  const char *name = shortened(arena, resource->name);
  if (is_state(resource))
    return holm_arena_format(arena, "the state \"%s\"", name);
  if (resource->kind == HOLM_RESOURCE_SHARED && *name)
    return holm_arena_format(arena, "the resource \"%s\"", name);
  return holm_arena_format(
      arena, "the resource from %s%s",
      resource->kind == HOLM_RESOURCE_ARGUMENT ? "an argument" : "an op",
      place(arena, context, resource->loc));
}

static const char *verb(HolmAccess access) {
  if (access.actual == HOLM_ACCESS_WRITE)
    return access.resource ? "writes" : "may write";
  return access.resource ? "reads" : "may read";
}

static const char *access_text(const HolmDescriber *phrases, const HolmOp *op,
                               HolmAccess access) {
  return holm_arena_format(
      phrases->arena, "%s %s", verb(access),
      resource_text(phrases->arena, holm_op_context(op), access.resource));
}

const char *holm_describe_effects(HolmDescriber *phrases, const HolmOp *op) {
  const Digest *digest = digest_of(phrases, op);
  if (!digest->num_ordered)
    return digest->footprint.must_execute ? "must run" : "has no effects";
  bool is_only_read = digest->strongest.actual == HOLM_ACCESS_READ &&
                      digest->footprint.must_execute;
  return holm_arena_format(phrases->arena, "%s%s%s",
                           is_only_read ? "must run, and " : "",
                           access_text(phrases, op, digest->strongest),
                           digest->num_ordered > 1 ? ", among others" : "");
}

static bool levels_conflict(HolmAccess a, HolmAccess b) {
  return a.actual >= HOLM_ACCESS_READ && b.actual >= HOLM_ACCESS_READ &&
         (a.actual == HOLM_ACCESS_WRITE || b.actual == HOLM_ACCESS_WRITE);
}

// Accesses of two ops. A zeroed one stands for none.
typedef struct Clash {
  HolmAccess first;
  HolmAccess second;
} Clash;

static Clash find_clash(const Digest *first, const Digest *second) {
  for (size_t i = 0; i < first->footprint.num_accesses; i++) {
    HolmAccess access = first->footprint.accesses[i];
    const HolmAccess *same =
        access.resource ? holm_map_get(second->by_resource, access.resource)
                        : NULL;
    if (same && levels_conflict(access, *same)) return (Clash){access, *same};
  }
  const Clash others[] = {{first->to_state, second->to_state},
                          {first->to_any, second->strongest},
                          {first->strongest, second->to_any}};
  for (size_t i = 0; i < HOLM_COUNT(others); i++) {
    if (levels_conflict(others[i].first, others[i].second)) return others[i];
  }
  return (Clash){0};
}

const char *holm_describe_conflict(HolmDescriber *phrases, const HolmOp *other,
                                   const HolmOp *op) {
  const Digest *theirs = digest_of(phrases, other);
  const Digest *ours = digest_of(phrases, op);
  // Going through the shorter list keeps one large op from costing many times.
  bool is_swapped =
      ours->footprint.num_accesses < theirs->footprint.num_accesses;
  Clash clash =
      is_swapped ? find_clash(ours, theirs) : find_clash(theirs, ours);
  if (is_swapped) clash = (Clash){clash.second, clash.first};
  if (!clash.first.actual) return NULL;
  bool is_same =
      clash.first.resource && clash.first.resource == clash.second.resource;
  return holm_arena_format(
      phrases->arena, "%s, while this op %s%s",
      access_text(phrases, other, clash.first),
      is_same ? verb(clash.second) : access_text(phrases, op, clash.second),
      is_same ? " it" : "");
}
