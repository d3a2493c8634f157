// The scout has a printer and names of its own. A name depends only on the
// regions around it, so the scout agrees with the main thread once it has
// entered the same ones.

#include "core/text/print_ahead.h"

#include "core/ir/scout.h"
#include "core/text/names.h"
#include "core/text/print.h"

enum {
  // An errand is held until the main thread reaches it, so nested blocks each
  // need one.
  NUM_ERRANDS = 4,
  FULL_TEXT = 384 << 10,  // No op is begun after this many bytes.
  MOST_TEXT = 512 << 10,  // An op that ends later is left to the main thread.
  FIRST_LEAD = 256,
};

typedef struct Errand {
  HolmErrand base;
  size_t left_at_start;  // The ops of the block from the run's first on.
  bool is_in_use;
  char *text;
  size_t size;
} Errand;

// What the scout's thread uses.
typedef struct Copier {
  HolmPrinter printer;
  HolmRegionList regions;  // That it is to be in.
  Errand *errand;
  size_t done_size;  // Of the ops that are whole.
} Copier;

typedef struct HolmScoutPrinter {
  HolmScout *scout;  // NULL if there is no thread for one.
  Copier *copier;
  HolmErrand naming;  // Has no ops.
  Errand errands[NUM_ERRANDS];
} ScoutPrinter;

static bool keep_text(void *user, HolmStr bytes) {
  const Copier *copier = user;
  size_t at = copier->printer.num_sent;
  size_t size = bytes.size < MOST_TEXT - at ? bytes.size : MOST_TEXT - at;
  memcpy(copier->errand->text + at, bytes.data, size);
  return size == bytes.size;
}

static bool take_op(void *user, const HolmOp *op) {
  Copier *copier = user;
  HolmPrinter *printer = &copier->printer;
  if (copier->done_size >= FULL_TEXT) return false;
  holm_print_op(printer, op);
  // The main thread must meet each blob, to write its data at the end.
  if (holm_output_position(printer) > MOST_TEXT || printer->blobs.size ||
      printer->context->scout->has_diagnostic)
    return false;
  copier->done_size = holm_output_position(printer);
  return true;
}

static void run_errand(HolmScout *scout, void *user, HolmErrand *errand) {
  Copier *copier = user;
  HolmPrinter *printer = &copier->printer;
  holm_names_go_to(printer->names, copier->regions);
  if (!errand->rest) return;
  copier->errand = (Errand *)errand;
  copier->done_size = 0;
  printer->num_sent = 0;
  printer->has_failed = false;
  holm_scout_go(scout, take_op);
  holm_output_flush(printer);
  copier->errand->size = copier->done_size;
}

static ScoutPrinter *start_scout(const HolmPrinter *main) {
  ScoutPrinter *ahead = HOLM_NEW(main->arena, ScoutPrinter, 1);
  HolmArena *arena = holm_arena_create();
  Copier *copier = ahead->copier = HOLM_NEW(arena, Copier, 1);
  holm_printer_open(&copier->printer, arena, main->root, main->options,
                    (HolmSink){keep_text, copier});
  copier->printer.is_alone = true;
  ahead->scout = holm_scout_start(main->context, run_errand, copier);
  return ahead;
}

void holm_print_stop_scout(HolmPrinter *printer) {
  ScoutPrinter *ahead = printer->ahead;
  if (!ahead) return;
  holm_scout_stop(ahead->scout);
  holm_output_close(&ahead->copier->printer);
  holm_arena_destroy(ahead->copier->printer.arena);
}

static bool has_scout(HolmPrinter *printer) {
  if (printer->is_alone || printer->blobs.size ||
      printer->num_ops_seen < HOLM_OPS_FOR_A_SCOUT)
    return false;
  if (!printer->ahead) printer->ahead = start_scout(printer);
  return printer->ahead->scout != NULL;
}

static void copy_place(Copier *copier, const HolmPrinter *main) {
  holm_names_list_regions(main->names, copier->printer.arena, &copier->regions);
  copier->printer.indent = main->indent;
  copier->printer.default_dialect = main->default_dialect;
}

void holm_print_announce_region(HolmPrinter *printer,
                                const HolmRegion *region) {
  if (!has_scout(printer) || !holm_scout_is_free(printer->ahead->scout)) return;
  ScoutPrinter *ahead = printer->ahead;
  Copier *copier = ahead->copier;
  copy_place(copier, printer);
  HOLM_PUSH(copier->printer.arena, &copier->regions, region);
  holm_scout_send(ahead->scout, &ahead->naming, NULL, 0);
}

// The main thread's way through a block.
typedef struct Course {
  const HolmOp *op;
  size_t num_left;  // From that op on.
  size_t lead;
  Errand *errand;  // NULL unless one is further on.
} Course;

static Errand *unused_errand(ScoutPrinter *ahead) {
  for (size_t i = 0; i < NUM_ERRANDS; i++) {
    if (!ahead->errands[i].is_in_use) return &ahead->errands[i];
  }
  return NULL;
}

static void send_scout(HolmPrinter *printer, Course *course) {
  ScoutPrinter *ahead = printer->ahead;
  if (course->num_left < HOLM_OPS_FOR_AN_ERRAND ||
      !holm_scout_is_free(ahead->scout))
    return;
  Errand *errand = course->errand = unused_errand(ahead);
  if (!errand) return;
  if (!errand->text) errand->text = holm_arena_take(printer->arena, MOST_TEXT);
  if (course->lead > course->num_left / 2) course->lead = course->num_left / 2;
  errand->is_in_use = true;
  errand->left_at_start = course->num_left - course->lead;
  copy_place(ahead->copier, printer);
  holm_scout_send(ahead->scout, &errand->base, course->op, course->lead);
}

// A short lead makes for many errands, and a long one leaves the scout idle.
static size_t next_lead(size_t lead, size_t text_size) {
  if (text_size >= FULL_TEXT) return lead / 2 + 1;
  return text_size < FULL_TEXT / 3 ? lead * 2 : lead;
}

static void pass_run(HolmPrinter *printer, Course *course) {
  Errand *errand = course->errand;
  holm_scout_recall(printer->ahead->scout, &errand->base);
  HolmStr text = {errand->text, errand->base.num_done ? errand->size : 0};
  if (errand->base.num_done) course->op = errand->base.rest;
  course->num_left -= errand->base.num_done;
  course->lead = next_lead(course->lead, text.size);
  course->errand = NULL;
  // The scout goes on while this text is written.
  send_scout(printer, course);
  holm_output_pass_on(printer, text);
  errand->is_in_use = false;
}

bool holm_print_shared_block(HolmPrinter *printer, const HolmBlock *block) {
  if (!has_scout(printer)) return false;
  Course course = {block->first, block->num_ops, FIRST_LEAD, NULL};
  while (course.op && !printer->has_failed) {
    if (!course.errand) send_scout(printer, &course);
    holm_print_op(printer, course.op);
    course.op = course.op->next;
    course.num_left--;
    if (course.errand && course.num_left == course.errand->left_at_start)
      pass_run(printer, &course);
  }
  return true;
}
