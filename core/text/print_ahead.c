// The worker has a printer and names of its own. A name depends only on the
// regions around it, so the worker agrees with the main thread once it has
// entered the same ones.

#include "core/text/print_ahead.h"

#include "core/ir/worker.h"
#include "core/text/names.h"
#include "core/text/print.h"

enum {
  // A task is held until the main thread reaches it, so nested blocks each
  // need one.
  NUM_TASKS = 4,
  FULL_TEXT = 384 << 10,  // No op is begun after this many bytes.
  MOST_TEXT = 512 << 10,  // An op that ends later is left to the main thread.
  FIRST_LEAD = 256,
};

typedef struct Task {
  HolmTask base;
  size_t left_at_start;  // The ops of the block from the run's first on.
  bool is_in_use;
  char *text;
  size_t size;
} Task;

// What the worker's thread uses.
typedef struct Copier {
  HolmPrinter printer;
  HolmRegionList regions;  // That it is to be in.
  Task *task;
  size_t done_size;  // Of the ops that are whole.
} Copier;

typedef struct HolmWorkerPrinter {
  HolmWorker *worker;  // NULL if there is no thread for one.
  Copier *copier;
  HolmTask naming;  // Has no ops.
  Task tasks[NUM_TASKS];
} WorkerPrinter;

static bool keep_text(void *user, HolmStr bytes) {
  const Copier *copier = user;
  size_t at = copier->printer.num_sent;
  size_t size = bytes.size < MOST_TEXT - at ? bytes.size : MOST_TEXT - at;
  memcpy(copier->task->text + at, bytes.data, size);
  return size == bytes.size;
}

static bool take_op(void *user, const HolmOp *op) {
  Copier *copier = user;
  HolmPrinter *printer = &copier->printer;
  if (copier->done_size >= FULL_TEXT) return false;
  holm_print_op(printer, op);
  // The main thread must meet each blob, to write its data at the end.
  if (holm_output_position(printer) > MOST_TEXT || printer->blobs.size ||
      printer->context->worker->has_diagnostic)
    return false;
  copier->done_size = holm_output_position(printer);
  return true;
}

static void run_task(HolmWorker *worker, void *user, HolmTask *task) {
  Copier *copier = user;
  HolmPrinter *printer = &copier->printer;
  holm_names_go_to(printer->names, copier->regions);
  if (!task->rest) return;
  copier->task = (Task *)task;
  copier->done_size = 0;
  printer->num_sent = 0;
  printer->has_failed = false;
  holm_worker_go(worker, take_op);
  holm_output_flush(printer);
  copier->task->size = copier->done_size;
}

static WorkerPrinter *start_worker(const HolmPrinter *main) {
  WorkerPrinter *ahead = HOLM_NEW(main->arena, WorkerPrinter, 1);
  HolmArena *arena = holm_arena_create();
  Copier *copier = ahead->copier = HOLM_NEW(arena, Copier, 1);
  holm_printer_open(&copier->printer, arena, main->root, main->options,
                    (HolmSink){keep_text, copier});
  copier->printer.is_alone = true;
  ahead->worker = holm_worker_start(main->context, run_task, copier);
  return ahead;
}

void holm_print_stop_worker(HolmPrinter *printer) {
  WorkerPrinter *ahead = printer->ahead;
  if (!ahead) return;
  holm_worker_stop(ahead->worker);
  holm_output_close(&ahead->copier->printer);
  holm_arena_destroy(ahead->copier->printer.arena);
}

static bool has_worker(HolmPrinter *printer) {
  if (printer->is_alone || printer->blobs.size ||
      printer->num_ops_seen < HOLM_OPS_FOR_A_WORKER)
    return false;
  if (!printer->ahead) printer->ahead = start_worker(printer);
  return printer->ahead->worker != NULL;
}

static void copy_place(Copier *copier, const HolmPrinter *main) {
  holm_names_list_regions(main->names, copier->printer.arena, &copier->regions);
  copier->printer.indent = main->indent;
  copier->printer.default_dialect = main->default_dialect;
}

void holm_print_announce_region(HolmPrinter *printer,
                                const HolmRegion *region) {
  if (!has_worker(printer) || !holm_worker_is_free(printer->ahead->worker))
    return;
  WorkerPrinter *ahead = printer->ahead;
  Copier *copier = ahead->copier;
  copy_place(copier, printer);
  HOLM_PUSH(copier->printer.arena, &copier->regions, region);
  holm_worker_send(ahead->worker, &ahead->naming, NULL, 0);
}

// The main thread's way through a block.
typedef struct Course {
  const HolmOp *op;
  size_t num_left;  // From that op on.
  size_t lead;
  Task *task;  // NULL unless one is further on.
} Course;

static Task *unused_task(WorkerPrinter *ahead) {
  for (size_t i = 0; i < NUM_TASKS; i++) {
    if (!ahead->tasks[i].is_in_use) return &ahead->tasks[i];
  }
  return NULL;
}

static void send_worker(HolmPrinter *printer, Course *course) {
  WorkerPrinter *ahead = printer->ahead;
  if (course->num_left < HOLM_OPS_FOR_A_TASK ||
      !holm_worker_is_free(ahead->worker))
    return;
  Task *task = course->task = unused_task(ahead);
  if (!task) return;
  if (!task->text) task->text = holm_arena_take(printer->arena, MOST_TEXT);
  if (course->lead > course->num_left / 2) course->lead = course->num_left / 2;
  task->is_in_use = true;
  task->left_at_start = course->num_left - course->lead;
  copy_place(ahead->copier, printer);
  holm_worker_send(ahead->worker, &task->base, course->op, course->lead);
}

// A short lead makes for many tasks, and a long one leaves the worker idle.
static size_t next_lead(size_t lead, size_t text_size) {
  if (text_size >= FULL_TEXT) return lead / 2 + 1;
  return text_size < FULL_TEXT / 3 ? lead * 2 : lead;
}

static void pass_run(HolmPrinter *printer, Course *course) {
  Task *task = course->task;
  holm_worker_cancel(printer->ahead->worker, &task->base);
  HolmStr text = {task->text, task->base.num_done ? task->size : 0};
  if (task->base.num_done) course->op = task->base.rest;
  course->num_left -= task->base.num_done;
  course->lead = next_lead(course->lead, text.size);
  course->task = NULL;
  // The worker goes on while this text is written.
  send_worker(printer, course);
  holm_output_pass_on(printer, text);
  task->is_in_use = false;
}

bool holm_print_shared_block(HolmPrinter *printer, const HolmBlock *block) {
  if (!has_worker(printer)) return false;
  Course course = {block->first, block->num_ops, FIRST_LEAD, NULL};
  while (course.op && !printer->has_failed) {
    if (!course.task) send_worker(printer, &course);
    holm_print_op(printer, course.op);
    course.op = course.op->next;
    course.num_left--;
    if (course.task && course.num_left == course.task->left_at_start)
      pass_run(printer, &course);
  }
  return true;
}
