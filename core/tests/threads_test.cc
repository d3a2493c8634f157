// Large modules give the same IR, text and diagnostics with any number of
// threads.

#include <sys/resource.h>

#include <atomic>
#include <cstdlib>
#include <random>
#include <string>
#include <thread>

#include "core/tests/fixture.h"
#include "core/tests/random_module.h"
#include "core/tests/thread_probe.h"
#include "holm/find.h"
#include "holm/survey.h"

namespace {

constexpr int kLong = 12000;  // Ops, enough for threads at every stage.

// `count` lines from `line`, which gets the number of each.
template <typename Line>
std::string Lines(int count, Line line) {
  std::string text;
  for (int i = 0; i < count; i++) text += line(i, std::to_string(i)) + "\n";
  return text;
}

// The comment makes it as long as an op usually is.
std::string Mark(const std::string &number, const std::string &more = "") {
  return "probe.mark {n = " + number + more + "} // " + std::string(40, '.');
}

std::string Marks(int count) {
  return Lines(count, [](int, const std::string &n) { return Mark(n); });
}

std::string Function(const std::string &name, const std::string &body) {
  return "func.func @" + name + "(%x: tensor<f32>) {\n" + body + "return\n}\n";
}

// Ops that use values from anywhere before, some of them from within a region.
std::string Web(int count) {
  std::mt19937 random(1);
  return Lines(count, [&](int i, const std::string &n) {
    auto any = [&] {
      return i ? "%v" + std::to_string(random() % i) + "#" +
                     std::to_string(random() % 2)
               : "%x";
    };
    std::string op = "\"test.op\"(" + any() + ", " + any() + ")";
    std::string type =
        " : (tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>)";
    return "%v" + n + ":2 = " + op +
           (i % 7 ? "" : " ({\n%in:2 = " + op + type + "\n})") + type;
  });
}

size_t Count(const std::string &text, const std::string &part) {
  size_t count = 0;
  for (size_t at = 0; (at = text.find(part, at)) != std::string::npos; at++)
    count++;
  return count;
}

// The users of each result by their places in the text, in the order of uses.
std::string UseLists(HolmOp *module) {
  std::string text;
  HOLM_WALK (op, module) {
    for (size_t i = 0; i < holm_op_num_results(op); i++) {
      HOLM_FOR_USES (use, holm_op_result(op, i)) {
        HolmLoc loc = holm_op_loc(holm_use_op(use));
        text += std::to_string(holm_loc_range(holm_op_context(op), loc).line) +
                "." + std::to_string(holm_use_index(use)) + " ";
      }
    }
  }
  return text;
}

class Threads : public ContextTest {
 protected:
  void Restart(const char *num_threads) {
    holm_context_destroy(context);
    context = holm_context_create();
    setenv(HOLM_THREADS_VARIABLE, num_threads, 1);
    ContextTest::SetUp();
    ASSERT_TRUE(holm_context_add_plugin(context, &holm_plugin));
    ASSERT_TRUE(!other_plugin ||
                holm_context_add_plugin(context, other_plugin));
    holm_context_allow_unknown_dialects(context, allows_unknown_dialects);
    holm_context_on_diagnostic(context, Log, &log_);
    log_.clear();
    for (auto &count : num_helped) count = 0;
  }

  // The diagnostics of reading `text` and of any pass, and what is printed.
  std::string Outcome(const std::string &text, uint32_t flags) {
    HolmOp *module = Read(text);
    if (module && pass) {
      HolmPipeline *pipeline = holm_pipeline_create(context);
      EXPECT_TRUE(holm_pipeline_parse(pipeline, holm_str(pass)));
      log_ += holm_pipeline_run(pipeline, module) ? "ok " : "failed ";
      log_ += std::to_string(
          holm_pass_statistic(holm_pipeline_pass(pipeline, 0), 0));
      holm_pipeline_destroy(pipeline);
    }
    if (!module) return log_;
    std::string printed = Print(module, flags | HOLM_PRINT_VERIFIED);
    return log_ + printed + UseLists(module);
  }

