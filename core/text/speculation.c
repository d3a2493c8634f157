// Deals out the chunks of a text. Of each few, the leader keeps one, so that it
// has work while the helpers parse those after it. Helpers that are done with
// theirs take the leader's, from the end.

#include "core/text/speculation.h"

#include <pthread.h>

#include "core/ir/parallel.h"

enum {
  // What the leader parses first, to learn the aliases and the dialect.
  PRELUDE = 16 << 10,
  SMALLEST_TEXT = 384 << 10,
  SMALLEST_CHUNK = 64 << 10,
  LARGEST_CHUNK = 512 << 10,
  CHUNKS_PER_THREAD = 16,
  MOST_RUNS_IN_A_CHUNK = 32,
};

typedef struct Chunk {
  HolmStr text;
  pthread_mutex_t mutex;  // Held by whoever takes it, until its runs are made.
  bool is_taken;
  HolmArena *arena;  // Holds the runs.
  HolmRun *runs;
} Chunk;

typedef struct HolmSpeculation {
  HolmParser prelude;  // The leader, as it was when the helpers began.
  const char *default_dialect;
  HolmParser **helpers;  // By thread.
  size_t num_threads;
  Chunk *chunks;
  size_t num_chunks;
  size_t num_met;  // The chunks that the leader has come to.
} Speculation;

static HolmParser *create_helper(const HolmParser *prelude) {
  HolmParser parser = holm_parser_start(prelude->source);
  parser.aliases = prelude->aliases;
  parser.has_read_ahead = true;  // An unknown alias is left to the leader.
  HolmParser *helper = HOLM_NEW(parser.arena, HolmParser, 1);
  *helper = parser;
  return helper;
}

// The first word on a line after `at` that could start an op, or `end`.
static const char *next_op_line(const char *at, const char *end) {
  while (at < end && (at = memchr(at, '\n', (size_t)(end - at)))) {
    at += 1 + strspn(at + 1, " \t");
    if (at < end && holm_may_start_op(*at)) return at;
  }
  return end;
}

static void parse_runs(const Speculation *all, Chunk *chunk,
                       HolmParser *helper) {
  const char *end = chunk->text.data + chunk->text.size;
  // An op that goes on far beyond is left to the leader, which gets help in it.
  size_t room = (size_t)(helper->end - end);
  size_t overrun = chunk->text.size / 4;
  const char *limit = end + (overrun < room ? overrun : room);
  // It is linked for its placeholders.
  chunk->arena = holm_arena_create_linked(helper->context);
  HolmRun **last = &chunk->runs;
  const char *at = next_op_line(chunk->text.data, end);
  for (size_t i = 0; i < MOST_RUNS_IN_A_CHUNK && at < end; i++) {
    HolmRun *run = HOLM_NEW(chunk->arena, HolmRun, 1);
    run->start = at;
    run->default_dialect = all->default_dialect;
    run->had_trailing_locs = all->prelude.has_trailing_locs;
    if (holm_run_parse(run, helper, chunk->arena, end, limit)) {
      *last = run;
      last = &run->next;
    }
    at = next_op_line(run->end > at ? run->end : at, end);
  }
  holm_lex_release(helper, chunk->text);
}

static Chunk *chunk_of_task(const Speculation *all, size_t task) {
  size_t group = all->num_threads;
  size_t num_leaders = (all->num_chunks + group - 1) / group;
  size_t index = task < all->num_chunks - num_leaders
                     ? task + task / (group - 1) + 1
                     : (all->num_chunks - 1 - task) * group;
  return &all->chunks[index];
}

static void speculate(void *user, size_t task, HolmWorker *worker) {
  const Speculation *all = user;
  Chunk *chunk = chunk_of_task(all, task);
  pthread_mutex_lock(&chunk->mutex);
  if (!chunk->is_taken) {
    chunk->is_taken = true;
    HolmParser **helper = &all->helpers[worker->index];
    if (!*helper) *helper = create_helper(&all->prelude);
    parse_runs(all, chunk, *helper);
  }
  pthread_mutex_unlock(&chunk->mutex);
}

