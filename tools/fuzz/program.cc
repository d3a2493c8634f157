// The structure of a program: its ops, variables and control flow.

#include "tools/fuzz/program_writer.h"

namespace {

constexpr size_t kMaxDepth = 3;

std::string Join(const Values &values, bool names, bool types) {
  std::string text;
  for (const Value &value : values) {
    text += text.empty() ? "" : ", ";
    text += (names ? value.name : "") + (names && types ? ": " : "");
    text += types ? value.type : "";
  }
  return text;
}

}  // namespace

const char *ProgramWriter::TypeOf(Kind kind) {
  static const char *const kTypes[] = {"tensor<f32>",     "tensor<2xf32>",
                                       "tensor<2x2xf32>", "tensor<1x2x2x2xf32>",
                                       "tensor<i32>",     "tensor<i1>"};
  return kTypes[kind];
}

Value ProgramWriter::Fresh(const std::string &type) {
  return {"%v" + std::to_string(next_id_++), type};
}

Value ProgramWriter::Fresh(Kind kind) {
  return {Fresh("").name, TypeOf(kind), kind};
}

Values ProgramWriter::Like(const Values &values) {
  Values fresh = values;
  for (Value &value : fresh) value.name = Fresh("").name;
  return fresh;
}

Values ProgramWriter::Emit(const std::string &op, const Values &operands,
                           Values results, const std::string &attrs,
                           const std::vector<std::function<void()>> &regions) {
  text_ += Join(results, true, false) + (results.empty() ? "\"" : " = \"");
  text_ += op + "\"(" + Join(operands, true, false) + ")";
  for (const auto &region : regions) {
    text_ += &region == regions.data() ? " ({\n" : ", {\n";
    region();
    text_ += &region == &regions.back() ? "})" : "}";
  }
  bool is_marked =
      !marks_.empty() && op.rfind("tf.", 0) == 0 && op != "tf.Yield";
  text_ += " {" + attrs + (is_marked && !attrs.empty() ? ", " : "");
  text_ += (is_marked ? marks_ : "") + "} : (" + Join(operands, false, true);
  text_ += ") -> (" + Join(results, false, true) + ")\n";
  scope_.insert(scope_.end(), results.begin(), results.end());
  return results;
}

// Some types are left for shape inference to find.
Value ProgramWriter::Tf(const std::string &op, const Values &operands,
                        Kind kind, const std::string &attrs) {
  Value result = Fresh(kind);
  if (kind <= kImage && choices_.OneIn(6)) result.type = "tensor<*xf32>";
  return Emit("tf." + op, operands, {result}, attrs)[0];
}

// Prefers recent values, so that chains form.
Value ProgramWriter::Pick(Kind kind) {
  Values fitting;
  for (const Value &value : scope_) {
    if (value.kind == kind) fitting.push_back(value);
  }
  size_t back = choices_.Below(4);
  if (back == 3) back = choices_.Below(fitting.size() + 2);
  return back < fitting.size() ? fitting.rbegin()[static_cast<long>(back)]
                               : Constant(kind);
}

Values ProgramWriter::PickLike(const Values &values) {
  Values picked;
  for (const Value &like : values) {
    Value value = Pick(like.kind);
    if (value.type != like.type)
      value = Emit("tf.Cast", {value}, Like({like}))[0];
    picked.push_back(value);
  }
  return picked;
}

Kind ProgramWriter::AnyFloat() {
  return static_cast<Kind>(choices_.Below(kImage + 1));
}

void ProgramWriter::Block(const Values &args, const char *terminator,
                          const Values &like) {
  Values outer = scope_;
  if (!args.empty()) text_ += "^bb0(" + Join(args, true, true) + "):\n";
  scope_.insert(scope_.end(), args.begin(), args.end());
  Statements();
  Emit(terminator, PickLike(like), {});
  scope_ = outer;
}

void ProgramWriter::Statements() {
  using Statement = void (ProgramWriter::*)();
  using W = ProgramWriter;
  static const Statement kPlain[] = {
      &W::Elementwise, &W::Elementwise, &W::Elementwise, &W::Logic,
      &W::Layout,      &W::Dense,       &W::Convolution, &W::Access,
      &W::Access,      &W::Effect,      &W::Call,        &W::Collection};
  static const Statement kNested[] = {&W::Branch, &W::Loop};
  static const Statement kPlaced[] = {&W::Wrapper, &W::Replicate, &W::Compile};
  depth_++;
  for (size_t left = choices_.Below(depth_ == 1 ? 12 : 4); left; left--) {
    bool nests = depth_ < kMaxDepth && choices_.OneIn(4);
    bool places = nests && has_devices_ && marks_.empty() && choices_.OneIn(2);
    Statement statement = choices_.Of(kPlain);
    if (nests) statement = places ? choices_.Of(kPlaced) : choices_.Of(kNested);
    (this->*statement)();
  }
  depth_--;
}

// ## Effects

// Each function starts with the handles.
Value ProgramWriter::Handle(size_t number) { return scope_[number]; }

