#include "plugins/instruments/verify_effects/trace.h"

#include "holm/dialects/func.h"

typedef struct Cell {
  EventId last_write;
  HolmIndices reads;  // Since then.
} Cell;

typedef struct Pending {
  EventId event;
  Term cell;
} Pending;

typedef struct Recording {
  HolmMap *cells;
  EventId last_barrier;
  HOLM_LIST(Pending) since_barrier;

  // For finding partners. While events come in their old order, no map is made.
  EventId expected;
  HolmMap *by_origin;
  HolmMap *by_key;  // The first event that may be free.
} Recording;

Trace *trace_create(HolmArena *arena, const HolmOp *func, Trace *before) {
  Trace *trace = HOLM_NEW(arena, Trace, 1);
  *trace = (Trace){.arena = arena,
                   .name = holm_attr_as_str(holm_symbol_name(func)).data,
                   .loc = holm_op_loc(func),
                   .type = holm_func_type(func),
                   .timeline = timeline_create(arena),
                   .cell_names = holm_map_create(arena),
                   .before = before,
                   .recording = HOLM_NEW(arena, Recording, 1)};
  HOLM_PUSH(arena, &trace->events, (Event){0});
  trace->recording->cells = holm_map_create(arena);
  trace->recording->expected = 1;
  for (size_t i = 0; before && i < before->events.size; i++)
    before->events.data[i].partner = 0;
  return trace;
}

static const void *origin_key(const Event *event) {
  return term_key(term_mix(event->origin, event->label));
}

static void index_partners(Trace *trace) {
  Recording *recording = trace->recording;
  const Trace *before = trace->before;
  recording->by_origin = holm_map_create(trace->arena);
  recording->by_key = holm_map_create(trace->arena);
  for (EventId id = (EventId)before->events.size - 1; id; id--) {
    Event *event = trace_event(before, id);
    const Event *next = holm_map_get(recording->by_key, term_key(event->key));
    event->next_alike = next ? (EventId)(next - before->events.data) : 0;
    holm_map_set(recording->by_key, term_key(event->key), event);
    holm_map_set(recording->by_origin, origin_key(event), event);
  }
}

// The same run of the same op, or else a free event that is like it: the one
// after the last partner, or the first.
static Event *find_partner(Trace *trace, const Event *event) {
  Recording *recording = trace->recording;
  const Trace *before = trace->before;
  Event *guess = recording->expected < before->events.size
                     ? trace_event(before, recording->expected)
                     : NULL;
  if (guess && guess->partner) guess = NULL;
  if (guess && origin_key(guess) == origin_key(event)) return guess;
  if (!recording->by_key) index_partners(trace);
  Event *partner = holm_map_get(recording->by_origin, origin_key(event));
  if (partner && !partner->partner) return partner;
  if (guess && guess->key == event->key) return guess;

  partner = holm_map_get(recording->by_key, term_key(event->key));
  while (partner && partner->partner)
    partner =
        partner->next_alike ? trace_event(before, partner->next_alike) : NULL;
  holm_map_set(recording->by_key, term_key(event->key), partner);
  return partner;
}

static Cell *cell_of(Trace *trace, Term term) {
  Cell *cell = holm_map_get(trace->recording->cells, term_key(term));
  if (cell) return cell;
  cell = HOLM_NEW(trace->arena, Cell, 1);
  holm_map_set(trace->recording->cells, term_key(term), cell);
  return cell;
}

static void add_conflict(Trace *trace, EventId first, Term cell,
                         bool is_assumed) {
  EventId second = (EventId)trace->events.size;
  if (first && first != second)
    HOLM_PUSH(trace->arena, &trace->conflicts,
              (Conflict){first, second, cell, is_assumed});
}

// Returns the event whose write the next one sees there.
static EventId touch(Trace *trace, Touch touch, bool is_channel) {
  Recording *recording = trace->recording;
  EventId id = (EventId)trace->events.size;
  EventId barrier = is_channel ? 0 : recording->last_barrier;
  Cell *cell = cell_of(trace, touch.cell);
  EventId seen = cell->last_write > barrier ? cell->last_write : barrier;
  add_conflict(trace, cell->last_write, touch.cell, false);
  if (barrier > cell->last_write)
    add_conflict(trace, barrier, touch.cell, true);
  if (!is_channel)
    HOLM_PUSH(trace->arena, &recording->since_barrier,
              (Pending){id, touch.cell});
  if (!touch.writes) {
    HOLM_PUSH(trace->arena, &cell->reads, id);
    return seen;
  }
  while (cell->reads.size)
    add_conflict(trace, HOLM_POP(&cell->reads), touch.cell, false);
  cell->last_write = id;
  return seen;
}

static void touch_all(Trace *trace) {
  Recording *recording = trace->recording;
  add_conflict(trace, recording->last_barrier, 0, false);
  for (size_t i = 0; i < recording->since_barrier.size; i++) {
    Pending pending = recording->since_barrier.data[i];
    add_conflict(trace, pending.event, pending.cell, true);
  }
  recording->since_barrier.size = 0;
  recording->last_barrier = (EventId)trace->events.size;
}

Term trace_record(Trace *trace, Event event, const Touches *touches) {
  EventId id = (EventId)trace->events.size;
  event.node = trace->timeline.current;
  // Two reads that see the same writes give the same.
  event.key = event.label;
  for (size_t i = 0; i < touches->list.size; i++) {
    EventId seen = touch(trace, touches->list.data[i], touches->is_channel);
    if (event.is_removable && seen != id)
      event.key = term_mix(event.key, trace_event(trace, seen)->term);
  }
  if (touches->is_barrier) touch_all(trace);
  event.term = event.is_removable ? event.key : term_mix(event.label, id);

  Event *partner = trace->before ? find_partner(trace, &event) : NULL;
  if (partner) {
    partner->partner = id;
    event.partner = (EventId)(partner - trace->before->events.data);
    event.term = partner->term;
    trace->recording->expected = event.partner + 1;
  }
  HOLM_PUSH(trace->arena, &trace->events, event);
  return event.term;
}
