// A program whose plugins are linked in, and which opens no file.

#include <cstring>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "holm/holm.h"

extern "C" const HolmPlugin holm_plugin_func;
extern "C" const HolmPlugin holm_plugin_stamp;

namespace {

constexpr char kInput[] = "func.func @f() { return }";

class LinkedPlugins : public testing::Test {
 protected:
  ~LinkedPlugins() override {
    holm_free(output_);
    holm_context_destroy(context_);
  }

  const char *Stamp() {
    holm_free(output_);
    output_ = holm_transform(context_, "input", kInput, std::strlen(kInput),
                             "stamp-twice", nullptr);
    return output_;
  }

  HolmContext *context_ = holm_context_create();
  char *output_ = nullptr;
};

TEST_F(LinkedPlugins, RunOnceAllThatTheyNeedIsAdded) {
  ASSERT_TRUE(holm_context_add_plugin(context_, &holm_plugin_stamp));
  EXPECT_EQ(Stamp(), nullptr);
  ASSERT_TRUE(holm_context_add_plugin(context_, &holm_plugin_func));
  EXPECT_THAT(Stamp(), testing::HasSubstr("[first 1][second 2]"));
}

TEST_F(LinkedPlugins, OneBoundToAnotherCoreIsRefused) {
  HolmPlugin plugin = holm_plugin_stamp;
  plugin.core = [] { return HOLM_VERSION; };
  EXPECT_FALSE(holm_context_add_plugin(context_, &plugin));
}

// The fields that an older plugin lacks read as zero, whatever follows them.
TEST_F(LinkedPlugins, ShorterDescriptorsAreExtendedWithZeros) {
  HolmPlugin plugin = holm_plugin_stamp;
  plugin.size = offsetof(HolmPlugin, pipelines);
  plugin.passes.row_size = offsetof(HolmPassDef, statistics);
  ASSERT_TRUE(holm_context_add_plugin(context_, &holm_plugin_func));
  const HolmManifest *manifest = holm_context_add_plugin(context_, &plugin);
  ASSERT_TRUE(manifest);
  ASSERT_EQ(manifest->provides.size, 1U);
  EXPECT_STREQ(manifest->provides.data[0], "pass:stamp");

  const auto *pass = static_cast<const HolmPassDef *>(
      holm_context_open_plugin(context_, manifest)->passes.rows);
  EXPECT_EQ(pass->options.count, 4U);
  EXPECT_EQ(pass->statistics.count, 0U);
}

}  // namespace
