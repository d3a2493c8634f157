#include <fstream>
#include <memory>
#include <optional>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "holm/holm.h"

namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

constexpr char kPasses[] =
    "tf-remove-unused-while-results,tfl-pin-ops-with-side-effects";

std::string Example(const std::string &name) {
  std::ostringstream text;
  text << std::ifstream("testdata/examples/" + name).rdbuf();
  return text.str();
}

class Session {
 public:
  Session() {
    holm_context_on_diagnostic(context_.get(), &Session::Collect, this);
    holm_context_add_default_plugins(context_.get());
  }

  std::optional<std::string> Transform(const std::string &input,
                                       const char *passes) {
    size_t size = 0;
    const std::unique_ptr<char, decltype(&holm_free)> output(
        holm_transform(context_.get(), "input", input.data(), input.size(),
                       passes, &size),
        holm_free);
    if (!output) return std::nullopt;
    return std::string(output.get(), size);
  }

  HolmContext *context() const { return context_.get(); }
  const std::vector<std::string> &diagnostics() const { return diagnostics_; }

 private:
  static void Collect(void *session, const HolmDiagnostic *diagnostic) {
    static_cast<Session *>(session)->diagnostics_.push_back(
        std::string(diagnostic->file.data, diagnostic->file.size) + ":" +
        std::to_string(diagnostic->line) + ": " + diagnostic->message);
  }

  std::unique_ptr<HolmContext, decltype(&holm_context_destroy)> context_{
      holm_context_create(), holm_context_destroy};
  std::vector<std::string> diagnostics_;
};

TEST(Embed, TransformsFromMemory) {
  Session session;
  const auto output = session.Transform(Example("loop.mlir"), kPasses);
  ASSERT_TRUE(output);
  EXPECT_THAT(*output, HasSubstr("\"tf.WhileRegion\"(%arg0)"));
  EXPECT_THAT(*output, Not(HasSubstr("tf.Tanh")));
  EXPECT_THAT(session.diagnostics(), IsEmpty());
}

TEST(Embed, ErrorsGoOnlyToTheHandler) {
  Session session;
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  EXPECT_FALSE(session.Transform("\n%x = oops", ""));
  EXPECT_FALSE(session.Transform("func.func @f()", ""));
  EXPECT_FALSE(session.Transform("", "no-such-pass"));
  EXPECT_FALSE(
      session.Transform("module @_tpu_v1_compat_outlined {}\nmodule {}",
                        "tf-executor-tpu-v1-island-outlining"));
  EXPECT_FALSE(holm_context_load_plugin(session.context(), "./absent.so"));
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "");
  EXPECT_THAT(session.diagnostics(),
              ElementsAre(HasSubstr("input:2: "),
                          HasSubstr("input:1: 'func.func' has no body"),
                          HasSubstr("no-such-pass"),
                          HasSubstr("input:1: 'builtin.module'"),
                          HasSubstr("./absent.so:0: ")));
}

// Under AddressSanitizer this also shows that no error leaks.
TEST(Embed, AContextOutlivesAnyError) {
  const std::string input = Example("loop.mlir");
  Session session;
  size_t num_refused = 0;
  for (size_t size = 0; size < input.size(); size++)
    num_refused += !session.Transform(input.substr(0, size), kPasses);
  EXPECT_GT(num_refused, input.size() / 2);
  EXPECT_GE(session.diagnostics().size(), num_refused);
  EXPECT_EQ(session.Transform(input, kPasses),
            Session().Transform(input, kPasses));
}

TEST(Embed, APipelineHoldsNoNul) {
  const Session session;
  HolmPipeline *pipeline = holm_pipeline_create(session.context());
  std::string text = "prune-loops{fetch=a?b}";
  EXPECT_TRUE(holm_pipeline_parse(pipeline, {text.data(), text.size()}));
  text[text.find('?')] = '\0';
  EXPECT_FALSE(holm_pipeline_parse(pipeline, {text.data(), text.size()}));
  EXPECT_FALSE(
      holm_pipeline_add(pipeline, holm_str("prune-loops"), {"fetch=a\0b", 9}));
  EXPECT_EQ(session.diagnostics().size(), 2U);
  holm_pipeline_destroy(pipeline);
}

TEST(Embed, ASinkCanStopTheWriter) {
  Session session;
  HolmOp *module = holm_module_create(session.context(), holm_loc_unknown());
  const HolmSink full = {[](void *, HolmStr) { return false; }, nullptr};
  EXPECT_FALSE(holm_write_text(module, HolmPrintOptions{}, full));
}

TEST(Embed, SeparateContextsWorkOnSeparateThreads) {
  const std::string input = Example("loop.mlir") + Example("variables.mlir");
  std::vector<std::optional<std::string>> outputs(8);
  std::vector<std::thread> threads;
  threads.reserve(outputs.size());
  for (auto &output : outputs) {
    threads.emplace_back([&input, &output] {
      for (int i = 0; i < 20; i++) output = Session().Transform(input, kPasses);
    });
  }
  for (std::thread &thread : threads) thread.join();
  const auto expected = Session().Transform(input, kPasses);
  ASSERT_TRUE(expected);
  EXPECT_THAT(outputs, Each(expected));
}

}  // namespace
