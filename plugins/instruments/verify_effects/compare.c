#include "plugins/instruments/verify_effects/compare.h"

#include "holm/sdk/type_compat.h"

typedef struct Comparison {
  HolmArena *arena;
  const Trace *before;
  const Trace *after;
  uint32_t liberties;
  Verdict verdict;
} Comparison;

// Each check returns false once it has found a fault.
static bool find_fault(Comparison *comparison, HolmLoc loc, const char *text) {
  comparison->verdict.fault = (Message){loc, text};
  return false;
}

static const char *describe_stranger(const Comparison *comparison,
                                     const Event *event) {
  const Trace *before = comparison->before;
  const char *deed = "added the effect of";
  for (EventId id = 1; id < before->events.size; id++) {
    const Event *old = trace_event(before, id);
    if (old->label == event->label) return "duplicated the effect of";
    if (old->origin == event->origin)
      deed = "changed the operands, the attributes or the condition of";
  }
  return deed;
}

static bool check_nothing_is_new(Comparison *comparison) {
  for (EventId id = 1; id < comparison->after->events.size; id++) {
    const Event *event = trace_event(comparison->after, id);
    if (event->partner || event->is_removable) continue;
    return find_fault(
        comparison, event->loc,
        holm_arena_format(comparison->arena, "%s '%s'",
                          describe_stranger(comparison, event), event->name));
  }
  return true;
}

static bool must_run(const Trace *trace, View view, const Event *event) {
  return trace->timeline.nodes.data[event->node].must_run[view];
}

static bool check_nothing_is_lost(Comparison *comparison) {
  for (EventId id = 1; id < comparison->before->events.size; id++) {
    const Event *event = trace_event(comparison->before, id);
    if (event->is_removable ||
        !must_run(comparison->before, NEEDED_EDGES, event))
      continue;
    if (!event->partner) {
      return find_fault(
          comparison, event->loc,
          holm_arena_format(comparison->arena, "lost the effect of '%s'",
                            event->name));
    }
    if (!(comparison->liberties & HOLM_LIBERTY_DROPS_ORDER) &&
        !must_run(comparison->after, ALL_EDGES,
                  trace_event(comparison->after, event->partner))) {
      return find_fault(
          comparison, event->loc,
          holm_arena_format(comparison->arena,
                            "left '%s' without a way to the fetch",
                            event->name));
    }
  }
  return true;
}

static Query query_of(const Trace *trace, EventId first, EventId second) {
  return (Query){trace_event(trace, first)->node,
                 trace_event(trace, second)->node, first < second, UNDECIDED};
}

static bool report_order(Comparison *comparison, Conflict conflict) {
  HolmArena *arena = comparison->arena;
  const Event *first = trace_event(comparison->before, conflict.first);
  const Event *second = trace_event(comparison->before, conflict.second);
  const char *cell =
      holm_map_get(comparison->before->cell_names, term_key(conflict.cell));
  if (!cell) cell = conflict.cell ? "one resource" : "anything";
  comparison->verdict.note =
      (Message){first->loc,
                holm_arena_format(arena, "this '%s' came first", first->name)};
  return find_fault(
      comparison, second->loc,
      holm_arena_format(arena,
                        "lets '%s' run before '%s', though both can touch %s",
                        second->name, first->name, cell));
}

typedef HOLM_LIST(Conflict) Conflicts;
typedef HOLM_LIST(Query) Queries;

// Nobody can tell when a read ran whose value goes nowhere.
static EventId partner_if_needed(const Trace *trace, EventId id) {
  const Event *event = trace_event(trace, id);
  return !event->is_unordered &&
                 cause_matters(&trace->timeline.causes, event->cause)
             ? event->partner
             : 0;
}

// The conflicts between surviving events that are not known to be in order now.
static Conflicts find_doubts(const Comparison *comparison, Queries *answers) {
  const Trace *before = comparison->before;
  Conflicts conflicts = {0};
  for (size_t i = 0; i < before->conflicts.size; i++) {
    Conflict conflict = before->conflicts.data[i];
    EventId first = partner_if_needed(before, conflict.first);
    EventId second = partner_if_needed(before, conflict.second);
    if (!first || !second ||
        (conflict.is_assumed &&
         comparison->liberties & HOLM_LIBERTY_TRUSTS_UNKNOWN_OPS))
      continue;
    Query query = query_of(comparison->after, first, second);
    if (query.is_recorded_first && query.first == query.second) continue;
    HOLM_PUSH(comparison->arena, &conflicts, conflict);
    HOLM_PUSH(comparison->arena, answers, query);
  }
  timeline_answer(&comparison->after->timeline, ALL_EDGES, comparison->arena,
                  answers->data, answers->size);
  size_t kept = 0;
  for (size_t i = 0; i < conflicts.size; i++) {
    Order order = answers->data[i].answer;
    if (order == IN_SEQUENCE || order == BY_EDGES) continue;
    answers->data[kept] = answers->data[i];
    conflicts.data[kept++] = conflicts.data[i];
  }
  conflicts.size = answers->size = kept;
  return conflicts;
}

