// The trace of one function: the effects that running it has, which of them
// conflict, and its results.
//
// A trace of changed IR is recorded against the trace from before. Each event
// finds its partner there, and takes over its term, so that the terms of the
// two traces can be compared.

#ifndef HOLM_VERIFY_EFFECTS_TRACE_H_
#define HOLM_VERIFY_EFFECTS_TRACE_H_

#include "plugins/instruments/verify_effects/term.h"
#include "plugins/instruments/verify_effects/timeline.h"

// Events are numbered from 1.
typedef uint32_t EventId;

// One run of an op with effects.
typedef struct Event {
  Term label;       // The op, its operands, and the branches that lead to it.
  Term origin;      // Which op it is, and through which calls it is reached.
  Term kind;        // The op's name and attributes.
  uint32_t serial;  // Which op it is.
  Term key;         // What a partner from another op must share.
  Term term;        // What its results are computed from.
  const char *name;
  HolmLoc loc;
  NodeId node;
  Cause cause;  // If it is removable, what says whether it matters.
  EventId partner;
  EventId next_alike;  // The next with the same key.
  bool is_removable;
  bool is_unordered;  // It need not keep its place.
} Event;

// What an event does to a variable, or to other state.
typedef struct Touch {
  Term cell;
  bool writes;
} Touch;

typedef struct Touches {
  HOLM_LIST(Touch) list;
  bool is_barrier;  // It may also write any other cell but a channel.
  bool is_channel;
} Touches;

// Two events that touch a cell one after the other, at least one by writing.
typedef struct Conflict {
  EventId first;
  EventId second;
  Term cell;        // 0 if both are barriers.
  bool is_assumed;  // One is a barrier that does not name the cell.
} Conflict;

typedef struct Trace {
  HolmArena *arena;
  const char *name;
  HolmLoc loc;
  const HolmType *type;
  bool is_public;
  bool is_of_model;       // It has an event of a named node.
  bool has_listed_edges;  // It entered a function whose edges are only listed.
  size_t num_graphs;      // That it entered, and whose edges gave the order.
  size_t num_conditions;  // Of loops and branches, that were not constant.
  // Why the trace stops short, and why it may differ without a fault, or NULL.
  const char *abandoned;
  const char *inexact;

  Timeline timeline;
  HOLM_LIST(Event) events;
  HOLM_LIST(Conflict) conflicts;
  HOLM_LIST(Term) results;
  HolmMap *cell_names;

  struct Trace *before;  // Or NULL.
  // If it has listed edges: the last trace that had none, or NULL. Its events
  // have their partners here.
  struct Trace *original;
  struct Recording *recording;
} Trace;

Trace *trace_create(HolmArena *arena, const HolmOp *func, Trace *before);

static inline Event *trace_event(const Trace *trace, EventId id) {
  return &trace->events.data[id];
}

// Adds an event that has all but its key, its term, its node and its links, and
// returns its term.
Term trace_record(Trace *trace, Event event, const Touches *touches);

#endif  // HOLM_VERIFY_EFFECTS_TRACE_H_