void ProgramWriter::Access() {
  Value handle = Handle(choices_.Below(2));
  std::string op = choices_.Of({"ReadVariableOp", "AssignVariableOp",
                                "ReadVariableOp", "AssignAddVariableOp"});
  if (op == "ReadVariableOp") {
    Tf(op, {handle}, kVector);
  } else {
    Emit("tf." + op, {handle, Pick(kVector)}, {});
  }
}

void ProgramWriter::Effect() {
  switch (choices_.Below(4)) {
    case 0:
      Emit("tf.Custom", {Pick(kVector)}, {Fresh(kVector)});
      break;
    case 1:
      Tf("CheckNumerics", {Pick(kVector)}, kVector, R"(message = "")");
      break;
    case 2:
      Emit("tf.Assert", {Literal("true", TypeOf(kTruth)), Pick(kScalar)}, {});
      break;
    default:
      Emit("tf.NoOp", {}, {});
  }
}

// ## Control flow

// A function calls only those before it.
void ProgramWriter::Call() {
  if (!num_callees_) return;
  std::string callee = "@f" + std::to_string(choices_.Below(num_callees_));
  Values args = PickLike({Fresh(kVector), Fresh(kMatrix), Fresh(kCount)});
  Values results = {Fresh(kVector), Fresh(kMatrix)};
  if (choices_.OneIn(3) && marks_.empty()) {
    Emit("func.call", args, results, "callee = " + callee);
  } else {
    Emit(
        "tf.StatefulPartitionedCall", args, results,
        R"(config = "", config_proto = "", executor_type = "", f = )" + callee);
  }
}

void ProgramWriter::Branch() {
  Values results = {Fresh(AnyFloat()), Fresh(kVector)};
  auto arm = [&] { Block({}, "tf.Yield", results); };
  if (choices_.OneIn(3)) {
    Emit("tf.CaseRegion", {Pick(kCount)}, results, "is_stateless = false",
         {arm, arm, arm});
  } else {
    Emit("tf.IfRegion", {Pick(kTruth)}, results, "is_stateless = false",
         {arm, arm});
  }
}

// It counts to a small limit.
void ProgramWriter::Loop() {
  Values carried = {Fresh(kCount), Fresh(AnyFloat()), Fresh(kVector)};
  Values starts = PickLike({carried[1], carried[2]});
  starts.insert(starts.begin(), Literal("0", TypeOf(kCount)));
  Value limit = Literal(choices_.Of({"2", "0", "3"}), TypeOf(kCount));
  auto region = [&](bool is_body) {
    Values outer = scope_;
    Values args = Like(carried);
    text_ += "^bb0(" + Join(args, true, true) + "):\n";
    scope_.insert(scope_.end(), args.begin(), args.end());
    Values next;
    if (is_body) {
      Statements();
      next = PickLike({args[1], args[2]});
      next.insert(next.begin(),
                  Tf("AddV2", {args[0], Literal("1", args[0].type)}, kCount));
    } else {
      next = {Tf("Less", {args[0], limit}, kTruth)};
    }
    Emit("tf.Yield", next, {});
    scope_ = outer;
  };
  Emit("tf.WhileRegion", starts, carried,
       choices_.Of(
           {"is_stateless = false", "is_stateless = false, shape_invariant"}),
       {[&] { region(false); }, [&] { region(true); }});
}

// ## Functions

void ProgramWriter::Function(const std::string &name, const char *visibility) {
  Values args = {Fresh(kVector), Fresh(kMatrix), Fresh(kCount)};
  Values results = {Fresh(kVector), Fresh(kMatrix)};
  text_ += std::string("func.func ") + visibility + " @" + name + "(" +
           Join(args, true, true) + ") -> (" + Join(results, false, true) + ")";
  text_ += choices_.OneIn(5) ? " attributes {tf._noinline = true} {\n" : " {\n";
  scope_.clear();
  for (const char *variable : {"a", "b"}) {
    Emit("tf.VarHandleOp", {},
         {Fresh("tensor<!tf_type.resource<tensor<2xf32>>>")},
         std::string(R"(container = "", shared_name = ")") + variable + '"');
  }
  scope_.insert(scope_.end(), args.begin(), args.end());
  if (has_devices_ && name == "main" && choices_.OneIn(2)) TpuStep();
  Block({}, "func.return", results);
  text_ += "}\n";
}

std::string ProgramWriter::Module() {
  has_devices_ = choices_.OneIn(2);
  text_ = "module attributes {tf.versions = {producer = 2129 : i32}";
  if (has_devices_) {
    text_ += ", tf.devices = [";
    for (const char *device : {"CPU:0", "TPU_SYSTEM:0", "TPU:0", "TPU:1"}) {
      text_ += text_.back() == '[' ? "" : ", ";
      text_ += std::string("\"/job:w/replica:0/task:0/device:") + device + '"';
    }
    text_ += "]";
  }
  text_ += "} {\n";
  for (size_t count = choices_.Below(3); num_callees_ < count; num_callees_++)
    Function("f" + std::to_string(num_callees_), "private");
  Function("main", "");
  if (choices_.OneIn(8)) SwitchGraph();
  if (choices_.OneIn(8)) LiteFunction();
  return text_ + "}\n";
}

std::string WriteProgram(Choices &choices) {
  return ProgramWriter(choices).Module();
}
