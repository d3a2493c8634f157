// The functions that hold compiled programs.

#ifndef HOLM_PLUGINS_PASSES_BRIDGE_LIB_PROGRAMS_H_
#define HOLM_PLUGINS_PASSES_BRIDGE_LIB_PROGRAMS_H_

#include "plugins/passes/bridge/lib/ops.h"

// The name of the TPU cluster that `op` is marked for, in the older way or the
// newer. NULL if there is none.
const HolmAttr *cluster_name(const HolmOp *op);

// Whether `op` is a call that the runtime may spread over devices, and whether
// it is one that XLA is to compile for a CPU or a GPU.
bool is_partitioned_call(const HolmOp *op);
bool is_xla_call(const HolmOp *op);

// Whether `op` is a function that a runtime starts with.
bool is_entry_function(const HolmOp *op);

// Moves the region of `wrapper` to a new private function at the end of its
// module, whose name starts with `name`. The values that it used from outside
// become the arguments, and go to `inputs`. The caller replaces the wrapper.
HolmOp *outline_region(HolmArena *arena, HolmSymbols *symbols, HolmOp *wrapper,
                       HolmStr name, HolmValueList *inputs);

// The function of a cluster_func, if it is defined and has one block, which
// takes all operands and returns all results. Otherwise NULL.
HolmOp *program_of(HolmSymbols *symbols, const HolmOp *cluster);

// Whether a cluster may become ops that stand for no node. In a graph for
// sessions, nothing would say which nodes wait for those. Reports an error.
bool check_isolated(const HolmOp *cluster);

// The dictionaries of all arguments or of all results of a function, so that
// many can change at once.
typedef struct Dicts {
  HolmOp *func;
  const char *side;  // HOLM_FUNC_ARG_ATTRS or HOLM_FUNC_RESULT_ATTRS
  HolmAttrList all;
} Dicts;

Dicts dicts_of(HolmArena *arena, HolmOp *func, const char *side);
void dicts_set(Dicts dicts, size_t index, const char *name,
               const HolmAttr *value);
void dicts_commit(Dicts dicts);

// Appends the functions that `root` names, and those that they name, unless
// `seen` has them.
void collect_callees(HolmArena *arena, HolmSymbols *symbols, HolmOp *root,
                     HolmMap *seen, HolmOpList *funcs);

// Returns a new module as text with locations, and erases it.
const HolmAttr *module_text(HolmArena *arena, HolmOp *module);

// Whether `op` joins values for the replicas or the cores of a cluster.
static inline bool is_tpu_input(const HolmOp *op) {
  return holm_op_is(op, TPU_REPLICATED_INPUT) ||
         holm_op_is(op, TPU_PARTITIONED_INPUT) ||
         holm_op_is(op, "tf.TPUPartitionedInput");
}

// Whether it takes theirs apart.
static inline bool is_tpu_output(const HolmOp *op) {
  return holm_op_is(op, TPU_REPLICATED_OUTPUT) ||
         holm_op_is(op, TPU_PARTITIONED_OUTPUT) ||
         holm_op_is(op, "tf.TPUPartitionedOutput");
}

#endif  // HOLM_PLUGINS_PASSES_BRIDGE_LIB_PROGRAMS_H_