// Waits for a chunk's helper, if it has one.
static void take(Chunk *chunk) {
  pthread_mutex_lock(&chunk->mutex);
  chunk->is_taken = true;
  pthread_mutex_unlock(&chunk->mutex);
}

static void start(HolmParser *leader, size_t num_threads) {
  HolmStr text = holm_str_between(leader->at, leader->end);
  size_t size = text.size / (num_threads * CHUNKS_PER_THREAD);
  if (size < SMALLEST_CHUNK) size = SMALLEST_CHUNK;
  if (size > LARGEST_CHUNK) size = LARGEST_CHUNK;
  Speculation *all = HOLM_NEW(leader->arena, Speculation, 1);
  all->prelude = *leader;
  all->default_dialect = leader->ops->recent_default_dialect;
  all->helpers = HOLM_NEW(leader->arena, HolmParser *, num_threads);
  all->num_threads = num_threads;
  all->num_chunks = (text.size + size - 1) / size;
  all->chunks = HOLM_NEW(leader->arena, Chunk, all->num_chunks);
  for (size_t i = 0; i < all->num_chunks; i++) {
    all->chunks[i].text = holm_str_take(&text, size);
    pthread_mutex_init(&all->chunks[i].mutex, NULL);
  }
  leader->speculation = all;
  holm_fork(leader->context, all->num_chunks, speculate, all);
}

void holm_speculation_stop(HolmParser *leader) {
  Speculation *all = leader->speculation;
  if (!all) return;
  for (size_t i = all->num_chunks; i--;) take(&all->chunks[i]);
  holm_join(leader->context);
  for (size_t i = 0; i < all->num_chunks; i++) {
    pthread_mutex_destroy(&all->chunks[i].mutex);
    holm_arena_destroy(all->chunks[i].arena);
  }
  for (size_t i = 0; i < all->num_threads; i++) {
    if (all->helpers[i]) holm_parser_finish(all->helpers[i]);
  }
  leader->speculation = NULL;
  leader->checkpoint = leader->end;
}

// Drops the runs that start before the leader's place. Returns the next, if a
// chunk that the leader has come to has one.
static HolmRun **next_run(Speculation *all, const char *at) {
  for (;; all->num_met++) {
    if (all->num_met) {
      Chunk *chunk = &all->chunks[all->num_met - 1];
      while (chunk->runs && chunk->runs->start < at)
        chunk->runs = chunk->runs->next;
      if (chunk->runs) return &chunk->runs;
      holm_arena_destroy(chunk->arena);
      chunk->arena = NULL;
    }
    if (all->num_met == all->num_chunks ||
        all->chunks[all->num_met].text.data > at)
      return NULL;
    take(&all->chunks[all->num_met]);
  }
}

static void consider_starting(HolmParser *leader) {
  bool is_first_op = !leader->checkpoint;
  leader->checkpoint = leader->end;
  if (leader->end - leader->at < SMALLEST_TEXT) return;
  if (is_first_op) {
    leader->checkpoint = leader->at + PRELUDE;
    return;
  }
  size_t num_threads = holm_num_threads(leader->context);
  if (num_threads > 1) start(leader, num_threads);
}

bool holm_speculation_meet(HolmParser *leader, HolmBlock *block) {
  if (!leader->speculation) consider_starting(leader);
  Speculation *all = leader->speculation;
  if (!all) return false;
  HolmRun **run = next_run(all, leader->at);
  if (!run) {
    leader->checkpoint = all->num_met < all->num_chunks
                             ? all->chunks[all->num_met].text.data
                             : leader->end;
    return false;
  }
  leader->checkpoint = (*run)->start;
  return (*run)->start == leader->at && holm_run_adopt(*run, leader, block);
}
