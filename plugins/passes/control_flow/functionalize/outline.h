// Copying nodes into a new function, and making the op that calls it.

#ifndef HOLM_PLUGINS_PASSES_CONTROL_FLOW_FUNCTIONALIZE_OUTLINE_H_
#define HOLM_PLUGINS_PASSES_CONTROL_FLOW_FUNCTIONALIZE_OUTLINE_H_

#include "plugins/passes/control_flow/functionalize/round.h"

// The op that replaces a construct, while it is put together.
typedef struct Caller {
  Round *round;
  HolmNodeId model;  // The node whose place and location it takes.
  HolmStr scope;     // What its name and those of its functions start with.
  HolmValueList operands;
  HolmValueList controls;
  HolmMap *is_awaited;
  const HolmAttr *attrs;
  bool is_stateful;
} Caller;

// One of its functions.
typedef struct Body {
  Caller *caller;
  HolmOp *func;
  HolmOp *fetch;
  HolmMap *values;  // From those of the graph to its own.
  HolmValueList results;
  HolmValueList controls;
} Body;

// The variable that a reference is to, or NULL if that is not known. A function
// cannot take a reference, so it opens the same variable again.
HolmOp *variable_behind(const HolmValue *reference);

// `type`, or the type of what it refers to.
const HolmType *type_without_ref(const HolmType *type);

// Refuses if the users of `output` need the reference that it is.
bool check_read_only(const Round *round, HolmNodeId id,
                     const HolmValue *output);

// `named` is a node whose name is in the scope of the construct.
Caller caller_start(Round *round, HolmNodeId model, HolmNodeId named);
void caller_set(Caller *caller, const char *name, const HolmAttr *value);
void caller_await(Caller *caller, HolmValue *control);
void caller_await_controls_of(Caller *caller, const HolmOp *node);
// Waits for the ops, such as an Assign, that `reference` has come through.
void caller_await_reference(Caller *caller, HolmValue *reference);
// Returns the island of a new op of the tf dialect.
HolmOp *caller_finish(Caller *caller, const char *type, HolmTypeList results);
// Hands the uses of a Merge or an Exit to `output`, a result of that island.
void caller_replace(const Caller *caller, HolmOp *node, HolmValue *output);

Body body_start(Caller *caller, const char *role);
HolmValue *body_add_argument(Body *body, const HolmType *type);
// Adds an op without operands, and returns its result.
HolmValue *body_add_source(Body *body, const char *name, const HolmType *type,
                           const HolmAttr *attrs);
HolmValue *body_open_variable(Body *body, const HolmValue *reference);
// Each input must have a value in the body. Other control edges are left out.
void body_copy(Body *body, HolmNodeId id);
void body_return(Body *body, HolmValue *own_value);
// Makes the body wait for its copy of the node of `control`, if it has one.
void body_await(Body *body, const HolmValue *control);
// Returns a reference to the function.
const HolmAttr *body_finish(Body *body);

#endif  // HOLM_PLUGINS_PASSES_CONTROL_FLOW_FUNCTIONALIZE_OUTLINE_H_
