#include "tools/opt/reports.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>

struct Reports {
  HolmArena *arena;
  const Settings *settings;
  const HolmPipeline *pipeline;
  double last_time;
  double step_seconds[NUM_STEPS];
  HolmMap *pass_seconds;  // From a pass to a double.
};

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static void charge(Reports *reports, double *account) {
  double time = now();
  *account += time - reports->last_time;
  reports->last_time = time;
}

void reports_end_step(Reports *reports, Step step) {
  charge(reports, &reports->step_seconds[step]);
}

static double *seconds_of(const Reports *reports, const HolmPass *pass) {
  if (!holm_map_get(reports->pass_seconds, pass))
    holm_map_set(reports->pass_seconds, pass,
                 HOLM_NEW(reports->arena, double, 1));
  return holm_map_get(reports->pass_seconds, pass);
}

static void observe(void *user, HolmPassEvent event, const HolmPass *pass,
                    const HolmOp *op) {
  Reports *reports = user;
  (void)op;
  if (event == HOLM_PASS_STARTED) reports_end_step(reports, STEP_VERIFY);
  if (event == HOLM_PASS_FINISHED) charge(reports, seconds_of(reports, pass));
  if (event == HOLM_PASS_VERIFIED) reports_end_step(reports, STEP_VERIFY);
}

Reports *reports_create(Tool *tool, const Settings *settings,
                        HolmPipeline *pipeline) {
  Reports *reports = HOLM_NEW(tool->arena, Reports, 1);
  reports->arena = tool->arena;
  reports->settings = settings;
  reports->pipeline = pipeline;
  reports->pass_seconds = holm_map_create(tool->arena);
  holm_pipeline_add_coarse_observer(pipeline, observe, reports);
  reports->last_time = now();
  return reports;
}

static double print_time(double seconds, const char *what) {
  fprintf(stderr, "%10.4f  %s\n", seconds, what);
  return seconds;
}

static void print_timing(const Reports *reports) {
  fputs("Execution time report (wall seconds)\n", stderr);
  double total = print_time(reports->step_seconds[STEP_READ], "Parser");
  for (size_t i = 0; i < holm_pipeline_num_passes(reports->pipeline); i++) {
    const HolmPass *pass = holm_pipeline_pass(reports->pipeline, i);
    total += print_time(*seconds_of(reports, pass), holm_pass_name(pass));
  }
  total +=
      print_time(reports->step_seconds[STEP_VERIFY], "Verifier, after passes");
  total += print_time(reports->step_seconds[STEP_WRITE], "Output");
  print_time(total, "Total");
}

static void print_statistics(const HolmPass *pass) {
  HolmRows rows = holm_pass_def(pass)->statistics;
  fprintf(stderr, "%s\n", holm_pass_name(pass));
  for (size_t i = 0; i < rows.count; i++) {
    const HolmStatisticDef *statistic = (const HolmStatisticDef *)rows.rows + i;
    fprintf(stderr, "  (S) %" PRIu64 " %s - %s\n", holm_pass_statistic(pass, i),
            statistic->name, statistic->summary ? statistic->summary : "");
  }
}

void reports_print(const Reports *reports) {
  if (reports->settings->timing) print_timing(reports);
  if (!reports->settings->statistics) return;
  fputs("Pass statistics report\n", stderr);
  for (size_t i = 0; i < holm_pipeline_num_passes(reports->pipeline); i++)
    print_statistics(holm_pipeline_pass(reports->pipeline, i));
}