  // Returns the outcome, having checked that threads make no difference to it.
  std::string Agreed(const std::string &text, uint32_t flags = 0) {
    Restart("1");
    std::string alone = Outcome(text, flags);
    for (auto &count : num_helped) EXPECT_EQ(count, 0);
    for (const char *num_threads : {"2", "5"}) {
      Restart(num_threads);
      expects_help = waits_for_help;
      // GoogleTest takes minutes to show how two long texts differ.
      EXPECT_TRUE(Outcome(text, flags) == alone) << num_threads << " threads";
      expects_help = false;
    }
    return alone;
  }

  const char *pass = nullptr;
  const HolmPlugin *other_plugin = nullptr;
  bool waits_for_help = false;
  bool allows_unknown_dialects = true;

 private:
  static void Log(void *log, const HolmDiagnostic *diagnostic) {
    EXPECT_EQ(std::this_thread::get_id(), kMainThread);
    *static_cast<std::string *>(log) +=
        std::to_string(diagnostic->line) + ": " + diagnostic->message + "\n";
  }

  std::string log_;
};

TEST_F(Threads, HelpWithOneLongFunction) {
  waits_for_help = true;
  EXPECT_EQ(Count(Agreed(Function("f", Marks(kLong))), "probe.mark"), kLong);
  for (Stage stage : {kParse, kVerify, kPrint}) EXPECT_GT(num_helped[stage], 0);
}

TEST_F(Threads, LeaveASmallModuleAlone) {
  Agreed(Function("f", Marks(2000)));
  for (auto &count : num_helped) EXPECT_EQ(count, 0);
}

std::string ManyFunctions(const std::string &more = "") {
  return Lines(kLong / 100, [&](int i, const std::string &name) {
    return Function("f" + name, Marks(100) + (i % 10 ? "" : more));
  });
}

TEST_F(Threads, RunAPassOnManyFunctions) {
  waits_for_help = true;
  pass = "negate";
  std::string outcome = Agreed(ManyFunctions());
  EXPECT_EQ(outcome.find("ok " + std::to_string(kLong)), 0);
  EXPECT_EQ(Count(outcome, "n = -99 "), kLong / 100);
  EXPECT_GT(num_helped[kPass], 0);
}

TEST_F(Threads, ReportWhatAPassSaysInTheOrderOfItsFunctions) {
  pass = "negate";
  std::string outcome = Agreed(ManyFunctions(Mark("0", ", stuck") + "\n"));
  EXPECT_EQ(Count(outcome, "is stuck"), kLong / 1000);
  EXPECT_EQ(Count(outcome, "failed "), 1);
}

TEST_F(Threads, LetAPassReadAttributesAndPrint) {
  pass = "transcribe";
  std::string outcome = Agreed(ManyFunctions());
  EXPECT_EQ(Count(outcome, "printed"), kLong / 100);
  EXPECT_EQ(Count(outcome, "read = [1, 2]"), kLong / 100);
}

TEST_F(Threads, RunNoPassOrParserThatHasNotAskedForThem) {
  pass = "negate-in-turn";
  Agreed(ManyFunctions("unsafe.op\n"));
  EXPECT_EQ(num_helped[kPass] + num_helped[kUnsafeParse], 0);
}

TEST_F(Threads, SurveyEachOpOnce) {
  Restart("3");
  HolmOp *module = Read(ManyFunctions() + Function("long", Web(kLong)));
  ASSERT_TRUE(module);
  static std::atomic<int> num_left;
  static const HolmOp *culprit;
  HolmSurvey survey = {[](HolmArena *, const void *) -> void * { return {}; },
                       [](void *, const HolmOp *op) {
                         num_left--;
                         if (op == culprit) holm_op_error(op, "is wrong");
                         return true;
                       },
                       nullptr};
  num_left = 0;
  culprit = nullptr;
  HOLM_WALK (op, module) num_left++;
  EXPECT_TRUE(holm_survey(module, survey));
  EXPECT_EQ(num_left, 0);
  culprit = holm_block_last(
      holm_op_body(holm_block_last(holm_op_body(module, 0)), 0));
  EXPECT_FALSE(holm_survey(module, survey));
}

TEST_F(Threads, MissNoTypeError) {
  std::string sums = Lines(kLong, [](int i, const std::string &n) {
    return "%v" + n + R"( = "tf.AddV2"(%x, %x) : (tensor<f32>, tensor<f32>))" +
           (i % 4000 == 3999 ? " -> tensor<i32>" : " -> tensor<f32>");
  });
  Restart("3");
  HolmOp *module = Read(Function("f", sums));
  ASSERT_TRUE(module);
  EXPECT_FALSE(holm_check_types(module, HOLM_CHECK_QUIETLY));
}

TEST_F(Threads, AgreeOnRandomModules) {
  std::string text = Lines(kLong / 32, [](int i, const std::string &) {
    return "module {\n" + RandomModule(i).Text() + "}";
  });
  for (uint32_t flags : {0, +HOLM_PRINT_GENERIC, +HOLM_PRINT_LOCAL})
    EXPECT_EQ(Count(Agreed(text, flags), "cf.cond_br"), kLong / 32);
}

TEST_F(Threads, KeepTheOrderOfUses) {
  EXPECT_GT(Count(Agreed(Function("f", Web(kLong))), "test.op"), kLong);
}

TEST_F(Threads, ResolveUsesThatComeBeforeTheirDefinitions) {
  std::string text = Agreed(Lines(kLong, [](int i, const std::string &n) {
    int used = i % 1000 ? i / 3 * 3 + 2 : (i + kLong / 3) % kLong;
    return "%v" + n + " = \"test.long_enough_for_threads\"(%v" +
           std::to_string(used) + ") : (tensor<f32>) -> tensor<f32>";
  }));
  EXPECT_EQ(Count(text, "test.long"), kLong);
}

TEST_F(Threads, FindEachMistakeWithNamesFromFarBack) {
  const std::pair<const char *, const char *> kMistakes[] = {
      {R"(%v5 = "test.op"() : () -> i1)", "already defined"},
      {R"("test.op"() ({%v5 = "test.op"() : () -> i1}) : () -> ()
          "test.op"(%v5) : (tensor<f32>) -> ())",
       "already defined"},
      {R"("test.op"(%v5#2) : (tensor<f32>) -> ())", "has no value #2"},
      {R"("test.op"(%v5) : (i1) -> ())", "is used as i1"},
      {R"("test.op"(%in) : (tensor<f32>) -> ())", "is not defined here"},
      {R"("test.op"() [^nowhere] : () -> ())", "has no block"},
      {R"("test.op"() {a = #missing} : () -> ())", "is not defined"}};
  std::string before = Web(kLong / 4);
  for (auto [mistake, message] : kMistakes) {
    // One of these falls into a helper's chunk, whatever their size.
    for (int distance : {1, 600, 1200}) {
      std::string body = before + Marks(distance) + mistake + "\n";
      EXPECT_EQ(Count(Agreed(Function("f", body + Marks(1200))), message), 1);
    }
  }
}

