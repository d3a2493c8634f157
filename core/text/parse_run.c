// Parsing a run of ops out of its place, and putting it there.

#include "core/ir/prefetch.h"
#include "core/text/speculation.h"

// An op that failed may have left anything on the stacks.
static void clear_stacks(HolmParser *parser) {
  parser->depth = 0;
  parser->types.size = parser->attrs.size = parser->entries.size = 0;
  parser->locs.size = parser->dims.size = 0;
  HolmOpReader *reader = parser->ops;
  reader->op = NULL;
  reader->default_dialect = NULL;
  reader->result_names.size = reader->operands.size = reader->results.size = 0;
  reader->regions.size = reader->successors.size = 0;
}

bool holm_run_parse(HolmRun *run, HolmParser *helper, HolmArena *arena,
                    const char *end, const char *limit) {
  const HolmWorker *worker = holm_worker(helper->context);
  uint64_t num_muted = worker->num_muted;
  uint64_t weight_left = helper->weight_left;
  size_t num_counted_results = helper->ops->num_counted_results;
  clear_stacks(helper);
  helper->run = run;
  helper->at = helper->kept = run->start;
  helper->checkpoint = limit;
  helper->has_trailing_locs = run->had_trailing_locs;
  helper->bindings = run->bindings = holm_bindings_create(arena);
  helper->scopes = run->scopes = holm_scopes_create(arena);

  bool ok = holm_scope_enter(helper, &run->scope, NULL, true);
  while (ok && holm_may_start_op(holm_lex_peek(helper)) && helper->at < end)
    ok = holm_parse_op(helper, &run->ops);

  run->end = helper->at;
  run->last_gap = helper->gap;
  run->has_trailing_locs = helper->has_trailing_locs;
  run->weight = weight_left - helper->weight_left;
  run->num_counted_results =
      helper->ops->num_counted_results - num_counted_results;
  return ok && worker->num_muted == num_muted;
}

static bool assumed_rightly(const HolmRun *run, const HolmParser *leader) {
  return run->had_trailing_locs == leader->has_trailing_locs &&
         (!run->needs_default_dialect ||
          strcmp(run->default_dialect, leader->ops->default_dialect) == 0) &&
         run->weight <= leader->weight_left &&
         run->num_counted_results <= holm_parser_results_left(leader);
}

bool holm_run_adopt(HolmRun *run, HolmParser *leader, HolmBlock *block) {
  if (!assumed_rightly(run, leader) ||
      !holm_scope_absorb(leader, run->scopes, run->bindings))
    return false;
  HOLM_FOR_CHAIN (op, run->ops.first) {
    holm_op_prefetch_in_block(op);
    holm_block_append_new(block, op);
  }
  leader->at = run->end;
  leader->gap = run->last_gap;
  leader->has_trailing_locs = run->has_trailing_locs;
  leader->weight_left -= run->weight;
  leader->ops->num_counted_results += run->num_counted_results;
  return true;
}
