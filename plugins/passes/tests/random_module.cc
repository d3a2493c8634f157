#include "plugins/passes/tests/random_module.h"

#include <random>
#include <sstream>
#include <vector>

namespace {

constexpr char kFloat[] = "tensor<f32>";
constexpr char kHandle[] = "tensor<!tf_type.resource<tensor<f32>>>";
constexpr size_t kNumFunctions = 3;
constexpr size_t kNumVariables = 3;
constexpr size_t kMaxDepth = 3;

// Names of values, all of type kFloat.
using Values = std::vector<std::string>;

std::string Join(const Values &items, const std::string &suffix = "") {
  std::string text;
  for (const std::string &item : items)
    text.append(text.empty() ? "" : ", ").append(item).append(suffix);
  return text;
}

std::string Floats(size_t count) { return Join(Values(count, kFloat)); }

class Generator {
 public:
  explicit Generator(uint32_t seed) : random_(seed) {}

  std::string Module() {
    for (size_t i = 0; i < kNumFunctions; i++) Function(i);
    return out_.str();
  }

 private:
  // The standard distributions differ between libraries.
  size_t Below(size_t limit) { return random_() % limit; }

  Values Fresh(size_t count) {
    Values names(count);
    for (std::string &name : names) name = "%v" + std::to_string(next_id_++);
    return names;
  }

  // Prefers recent values, so that chains form.
  Values Pick(size_t count) {
    Values picked(count);
    for (std::string &name : picked)
      name = scope_[scope_.size() - 1 - Below(1 + Below(scope_.size()))];
    return picked;
  }

  void Define(const Values &values) {
    scope_.insert(scope_.end(), values.begin(), values.end());
  }

  void Op(const char *name, size_t num_operands, size_t num_results,
          const std::string &attrs = "") {
    Values results = Fresh(num_results);
    out_ << Join(results) << (num_results ? " = \"" : "\"") << name << "\"("
         << Join(Pick(num_operands)) << ") {" << attrs << "} : ("
         << Floats(num_operands) << ") -> (" << Floats(num_results) << ")\n";
    Define(results);
  }

  std::string Id() { return "id = " + std::to_string(next_id_++); }

  void Access(bool writes) {
    size_t var = Below(kNumVariables);
    Values value = writes ? Pick(1) : Fresh(1);
    if (writes) {
      out_ << "\"tf.AssignVariableOp\"(%var" << var << ", " << value[0] << ")";
    } else {
      out_ << value[0] << " = \"tf.ReadVariableOp\"(%var" << var << ")";
      Define(value);
    }
    out_ << " {" << Id() << ", var = " << var << "} : (" << kHandle
         << (writes ? ", tensor<f32>) -> ()\n" : ") -> tensor<f32>\n");
  }

  void Compile() {
    Values shapes = Fresh(Below(3));
    for (const std::string &shape : shapes) {
      out_ << shape << " = \"tf.Shape\"(" << Pick(1)[0]
           << ") : (tensor<f32>) -> tensor<0xi64>\n";
    }
    out_ << Join(Fresh(2)) << " = \"tf._TPUCompileMlir\"(" << Join(shapes)
         << ") {metadata = \"\"} : ("
         << Join(Values(shapes.size(), "tensor<0xi64>"))
         << ") -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)\n";
  }

  void Call() {
    Op("tf.StatefulPartitionedCall", 1, 1,
       R"(config = "", config_proto = "", executor_type = "", f = @f)" +
           std::to_string(Below(kNumFunctions)));
  }

  void End(const char *terminator, const Values &values) {
    out_ << '"' << terminator << "\"(" << Join(values) << ") : ("
         << Floats(values.size()) << ") -> ()\n";
  }

  // Writes some ops that see `args`, and returns `count` values to yield.
  Values Block(const Values &args, size_t count) {
    size_t outer_size = scope_.size();
    Define(args);
    depth_++;
    for (size_t left = Below(depth_ == 1 ? 14 : 5); left; left--) Statement();
    depth_--;
    Values yielded = Pick(count);
    scope_.resize(outer_size);
    return yielded;
  }

  Values LoopArgs(size_t count) {
    Values args = Fresh(count);
    out_ << "^bb0(" << Join(args, ": tensor<f32>") << "):\n";
    return args;
  }