TEST_F(Threads, ReadAliasesWhereverTheyAre) {
  std::string located = Lines(kLong, [](int i, const std::string &n) {
    return "probe.mark {n = " + n + ", early = #early, padding = \"" +
           std::string(20, '.') + "\"} loc(#place" + std::to_string(i % 9) +
           ")";
  });
  std::string places = Lines(9, [](int, const std::string &n) {
    return "#place" + n + " = loc(\"file\":" + n + ":1)";
  });
  std::string text = Agreed("#early = 7\n" + Function("f", located) + places,
                            HOLM_PRINT_LOCATIONS);
  EXPECT_EQ(Count(text, "early = 7"), kLong);
  text = Agreed(
      Function("f", Marks(kLong)) + "#late = 8\n" +
      Function("g", Marks(kLong) + Mark("0", ", late = #late\n").append("\n")));
  EXPECT_EQ(Count(text, "late = 8"), 1);
}

TEST_F(Threads, AcceptAnUnknownDialectOnlyInAnEncoding) {
  allows_unknown_dialects = false;
  std::string encoded = Lines(kLong, [](int, const std::string &n) {
    return Mark(n, ", t = tensor<" + n + "xf32, {e = #unknown.encoding}>");
  });
  std::string log =
      Agreed(Function("f", encoded + "probe.mark {e = #unknown.encoding}\n"));
  EXPECT_EQ(log.find(std::to_string(kLong + 2) + ": no plugin provides"), 0);
}

