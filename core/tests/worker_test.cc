// Long blocks give the same text and diagnostics with a second thread as
// without.

#include <atomic>
#include <chrono>
#include <cstdlib>
#include <random>
#include <string>
#include <thread>

#include "core/ir/worker.h"
#include "core/tests/fixture.h"
#include "core/tests/random_module.h"

namespace {

constexpr int kLong = 2 * HOLM_OPS_FOR_A_WORKER;

const std::thread::id kMainThread = std::this_thread::get_id();
std::atomic<int> num_done_ahead;

// Makes an attribute, as a hook may.
bool VerifyMark(const HolmOp *op) {
  num_done_ahead += std::this_thread::get_id() != kMainThread;
  int64_t number = holm_attr_as_int(holm_op_attr(op, "n"));
  const char *text = holm_attr_text(holm_attr_integer(
      holm_type_integer(holm_op_context(op), 32, HOLM_SIGNED), number));
  if (holm_op_attr(op, "odd"))
    holm_report(holm_op_context(op), HOLM_SEVERITY_WARNING, holm_op_loc(op),
                "is %s", text);
  return !holm_op_attr(op, "bad") || holm_op_error(op, "is %s", text);
}

void PrintMark(HolmPrinter *printer, const HolmOp *op) {
  num_done_ahead += std::this_thread::get_id() != kMainThread;
  holm_print_op_attrs(printer, op, " ", nullptr);
}

// A row of these keeps the main thread at the start of a block until the worker
// is well in.
bool VerifyWait(const HolmOp *op) {
  holm_context_release(holm_op_context(op));
  auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(20);
  while (holm_threads_allowed() && num_done_ahead < HOLM_OPS_FOR_A_TASK &&
         std::chrono::steady_clock::now() < end)
    std::this_thread::yield();
  return true;
}

void PrintWait(HolmPrinter *, const HolmOp *op) { VerifyWait(op); }

const HolmOpDef kOps[] = {{.name = "probe.mark"}, {.name = "probe.wait"}};
const HolmOpHooks kHooks[] = {
    {.name = "probe.mark", .print = PrintMark, .verify = VerifyMark},
    {.name = "probe.wait", .print = PrintWait, .verify = VerifyWait}};

}  // namespace

HOLM_DIALECT_PLUGIN("Ops that tell where their hooks run", .name = "probe",
                    .ops = HOLM_ROWS(kOps), .hooks = HOLM_ROWS(kHooks));

namespace {

// `count` lines from `line`, which gets the number of each.
template <typename Line>
std::string Lines(int count, Line line) {
  std::string text;
  for (int i = 0; i < count; i++) text += line(i, std::to_string(i)) + "\n";
  return text;
}

std::string Mark(const std::string &number, const std::string &more = "") {
  return "\"probe.mark\"() {n = " + number + more + "} : () -> ()";
}

std::string Marks(int count) {
  return Lines(count, [](int, const std::string &n) { return Mark(n); });
}

std::string Function(const std::string &name, const std::string &body) {
  return "func.func @" + name + "(%x: tensor<f32>) {\n" + body + "return\n}\n";
}

class Worker : public ContextTest {
 protected:
  void SetUp() override {
    unsetenv(HOLM_NO_THREADS_VARIABLE);
    if (!holm_threads_allowed()) GTEST_SKIP() << "there is one processor";
    ContextTest::SetUp();
    ASSERT_TRUE(holm_context_add_plugin(context, &holm_plugin));
    holm_context_on_diagnostic(context, Log, &log_);
  }

  // The diagnostics of reading `text`, and then what is printed.
  std::string Outcome(const std::string &text, uint32_t flags) {
    log_.clear();
    num_done_ahead = 0;
    HolmOp *module = Read(text);
    num_verified_ahead = num_done_ahead.exchange(0);
    if (!module) return log_;
    std::string printed = Print(module, flags | HOLM_PRINT_VERIFIED);
    holm_op_erase(module);
    return log_ + printed;
  }

  // Returns the outcome, having checked that threads make no difference to it.
  std::string Agreed(const std::string &text, uint32_t flags = 0) {
    // This comes first, so that the worker finds no cache filled.
    std::string shared = Outcome(text, flags);
    setenv(HOLM_NO_THREADS_VARIABLE, "1", 1);
    std::string alone = Outcome(text, flags);
    EXPECT_EQ(num_verified_ahead + num_done_ahead, 0);
    unsetenv(HOLM_NO_THREADS_VARIABLE);
    // GoogleTest takes minutes to show how two long texts differ.
    EXPECT_TRUE(shared == alone);
    EXPECT_TRUE(Outcome(text, flags) == alone);
    return alone;
  }

  static size_t Count(const std::string &text, const std::string &part) {
    size_t count = 0;
    for (size_t at = 0; (at = text.find(part, at)) != std::string::npos; at++)
      count++;
    return count;
  }

  const std::string kWait = Lines(200, [](int, const std::string &) {
    return std::string(R"("probe.wait"() : () -> ())");
  });
  int num_verified_ahead = 0;

