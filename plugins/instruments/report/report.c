// --report=FILE: one page that shows what each pass did.
//
// This file follows the run. history.c keeps the text of the module comparable
// from pass to pass, and page.c writes it down for the script in page/.

#include <time.h>

#include "holm/sdk/text_buffer.h"
#include "plugins/instruments/report/page.h"
#include "plugins/lib/base/whole_file.h"

typedef struct Report {
  HolmArena *arena;
  const HolmPipeline *pipeline;
  WholeFile *file;
  History *history;
  Page *page;
  size_t num_started;  // How many passes have.
  // About the latest of them.
  Step step;
  bool has_changed_ir;
  bool has_finished;
  uint64_t start_time;
  Remark unfinished_op;  // What to say if the op at hand is not finished.
} Report;

static uint64_t now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

static void add_remark(Report *report, Remark remark) {
  HOLM_PUSH(report->arena, &report->step.remarks, remark);
}

// Puts the latest step on the page, with the module as that left it.
static void end_step(Report *report, HolmOp *module) {
  Step step = report->step;
  Change change;
  OpCensus census;
  if (report->has_changed_ir) {
    change =
        history_record(report->history, module, report->num_started,
                       step.outcome == OUTCOME_DONE ? HOLM_PRINT_VERIFIED : 0);
    census = op_census_take(change.after->arena, module);
    step.change = &change;
    step.census = &census;
  }
  page_add_step(report->page, &step);
}

// Statistics add up over all runs of a pipeline, so the step counts from here.
static void start_pass(Report *report, const HolmPass *pass) {
  const HolmPassDef *def = holm_pass_def(pass);
  uint64_t *totals = HOLM_NEW(report->arena, uint64_t, def->statistics.count);
  for (size_t i = 0; i < def->statistics.count; i++)
    totals[i] = holm_pass_statistic(pass, i);
  report->step = (Step){.def = def, .statistics = totals};
  report->has_finished = false;
  report->num_started++;
}

static void end_pass(Report *report, const HolmPass *pass, HolmOp *module) {
  uint64_t *counts = report->step.statistics;
  for (size_t i = 0; i < report->step.def->statistics.count; i++)
    counts[i] = holm_pass_statistic(pass, i) - counts[i];
  report->has_changed_ir = holm_pass_has_changed_ir(pass);
  end_step(report, module);
}

static void end_op(Report *report) {
  report->step.nanoseconds += now() - report->start_time;
  report->start_time = 0;
}

// No event tells that the pass has failed on an op. The next one implies it.
static void end_failed_op(Report *report) {
  if (!report->start_time) return;
  end_op(report);
  add_remark(report, report->unfinished_op);
}

static void start_op(Report *report, const HolmOp *op) {
  end_failed_op(report);
  HolmTextBuffer message = {.arena = report->arena};
  holm_text_add(&message, "the pass failed on this ");
  holm_text_add_legibly(&message, holm_op_name(op));
  if (holm_symbol_name(op)) {
    holm_text_add(&message, " @");
    holm_text_add_legibly(&message, holm_attr_as_str(holm_symbol_name(op)));
  }
  holm_text_add_char(&message, '\0');
  report->unfinished_op = (Remark){HOLM_SEVERITY_ERROR, holm_op_loc(op),
                                   holm_text_view(&message).data};
  report->start_time = now();
}

static void fail_pass(Report *report) {
  end_failed_op(report);
  report->step.outcome = OUTCOME_FAILED;
  if (!report->has_finished) return;
  add_remark(report, (Remark){HOLM_SEVERITY_ERROR, holm_loc_unknown(),
                              "what the pass left did not pass verification"});
}

// A pass is put on the page only when the run goes on or ends, since another
// instrument may still object to it after it has been verified.
static void end_latest_pass(Report *report, HolmOp *module) {
  if (!report->num_started) return;
  end_pass(report,
           holm_pipeline_pass(report->pipeline, report->num_started - 1),
           module);
}

static bool observe(void *state, HolmPassEvent event, const HolmPass *pass,
                    HolmOp *op) {
  Report *report = state;
  switch (event) {
    case HOLM_PASS_STARTED:
      end_latest_pass(report, op);
      start_pass(report, pass);
      break;
    case HOLM_PASS_BEFORE_OP:
      start_op(report, op);
      break;
    case HOLM_PASS_AFTER_OP:
      end_op(report);
      break;
    case HOLM_PASS_FINISHED:
      report->has_finished = true;
      break;
    case HOLM_PASS_VERIFIED:
      break;
    case HOLM_PASS_FAILED:
      fail_pass(report);
      break;
  }
  return true;
}

static void explain(void *state, const HolmPass *pass, HolmLoc loc,
                    const char *message) {
  (void)pass;
  Report *report = state;
  add_remark(report,
             (Remark){HOLM_SEVERITY_REMARK, loc,
                      holm_arena_copy(report->arena, holm_str(message))});
}

static void diagnose(void *state, const HolmDiagnostic *diagnostic) {
  Report *report = state;
  const char *message =
      holm_arena_copy(report->arena, holm_str(diagnostic->message));
  add_remark(report, (Remark){diagnostic->severity, diagnostic->loc, message});
}

static void *start(const HolmPipeline *pipeline, HolmArena *arena,
                   HolmOp *module, HolmStr path) {
  HolmContext *context = holm_op_context(module);
  if (!path.size) {
    holm_error(context, holm_loc_unknown(),
               "--report needs a file to write, as in --report=report.html");
    return NULL;
  }
  // A path that cannot be written is found out before the passes run.
  WholeFile *file = whole_file_open(
      context, arena, holm_arena_copy(arena, path), WHOLE_FILE_MODE);
  if (!file) return NULL;
  Report *report = HOLM_NEW(arena, Report, 1);
  *report = (Report){
      .arena = arena,
      .pipeline = pipeline,
      .file = file,
      .history = history_create(arena),
      .page = page_create(arena, module),
      .has_changed_ir = true,
  };
  end_step(report, module);
  return report;
}

static bool finish(void *state, HolmOp *module, bool ok) {
  (void)ok;
  Report *report = state;
  end_latest_pass(report, module);
  for (size_t i = report->num_started;
       i < holm_pipeline_num_passes(report->pipeline); i++) {
    const HolmPass *pass = holm_pipeline_pass(report->pipeline, i);
    page_add_step(report->page, &(Step){.def = holm_pass_def(pass),
                                        .outcome = OUTCOME_NOT_RUN});
  }
  return true;
}

static bool conclude(void *state, const HolmConclusion *conclusion) {
  Report *report = state;
  return whole_file_write(report->file,
                          page_finish(report->page, conclusion)) &&
         whole_file_commit(report->file);
}

static const HolmInstrumentDef INSTRUMENTS[] = {{
    .name = "report",
    .summary = "Write a page that shows what each pass did",
    .value_name = "FILE",
    .start = start,
    .observe = observe,
    .explain = explain,
    .finish = finish,
    .diagnose = diagnose,
    .conclude = conclude,
}};

HOLM_PLUGIN(.name = "report", .summary = "A page that shows what each pass did",
            .instruments = HOLM_ROWS(INSTRUMENTS));
