// What two versions of a module can both be asked, and what one answers.

#ifndef HOLM_VERIFY_RESULTS_TRIALS_H_
#define HOLM_VERIFY_RESULTS_TRIALS_H_

#include "holm/sdk/interpreter.h"

enum { NUM_CALLS = 3 };

typedef enum Side { BEFORE, AFTER } Side;

// Some calls in a row of one function, or of one node of a graph for sessions.
typedef struct Trial {
  const char *name;  // Such as "@main".
  HolmProgram programs[2];
  HolmPortList outputs[2];
  // The type to sample for each input, by its name as a string attribute.
  HolmMap *input_types;
  uint64_t key;  // Equal for two trials that ask the same.
} Trial;

typedef struct Trials {
  HOLM_LIST(Trial) all;
  HolmNameList missing;  // The functions that cannot be compared.
} Trials;

Trials find_trials(HolmArena *arena, HolmOp *before, HolmOp *after);

typedef struct Outcome {
  HolmMachine *machine;
  HolmDatumList calls[NUM_CALLS];
} Outcome;

// It lives in `arena`.
Outcome run_trial(HolmArena *arena, const Trial *trial, Side side,
                  HolmMachineOptions options, size_t num_calls);

#endif  // HOLM_VERIFY_RESULTS_TRIALS_H_