  void Condition(size_t count) {
    Values args = LoopArgs(count);
    std::string predicate = Fresh(1)[0];
    Values compared = Block(args, 2);
    out_ << predicate << " = \"tf.Less\"(" << Join(compared) << ") : ("
         << Floats(2) << ") -> tensor<i1>\n\"tf.Yield\"(" << predicate;
    if (Below(2)) {
      out_ << ", " << Join(args) << ") : (tensor<i1>, " << Floats(count);
    } else {
      out_ << ") : (tensor<i1>";
    }
    out_ << ") -> ()\n";
  }

  void Loop() {
    size_t count = 1 + Below(4);
    Values results = Fresh(count);
    out_ << Join(results) << " = \"tf.WhileRegion\"(" << Join(Pick(count))
         << ") ({\n";
    Condition(count);
    out_ << "}, {\n";
    Values args = LoopArgs(count);
    End("tf.Yield", Block(args, count));
    out_ << "}) {is_stateless = false} : (" << Floats(count) << ") -> ("
         << Floats(count) << ")\n";
    Define(results);
  }

  // It claims to be stateless, whatever it holds.
  void Conditional() {
    Values results = Fresh(2);
    out_ << Join(results) << " = \"tf.IfRegion\"(%flag) ({\n";
    End("tf.Yield", Block({}, 2));
    out_ << "}, {\n";
    End("tf.Yield", Block({}, 2));
    out_ << "}) {is_stateless = true} : (tensor<i1>) -> (" << Floats(2)
         << ")\n";
    Define(results);
  }

  void Launch() {
    Values results = Fresh(2);
    out_ << Join(results) << " = \"tf_device.launch\"() ({\n";
    if (Below(2)) Compile();
    End("tf_device.return", Block({}, 2));
    out_ << "}) {device = \"CPU\"} : () -> (" << Floats(2) << ")\n";
    Define(results);
  }

  void Island() {
    Values result = Fresh(1);
    Values outputs = Fresh(2);
    out_ << result[0] << " = tf_executor.graph {\n"
         << Join(outputs) << " = tf_executor.island {\n";
    size_t outer_size = scope_.size();
    Op("tf.Tanh", 1, 1, Below(3) ? R"(_xla_compile_device_type = "TPU")" : "");
    End("tf_executor.yield", Block({}, 1));
    scope_.resize(outer_size);
    out_ << "}\ntf_executor.fetch " << outputs[0] << " : tensor<f32>\n}\n";
    Define(result);
  }

  void Statement() {
    switch (Below(depth_ < kMaxDepth ? 15 : 10)) {
      case 0:
        return Op("tf.Tanh", 1, 1);
      case 1:
        return Op("tf.Sub", 2, 1);
      case 2:
        return Op("tf.Identity", 1, 1);
      case 3:
        return Op("tf.IdentityN", 2, 2);
      case 4:
        return Op(
            "tf.Const", 0, 1,
            "value = dense<" + std::to_string(Below(2)) + ".0> : tensor<f32>");
      case 5:
        return Op("tf.Effect", 1, 1, Id());
      case 6:
      case 7:
        return Access(Below(2));
      case 8:
        return Compile();
      case 9:
        return Call();
      case 10:
      case 11:
        return Loop();
      case 12:
        return Conditional();
      case 13:
        return Launch();
      default:
        return Island();
    }
  }

  void Function(size_t number) {
    out_ << "func.func " << (number && Below(3) ? "private" : "") << " @f"
         << number << "(%x: tensor<f32>) -> tensor<f32> {\n"
         << "%flag = \"tf.Less\"(%x, %x) : (" << Floats(2)
         << ") -> tensor<i1>\n";
    for (size_t i = 0; i < kNumVariables; i++) {
      out_ << "%var" << i << R"( = "tf.VarHandleOp"() {shared_name = "v)" << i
           << "\"} : () -> " << kHandle << "\n";
    }
    End("func.return", Block({"%x"}, 1));
    out_ << "}\n";
  }

  std::mt19937 random_;
  std::ostringstream out_;
  Values scope_;
  size_t next_id_ = 0;
  size_t depth_ = 0;
};

}  // namespace

std::string RandomModule(uint32_t seed) { return Generator(seed).Module(); }
