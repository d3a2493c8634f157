// The parts of a program that say where and how it runs.

#include "tools/fuzz/program_writer.h"

void ProgramWriter::Wrapper() {
  Values results = {Fresh(kVector), Fresh(AnyFloat())};
  auto body = [&] { Block({}, "tf_device.return", results); };
  auto first = [&] { Block({}, "tf_device.return", {results[0]}); };
  auto second = [&] { Block({}, "tf_device.return", {results[1]}); };
  switch (choices_.Below(3)) {
    case 0:
      Emit("tf_device.launch", {}, results, R"(device = "/CPU:0")", {body});
      break;
    case 1:
      Emit("tf_device.cluster", {}, results, "", {body});
      break;
    default:
      Emit("tf_device.parallel_execute", {}, results, "", {first, second});
  }
}

// Replicas run in no order, so they only compute.
void ProgramWriter::Replicate() {
  Values inputs = PickLike({Fresh(kVector), Fresh(kVector)});
  Emit("tf_device.replicate", inputs, Like(inputs),
       "n = 2 : i32, operandSegmentSizes = array<i32: 2, 0>", {[&] {
         Values outer = scope_;
         scope_.push_back(Fresh(kVector));
         text_ +=
             "^bb0(" + scope_.back().name + ": " + TypeOf(kVector) + "):\n";
         for (size_t left = choices_.Below(4); left; left--) Elementwise();
         Emit("tf_device.return", PickLike({inputs[0]}), {});
         scope_ = outer;
       }});
}

void ProgramWriter::Compile() {
  Values shape = Emit("tf.Shape", {Pick(kVector)}, {Fresh("tensor<1xi64>")});
  Emit("tf._TPUCompileMlir", shape,
       {Fresh("tensor<!tf_type.string>"), Fresh("tensor<3x!tf_type.string>")},
       R"(metadata = "", mlir_module = "")");
}

void ProgramWriter::TpuStep() {
  Values inputs = PickLike({Fresh(kVector), Fresh(kVector)});
  inputs.resize(1 + choices_.Below(2));
  Values outer = scope_;
  Emit("tf.TPUReplicatedInput", inputs, {Fresh(kVector)});
  marks_ = choices_.Of(
      {R"(_replication_info = "c", _xla_compile_device_type = "TPU")",
       R"(_tpu_replicate = "c")"});
  Emit("tf.TPUReplicateMetadata", {}, {},
       R"(topology = "", device_assignment = [], num_cores_per_replica = 1, )"
       R"(step_marker_location = "", allow_soft_placement = false, )"
       "use_spmd_for_xla_partitioning = false, num_replicas = " +
           std::to_string(inputs.size()));
  for (size_t left = choices_.Below(4); left; left--) Elementwise();
  if (inputs.size() == 1) Statements();
  Value x = Pick(kVector);
  if (choices_.OneIn(3))
    x = Tf("Tanh", {x}, kVector, R"(_xla_outside_compilation = "0")");
  x = Emit("tf.Identity", {x}, {Fresh(kVector)})[0];
  marks_.clear();
  scope_ = outer;
  Emit("tf.TPUReplicatedOutput", {x}, Like(inputs));
}

void ProgramWriter::SwitchGraph() {
  auto node = [&](const std::string &result, const std::string &operand) {
    return result + ":2 = tf_executor.island wraps \"tf." +
           choices_.Of({"Neg", "Tanh", "Identity"}) + "\"(" + operand +
           ") : (tensor<2xf32>) -> tensor<2xf32>\n";
  };
  text_ +=
      "func.func @switch(%x: tensor<2xf32>, %p: tensor<i1>) -> tensor<2xf32> "
      "{\n"
      "%r = tf_executor.graph {\n"
      "%s:3 = tf_executor.Switch %x, %p : tensor<2xf32>\n";
  text_ += node("%no", "%s#0");
  text_ += node("%yes", "%s#1");
  text_ += node("%unused", choices_.Of({"%x", "%yes#0"}));
  text_ +=
      "%m:3 = tf_executor.Merge %no#0, %yes#0 : tensor<2xf32>\n"
      "tf_executor.fetch %m#0 : tensor<2xf32>\n}\nreturn %r : "
      "tensor<2xf32>\n}\n";
}

void ProgramWriter::LiteFunction() {
  scope_ = {Fresh(kVector)};
  text_ += "func.func @lite(" + scope_[0].name +
           ": tensor<2xf32>) -> tensor<2xf32> {\n";
  Value handle =
      Emit("tfl.var_handle", {}, {Fresh("tensor<!tf_type.resource>")},
           R"(container = "", shared_name = "lite")")[0];
  Emit("tfl.assign_variable", {handle, scope_[0]}, {});
  for (size_t left = choices_.Below(8); left; left--) {
    std::string op = choices_.Of(
        {"tfl.tanh", "tf.Sinh", "tfl.read_variable", "tfl.assign_variable"});
    Values operands = PickLike({scope_[0]});
    if (op == "tfl.assign_variable") {
      Emit(op, {handle, operands[0]}, {});
    } else {
      Emit(op, {op == "tfl.read_variable" ? handle : operands[0]},
           {Fresh(kVector)});
    }
  }
  Emit("func.return", PickLike({scope_[0]}), {});
  text_ += "}\n";
}
