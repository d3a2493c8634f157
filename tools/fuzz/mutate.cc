// Each step edits a copy of the module with no regard for what the ops mean.
// The verifier then decides whether the copy is kept.

#include "tools/fuzz/mutate.h"

#include <iterator>
#include <memory>
#include <random>
#include <vector>

#include "tools/fuzz/harness.h"

namespace {

constexpr size_t kMaxSteps = 4;
constexpr size_t kMaxTries = 16;

// Values that passes may not expect under a name that they know.
constexpr char kOddities[] = R"(module attributes {odd.values = [
  unit, true, false, 0, 1, 2, -1, 0 : i32, 2 : i32, 300, 1.5, "", "\00", "a",
  "TPU", "/device:TPU:0", "/job:w/task:1/device:CPU:0", "TPU_REPLICATED_CORE_0",
  "private", [], [0], [-1, 7], ["a", 1], [[]], [@main], {}, {a = 1}, {a = ["b"]},
  i1, tensor<*xf32>, tensor<*x!tf_type.resource>, tensor<i1>, () -> (), @main,
  @absent, @a::@b, array<i32>, array<i32: 1, 0>, array<i64: -1>,
  dense<0> : tensor<i32>, dense<true> : tensor<i1>, dense<> : tensor<0xi32>,
  dense<[1, -1]> : tensor<2xi64>, dense<"a"> : tensor<!tf_type.string>]} {})";

struct Wrapper {
  const char *name;
  const char *terminator;
};

constexpr Wrapper kWrappers[] = {
    {"tf_device.launch", "tf_device.return"},
    {"tf_device.cluster", "tf_device.return"},
    {"tf_device.parallel_execute", "tf_device.return"},
    {"tf_executor.graph", "tf_executor.fetch"},
    {"odd.region", "odd.yield"},
};

// All ops in `root`, without itself.
std::vector<HolmOp *> OpsIn(HolmOp *root) {
  std::vector<HolmOp *> ops;
  HOLM_WALK (op, root) ops.push_back(op);
  ops.pop_back();
  return ops;
}

// The values that `op` could use, if no op around it is isolated but functions.
std::vector<HolmValue *> ValuesBefore(const HolmOp *op) {
  std::vector<HolmValue *> values;
  for (; holm_op_block(op) && !holm_op_is(op, "func.func");
       op = holm_op_parent(op)) {
    const HolmBlock *block = holm_op_block(op);
    for (size_t i = 0; i < holm_block_num_args(block); i++)
      values.push_back(holm_block_arg(block, i));
    for (const HolmOp *other = op; (other = holm_op_prev(other));) {
      for (size_t i = 0; i < holm_op_num_results(other); i++)
        values.push_back(holm_op_result(other, i));
    }
  }
  return values;
}

bool IsInside(const HolmOp *op, const HolmOp *outer) {
  while (op && op != outer) op = holm_op_parent(op);
  return op;
}

class Mutator {
 public:
  Mutator(Session &session, HolmOp *donor, uint32_t seed)
      : session_(session),
        random_(seed),
        passes_(PassNames(session)),
        oddities_(holm_attr_items(
            holm_op_attr(session.Read(kOddities), "odd.values"))),
        donors_(OpsIn(donor)) {}

  size_t Below(size_t limit) { return random_() % limit; }

  // Returns false if the module is now fit only to be left alone.
  bool Step(HolmOp *module) {
    static constexpr bool (Mutator::*kSteps[])(HolmOp *) = {
        &Mutator::Rewire,      &Mutator::Rewire,   &Mutator::AddOperand,
        &Mutator::DropOperand, &Mutator::Erase,    &Mutator::Move,
        &Mutator::Graft,       &Mutator::Graft,    &Mutator::Graft,
        &Mutator::Rename,      &Mutator::Retype,   &Mutator::CopyAttr,
        &Mutator::ChangeAttr,  &Mutator::DropAttr, &Mutator::Wrap,
        &Mutator::Nest,        &Mutator::AddBlock, &Mutator::EmptyRegions,
        &Mutator::RunPass};
    module_ = module;
    ops_ = OpsIn(module);
    if (ops_.empty() || donors_.empty()) return false;
    auto step = Pick(kSteps);
    return (this->*step)(Pick(ops_)) && holm_verify(module);
  }

 private:
  template <typename Items>
  auto Pick(const Items &items) -> std::decay_t<decltype(items[0])> {
    return items[Below(std::size(items))];
  }

  // A value of `type` that `op` could use, or NULL.
  HolmValue *ValueFor(const HolmOp *op, const HolmType *type) {
    std::vector<HolmValue *> fitting;
    for (HolmValue *value : ValuesBefore(op)) {
      if (holm_value_type(value) == type) fitting.push_back(value);
    }
    return fitting.empty() ? nullptr : Pick(fitting);
  }

