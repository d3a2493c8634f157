// Builds the call graph, and finds its cycles with Tarjan's algorithm.

#include "holm/analyses/calls.h"

typedef struct Member {
  HolmOp *op;
  HOLM_LIST(struct Member *) callees;
  bool is_called;
  bool calls_itself;
  bool is_grouped;
  size_t next_callee;  // The search has followed those before it.
  size_t visit;        // When the search came here, from 1.
  size_t earliest;     // The earliest visit that it leads back to.
} Member;

typedef HOLM_LIST(Member *) Members;

typedef struct Analysis {
  HolmCalls interface;  // First, so that the public handle leads here.
  HolmArena *arena;
  HolmSymbols *symbols;
  HolmMap *members;    // A Member for each such op.
  HolmTable *callees;  // A HolmOpList * for each op that names a symbol.
  HolmAttrList refs;
  HOLM_LIST(HolmCallGroup) groups;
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
  if (holm_op_is(op, HOLM_TFL_CALL_ONCE)) {
    HOLM_PUSH(analysis->arena, refs,
              holm_attr_symbol(holm_op_attr(op, "session_init_function")));
  }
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
    callee->is_called = true;
    caller->calls_itself |= callee == caller;
    HOLM_PUSH(analysis->arena, &caller->callees, callee);
  }
}

typedef struct Search {
  Members path;
  Members ungrouped;  // Those visited, in that order.
  size_t num_visits;
} Search;

static void visit(HolmArena *arena, Search *search, Member *member) {
  member->visit = member->earliest = ++search->num_visits;
  HOLM_PUSH(arena, &search->path, member);
  HOLM_PUSH(arena, &search->ungrouped, member);
}

static void close_group(Analysis *analysis, Search *search,
                        const Member *first) {
  HolmOpList members = {0};
  while (!first->is_grouped) {
    Member *member = HOLM_POP(&search->ungrouped);
    member->is_grouped = true;
    HOLM_PUSH(analysis->arena, &members, member->op);
  }
  HOLM_PUSH(analysis->arena, &analysis->groups,
            (HolmCallGroup){members, members.size > 1 || first->calls_itself});
}

static void group_from(Analysis *analysis, Search *search, Member *root) {
  visit(analysis->arena, search, root);
  while (search->path.size) {
    Member *member = search->path.data[search->path.size - 1];
    if (member->next_callee == member->callees.size) {
      search->path.size--;
      if (member->earliest == member->visit)
        close_group(analysis, search, member);
      continue;
    }
    Member *callee = member->callees.data[member->next_callee];
    if (!callee->visit) {
      visit(analysis->arena, search, callee);
      continue;
    }
    member->next_callee++;
    if (!callee->is_grouped && callee->earliest < member->earliest)
      member->earliest = callee->earliest;
  }
}

static HolmOpList callees_of(const HolmCalls *calls, const HolmOp *op) {
  if (!holm_may_call(op)) return (HolmOpList){0};
  const Analysis *analysis = (const Analysis *)calls;
  const HolmOpList *callees =
      *(HolmOpList **)holm_table_op(analysis->callees, op);
  return callees ? *callees : (HolmOpList){0};
}

static bool is_called(const HolmCalls *calls, const HolmOp *func) {
  const Member *member = holm_map_get(((const Analysis *)calls)->members, func);
  return member && member->is_called;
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
  Search search = {0};
  for (size_t i = 0; i < members.size; i++) {
    if (!members.data[i]->visit) group_from(analysis, &search, members.data[i]);
  }
  analysis->interface =
      (HolmCalls){sizeof(HolmCalls), analysis->groups.data,
                  analysis->groups.size, callees_of, is_called};
  return analysis;
}

static const HolmAnalysisDef ANALYSES[] = {{HOLM_CALLS, compute}};

HOLM_PLUGIN(.name = "calls", .summary = "Which functions call which",
            .analyses = HOLM_ROWS(ANALYSES));
