// What the parts of the generator of programs share.

#ifndef HOLM_TOOLS_FUZZ_PROGRAM_WRITER_H_
#define HOLM_TOOLS_FUZZ_PROGRAM_WRITER_H_

#include <functional>
#include <vector>

#include "tools/fuzz/program.h"

// What a value is when the program runs. Its type may say less.
enum Kind { kScalar, kVector, kMatrix, kImage, kCount, kTruth, kOther };

struct Value {
  std::string name;
  std::string type;
  Kind kind = kOther;
};

using Values = std::vector<Value>;

class ProgramWriter {
 public:
  explicit ProgramWriter(Choices &choices) : choices_(choices) {}

  std::string Module();

 private:
  // program.cc
  static const char *TypeOf(Kind kind);
  Value Fresh(Kind kind);
  Value Fresh(const std::string &type);
  Values Like(const Values &values);
  Values Emit(const std::string &op, const Values &operands, Values results,
              const std::string &attrs = "",
              const std::vector<std::function<void()>> &regions = {});
  Value Tf(const std::string &op, const Values &operands, Kind kind,
           const std::string &attrs = "");
  Value Pick(Kind kind);
  Values PickLike(const Values &values);
  Kind AnyFloat();
  Value Handle(size_t number);
  void Block(const Values &args, const char *terminator, const Values &like);
  void Statements();
  void Access();
  void Effect();
  void Call();
  void Branch();
  void Loop();
  void Function(const std::string &name, const char *visibility);

  // program_math.cc
  Value Constant(Kind kind);
  Value Literal(const std::string &elements, const std::string &type);
  void Elementwise();
  void Logic();
  void Layout();
  void Dense();
  void Convolution();
  void Collection();

  // program_devices.cc
  void Wrapper();
  void Replicate();
  void Compile();
  void TpuStep();
  void SwitchGraph();
  void LiteFunction();

  Choices &choices_;
  std::string text_;
  Values scope_;
  std::string marks_;  // Attributes for every op.
  size_t next_id_ = 0;
  size_t depth_ = 0;
  size_t num_callees_ = 0;
  bool has_devices_ = false;
};

#endif  // HOLM_TOOLS_FUZZ_PROGRAM_WRITER_H_
