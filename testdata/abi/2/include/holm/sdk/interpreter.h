// Running a function without TensorFlow, on the kernels of fold.v1 and the rows
// of control-flow.v1:
//
//   HolmProgram program = holm_program_of(arena, func);
//   HolmMachine *machine = holm_machine_create(arena, limits);
//   HolmDatumList outputs =
//       holm_machine_run(machine, &program, inputs, program.outputs);
//
// Nothing stops a run. What cannot be computed is unknown and says why, and so
// is all that depends on it.

#ifndef HOLM_SDK_INTERPRETER_H_
#define HOLM_SDK_INTERPRETER_H_

#include "holm/sdk/tensor.h"

HOLM_BEGIN_DECLS

// ## Programs

// An input or an output.
typedef struct HolmPort {
  const char *name;
  HolmValue *value;
  bool has_default;  // Of an input: it need not be given.
} HolmPort;

// A list of those.
typedef HOLM_LIST(HolmPort) HolmPortList;

// A function as a caller sees it. Its inputs are its arguments, and then its
// placeholders. The outputs of a graph for sessions are nodes, of which only
// those that are asked for run.
typedef struct HolmProgram {
  HolmOp *func;
  HolmPortList inputs;
  HolmPortList outputs;
  HolmMap *nodes;  // Of such a graph, by their names. Otherwise NULL.
} HolmProgram;

// Describes a function that has a body.
HolmProgram holm_program_of(HolmArena *arena, HolmOp *func);

// The output with a name, which for a graph may be any "node" or "node:1". Its
// value is NULL if there is none.
HolmPort holm_program_output(HolmArena *arena, const HolmProgram *program,
                             const char *name);

// ## Values

// What a value is.
typedef enum HolmDatumKind {
  HOLM_DATUM_TENSOR,
  HOLM_DATUM_LIST,
  HOLM_DATUM_HANDLE,   // Of a variable, or a reference to one.
  HOLM_DATUM_CONTROL,  // A control edge from a node that ran.
  HOLM_DATUM_DEAD,     // From a side of a Switch that was not taken.
  HOLM_DATUM_UNKNOWN,
  HOLM_DATUM_FAILED,  // An op would have raised an error.
} HolmDatumKind;

// What a value depends on that the machine made up. These are combined by `|`.
typedef enum HolmGuess {
  HOLM_GUESS_OP = 1 << 0,        // The results of an op without a kernel.
  HOLM_GUESS_VARIABLE = 1 << 1,  // What a variable held at the start.
} HolmGuess;

// A value. One that the machine hands out lives as long as it does.
typedef struct HolmDatum {
  HolmDatumKind kind;
  uint32_t guesses;
  HolmTensor tensor;  // For a list, only the type of its items.
  size_t num_items;
  const struct HolmDatum **items;  // Of a list. Any may be NULL, for zeros.
  // Of one that is unknown or failed: the op where that began, which may be
  // NULL, and a text that goes on from its name.
  const HolmOp *culprit;
  const char *reason;
} HolmDatum;

// A list of those.
typedef HOLM_LIST(const HolmDatum *) HolmDatumList;

// ## Machines

// The variables of one model, and the values in flight.
typedef struct HolmMachine HolmMachine;

// What several machines may spend between them. Zero is no limit.
typedef struct HolmBudget {
  double deadline;  // On the clock of holm_seconds.
  uint64_t max_ops;
  uint64_t num_ops;
  size_t max_tensor_bytes;
} HolmBudget;

// Seconds since some moment that stays the same.
double holm_seconds(void);

// How a machine runs. All but the budget may be left zero.
typedef struct HolmMachineOptions {
  HolmBudget *budget;
  // Whether an op without a kernel is a fixed function of its operands, and a
  // variable starts with seeded values, where their shapes are known. That
  // function is continuous, so a change in rounding stays a small one.
  bool guesses;
  // Sees the results of each op that has no body, as they are made.
  void (*observe)(void *user, const HolmOp *op,
                  const HolmDatum *const *results);
  void *user;
} HolmMachineOptions;

// Returns a machine that lives as long as `arena`.
HolmMachine *holm_machine_create(HolmArena *arena, HolmMachineOptions options);

// Returns a copy of a tensor.
const HolmDatum *holm_machine_tensor(HolmMachine *machine,
                                     const HolmTensor *tensor);

// Returns a value of `type` for an input: the same for the same name, type and
// `round`. A handle is that of the variable with that name. Sizes that the type
// leaves open are small, and so are integers.
const HolmDatum *holm_machine_sample(HolmMachine *machine, const char *name,
                                     const HolmType *type, unsigned round);

// Runs a program with a value for each input, which may be NULL, and returns
// one for each of `outputs`. Variables keep their values from run to run.
HolmDatumList holm_machine_run(HolmMachine *machine, const HolmProgram *program,
                               const HolmDatum *const *inputs,
                               HolmPortList outputs);

// The first failure so far, such as an assertion's, or NULL.
const HolmDatum *holm_machine_failure(const HolmMachine *machine);

// The names of the variables that have been written, in order, and what one
// holds. That is NULL if the machine has not met it.
HolmNameList holm_machine_written(const HolmMachine *machine);
const HolmDatum *holm_machine_variable(HolmMachine *machine, const char *name);

// A hash of all the guesses of one kind. If two machines have the same, they
// have made up the same functions or values.
uint64_t holm_machine_guesses(const HolmMachine *machine, HolmGuess kind);

// The kinds of guess that some branch or loop depended on, and so any value
// may.
uint32_t holm_machine_path_guesses(const HolmMachine *machine);

HOLM_END_DECLS

#endif  // HOLM_SDK_INTERPRETER_H_
