#include "plugins/passes/resources/resource_op_lifting/traversal.h"

#include "holm/dialects/tf_device.h"

// An op whose regions and callees are being visited.
typedef struct Frame {
  HolmOp *op;
  Reach reach;
  HolmBlock *block;
  HolmOp *next_op;
  size_t next_region;
  size_t next_callee;
} Frame;

typedef struct Traversal {
  Program *program;
  HOLM_LIST(Frame) frames;
} Traversal;

static Reach at_most(Reach reach, Reach limit) {
  return reach < limit ? reach : limit;
}

// The reach inside an op that is in a block with the reach `outer`.
static Reach reach_inside(const Program *program, const HolmOp *op,
                          Reach outer) {
  if (holm_op_num_regions(op)) {
    if (!has_liftable_regions(op)) return at_most(outer, REACH_CLEANED);
    return holm_op_is(op, HOLM_TF_DEVICE_CLUSTER) ? REACH_LIFTED : outer;
  }
  const Site *site = site_of(program, op);
  return site && site->kind > SITE_PLAIN_CALL ? outer
                                              : at_most(outer, REACH_CLEANED);
}

static void enter(Traversal *traversal, HolmOp *op, Reach reach) {
  Function *function = function_of(traversal->program, op);
  if (function) {
    if (function->reach >= reach) return;
    function->reach = reach;
    function->is_being_visited = true;
  }
  HOLM_PUSH(traversal->program->arena, &traversal->frames,
            (Frame){.op = op, .reach = reach});
}

// The next op in the frame's regions, or NULL.
static HolmOp *take_child(Frame *frame) {
  while (!frame->next_op) {
    if (frame->block) {
      frame->block = holm_block_next(frame->block);
    } else if (frame->next_region < holm_op_num_regions(frame->op)) {
      frame->block = holm_op_body(frame->op, frame->next_region++);
    } else {
      return NULL;
    }
    if (frame->block) frame->next_op = holm_block_first(frame->block);
  }
  HolmOp *child = frame->next_op;
  frame->next_op = holm_op_next(child);
  return child;
}

// The next function that the frame's op names, or NULL.
static Function *take_callee(const Program *program, Frame *frame) {
  if (frame->reach == REACH_OUTSIDE) return NULL;
  const Site *site = site_of(program, frame->op);
  return site && frame->next_callee < site->callees.size
             ? site->callees.data[frame->next_callee++]
             : NULL;
}

static bool check_recursive_call(const HolmOp *op, const Function *callee) {
  bool has_handle = false;
  for (size_t i = 0; i < holm_op_num_operands(op); i++)
    has_handle |= holm_tf_is_handle(holm_op_operand(op, i));
  for (size_t i = 0; i < holm_op_num_results(op); i++)
    has_handle |= holm_tf_is_handle(holm_op_result(op, i));
  return !has_handle ||
         holm_op_error(
             op,
             "is a recursive call of %s, from which variables cannot "
             "be lifted; pass their values, or use a loop",
             holm_attr_text(holm_attr_symbol(holm_symbol_name(callee->op))));
}

static bool step(Traversal *traversal, Visitor visit) {
  Program *program = traversal->program;
  Frame *frame = &traversal->frames.data[traversal->frames.size - 1];
  HolmOp *child = take_child(frame);
  if (child) {
    enter(traversal, child, reach_inside(program, child, frame->reach));
    return true;
  }
  const Function *callee = take_callee(program, frame);
  if (callee) {
    if (callee->is_being_visited)
      return check_recursive_call(frame->op, callee);
    bool is_followed = site_of(program, frame->op)->kind != SITE_OTHER;
    enter(traversal, callee->op, is_followed ? frame->reach : REACH_OBSERVED);
    return true;
  }
  traversal->frames.size--;
  Function *function = function_of(program, frame->op);
  if (function) function->is_being_visited = false;
  return frame->reach == REACH_OUTSIDE ||
         visit(program, frame->op, frame->reach);
}

bool traverse(Program *program, HolmOp *module, Visitor visit) {
  for (size_t i = 0; i < program->functions.size; i++) {
    Function *function = program->functions.data[i];
    function->reach = REACH_NONE;
    function->is_variant = false;
    function->variants = NULL;
  }
  Traversal traversal = {.program = program};
  if (program->entry) {
    enter(&traversal, program->entry, REACH_LIFTED);
  } else {
    enter(&traversal, module, REACH_OUTSIDE);
  }
  while (traversal.frames.size) {
    if (!step(&traversal, visit)) return false;
  }
  return true;
}
