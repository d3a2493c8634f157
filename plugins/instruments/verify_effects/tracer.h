// Runs functions on terms, to record their traces. Calls are entered, and
// islands, launches and identities are seen through, so a right pass leaves a
// trace as it was. Both sides of a conditional are run.

#ifndef HOLM_VERIFY_EFFECTS_TRACER_H_
#define HOLM_VERIFY_EFFECTS_TRACER_H_

#include "holm/analyses/effects.h"
#include "plugins/instruments/verify_effects/meaning.h"
#include "plugins/instruments/verify_effects/trace.h"

// What lasts from one pass to the next.
typedef struct Memory {
  Meanings meanings;
  HolmTable *serials;  // A number for each op that a trace has met.
  uint32_t num_serials;
  HolmTable *values;   // A Value for each.
  HolmMap *constants;  // The attribute behind a term, if that is one integer.
  uint32_t liberties;  // Those that decide what a trace leaves out.
} Memory;

typedef struct Value {
  Term term;
  Cause cause;
  NodeId node;    // The one that gives it.
  bool is_early;  // It may come before the effects of that node.
} Value;

// Where a tracer stands. It is saved on the way in, and put back.
typedef struct Place {
  Term branches;  // The conditions and rounds that lead here.
  Cause cause;    // Of those conditions.
  Term calls;
  uint32_t depth;
  uint32_t num_loops;
  bool is_repeat;       // In a function that was entered before.
  bool is_vouched_for;  // In an op that claims to have no effects.
  bool is_listed;       // In a function whose edges are only listed.
} Place;

typedef struct Tracer {
  HolmArena *arena;
  Memory *memory;
  HolmAnalyses *analyses;
  const HolmEffects *local_effects;
  const HolmEffects *whole_effects;  // NULL until they are needed.
  bool has_failed;                   // They were not to be had.
  bool is_final;  // No later trace will be compared with these.
  HolmSymbols *symbols;
  HolmTable *functions;
  Trace *trace;
  Place place;
  HOLM_LIST(Value) stack;  // Operands, arguments and results on their way.
  Touches touches;
  size_t num_openings;  // Of handles, so far.
  size_t num_touching;  // Events that can conflict with others.
  size_t num_orderly;   // Those that make TensorFlow order a call around them.
  size_t num_first_steps;
  size_t num_repeated_steps;
} Tracer;

Memory memory_create(HolmArena *arena);

// A number for `op` that no other op has, or had before a pass.
uint32_t memory_serial(Memory *memory, const HolmOp *op);

// Returns false after a diagnostic.
bool tracer_start(Tracer *tracer, HolmArena *arena, Memory *memory,
                  HolmAnalyses *analyses);

// Whether some trace has entered a function.
bool tracer_has_entered(const Tracer *tracer, const HolmOp *func);

// Returns the trace of a function with a body. `before` may be NULL.
Trace *tracer_run(Tracer *tracer, const HolmOp *func, Trace *before);

// What follows is shared by the tracer's own files.

static inline Causes *tracer_causes(const Tracer *tracer) {
  return &tracer->trace->timeline.causes;
}

// The analysis that counts callees. It walks the module, so few modules should
// need it.
const HolmEffects *tracer_whole_effects(Tracer *tracer);

bool tracer_is_running(const Tracer *tracer, const HolmOp *func);

void tracer_run_region(Tracer *tracer, const HolmRegion *region, size_t base);
void tracer_run_function(Tracer *tracer, const HolmOp *func, size_t base);

// Runs an op that has regions or callees, and is no wrapper.
void tracer_run_structured(Tracer *tracer, const HolmOp *op,
                           const Meaning *meaning, size_t base);

// `value` as an effect or a condition sees it. If the pass may replace values,
// they all look alike.
static inline Value tracer_blur(const Tracer *tracer, Value value) {
  if (tracer->memory->liberties & HOLM_LIBERTY_REPLACES_VALUES) value.term = 0;
  return value;
}

// Does that to the operands of `op` on the stack, apart from handles.
void tracer_blur_operands(Tracer *tracer, const HolmOp *op, size_t base);

// Which op this is, and through which calls it is reached.
Term tracer_origin(Tracer *tracer, const HolmOp *op);

// Runs an op as one step, whose operands are on the stack from `base` on, and
// returns what its results are computed from.
Value tracer_run_leaf(Tracer *tracer, const HolmOp *op, const Kind *kind,
                      size_t base);

// The same for a call of the function `name`, whose body is not entered.
Value tracer_run_unseen(Tracer *tracer, const HolmOp *op, const HolmAttr *name,
                        size_t base);

#endif  // HOLM_VERIFY_EFFECTS_TRACER_H_
