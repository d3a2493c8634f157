// A long block is printed in rounds. In each, the threads print batches of ops
// into pieces of text, while the leader sends those of the round before to the
// sink. So only two rounds of text are ever in memory.

#include "core/text/print_parallel.h"

#include "core/ir/parallel.h"
#include "core/text/names.h"
#include "core/text/print.h"

enum {
  PIECES_PER_THREAD = 4,
  // A piece that grows to HOLM_OUTPUT_BLOCK is dropped.
  USUAL_PIECE = HOLM_OUTPUT_BLOCK / 6,
  PIECE_CAPACITY = 2 * USUAL_PIECE,
  OPS_IN_FIRST_PIECES = 128,
};

// The text of a batch, up to the ops that are left to the leader.
typedef struct Piece {
  char *buffer;
  size_t capacity;
  size_t size;
  HolmOpBatch rest;
  bool has_overflowed;
} Piece;

typedef struct Round {
  Piece *pieces;
  size_t count;
  struct Round *next_unused;
} Round;

typedef struct Helper {
  HolmPrinter printer;
  HolmArena *names_arena;
  size_t names_version;
} Helper;

typedef struct HolmPrinterTeam {
  const HolmPrinter *leader;
  size_t num_threads;
  Helper **helpers;      // By thread.
  size_t names_version;  // Rises when the leader's names may have changed.
  Round *unused_rounds;
  HolmOpCursor cursor;  // These two are of the round that is being printed.
  Round *round;
} Team;

static size_t pieces_per_round(const Team *team) {
  return team->num_threads * PIECES_PER_THREAD;
}

static bool refuse(void *user, HolmStr bytes) {
  (void)user;
  return !bytes.size;
}

static Helper *create_helper(const HolmPrinter *leader) {
  HolmArena *arena = holm_arena_create();
  Helper *helper = HOLM_NEW(arena, Helper, 1);
  holm_printer_init(&helper->printer, arena, leader->root, leader->options,
                    (HolmSink){refuse, NULL});
  helper->printer.is_helper = true;
  helper->names_arena = holm_arena_create();
  return helper;
}

static HolmPrinter *ready_printer(Team *team, size_t thread) {
  const HolmPrinter *leader = team->leader;
  if (!team->helpers[thread]) team->helpers[thread] = create_helper(leader);
  Helper *helper = team->helpers[thread];
  HolmPrinter *printer = &helper->printer;
  if (helper->names_version != team->names_version) {
    helper->names_version = team->names_version;
    holm_arena_reset(helper->names_arena);
    printer->names = holm_names_fork(helper->names_arena, leader->names);
  }
  printer->indent = leader->indent;
  printer->default_dialect = leader->default_dialect;
  printer->num_sent = 0;
  printer->has_failed = false;
  return printer;
}

static void print_piece(void *user, size_t task, HolmWorker *worker) {
  (void)task;
  Team *team = user;
  HolmOpBatch batch;
  if (!holm_op_cursor_take(&team->cursor, &batch)) return;
  Piece *piece = &team->round->pieces[batch.number];
  HolmPrinter *printer = ready_printer(team, worker->index);
  printer->at = printer->begin = piece->buffer;
  if (piece->buffer) {
    printer->end = piece->buffer + piece->capacity;
  } else {
    holm_output_open(printer, PIECE_CAPACITY);
  }

  uint64_t num_muted = worker->num_muted;
  const HolmOp *op = batch.first;
  size_t size = 0;
  for (; op != batch.end; op = HOLM_AT(op->next)) {
    holm_print_op(printer, op);
    // The leader must meet each blob, to write its data at the end.
    if (printer->has_failed || printer->blobs.size ||
        worker->num_muted != num_muted)
      break;
    size = (size_t)(printer->at - printer->begin);
  }
  bool has_overflowed = printer->num_sent > 0;
  if (!has_overflowed) batch.first = op;
  *piece = (Piece){printer->begin, (size_t)(printer->end - printer->begin),
                   has_overflowed ? 0 : size, batch, has_overflowed};
}

