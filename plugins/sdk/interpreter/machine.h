// The state of a machine, and what its parts share.

#ifndef HOLM_PLUGINS_SDK_INTERPRETER_MACHINE_H_
#define HOLM_PLUGINS_SDK_INTERPRETER_MACHINE_H_

#include "holm/sdk/interpreter.h"

typedef const HolmDatum *Datum;

// What a handle names.
typedef struct Cell {
  const char *name;  // NULL unless it is a variable that others can open.
  Datum value;       // NULL if it has none.
  bool is_written;
} Cell;

// A datum, as it is allocated. Its elements or items follow.
typedef struct Object {
  HolmDatum datum;
  Cell *cell;  // Of a handle.
  struct Object *older;
  size_t size;
  bool is_marked;
  bool is_pinned;
} Object;

// One call of a function.
typedef struct Frame {
  struct Frame *caller;
  size_t depth;
  HolmArena *arena;
  HolmTable *slots;  // Of Datum, by value.
  HOLM_LIST(Datum *) used_slots;
} Frame;

struct HolmMachine {
  HolmArena *arena;
  HolmMachineOptions options;
  HolmSymbols *symbols;
  Frame *frame;
  HolmDatumList held;  // Values on their way from one body to another.
  HolmMap *feeds;      // From the results of placeholders.
  HolmMap *constants;  // From their attributes.
  HolmMap *plans;      // From graphs.

  HOLM_LIST(Cell *) cells;
  HolmMap *variables;  // From a hash of the name.
  HolmNameList written;
  Datum lost_state;  // Once set, no variable is known any more.

  HolmMap *guessed;
  uint64_t guesses[2];
  uint32_t path_guesses;
  Datum failure;

  Object *newest;
  size_t num_bytes;
  size_t next_collection;
};

// heap.c. A datum lives until the next op starts, and from then on as long as a
// slot, a cell or `held` leads to it.

extern const HolmDatum HOLM_LIVE_EDGE, HOLM_DEAD_EDGE;

HolmDatum *holm_datum_of_tensor(HolmMachine *machine, const HolmTensor *tensor,
                                uint32_t guesses);

// Its elements are zero. NULL if it is too large, or no tensor has that type.
HolmDatum *holm_datum_of_zeros(HolmMachine *machine, const HolmType *element,
                               HolmShape shape);

// Its items are NULL. `shape` is all that is known of them.
HolmDatum *holm_datum_of_list(HolmMachine *machine, const HolmType *element,
                              HolmShape shape, size_t count);

Datum holm_datum_of_cell(HolmMachine *machine, Cell *cell);

// `kind` is unknown or failed.
Datum holm_datum_of_trouble(HolmMachine *machine, HolmDatumKind kind,
                            const HolmOp *culprit, const char *reason);

// Keeps a datum for as long as the machine. It may be NULL.
Datum holm_datum_pin(Datum datum);

// Frees what is out of reach, if enough has been made since the last time.
void holm_heap_collect(HolmMachine *machine);
void holm_heap_destroy(void *machine);

static inline bool is_trouble(Datum datum) {
  return datum->kind >= HOLM_DATUM_UNKNOWN;
}

static inline Cell *cell_of(Datum datum) {
  return datum->kind == HOLM_DATUM_HANDLE ? ((const Object *)datum)->cell
                                          : NULL;
}

// blocks.c

// What a value holds. A reference stays one.
Datum holm_machine_get(HolmMachine *machine, const HolmValue *value);
void holm_machine_set(HolmMachine *machine, const HolmValue *value,
                      Datum datum);

// Runs the ops of a block but the last.
void holm_machine_run_block(HolmMachine *machine, const HolmBlock *block);

// Makes all results of `op`, and all variables, as unknown as `trouble`.
void holm_machine_give_up(HolmMachine *machine, const HolmOp *op,
                          Datum trouble);

// Counts one op. Returns NULL, or why no more may run.
Datum holm_machine_spend(HolmMachine *machine, const HolmOp *op);

// The truth or the index that a datum stands for, as a predicate or a selector.
// Returns NULL, or else why it has none.
Datum holm_machine_select(HolmMachine *machine, const HolmOp *op, Datum datum,
                          bool is_index, int64_t *value);

// graph.c

// Runs the nodes that `targets`, which are values of one graph, wait for.
// Returns NULL, or why it could not.
Datum holm_machine_run_graph(HolmMachine *machine, const HolmOp *graph,
                             HolmValueList targets);

// leaf.c

// One op without a body, as it runs.
typedef struct Step {
  HolmMachine *machine;
  HolmArena *arena;
  const HolmOp *op;
  size_t num_operands;
  size_t num_results;
  Datum *operands;
  Datum *results;
} Step;

void holm_machine_run_leaf(HolmMachine *machine, const HolmOp *op);

// What a reference refers to. Any other datum is itself.
Datum holm_machine_deref(HolmMachine *machine, const HolmValue *value);

// How the ops with handles and lists run. A function returns false if it cannot
// tell what the op does with these operands.
typedef struct StepRule {
  const char *ops;
  bool (*run)(Step *step);
  size_t num_operands;  // At least.
  size_t num_results;
} StepRule;

// Gives a result a failure, and returns true.
bool holm_step_fail(Step *step, const char *reason);

// variables.c

extern const HolmRows HOLM_VARIABLE_RULES;

Cell *holm_cell_create(HolmMachine *machine, Datum value);

// The variable of a name. A new one starts with a guess of `type`, if it may.
Cell *holm_cell_named(HolmMachine *machine, const char *name,
                      const HolmType *type);

// `op` is the one that reads, and may be NULL.
Datum holm_cell_read(HolmMachine *machine, const Cell *cell, const HolmOp *op);
void holm_cell_write(HolmMachine *machine, Cell *cell, Datum value);

// lists.c

extern const HolmRows HOLM_LIST_RULES;

// The rows of a tensor that `indices` names, in the shape of those. NULL if one
// is out of range.
Datum holm_take_rows(HolmMachine *machine, HolmArena *arena, Datum tensor,
                     Datum indices);

// guesses.c

// Gives the results of an op as a fixed function of its operands, or returns
// false if their shapes are not known.
bool holm_step_guess(Step *step);

// Counts it as a guess if the op is of a TPU program or a replica, and so does
// not simply run once, as it does here.
void holm_step_note_replication(const Step *step);

// Seeded values for a variable, or NULL.
Datum holm_guess_variable(HolmMachine *machine, const char *name,
                          const HolmType *type);

#endif  // HOLM_PLUGINS_SDK_INTERPRETER_MACHINE_H_
