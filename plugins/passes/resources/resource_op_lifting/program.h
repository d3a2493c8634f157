// The functions of the module and the ops that name them. Unlike the call
// graph that it starts from, this follows the changes that the pass makes.

#ifndef HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_PROGRAM_H_
#define HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_PROGRAM_H_

#include "holm/analyses/calls.h"
#include "plugins/passes/resources/resource_op_lifting/handles.h"

// How much the pass may do to some code. Each level includes those before it.
typedef enum Reach {
  REACH_NONE,
  REACH_OUTSIDE,   // No cluster runs it.
  REACH_OBSERVED,  // Its accesses count, as those of a reducer do.
  REACH_CLEANED,   // It is cleaned up, as the body of a launch is.
  REACH_LIFTED,
} Reach;

// One use that an op makes of a handle.
typedef struct Access {
  Handle *handle;
  bool writes;
  // The op takes the handle itself, not in a region or callee.
  bool is_operand;
  uint32_t region;
  HolmOp *op;                 // Set for a plain read or assignment.
  struct Variable *variable;  // Set if that might be lifted.
} Access;

typedef HOLM_LIST(Access) AccessList;

// What a function does with one parameter.
typedef struct Parameter {
  bool is_liftable;  // It is a handle, whose accesses can go to the caller.
  bool may_be_written;
  bool is_assigned;
  // The type of the first value that is read or assigned, and what all such
  // values say together. NULL if there is none.
  const HolmType *first_type;
  const HolmType *refined_type;
} Parameter;

typedef HOLM_LIST(size_t) Positions;

typedef struct Function {
  HolmOp *op;
  size_t num_references;
  bool has_exact_caller;  // One that breaks if a result's type is refined.
  bool may_open_handles;  // It or a callee has handles that are no parameters.

  // These are about the traversal that is under way.
  Reach reach;
  bool is_being_visited;
  bool is_variant;
  HolmMap *variants;  // Copies with other signatures.

  // Its summary. `parameters` is NULL until there is one.
  Parameter *parameters;
  Positions assigned;  // The parameters, in the order of their assignments.
  AccessList hidden;   // What callers can name too, but do not pass.
} Function;

// What an op does with the functions that it names. All kinds after the first
// have callees of one block, whose signatures fit the op.
typedef enum SiteKind {
  SITE_OTHER,
  SITE_PLAIN_CALL,  // Its accesses stay in its callee.
  SITE_CALL,
  SITE_BRANCHES,
  SITE_LOOP,
} SiteKind;

// The positions of a loop's callees.
enum { LOOP_BODY, LOOP_CONDITION };

// An op that runs other code, in functions or in its regions.
typedef struct Site {
  SiteKind kind;
  HOLM_LIST(Function *) callees;
  AccessList inner;  // The accesses that stay in its regions.
  size_t height;     // Through how many regions a long list of those has come.
  bool holds_assignment;
} Site;

typedef struct Program {
  HolmArena *arena;
  HolmSymbols *symbols;
  Handles handles;
  HOLM_LIST(Function *) functions;
  HolmTable *by_op;
  AccessList accesses;  // Room for one scan at a time.
  struct Twin *twins;   // For the clean-up, by resource.
  HolmOp *entry;  // A function that is taken in place of the clusters, or NULL.
} Program;

// Whether accesses can move out of the regions of `op`.
bool has_liftable_regions(const HolmOp *op);

// Returns NULL after a diagnostic.
Program *program_create(HolmPass *pass);

// NULL unless `op` is a function directly in a module.
Function *function_of(const Program *program, const HolmOp *op);

// NULL if nothing has been noted about `op`.
Site *site_of(const Program *program, const HolmOp *op);

// The same, but never NULL.
Site *site_for(Program *program, const HolmOp *op);

// Hands what has been noted about `op` on to the op that replaces it.
void site_move(Program *program, const HolmOp *op, const HolmOp *replacement);

// Makes the attributes of `op` name the callees that its site now has.
void site_write_callees(Program *program, HolmOp *op);

// Adds a private copy of a function to the end of its module.
Function *function_clone(Program *program, const Function *original,
                         const char *suffix);

// The func.return of a function that has one block.
HolmOp *function_return(const Function *function);

// The position of the parameter that it gives as a result, or SIZE_MAX.
size_t function_returned_parameter(const Function *function, size_t result);

// Whether `op` makes a new variable, without a value, each time that it runs.
bool makes_local_variable(const HolmOp *op);

#endif  // HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_PROGRAM_H_
