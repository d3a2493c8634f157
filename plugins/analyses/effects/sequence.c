// A read waits for the last write of its resource. A write waits for the reads
// since then, or for that write if there were none. An access to any resource
// conflicts with all but channels, and a write to any is a barrier, after which
// the earlier histories no longer matter.

#include "plugins/analyses/effects/sequence.h"

#include "holm/dialects/tf_executor.h"
#include "plugins/analyses/effects/paths.h"

// A write ends the history that it waits for, which pays for its edges. Other
// edges could be quadratic in number, so an op that needs more than this many
// of those becomes a barrier.
enum { MAX_REPEATED_EDGES = 256 };

struct HolmSequence {
  const HolmEffects *effects;
  HolmArena *arena;
  HolmOrdering ordering;
  Histories *histories;
  Paths paths;            // The last step is the op that is being added.
  Positions awaited;      // By that one.
  Positions passed_over;  // Readers that it may have to wait for too.
  HolmOpList answer;
  Resources resources;
};

// What stands for all state that no handle names.
static const HolmResource WORLD = {.kind = HOLM_RESOURCE_STATE};

HolmSequence *sequence_create(const HolmEffects *effects, HolmArena *arena,
                              HolmOrdering ordering) {
  HolmSequence *sequence = HOLM_NEW(arena, HolmSequence, 1);
  *sequence = (HolmSequence){.effects = effects,
                             .arena = arena,
                             .ordering = ordering,
                             .histories = histories_create(arena),
                             .paths = {.arena = arena}};
  return sequence;
}

static uint32_t now(const HolmSequence *sequence) {
  return (uint32_t)sequence->paths.steps.size;
}

static Step *step_at(const HolmSequence *sequence, uint32_t position) {
  return paths_step(&sequence->paths, position);
}

static void await(HolmSequence *sequence, uint32_t position) {
  if (position != now(sequence))
    HOLM_PUSH(sequence->arena, &sequence->awaited, position);
}

static Positions conflicts_in(const History *history, bool writes) {
  if (!history) return (Positions){0};
  return writes && history->readers.size ? history->readers : history->writers;
}

static void await_all(HolmSequence *sequence, Positions positions) {
  for (size_t i = 0; i < positions.size; i++)
    await(sequence, positions.data[i]);
}

static void note_passed_over(HolmSequence *sequence, const History *history,
                             bool writes) {
  for (size_t i = 0; writes && history && i < history->passed_over.size; i++)
    HOLM_PUSH(sequence->arena, &sequence->passed_over,
              history->passed_over.data[i]);
}

// Whether waiting for `history` is also waiting for the accesses to any
// resource.
static bool covers(const History *history, const History *any, bool writes) {
  if (!history || !any) return !any;
  if (!writes) return !any->writers.size || history->last_write;
  return (!any->writers.size || history->last_access) &&
         (!any->readers.size || history->last_write >= any->last_access);
}

// Barriers are in order already.
static void access_channel(HolmSequence *sequence, const History *history) {
  Positions writers = conflicts_in(history, true);
  for (size_t i = 0; i < writers.size; i++) {
    if (!step_at(sequence, now(sequence))->is_barrier ||
        !step_at(sequence, writers.data[i])->is_barrier)
      await(sequence, writers.data[i]);
  }
}

static void access_any(HolmSequence *sequence, bool writes) {
  Histories *histories = sequence->histories;
  sequence->resources.size = 0;
  if (!writes &&
      (conflicts_in(histories_find(histories, NULL), false).size >
           MAX_REPEATED_EDGES ||
       !histories_list(histories, MAX_REPEATED_EDGES, &sequence->resources))) {
    writes = true;
    sequence->resources.size = 0;
  }
  if (writes) histories_list(histories, SIZE_MAX, &sequence->resources);

  const History *any = histories_find(histories, NULL);
  bool is_covered = false;
  for (size_t i = 0; i < sequence->resources.size; i++) {
    const History *history =
        histories_find(histories, sequence->resources.data[i]);
    await_all(sequence, conflicts_in(history, writes));
    note_passed_over(sequence, history, writes);
    is_covered |= covers(history, any, writes);
  }
  note_passed_over(sequence, any, writes);
  if (!is_covered) await_all(sequence, conflicts_in(any, writes));
  if (writes) histories_forget(histories);
  histories_record(histories, NULL, now(sequence), writes);
  step_at(sequence, now(sequence))->is_barrier = writes;
}