// A plugin with nothing in it yet.
HolmPlugin PluginNamed(const char *name) {
  HolmPlugin plugin = holm_plugin;
  plugin.name = name;
  plugin.passes = plugin.dialects = {};
  return plugin;
}

TEST_F(Threads, ReportOnceThatAnInterfaceCannotBeOpened) {
  std::string text = Function("f", Marks(kLong) + R"(
      %y = "tf.Sin"(%x) : (tensor<f32>) -> tensor<f32>
  )" + Marks(kLong / 8));
  // The parser is the first to ask for one, and the check of types for the
  // other.
  for (const char *interface : {"tf-signature.v1", "lint.v1"}) {
    const HolmInterfaceDef defs[] = {{.name = interface, .dialect = "tf"}};
    HolmPlugin broken = PluginNamed("broken");
    broken.needs = "dialect:missing";
    broken.interfaces = HOLM_ROWS(defs);
    other_plugin = &broken;
    EXPECT_EQ(Count(Agreed(text), "needs dialect:missing"), 1) << interface;
  }
}

TEST_F(Threads, CheckTypesInAnOrderThatLoadingDoesNotDecide) {
  const HolmDialectDef defs[] = {
      {.name = "one",
       .is_open = true,
       .check_types =
           [](const HolmOp *module, HolmTypeCheck) {
             return holm_op_error(module, "fails one");
           }},
      {.name = "two",
       .is_open = true,
       .check_types = [](const HolmOp *module, HolmTypeCheck) {
         return holm_op_error(module, "fails two");
       }}};
  HolmPlugin checkers = PluginNamed("checkers");
  checkers.dialects = HOLM_ROWS(defs);
  other_plugin = &checkers;
  std::string log = Agreed(R"("two.op"() : () -> () "one.op"() : () -> ())");
  EXPECT_LT(log.find("fails one"), log.find("fails two"));
  EXPECT_EQ(Count(log, "fails"), 2);
}

TEST_F(Threads, ReadAListWithAValueOnEachLine) {
  auto list = [](const std::string &item) {
    return Lines(4 * kLong,
                 [&](int, const std::string &) { return item + ","; }) +
           item;
  };
  std::string text = Agreed(
      Function("f", Marks(kLong / 8) + "\"test.op\"(" + list("        %x") +
                        ") : (" + list("tensor<f32>") + ") -> ()\n"));
  EXPECT_EQ(Count(text, "%arg0, "), 4 * kLong);
}

TEST_F(Threads, ReportEachWarningOnceAndInOrder) {
  std::string log =
      Agreed(Function("f", Lines(kLong, [](int i, const std::string &n) {
                        return Mark(n, i % 1000 == 500 ? ", odd" : "");
                      })));
  EXPECT_EQ(Count(log, " : si32\n"), kLong / 1000);
}

