// Drives the plugin as TensorFlow does. This program stands in for TensorFlow.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <string>
#include <thread>
#include <vector>

#include "grappler/tensorflow.h"

using ::testing::HasSubstr;
using ::testing::Not;

struct TfItem {
  std::vector<std::string> preserved;
};

// NOLINTBEGIN(readability-identifier-naming): TensorFlow names these.
extern "C" {
void TF_InitGraph(TfRegistration *registration, TfStatus *status);
void holm_grappler_set_flags(const char *flags);

int TF_GetCode(const TfStatus * /*status*/) { return 0; }

void TF_GetNodesToPreserveListSize(const TfItem *item, int *count, size_t *size,
                                   TfStatus * /*status*/) {
  *count = static_cast<int>(item->preserved.size());
  *size = 0;
}

void TF_GetNodesToPreserveList(const TfItem *item, const char **names,
                               size_t *sizes, int count, void * /*storage*/,
                               size_t /*size*/, TfStatus * /*status*/) {
  for (int i = 0; i < count; i++) {
    names[i] = item->preserved[i].data();
    sizes[i] = item->preserved[i].size();
  }
}
}
// NOLINTEND(readability-identifier-naming)

namespace {

constexpr char kGraph[] = R"pb(
  node {
    name: "two"
    op: "Const"
    attr {
      key: "dtype"
      value { type: DT_FLOAT }
    }
    attr {
      key: "value"
      value { tensor { dtype: DT_FLOAT float_val: 2 } }
    }
  }
  node {
    name: "minus"
    op: "Neg"
    input: "two"
    attr {
      key: "T"
      value { type: DT_FLOAT }
    }
  }
  node {
    name: "out"
    op: "Tanh"
    input: "minus"
    attr {
      key: "T"
      value { type: DT_FLOAT }
    }
  }
)pb";

// As TensorFlow hands it over: without the body of its function.
constexpr char kCalls[] = R"pb(
  node { name: "first" op: "log" }
  node { name: "second" op: "log" input: "^first" }
  library { function { signature { name: "log" is_stateful: true } } }
)pb";

class PluginTest : public ::testing::Test {
 protected:
  void Register(const char *flags) {
    setenv("HOLM_GRAPPLER_FLAGS", flags, 1);
    TF_InitGraph(&registration_, nullptr);
  }

  std::string Optimize(const std::string &graph, const TfItem &item) const {
    const TfBuffer input = {graph.data(), graph.size(), nullptr};
    TfBuffer output = {};
    optimizer_.optimize(nullptr, &input, &item, &output, nullptr);
    std::string result(static_cast<const char *>(output.data), output.size);
    output.release(const_cast<void *>(output.data), output.size);
    return result;
  }

  // What is printed for two graphs, both of which must stay as they are.
  std::string Errors(const char *flags, const std::string &graph) {
    Register(flags);
    ::testing::internal::CaptureStderr();
    for (int i = 0; i < 2; i++) EXPECT_EQ(Optimize(graph, {{"out"}}), graph);
    return ::testing::internal::GetCapturedStderr();
  }

  TfSwitches switches_ = {};
  TfOptimizer optimizer_ = {};
  TfRegistration registration_ = {0,       nullptr,    {},
                                  nullptr, &switches_, &optimizer_};
};

TEST_F(PluginTest, RunsTheFlags) {
  Register(" --verify-effects=quiet --pass-pipeline 'cse, canonicalize' ");
  EXPECT_STREQ(registration_.device_type, "CPU");
  const std::string result = Optimize(kGraph, {{"out"}});
  EXPECT_THAT(result, Not(HasSubstr("Neg")));
  EXPECT_THAT(result, HasSubstr("out"));
}

TEST_F(PluginTest, TakesNoFedNodeForAConstant) {
  Register("--canonicalize");
  EXPECT_THAT(Optimize(kGraph, {{"out", "two"}}), HasSubstr("Neg"));
}

TEST_F(PluginTest, TakesNoFunctionForEmpty) {
  EXPECT_EQ(Errors("--inline --canonicalize --cse", kCalls), "");
}

TEST_F(PluginTest, LeavesTheGraphWithoutFlags) {
  EXPECT_EQ(Errors("", kGraph), "");
}

TEST_F(PluginTest, FollowsNewFlags) {
  Register("");
  holm_grappler_set_flags("--canonicalize");
  EXPECT_NE(Optimize(kGraph, {{"out"}}), kGraph);
}

TEST_F(PluginTest, ReportsEachErrorOnce) {
  const std::string errors = Errors("--canonicalise", kGraph);
  EXPECT_THAT(errors, HasSubstr("canonicalise"));
  EXPECT_EQ(errors.find("error:"), errors.rfind("error:"));
  EXPECT_EQ(Errors("--canonicalise", kGraph), "");
  EXPECT_THAT(Errors("--cse='", kGraph), HasSubstr("not closed"));
  EXPECT_THAT(Errors("--load-pass", kGraph), HasSubstr("needs a value"));
  EXPECT_THAT(Errors("--load-pass=./absent.so", kGraph),
              HasSubstr("absent.so"));
  EXPECT_THAT(Errors("cse", kGraph), HasSubstr("expected a flag"));
  EXPECT_THAT(Errors("--cse", "\x0a\x7f"), HasSubstr("as it was"));
}

TEST_F(PluginTest, DisablesOptimizersOfTensorFlow) {
  setenv("HOLM_GRAPPLER_DISABLE", "remapping,scoped_allocator_optimization", 1);
  Register("");
  unsetenv("HOLM_GRAPPLER_DISABLE");
  for (int i = 0; i < TF_NUM_OPTIMIZERS; i++)
    EXPECT_EQ(switches_.of[i], i == 13 || i == 18 ? TF_SWITCH_OFF : 0);
}

TEST_F(PluginTest, ServesSeveralThreads) {
  Register("--canonicalize --cse");
  const std::string expected = Optimize(kGraph, {{"out"}});
  std::vector<std::thread> threads(4);
  for (std::thread &thread : threads) {
    thread = std::thread([&] {
      for (int i = 0; i < 5; i++) {
        holm_grappler_set_flags("--canonicalize --cse");
        EXPECT_EQ(Optimize(kGraph, {{"out"}}), expected);
      }
    });
  }
  for (std::thread &thread : threads) thread.join();
}

}  // namespace
