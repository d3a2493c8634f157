// Shows the alias analysis. It numbers the handles of each function, and gives
// each a remark with those that can have the same origin:
//
//   %a = VarHandleOp "v"       Result #0, ID 0 : 0, 1
//   %b = Identity(%a)          Result #0, ID 1 : 0, 1
//   %c = VarHandleOp "w"       Result #0, ID 2 : 2

#include "holm/analyses/aliases.h"
#include "holm/dialects/func.h"
#include "holm/dialects/tf_type.h"
#include "holm/sdk/indices.h"

typedef struct Census {
  HolmArena *arena;
  const HolmAliases *aliases;
  HolmValueList handles;
  HolmMap *holders;  // For each resource, the Numbers of its handles.
  HolmIndices unknown;
} Census;

static void add_value(Census *census, HolmValue *value) {
  if (!holm_tf_is_handle(value)) return;
  uint32_t number = (uint32_t)census->handles.size;
  HOLM_PUSH(census->arena, &census->handles, value);
  HolmResourceSet origins = census->aliases->origins(census->aliases, value);
  if (origins.is_unknown) {
    HOLM_PUSH(census->arena, &census->unknown, number);
    return;
  }
  for (size_t i = 0; i < origins.size; i++) {
    HolmIndices *holders = holm_map_get(census->holders, origins.data[i]);
    if (!holders) {
      holders = HOLM_NEW(census->arena, HolmIndices, 1);
      holm_map_set(census->holders, origins.data[i], holders);
    }
    HOLM_PUSH(census->arena, holders, number);
  }
}

static void add_op(Census *census, const HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_regions(op); i++) {
    const HolmBlock *body = holm_op_body(op, i);
    for (size_t j = 0; body && j < holm_block_num_args(body); j++)
      add_value(census, holm_block_arg(body, j));
  }
  for (size_t i = 0; i < holm_op_num_results(op); i++)
    add_value(census, holm_op_result(op, i));
}

static void append_all(HolmArena *arena, HolmIndices *to,
                       const HolmIndices *from) {
  for (size_t i = 0; i < from->size; i++) HOLM_PUSH(arena, to, from->data[i]);
}

static const char *aliases_of(const Census *census, HolmArena *arena,
                              const HolmValue *handle) {
  HolmResourceSet origins = census->aliases->origins(census->aliases, handle);
  if (origins.is_unknown) return "Unknown";
  HolmIndices numbers = {0};
  append_all(arena, &numbers, &census->unknown);
  for (size_t i = 0; i < origins.size; i++)
    append_all(arena, &numbers, holm_map_get(census->holders, origins.data[i]));
  holm_indices_sort_unique(&numbers);
  return holm_indices_text(arena, numbers, ", ");
}

static void report(const Census *census, size_t number) {
  const HolmValue *handle = census->handles.data[number];
  HolmArena *arena = holm_arena_create();
  const char *aliases = aliases_of(census, arena, handle);
  const HolmOp *op = holm_value_op(handle);
  const char *place = "Result";
  if (!op) {
    const HolmRegion *region = holm_block_region(holm_value_block(handle));
    op = holm_region_parent(region);
    place =
        holm_arena_format(arena, "Region #%zu, Arg", holm_region_index(region));
  }
  holm_report(holm_op_context(op), HOLM_SEVERITY_REMARK, holm_op_loc(op),
              "%s #%zu, ID %zu : %s", place, holm_value_index(handle), number,
              aliases);
  holm_arena_destroy(arena);
}

static bool run(HolmPass *pass, HolmOp *module) {
  const HolmAliases *aliases = holm_aliases_get(holm_pass_analyses(pass));
  if (!aliases) return false;
  HolmArena *arena = holm_pass_arena(pass);
  HOLM_FOR_OPS (func, holm_op_body(module, 0)) {
    if (!holm_op_is(func, HOLM_FUNC) || !holm_func_body(func)) continue;
    Census census = {
        .arena = arena, .aliases = aliases, .holders = holm_map_create(arena)};
    HOLM_WALK (op, func) add_op(&census, op);
    for (size_t i = 0; i < census.handles.size; i++) report(&census, i);
  }
  return true;
}

HOLM_PASS_PLUGIN(.name = "tf-test-resource-alias-analysis",
                 .summary = "Show, as remarks, which handles can be the same",
                 .anchor = HOLM_MODULE, .needs = "analysis:" HOLM_ALIASES,
                 .run = run);