static void access_one(HolmSequence *sequence, const HolmResource *resource,
                       bool writes) {
  Histories *histories = sequence->histories;
  const History *history = histories_find(histories, resource);
  if (resource->kind == HOLM_RESOURCE_CHANNEL) {
    access_channel(sequence, history);
    histories_record(histories, resource, now(sequence), true);
    return;
  }
  if (step_at(sequence, now(sequence))->is_barrier) return;
  writes |= conflicts_in(history, false).size > MAX_REPEATED_EDGES;
  const History *any = histories_find(histories, NULL);
  Positions uncovered =
      covers(history, any, writes) ? (Positions){0} : conflicts_in(any, writes);
  if (uncovered.size > MAX_REPEATED_EDGES) {
    access_any(sequence, true);
    return;
  }
  await_all(sequence, conflicts_in(history, writes));
  await_all(sequence, uncovered);
  note_passed_over(sequence, history, writes);
  note_passed_over(sequence, any, writes);
  histories_record(histories, resource, now(sequence), writes);
}

static void await_channels(HolmSequence *sequence) {
  Resources channels = histories_channels(sequence->histories);
  for (size_t i = 0; i < channels.size; i++)
    access_channel(sequence,
                   histories_find(sequence->histories, channels.data[i]));
}

// TensorFlow forgets the readers that a fork, a branch or a join passes over.
// Adding their edges only where they matter keeps its output wherever that is
// right.
static void await_passed_over(HolmSequence *sequence) {
  Paths *paths = &sequence->paths;
  for (size_t i = 0; i < sequence->awaited.size; i++)
    HOLM_PUSH(sequence->arena, &paths->edges, sequence->awaited.data[i]);
  holm_indices_sort_unique(&sequence->passed_over);
  while (sequence->passed_over.size) {
    uint32_t reader = HOLM_POP(&sequence->passed_over);
    if (paths_are_parallel(paths, reader) || paths_lead_to(paths, reader) ||
        !paths_may_observe(paths, sequence->effects, reader))
      continue;
    await(sequence, reader);
    HOLM_PUSH(sequence->arena, &paths->edges, reader);
  }
}

static HolmOpList take_answer(HolmSequence *sequence) {
  Positions *awaited = &sequence->awaited;
  holm_indices_sort_unique(awaited);
  sequence->answer.size = 0;
  for (size_t i = 0; i < awaited->size; i++)
    HOLM_PUSH(sequence->arena, &sequence->answer,
              step_at(sequence, awaited->data[i])->op);
  awaited->size = 0;
  return sequence->answer;
}

HolmOpList sequence_append(HolmSequence *sequence, HolmOp *op) {
  HolmFootprint footprint = holm_effects_of(sequence->effects, op);
  if (!footprint.num_accesses) return (HolmOpList){0};
  HOLM_PUSH(sequence->arena, &sequence->paths.steps,
            (Step){op, sequence->paths.edges.size, false});

  bool is_actual = sequence->ordering == HOLM_ORDER_ACTUAL;
  bool reads_any = false;
  for (size_t i = 0; i < footprint.num_accesses; i++) {
    HolmAccess access = footprint.accesses[i];
    HolmAccessLevel level = is_actual ? access.actual : access.customary;
    if (level < HOLM_ACCESS_READ || (level == HOLM_ACCESS_READ && reads_any))
      continue;
    if (!access.resource) {
      access_any(sequence, level == HOLM_ACCESS_WRITE);
      reads_any = true;
    } else {
      bool is_world = is_actual && access.resource->kind >= HOLM_RESOURCE_STATE;
      access_one(sequence, is_world ? &WORLD : access.resource,
                 level == HOLM_ACCESS_WRITE);
    }
  }
  if (holm_op_is(op, HOLM_TF_EXECUTOR_FETCH)) await_channels(sequence);
  await_passed_over(sequence);
  return take_answer(sequence);
}

void sequence_fork(HolmSequence *sequence) {
  histories_fork(sequence->histories);
}

void sequence_next_branch(HolmSequence *sequence) {
  histories_next_branch(sequence->histories);
}

void sequence_join(HolmSequence *sequence) {
  histories_join(sequence->histories);
}