static void destroy_team(void *data) {
  const Team *team = data;
  for (size_t i = 0; i < team->num_threads; i++) {
    if (!team->helpers[i]) continue;
    holm_arena_destroy(team->helpers[i]->names_arena);
    holm_arena_destroy(team->helpers[i]->printer.arena);
  }
}

static Team *create_team(const HolmPrinter *leader, size_t num_threads) {
  Team *team = HOLM_NEW(leader->arena, Team, 1);
  team->leader = leader;
  team->num_threads = num_threads;
  team->helpers = HOLM_NEW(leader->arena, Helper *, num_threads);
  holm_arena_defer(leader->arena, destroy_team, team);
  return team;
}

static Round *take_round(Team *team) {
  Round *round = team->unused_rounds;
  if (round) {
    team->unused_rounds = round->next_unused;
    return round;
  }
  HolmArena *arena = team->leader->arena;
  round = HOLM_NEW(arena, Round, 1);
  round->pieces = HOLM_NEW(arena, Piece, pieces_per_round(team));
  return round;
}

static bool is_whole(const Round *round) {
  for (size_t i = 0; i < round->count; i++) {
    if (round->pieces[i].rest.first != round->pieces[i].rest.end) return false;
  }
  return true;
}

// Sends the pieces of a round, with whatever they lack, and gives it back.
static void send_round(HolmPrinter *leader, Round *round) {
  if (!round) return;
  Team *team = leader->team;
  for (size_t i = 0; i < round->count; i++) {
    const Piece *piece = &round->pieces[i];
    holm_print_bytes(leader, (HolmStr){piece->buffer, piece->size});
    for (const HolmOp *op = piece->rest.first;
         op != piece->rest.end && !leader->has_failed; op = HOLM_AT(op->next)) {
      holm_print_op(leader, op);
      team->names_version++;
    }
  }
  round->next_unused = team->unused_rounds;
  team->unused_rounds = round;
}

// The ops of a module have all others inside them.
static size_t first_batch_size(const HolmPrinter *leader,
                               const HolmBlock *block) {
  if (holm_block_holder(block) != leader->root) return OPS_IN_FIRST_PIECES;
  return (size_t)OPS_IN_FIRST_PIECES * block->num_ops /
             leader->context->num_op_ids +
         1;
}

static size_t next_batch_size(size_t size, const Round *round) {
  size_t longest = 0;
  for (size_t i = 0; i < round->count; i++) {
    if (round->pieces[i].has_overflowed) return size / 2 + size % 2;
    if (round->pieces[i].size > longest) longest = round->pieces[i].size;
  }
  if (longest > PIECE_CAPACITY) return size / 2 + size % 2;
  return longest < USUAL_PIECE && is_whole(round) ? size * 2 : size;
}

bool holm_print_long_block(HolmPrinter *leader, const HolmBlock *block) {
  size_t num_threads = holm_num_threads_for_ops(leader->context);
  if (num_threads == 1 || leader->blobs.size) return false;
  if (!leader->team) leader->team = create_team(leader, num_threads);
  Team *team = leader->team;
  team->names_version++;
  HolmOpCursor cursor = holm_op_cursor(block, num_threads);
  size_t most = first_batch_size(leader, block);
  if (cursor.batch_size > most) cursor.batch_size = most;
  Round *unsent = NULL;
  while (cursor.next && !leader->has_failed) {
    Round *round = team->round = take_round(team);
    team->cursor = cursor;
    holm_fork(leader->context, pieces_per_round(team), print_piece, team);
    send_round(leader, unsent);
    holm_join(leader->context);
    round->count = team->cursor.num_batches;
    cursor.next = team->cursor.next;
    cursor.batch_size = next_batch_size(cursor.batch_size, round);
    // What the leader is left to print may need the threads.
    unsent = is_whole(round) ? round : NULL;
    if (!unsent) send_round(leader, round);
  }
  send_round(leader, unsent);
  return true;
}