static bool nothing_moved(const Trace *before, const Trace *after) {
  EventId last = 0;
  for (EventId id = 1; id < before->events.size; id++) {
    const Event *event = trace_event(before, id);
    if (!event->partner) continue;
    if (event->partner < last ||
        trace_event(after, event->partner)->node != event->node)
      return false;
    last = event->partner;
  }
  return timeline_same_shape(&before->timeline, &after->timeline);
}

static bool check_order(Comparison *comparison) {
  if (comparison->liberties & HOLM_LIBERTY_DROPS_ORDER ||
      nothing_moved(comparison->before, comparison->after))
    return true;
  Queries now = {0};
  Conflicts doubts = find_doubts(comparison, &now);
  Query *then = HOLM_NEW(comparison->arena, Query, doubts.size);
  for (size_t i = 0; i < doubts.size; i++)
    then[i] = query_of(comparison->before, doubts.data[i].first,
                       doubts.data[i].second);
  timeline_answer(&comparison->before->timeline, NEEDED_EDGES,
                  comparison->arena, then, doubts.size);
  for (size_t i = 0; i < doubts.size; i++) {
    Order order = then[i].answer;
    if (order == UNORDERED ||
        (order != IN_SEQUENCE &&
         comparison->liberties & HOLM_LIBERTY_REPLACES_EDGES))
      continue;
    if (order != UNDECIDED && now.data[i].answer != UNDECIDED)
      return report_order(comparison, doubts.data[i]);
    comparison->verdict.num_undecided++;
  }
  return true;
}

static bool differ_only_in_shapes(HolmTypeList a, HolmTypeList b) {
  bool agree = a.size == b.size;
  for (size_t i = 0; agree && i < a.size; i++)
    agree = holm_types_cast_compatible(a.data[i], b.data[i]);
  return agree;
}

bool keeps_type(const HolmType *before, const HolmType *after,
                uint32_t liberties) {
  return before == after || (liberties & HOLM_LIBERTY_REFINES_TYPES &&
                             differ_only_in_shapes(holm_type_inputs(before),
                                                   holm_type_inputs(after)) &&
                             differ_only_in_shapes(holm_type_results(before),
                                                   holm_type_results(after)));
}

static bool check_results(Comparison *comparison) {
  const Trace *before = comparison->before;
  const Trace *after = comparison->after;
  if (!keeps_type(before->type, after->type, comparison->liberties))
    return find_fault(comparison, after->loc, "changed the function's type");
  if (comparison->liberties & HOLM_LIBERTY_REPLACES_VALUES) return true;
  for (size_t i = 0; i < before->results.size && i < after->results.size; i++) {
    if (before->results.data[i] == after->results.data[i]) continue;
    return find_fault(
        comparison, after->loc,
        holm_arena_format(comparison->arena,
                          "changed how result #%zu is computed", i));
  }
  return true;
}

// Makes the events of `original` know their partners in the trace after `last`.
static void follow_partners(Trace *original, const Trace *last) {
  for (EventId id = 1; id < original->events.size; id++) {
    Event *event = trace_event(original, id);
    if (event->partner)
      event->partner = trace_event(last, event->partner)->partner;
  }
}

void carry_original(Trace *after) {
  Trace *before = after->before;
  if (before->original) follow_partners(before->original, before);
  if (after->has_listed_edges)
    after->original = before->has_listed_edges ? before->original : before;
}

// A block orders all its ops, but a graph that is made of it again owes only
// the order that the old graph had.
static bool check_restored_edges(Comparison *comparison) {
  const Trace *before = comparison->before;
  comparison->before = before->original;
  bool ok = !before->original || before->original->abandoned ||
            (check_order(comparison) && check_nothing_is_lost(comparison));
  comparison->before = before;
  comparison->liberties |= HOLM_LIBERTY_DROPS_ORDER;
  return ok;
}

Verdict compare_with_before(HolmArena *arena, const Trace *after,
                            uint32_t liberties) {
  const Trace *before = after->before;
  // No pass may take liberties with the edges of a model.
  if (before->is_of_model)
    liberties &=
        ~(uint32_t)(HOLM_LIBERTY_REPLACES_EDGES | HOLM_LIBERTY_DROPS_ORDER);
  Comparison comparison = {
      .arena = arena, .before = before, .after = after, .liberties = liberties};
  bool restores =
      before->has_listed_edges && after->num_graphs > before->num_graphs;
  if ((!restores || check_restored_edges(&comparison)) &&
      check_order(&comparison) && check_nothing_is_new(&comparison) &&
      check_nothing_is_lost(&comparison))
    check_results(&comparison);
  return comparison.verdict;
}