TEST_F(Threads, ReportTheFirstErrorOfEachFunction) {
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

TEST_F(Threads, FindALateUseBeforeItsDefinition) {
  std::string log = Agreed(Function("f", Marks(kLong) + R"(
      "test.use"(%late) : (i1) -> ()
      %late = "test.make"() : () -> i1
  )"));
  EXPECT_EQ(Count(log, "is not sure to have run"), 1);
}

TEST_F(Threads, CheckEverySymbol) {
  std::string log = Agreed(Function(
      "f", Lines(kLong, [](int i, const std::string &n) {
        if (i % 8) return Mark(n);
        return "call @f" + (i % 1024 ? "" : n) + "(%x) : (tensor<f32>) -> ()";
      })));
  EXPECT_EQ(Count(log, "\n"), (kLong + 1023) / 1024);
}

TEST_F(Threads, GiveValuesTheSameNames) {
  std::string text =
      Agreed(Function("f", Lines(kLong, [](int i, const std::string &n) {
                        if (i % 3 == 0) return Mark(n);
                        std::string one =
                            "%v" + n + " = arith.constant 1 : i32";
                        if (i % 3 == 1) return one;
                        return "\"test.op\"() ({" + one + "}) : () -> ()";
                      })));
  EXPECT_EQ(Count(text, "%c1_i32 = "), 1);
}

TEST_F(Threads, PrintOpsLongerThanTheirBuffers) {
  std::string giant = ", s = \"" + std::string(1 << 20, 'a') + "\"";
  std::string text =
      Agreed(Function("f", Lines(kLong, [&](int i, const std::string &n) {
                        return Mark(n, i % 2000 == 1999 ? giant : "");
                      })));
  EXPECT_EQ(Count(text, giant), kLong / 2000);
}

TEST_F(Threads, LoseNoResource) {
  std::string text = Agreed(
      Function("f", Marks(kLong) +
                        Mark("0", ", r = dense_resource<r> : tensor<1xi8>") +
                        "\n" + Marks(100)) +
      R"({-# dialect_resources: {builtin: {r: "0x0100000007"}} #-})");
  EXPECT_EQ(Count(text, "0x0100000007"), 1);
}

TEST_F(Threads, StopWhenTheSinkRefuses) {
  Restart("3");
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

TEST_F(Threads, ServeSeveralContextsAtOnce) {
  Restart("2");
  std::string text = Function("f", Web(kLong / 2));
  auto reprint = [&](std::string *printed) {
    HolmContext *own = holm_context_create();
    holm_context_allow_unknown_dialects(own, true);
    EXPECT_TRUE(holm_context_add_default_plugins(own));
    *printed = Print(holm_read_text(
        holm_source_from_memory(own, "input", {text.data(), text.size()}, 1)));
    holm_context_destroy(own);
  };
  std::string first;
  std::string second;
  std::thread other(reprint, &second);
  reprint(&first);
  other.join();
  EXPECT_GT(Count(first, "test.op"), kLong / 2);
  EXPECT_TRUE(first == second);
}

TEST_F(Threads, StayAwayUnderALimitOnMemory) {
#if defined(__SANITIZE_THREAD__) || defined(__SANITIZE_ADDRESS__)
  GTEST_SKIP() << "A sanitizer needs more than any limit";
#endif
  std::string text = Function("f", Marks(kLong));
  Restart("16");
  auto read_limited = [&] {
    rlimit limit = {768 << 20, 768 << 20};
    expects_help = true;
    bool ok = setrlimit(RLIMIT_DATA, &limit) == 0 && Read(text);
    _exit(!ok || num_helped[kParse] || num_helped[kVerify]);
  };
  EXPECT_EXIT(read_limited(), testing::ExitedWithCode(0), "");
}

TEST(ThreadsOutOfMemory, LetTheFirstFinishItsHandlers) {
  auto starve_twice = [] {
    atexit([] {
      std::thread(holm_out_of_memory).detach();
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
      fputs("cleaned up", stderr);
      _exit(1);
    });
    holm_out_of_memory();
  };
  EXPECT_EXIT(starve_twice(), testing::ExitedWithCode(1),
              "^holm: error: out of memory\ncleaned up$");
}

TEST_F(Threads, LetTheProcessForkBetweenCalls) {
#ifdef __SANITIZE_THREAD__
  GTEST_SKIP() << "ThreadSanitizer takes the threads to live on in the child";
#endif
  std::string text = Function("f", Marks(kLong));
  Restart("3");
  ASSERT_TRUE(Read(text));
  auto read_again = [&] {
    bool ok = Read(text);
    holm_context_destroy(context);
    _exit(!ok);
  };
  EXPECT_EXIT(read_again(), testing::ExitedWithCode(0), "");
}

}  // namespace
