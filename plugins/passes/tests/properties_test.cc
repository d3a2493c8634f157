// What the headline passes must keep true, checked on random modules.

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "gtest/gtest.h"
#include "holm/holm.h"
#include "plugins/passes/tests/random_module.h"
#include "plugins/passes/tests/sample.h"

namespace {

constexpr char kOutline[] = "tf-executor-tpu-v1-island-outlining";
constexpr char kPrune[] = "tf-remove-unused-while-results";
constexpr char kMove[] = "tf-move-tpu-compile-to-front";
constexpr char kPin[] = "tfl-pin-ops-with-side-effects";
constexpr uint32_t kNumSeeds = 150;

void ForEachSample(const std::function<void(Sample &)> &check) {
  for (uint32_t seed = 0; seed < kNumSeeds; seed++) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Sample sample(RandomModule(seed));
    ASSERT_NE(sample.module(), nullptr);
    check(sample);
    if (testing::Test::HasFailure()) return;
  }
}

int64_t IdOf(const HolmOp *op) {
  return holm_attr_as_int(holm_op_attr(op, "id"));
}

bool IsWrite(const HolmOp *op) {
  return holm_op_is(op, "tf.Effect") || holm_op_is(op, "tf.AssignVariableOp");
}

std::vector<int64_t> Writes(HolmOp *root) {
  std::vector<int64_t> ids;
  HOLM_WALK (op, root) {
    if (IsWrite(op)) ids.push_back(IdOf(op));
  }
  return ids;
}

size_t Count(HolmOp *root, const char *name) {
  size_t count = 0;
  HOLM_WALK (op, root) count += holm_op_is(op, name);
  return count;
}

bool IsUsed(const HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    if (holm_value_first_use(holm_op_result(op, i))) return true;
  }
  return false;
}

// Whether `op` is a read whose result can reach the ops of its function.
bool IsObservedRead(const HolmOp *op) {
  if (!holm_op_is(op, "tf.ReadVariableOp")) return false;
  while (IsUsed(op)) op = holm_op_parent(op);
  return holm_op_is(op, "func.func");
}

// For each write and each observed read, the newest writes before it that it
// conflicts with.
std::map<int64_t, std::set<int64_t>> Predecessors(HolmOp *module) {
  std::map<int64_t, std::set<int64_t>> predecessors;
  std::map<const HolmAttr *, int64_t> newest;  // By variable; null for all.
  HOLM_WALK (op, module) {
    if (!IsWrite(op) && !IsObservedRead(op)) continue;
    const HolmAttr *var = holm_op_attr(op, "var");
    for (auto [written, id] : newest) {
      if (!var || !written || var == written) predecessors[IdOf(op)].insert(id);
    }
    if (IsWrite(op)) newest[var] = IdOf(op);
  }
  return predecessors;
}

bool AllReferencesResolve(HolmOp *module) {
  HolmArena *arena = holm_arena_create();
  HolmSymbols *symbols = holm_symbols_create(arena);
  bool ok = true;
  HOLM_WALK (op, module) {
    const HolmAttr *ref = holm_op_attr(op, "f");
    if (ref && !holm_symbols_resolve(symbols, op, ref)) ok = false;
  }
  holm_arena_destroy(arena);
  return ok;
}

std::set<std::string> PublicFunctions(const HolmOp *module) {
  std::set<std::string> names;
  HOLM_FOR_OPS (op, holm_op_body(module, 0)) {
    if (holm_op_is(op, "func.func") && holm_symbol_is_public(op))
      names.insert(holm_attr_as_str(holm_symbol_name(op)).data);
  }
  return names;
}

// Whether the control nodes form one chain, which holds every write.
bool IsChained(const HolmOp *func) {
  const HolmValue *token = nullptr;
  HOLM_FOR_OPS (op, holm_op_body(func, 0)) {
    if (holm_op_is(op, "tfl.control_node")) {
      if (holm_op_num_operands(op) != (token ? 1 : 0)) return false;
      if (token && holm_op_operand(op, 0) != token) return false;
      token = holm_op_result(op, holm_op_num_results(op) - 1);
    } else if (!Writes(op).empty()) {
      return false;
    }
  }
  return true;
}

// The sum of the positions, each in its block, of the compilations and of the
// ops around them.
size_t TotalDelay(HolmOp *module) {
  size_t delay = 0;
  HOLM_WALK (op, module) {
    if (!Count(op, "tf._TPUCompileMlir")) continue;
    for (const HolmOp *other = op; (other = holm_op_prev(other));) delay++;
  }
  return delay;
}

TEST(Pruning, KeepsEveryWriteAndLoop) {
  ForEachSample([](Sample &sample) {
    std::vector<int64_t> writes = Writes(sample.module());
    size_t num_loops = Count(sample.module(), "tf.WhileRegion");
    ASSERT_TRUE(sample.Run(kPrune));
    EXPECT_EQ(Writes(sample.module()), writes);
    EXPECT_EQ(Count(sample.module(), "tf.WhileRegion"), num_loops);
  });
}

TEST(MovingCompilations, KeepsConflictingEffectsInOrder) {
  ForEachSample([](Sample &sample) {
    auto predecessors = Predecessors(sample.module());
    ASSERT_TRUE(sample.Run(kMove));
    EXPECT_EQ(Predecessors(sample.module()), predecessors);
  });
}

TEST(MovingCompilations, NeverAddsToTheirDelay) {
  ForEachSample([](Sample &sample) {
    size_t delay = TotalDelay(sample.module());
    ASSERT_TRUE(sample.Run(kMove));
    EXPECT_LE(TotalDelay(sample.module()), delay);
  });
}

TEST(Pinning, ChainsEveryWriteInOrder) {
  ForEachSample([](Sample &sample) {
    std::vector<int64_t> writes = Writes(sample.module());
    ASSERT_TRUE(sample.Run(kPin));
    EXPECT_EQ(Writes(sample.module()), writes);
    HOLM_FOR_OPS (func, holm_op_body(sample.module(), 0))
      EXPECT_TRUE(IsChained(func));
  });
}

TEST(Outlining, EmptiesTpuIslandsAndLosesNoFunction) {
  ForEachSample([](Sample &sample) {
    std::set<std::string> exported = PublicFunctions(sample.module());
    ASSERT_TRUE(sample.Run(kOutline));
    EXPECT_EQ(PublicFunctions(sample.module()), exported);
    EXPECT_TRUE(AllReferencesResolve(sample.module()));
    HOLM_WALK (op, sample.module()) {
      EXPECT_FALSE(holm_op_attr(op, "_xla_compile_device_type") &&
                   holm_op_is(holm_op_parent(op), "tf_executor.island"));
    }
  });
}

}  // namespace
