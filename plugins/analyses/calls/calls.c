// Builds the call graph, and finds its cycles.

#include "holm/analyses/calls.h"
#include "holm/sdk/components.h"
#include "holm/sdk/indices.h"

typedef struct Member {
  HolmOp *op;
  uint32_t position;
  HolmIndices callees;
  size_t num_references;
  bool calls_itself;
} Member;

typedef HOLM_LIST(Member *) Members;

typedef struct Analysis {
  HolmCalls interface;  // First, so that the public handle leads here.
  HolmArena *arena;
  HolmSymbols *symbols;
  HolmMap *members;    // A Member for each such op.
  HolmTable *callees;  // A HolmOpList * for each op that names a symbol.
  HolmAttrList refs;
} Analysis;

static Members find_members(Analysis *analysis, HolmOp *module) {
  Members members = {0};
  HolmOpList modules = {0};
  HOLM_PUSH(analysis->arena, &modules, module);
  for (size_t i = 0; i < modules.size; i++) {
    HOLM_FOR_OPS (op, holm_op_body(modules.data[i], 0)) {
      if (holm_op_is(op, HOLM_MODULE)) {
        HOLM_PUSH(analysis->arena, &modules, op);
        continue;
      }
      Member *member = HOLM_NEW(analysis->arena, Member, 1);
      member->op = op;
      member->position = (uint32_t)members.size;
      holm_map_set(analysis->members, op, member);
      HOLM_PUSH(analysis->arena, &members, member);
    }
  }
  return members;
}

// The symbols that `op` may call. The list lasts until the next call.
static HolmAttrList refs_of(Analysis *analysis, const HolmOp *op) {
  HolmAttrList *refs = &analysis->refs;
  refs->size = 0;
  holm_flow_collect_string_callees(analysis->arena, op, refs);
  holm_symbol_collect_refs(analysis->arena, holm_op_attrs(op), refs);
  return *refs;
}

static void link_op(Analysis *analysis, Member *caller, const HolmOp *op) {
  if (!holm_may_call(op)) return;
  HolmAttrList refs = refs_of(analysis, op);
  HolmOpList *callees = HOLM_NEW(analysis->arena, HolmOpList, 1);
  *(HolmOpList **)holm_table_op(analysis->callees, op) = callees;
  for (size_t i = 0; i < refs.size; i++) {
    HolmOp *func = holm_func_resolve(analysis->symbols, op, refs.data[i]);
    Member *callee = func ? holm_map_get(analysis->members, func) : NULL;
    HOLM_PUSH(analysis->arena, callees, callee ? func : NULL);
    if (!callee) continue;
    callee->num_references++;
    caller->calls_itself |= callee == caller;
    HOLM_PUSH(analysis->arena, &caller->callees, callee->position);
  }
}

static uint32_t callee_at(const void *members, uint32_t caller,
                          uint32_t index) {
  HolmIndices callees = ((const Members *)members)->data[caller]->callees;
  return index < callees.size ? callees.data[index] : HOLM_NO_SUCCESSOR;
}

static HolmCallGroup *find_groups(HolmArena *arena, Members members,
                                  size_t *count) {
  HolmComponents components = holm_components_find(
      arena, (HolmDigraph){members.size, callee_at, &members});
  HolmCallGroup *groups = HOLM_NEW(arena, HolmCallGroup, components.count);
  for (size_t i = 0; i < members.size; i++) {
    const Member *member = members.data[components.order[i]];
    HolmCallGroup *group = &groups[components.of_vertex[member->position]];
    group->is_recursive = group->members.size || member->calls_itself;
    HOLM_PUSH(arena, &group->members, member->op);
  }
  *count = components.count;
  return groups;
}

static HolmOpList callees_of(const HolmCalls *calls, const HolmOp *op) {
  if (!holm_may_call(op)) return (HolmOpList){0};
  const Analysis *analysis = (const Analysis *)calls;
  const HolmOpList *callees =
      *(HolmOpList **)holm_table_op(analysis->callees, op);
  return callees ? *callees : (HolmOpList){0};
}

static size_t num_references(const HolmCalls *calls, const HolmOp *func) {
  const Member *member = holm_map_get(((const Analysis *)calls)->members, func);
  return member ? member->num_references : 0;
}

static bool is_called(const HolmCalls *calls, const HolmOp *func) {
  return num_references(calls, func) != 0;
}

static const void *compute(HolmAnalyses *analyses, HolmArena *arena,
                           HolmOp *module) {
  (void)analyses;
  Analysis *analysis = HOLM_NEW(arena, Analysis, 1);
  *analysis =
      (Analysis){.arena = arena,
                 .symbols = holm_symbols_create(arena),
                 .members = holm_map_create(arena),
                 .callees = holm_table_create(arena, sizeof(HolmOpList *))};
  Members members = find_members(analysis, module);
  for (size_t i = 0; i < members.size; i++) {
    HOLM_WALK (op, members.data[i]->op) link_op(analysis, members.data[i], op);
  }
  HolmCalls *calls = &analysis->interface;
  *calls = (HolmCalls){.size = sizeof(HolmCalls),
                       .callees = callees_of,
                       .is_called = is_called,
                       .num_references = num_references,
                       .symbols = analysis->symbols};
  calls->groups = find_groups(arena, members, &calls->num_groups);
  return analysis;
}

static const HolmAnalysisDef ANALYSES[] = {{HOLM_CALLS, compute}};

HOLM_PLUGIN(.name = "calls", .summary = "Which functions call which",
            .analyses = HOLM_ROWS(ANALYSES));