  HolmValue *AnyValueFor(const HolmOp *op) {
    std::vector<HolmValue *> values = ValuesBefore(op);
    return values.empty() ? nullptr : Pick(values);
  }

  // As ValueFor, but an op is made to give one if need be.
  HolmValue *MakeValueFor(HolmOp *op, const HolmType *type) {
    if (HolmValue *value = ValueFor(op, type)) return value;
    HolmOpSpec spec = holm_op_spec("tf.Source", holm_op_loc(op));
    spec.result_types = {&type, 1, 0};
    return holm_op_result(holm_op_create_before(op, &spec), 0);
  }

  bool Rewire(HolmOp *op) {
    if (!holm_op_num_operands(op)) return false;
    size_t index = Below(holm_op_num_operands(op));
    HolmValue *value = Below(4) ? ValueFor(op, holm_op_operand_type(op, index))
                                : AnyValueFor(op);
    if (value) holm_op_set_operand(op, index, value);
    return value;
  }

  bool AddOperand(HolmOp *op) {
    HolmValue *value = AnyValueFor(op);
    if (value) holm_op_add_operand(op, value);
    return value;
  }

  bool DropOperand(HolmOp *op) {
    size_t count = holm_op_num_operands(op);
    if (!count) return false;
    auto erase = std::make_unique<bool[]>(count);
    erase[Below(count)] = true;
    holm_op_erase_operands(op, erase.get());
    return true;
  }

  bool Erase(HolmOp *op) {
    for (size_t i = 0; i < holm_op_num_results(op); i++) {
      HolmValue *result = holm_op_result(op, i);
      if (holm_value_is_used(result))
        holm_value_replace_uses(result,
                                MakeValueFor(op, holm_value_type(result)));
    }
    holm_op_erase(op);
    return true;
  }

  bool Move(HolmOp *op) {
    HolmOp *anchor = Below(2) ? Pick(ops_) : holm_op_prev(op);
    if (!anchor || IsInside(anchor, op)) return false;
    holm_op_move_before(op, anchor);
    return true;
  }

  // Puts a copy of an op before `anchor`, and gives it operands and a user.
  bool Graft(HolmOp *anchor) {
    HolmOp *original = Pick(donors_);
    if (holm_op_num_successors(original)) return false;
    HolmOp *copy = holm_op_clone(original, nullptr);
    bool is_symbol = holm_symbol_name(copy);
    if (is_symbol) anchor = holm_block_first(holm_op_body(module_, 0));
    holm_op_move_before(copy, anchor);
    if (is_symbol && Below(2)) {
      std::string name = "f" + std::to_string(Below(4));
      holm_op_set_attr(copy, "sym_name",
                       holm_attr_string(session_.context(), Str(name)));
    }
    HOLM_WALK (op, copy) {
      for (size_t i = 0; i < holm_op_num_operands(op); i++) {
        const HolmValue *value = holm_op_operand(op, i);
        if (!IsInside(holm_block_parent(holm_value_block(value)), copy))
          holm_op_set_operand(op, i,
                              MakeValueFor(copy, holm_value_type(value)));
      }
    }
    if (Below(2)) Rewire(anchor);
    return true;
  }

  // Makes an op like `op` before it, but for its name and its empty regions.
  HolmOp *Shell(HolmOp *op, HolmStr name) {
    if (holm_op_num_successors(op)) return nullptr;
    HolmArena *arena = session_.arena();
    HolmOpSpec spec = holm_op_spec(name.data, holm_op_loc(op));
    spec.operands = holm_op_operands(arena, op);
    spec.result_types = holm_value_types(arena, holm_op_results(arena, op));
    spec.attrs = holm_op_attrs(op);
    spec.num_regions = holm_op_num_regions(op);
    return holm_op_create_before(op, &spec);
  }

  bool Rename(HolmOp *op) {
    // An op without a definition verifies anywhere, even as a terminator.
    HolmStr name = Below(4) ? holm_op_name(Pick(donors_)) : Str("tf.Unlisted");
    HolmOp *renamed = Shell(op, name);
    if (!renamed) return false;
    for (size_t i = 0; i < holm_op_num_regions(op); i++)
      holm_region_take_blocks(holm_op_region(renamed, i),
                              holm_op_region(op, i));
    holm_op_replace_with(op, renamed);
    return true;
  }

  bool Retype(HolmOp *op) {
    HolmValue *value = AnyValueFor(op);
    const HolmValue *model = AnyValueFor(Pick(donors_));
    if (value && model) holm_value_set_type(value, holm_value_type(model));
    return value && model;
  }