 private:
  static void Log(void *log, const HolmDiagnostic *diagnostic) {
    *static_cast<std::string *>(log) +=
        std::to_string(diagnostic->line) + ": " + diagnostic->message + "\n";
  }

  std::string log_;
};

TEST_F(Worker, VerifiesAndPrintsPartOfALongBlock) {
  std::string text = Agreed(Function("f", kWait + Marks(kLong)));
  EXPECT_EQ(Count(text, "probe.mark"), kLong);
  EXPECT_GE(num_verified_ahead, HOLM_OPS_FOR_A_TASK);
  EXPECT_GE(num_done_ahead, HOLM_OPS_FOR_A_TASK);
}

TEST_F(Worker, LeavesASmallModuleAlone) {
  Agreed(Function("f", Marks(HOLM_OPS_FOR_A_WORKER / 2)));
  EXPECT_EQ(num_verified_ahead + num_done_ahead, 0);
}

TEST_F(Worker, AgreesOnRandomModules) {
  std::string text = Lines(kLong / 32, [](int i, const std::string &) {
    return "module {\n" + RandomModule(i).Text() + "}";
  });
  for (uint32_t flags : {0, +HOLM_PRINT_GENERIC, +HOLM_PRINT_LOCAL})
    EXPECT_EQ(Count(Agreed(text, flags), "cf.cond_br"), kLong / 32);
}

TEST_F(Worker, ReportsEachWarningOnceAndInOrder) {
  std::string log = Agreed(
      Function("f", kWait + Lines(kLong, [](int i, const std::string &n) {
                      return Mark(n, i % 1000 == 500 ? ", odd" : "");
                    })));
  EXPECT_EQ(Count(log, " : si32\n"), kLong / 1000);
}

TEST_F(Worker, ReportsTheFirstErrorOfEachFunction) {
  std::mt19937 random(1);
  std::string log = Agreed(Lines(40, [&](int i, const std::string &name) {
    int size = i % 10 ? 100 : kLong / 2;
    int first_bad = i % 2 ? size : static_cast<int>(random() % size);
    return Function("f" + name, Lines(size, [&](int k, const std::string &n) {
                      return Mark(n, k >= first_bad ? ", bad" : "");
                    }));
  }));
  EXPECT_EQ(Count(log, "\n"), 20);
}

TEST_F(Worker, FindsALateUseBeforeItsDefinition) {
  std::string log = Agreed(Function("f", kWait + Marks(kLong) + R"(
      "test.use"(%late) : (i1) -> ()
      %late = "test.make"() : () -> i1
  )"));
  EXPECT_EQ(Count(log, "is not sure to have run"), 1);
}

TEST_F(Worker, ChecksTheSymbolsThatItPassed) {
  std::string log = Agreed(
      Function("f", kWait + Lines(kLong, [](int i, const std::string &n) {
                      if (i % 8) return Mark(n);
                      return "call @f" + (i % 1024 ? "" : n) +
                             "(%x) : (tensor<f32>) -> ()";
                    })));
  EXPECT_EQ(Count(log, "\n"), kLong / 1024);
}

TEST_F(Worker, GivesValuesTheSameNames) {
  std::string text = Agreed(
      Function("f", kWait + Lines(kLong, [](int i, const std::string &n) {
                      if (i % 3 == 0) return Mark(n);
                      std::string one = "%v" + n + " = arith.constant 1 : i32";
                      if (i % 3 == 1) return one;
                      return "\"test.op\"() ({" + one + "}) : () -> ()";
                    })));
  EXPECT_EQ(Count(text, "%c1_i32 = "), 1);
}

TEST_F(Worker, PrintsOpsLongerThanItsBuffers) {
  std::string giant = ", s = \"" + std::string(1 << 20, 'a') + "\"";
  std::string text = Agreed(
      Function("f", kWait + Lines(kLong, [&](int i, const std::string &n) {
                      return Mark(n, i % 2000 == 1999 ? giant : "");
                    })));
  EXPECT_EQ(Count(text, giant), kLong / 2000);
}

TEST_F(Worker, LosesNoResource) {
  std::string text = Agreed(
      Function("f", kWait + Marks(kLong) +
                        Mark("0", ", r = dense_resource<r> : tensor<1xi8>") +
                        "\n" + Marks(100)) +
      R"({-# dialect_resources: {builtin: {r: "0x0100000007"}} #-})");
  EXPECT_EQ(Count(text, "0x0100000007"), 1);
}

TEST_F(Worker, StopsWhenTheSinkRefuses) {
  HolmOp *module = Read(Function("f", Marks(4 * kLong)));
  ASSERT_TRUE(module);
  int num_writes = 0;
  auto refuse_third = [](void *count, HolmStr) {
    EXPECT_EQ(std::this_thread::get_id(), kMainThread);
    return ++*static_cast<int *>(count) < 3;
  };
  EXPECT_FALSE(holm_write_text(module, {}, {refuse_third, &num_writes}));
  EXPECT_EQ(num_writes, 3);
}

}  // namespace
