// The arithmetic of a program, with the shapes that rewrites look for.

#include "tools/fuzz/program_writer.h"

Value ProgramWriter::Literal(const std::string &elements,
                             const std::string &type) {
  return Emit("tf.Const", {}, {Fresh(type)},
              "value = dense<" + elements + "> : " + type)[0];
}

Value ProgramWriter::Constant(Kind kind) {
  std::string elements =
      choices_.Of({"1.0", "0.0", "2.0", "-1.0", "0.5", "6.0"});
  if (kind == kCount) elements = choices_.Of({"1", "0", "2", "-1"});
  if (kind == kTruth) elements = choices_.Of({"true", "false"});
  if (kind == kVector && choices_.OneIn(2)) elements = "[0.5, -1.5]";
  if (kind == kMatrix && choices_.OneIn(2))
    elements = "[[0.5, 2.0], [-1.0, 0.25]]";
  Literal(elements, TypeOf(kind));
  scope_.back().kind = kind;
  return scope_.back();
}

void ProgramWriter::Elementwise() {
  Kind kind = AnyFloat();
  Value x = Pick(kind);
  std::string device = choices_.OneIn(8) ? R"(device = "/CPU:0")" : "";
  if (choices_.OneIn(2)) {
    Tf(choices_.Of({"Neg", "Abs", "Tanh", "Relu", "Relu6", "Sigmoid",
                    "Identity", "StopGradient", "Snapshot", "ZerosLike", "Cast",
                    "Sign"}),
       {x}, kind, device);
    return;
  }
  Kind other = static_cast<Kind>(choices_.Below(kind + 1));
  Value y = choices_.OneIn(2) ? Constant(other) : Pick(other);
  std::string op = choices_.Of({"AddV2", "Add", "Sub", "Mul", "Maximum",
                                "Minimum", "SquaredDifference", "RealDiv"});
  if (op == "RealDiv")
    y = Literal(choices_.Of({"1.0", "4.0", "3.0"}), TypeOf(other));
  bool swaps = op != "RealDiv" && choices_.OneIn(2);
  Tf(op, {swaps ? y : x, swaps ? x : y}, kind, device);
}

// It compares integers, which no rounding can tip.
void ProgramWriter::Logic() {
  Kind kind = AnyFloat();
  switch (choices_.Below(5)) {
    case 0:
      Tf(choices_.Of({"Less", "GreaterEqual", "Equal", "NotEqual"}),
         {Pick(kCount), Pick(kCount)}, kTruth);
      break;
    case 1:
      Tf("LogicalNot", {Pick(kTruth)}, kTruth);
      break;
    case 2:
      Tf(choices_.Of({"AddV2", "Sub", "Mul", "Maximum"}),
         {Pick(kCount), Pick(kCount)}, kCount);
      break;
    case 3:
      Tf(choices_.Of({"Size", "Rank"}), {Pick(kind)}, kCount);
      break;
    default:
      Tf(choices_.Of({"SelectV2", "Select"}),
         {Pick(kTruth), Pick(kind), Pick(kind)}, kind);
  }
}

void ProgramWriter::Layout() {
  const char *pair = "tensor<2xi32>";
  Value axis = Literal(choices_.Of({"0", "1", "-1"}), TypeOf(kCount));
  Value matrix = Pick(kMatrix);
  switch (choices_.Below(7)) {
    case 0:
      Tf("Transpose",
         {matrix, Literal(choices_.Of({"[1, 0]", "[0, 1]"}), pair)}, kMatrix);
      break;
    case 1:
      Tf("Reshape",
         {Pick(kMatrix), Emit("tf.Shape", {matrix}, {Fresh(pair)})[0]},
         kMatrix);
      break;
    case 2:
      Tf("Pack", {Pick(kVector), Pick(kVector)}, kMatrix,
         choices_.Of({"axis = 0", "axis = 1"}));
      break;
    case 3:
      Emit("tf.Unpack", {matrix}, {Fresh(kVector), Fresh(kVector)},
           choices_.Of({"axis = 0", "axis = 1"}));
      break;
    case 4:
      Tf(choices_.Of({"Sum", "Mean", "Max"}), {matrix, axis}, kVector);
      break;
    case 5:
      Tf("BroadcastTo", {Pick(kVector), Literal("2", pair)}, kMatrix);
      break;
    default:
      matrix = Emit("tf.Identity", {matrix}, {Fresh(kMatrix)},
                    R"(_class = ["loc:@a"])")[0];
      Values halves =
          Emit("tf.Split", {axis, matrix},
               {Fresh("tensor<?x?xf32>"), Fresh("tensor<?x?xf32>")});
      Tf("ConcatV2", {halves[1], halves[0], axis}, kMatrix);
  }
}

void ProgramWriter::Dense() {
  Values operands = {Pick(kMatrix),
                     choices_.OneIn(2) ? Constant(kMatrix) : Pick(kMatrix)};
  std::string op = choices_.Of({"MatMul", "MatMul", "BatchMatMulV2", "Einsum"});
  std::string attrs = op == "Einsum" ? R"(equation = "ab,cb->ac")" : "";
  if (op == "MatMul" && choices_.OneIn(2)) attrs = "transpose_b = true";
  Value x = Tf(op, operands, kMatrix, attrs);
  if (choices_.OneIn(2)) x = Tf("BiasAdd", {x, Constant(kVector)}, kMatrix);
  if (choices_.OneIn(3)) x = Tf("Mul", {x, Constant(kVector)}, kMatrix);
  if (choices_.OneIn(2)) Tf(choices_.Of({"Relu", "Tanh"}), {x}, kMatrix);
}

void ProgramWriter::Convolution() {
  Value x = Tf("AddV2", {Pick(kImage), Pick(kMatrix)}, kImage);
  Value filter =
      Literal("[[[[0.5, -1.0], [2.0, 0.25]]]]", "tensor<1x1x2x2xf32>");
  x = Tf("Conv2D", {x, filter}, kImage,
         R"(padding = "SAME", strides = [1, 1, 1, 1])");
  if (choices_.OneIn(2)) x = Tf("BiasAdd", {x, Constant(kVector)}, kImage);
  if (choices_.OneIn(2)) {
    Values results(5, Fresh("tensor<*xf32>"));
    results.insert(results.begin(), Fresh(kImage));
    x = Emit("tf.FusedBatchNormV3",
             {x, Constant(kVector), Constant(kVector), Constant(kVector),
              Literal("[0.5, 2.0]", TypeOf(kVector))},
             Like(results), "epsilon = 1.0e-3 : f32, is_training = false")[0];
  }
  if (choices_.OneIn(2)) x = Tf("Relu", {x}, kImage);
  Tf("Sum", {x, Literal("[0, 1]", "tensor<2xi32>")}, kMatrix);
}

void ProgramWriter::Collection() {
  const char *type = "tensor<!tf_type.variant<tensor<2xf32>>>";
  Value shape = Literal("2", "tensor<1xi32>");
  Value index = Literal(choices_.Of({"0", "1"}), TypeOf(kCount));
  Value list =
      Emit("tf.TensorListFromTensor", {Pick(kMatrix), shape}, {Fresh(type)})[0];
  list = Emit("tf.TensorListSetItem", {list, index, Pick(kVector)},
              {Fresh(type)})[0];
  if (choices_.OneIn(2)) {
    Tf("TensorListStack", {list, shape}, kMatrix);
  } else {
    Tf("TensorListGetItem", {list, index, shape}, kVector);
  }
}