  // An attribute of `op`. Its name is NULL if there is none.
  HolmNamedAttr AnyAttr(const HolmOp *op) {
    const HolmAttr *attrs = holm_op_attrs(op);
    size_t count = holm_dict_size(attrs);
    return count ? holm_dict_entry(attrs, Below(count)) : HolmNamedAttr{};
  }

  static bool SetAttr(HolmOp *op, const HolmAttr *name, const HolmAttr *value) {
    if (name) holm_op_set_attr(op, holm_attr_as_str(name).data, value);
    return name;
  }

  bool CopyAttr(HolmOp *op) {
    HolmNamedAttr attr = AnyAttr(Pick(donors_));
    return SetAttr(op, attr.name, attr.value);
  }

  bool ChangeAttr(HolmOp *op) {
    if (!Below(ops_.size())) op = module_;
    const HolmAttr *value = Below(3) ? oddities_.data[Below(oddities_.size)]
                                     : AnyAttr(Pick(ops_)).value;
    return SetAttr(op, AnyAttr(op).name, value);
  }

  bool DropAttr(HolmOp *op) { return SetAttr(op, AnyAttr(op).name, nullptr); }

  bool Wrap(HolmOp *op) {
    if (holm_op_num_successors(op)) return false;
    Wrapper kind = Pick(kWrappers);
    HolmWrapper wrapper = {};
    wrapper.name = kind.name;
    wrapper.terminator = kind.terminator;
    wrapper.loc = holm_op_loc(op);
    HolmOp *outer = holm_ops_wrap({&op, 1, 0}, op, &wrapper);
    if (holm_op_is(outer, "tf_device.launch")) {
      holm_op_set_attr(outer, "device",
                       holm_attr_string(session_.context(), holm_str("a")));
    }
    return outer;
  }

  // Moves all of the module into a module within it.
  bool Nest(HolmOp *op) {
    HolmBlock *body = holm_op_body(module_, 0);
    if (op != ops_.back() || holm_op_is(op, HOLM_MODULE)) return false;
    HolmOp *inner = holm_module_create(session_.context(), holm_op_loc(op));
    HOLM_FOR_OPS (member, body)
      holm_block_append(holm_op_body(inner, 0), member);
    holm_block_append(body, inner);
    return true;
  }

  // Moves `op` and those after it to a new block, with a branch to it or not.
  bool AddBlock(HolmOp *op) {
    HolmBlock *head = holm_op_block(op);
    HolmBlock *tail = holm_region_add_block(holm_block_region(head));
    HolmOpSpec spec = holm_op_spec("odd.stop", holm_op_loc(op));
    if (Below(4)) {
      spec.name = "cf.br";
      spec.successors = &tail;
      spec.num_successors = 1;
    }
    for (HolmOp *next; op; op = next) {
      next = holm_op_next(op);
      holm_block_append(tail, op);
    }
    return holm_block_add_op(head, &spec);
  }

  // This makes a declaration of a function.
  bool EmptyRegions(HolmOp *op) {
    HolmOp *empty =
        holm_op_num_regions(op) ? Shell(op, holm_op_name(op)) : nullptr;
    if (!empty) return false;
    holm_op_replace_with(op, empty);
    if (holm_symbol_name(empty)) {
      holm_op_set_attr(empty, "sym_visibility",
                       holm_attr_string(session_.context(), Str("private")));
    }
    return true;
  }

  bool RunPass(HolmOp *) {
    HolmPipeline *pipeline = holm_pipeline_create(session_.context());
    bool ok = holm_pipeline_parse(pipeline, Str(Pick(passes_))) &&
              holm_pipeline_run(pipeline, module_);
    holm_pipeline_destroy(pipeline);
    return ok;
  }

  Session &session_;
  std::mt19937 random_;
  std::vector<std::string> passes_;
  HolmAttrList oddities_;
  std::vector<HolmOp *> donors_;
  HolmOp *module_ = nullptr;
  std::vector<HolmOp *> ops_;  // Those of the module.
};

}  // namespace

std::string Mutate(std::string_view text, std::string_view donor,
                   uint32_t seed) {
  Session session;
  HolmOp *module = session.Read(text);
  if (!module) return std::string(text);
  HolmOp *other = session.Read(donor);
  Mutator mutator(session, other ? other : module, seed);
  size_t steps = 1 + mutator.Below(kMaxSteps);
  for (size_t tries = kMaxTries * steps; tries && steps; tries--) {
    // A copy that is not kept stays until the session ends.
    HolmOp *copy = holm_op_clone(module, nullptr);
    if (!mutator.Step(copy)) continue;
    module = copy;
    steps--;
  }
  return Print(module);
}
