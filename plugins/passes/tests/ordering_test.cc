// On random graphs with nested parallel groups, the control edges order each
// pair of conflicting effects, and nothing that is meant to run in parallel.

#include <map>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "gtest/gtest.h"
#include "plugins/passes/tests/sample.h"

namespace {

constexpr int kAnyVariable = -1;
constexpr int kNumVariables = 3;

struct Access {
  int variable;
  bool writes;
  std::map<int, int> branches;  // By group.
};

class Writer {
 public:
  explicit Writer(uint32_t seed) : random_(seed) { AddRun({}, 14); }

  const std::vector<Access> &accesses() const { return accesses_; }

 private:
  void AddRun(const std::map<int, int> &branches, uint32_t most) {
    for (uint32_t left = 1 + random_() % most; left; left--) {
      AddAccess(branches);
      if (branches.size() == 3 || random_() % 4 != 0) continue;
      std::map<int, int> inner = branches;
      int group = num_groups_++;
      for (int branch = 0; branch < 3; branch++) {
        inner[group] = branch;
        AddRun(inner, 4);
      }
      AddAccess(branches);
    }
  }

  void AddAccess(const std::map<int, int> &branches) {
    int variable = static_cast<int>(random_() % (kNumVariables + 1)) - 1;
    accesses_.push_back({variable, random_() % 4 == 0, branches});
  }

  std::mt19937 random_;
  std::vector<Access> accesses_;
  int num_groups_ = 0;
};

// Each read is fetched, so that it matters.
std::string GraphOf(const std::vector<Access> &accesses) {
  std::string nodes;
  std::string reads = "%x";
  std::string types = "!f";
  size_t num_reads = 1;
  for (size_t i = 0; i < accesses.size(); i++) {
    const Access &access = accesses[i];
    std::string id = std::to_string(i);
    std::string tail = access.variable == kAnyVariable
                           ? "%any"
                           : "%v" + std::to_string(access.variable);
    tail += access.writes ? ", %x)" : ")";
    tail += " {id = " + id + ", _parallel_execution_ids = \"";
    for (auto [group, branch] : access.branches)
      tail += "p" + std::to_string(group) + ":" + std::to_string(branch) + ",";
    if (access.writes) {
      nodes += "tf_executor.island wraps \"tf.AssignVariableOp\"(" + tail +
               "\"} : (!v, !f) -> ()\n";
      continue;
    }
    nodes += "%r" + id;
    nodes += ":2 = tf_executor.island wraps \"tf.ReadVariableOp\"(" + tail +
             "\"} : (!v) -> !f\n";
    reads += ", %r" + id + "#0";
    types += ", !f";
    num_reads++;
  }
  return "!f = tensor<f32>\n!v = tensor<!tf_type.resource>\n"
         "func.func @main(%x: !f, %v0: !v, %v1: !v, %v2: !v) {\n%g:" +
         std::to_string(num_reads) +
         " = tf_executor.graph {\n"
         "%any, %c = tf_executor.island wraps \"tf.Mystery\"() {is_stateless = "
         "true} : () -> !v\n" +
         nodes + "tf_executor.fetch " + reads + " : " + types +
         "\n}\nreturn\n}\n";
}

// For each access, those that it waits for at any distance.
std::vector<std::set<size_t>> Pasts(HolmOp *module) {
  std::vector<std::set<size_t>> pasts;
  std::map<const HolmOp *, size_t> ids;
  HOLM_WALK (op, module) {
    if (!holm_op_attr(op, "id")) continue;
    const HolmOp *island = holm_op_parent(op);
    std::set<size_t> past;
    for (size_t i = 0; i < holm_op_num_operands(island); i++) {
      size_t earlier = ids.at(holm_value_op(holm_op_operand(island, i)));
      past.insert(earlier);
      past.insert(pasts[earlier].begin(), pasts[earlier].end());
    }
    ids[island] = pasts.size();
    pasts.push_back(past);
  }
  return pasts;
}

bool AreParallel(const Access &a, const Access &b) {
  for (auto [group, branch] : a.branches) {
    auto other = b.branches.find(group);
    if (other != b.branches.end() && other->second != branch) return true;
  }
  return false;
}

bool Conflict(const Access &a, const Access &b) {
  return (a.writes || b.writes) &&
         (a.variable == b.variable || a.variable == kAnyVariable ||
          b.variable == kAnyVariable);
}

TEST(UpdateControlDependencies, OrdersConflictsAndKeepsBranchesApart) {
  for (uint32_t seed = 0; seed < 300; seed++) {
    std::vector<Access> accesses = Writer(seed).accesses();
    Sample sample(GraphOf(accesses));
    ASSERT_NE(sample.module(), nullptr);
    ASSERT_TRUE(sample.Run("tf-executor-update-control-dependencies"));
    std::vector<std::set<size_t>> pasts = Pasts(sample.module());
    ASSERT_EQ(pasts.size(), accesses.size());
    for (size_t i = 0; i < accesses.size(); i++) {
      for (size_t j = 0; j < i; j++) {
        bool are_parallel = AreParallel(accesses[i], accesses[j]);
        if (!are_parallel && !Conflict(accesses[i], accesses[j])) continue;
        ASSERT_EQ(pasts[i].count(j) == 0, are_parallel)
            << "seed " << seed << ", accesses " << j << " and " << i;
      }
    }
  }
}

}  // namespace
