// Each misuse of the API aborts with a message that names the call.

#include "core/tests/fixture.h"

namespace {

using testing::internal::CaptureStderr;
using testing::internal::GetCapturedStderr;

class MisuseTest : public ContextTest {
 protected:
  void SetUp() override {
    ContextTest::SetUp();
    body = holm_op_body(Read(R"(
      %a = "x.a"() : () -> f32
      %b = "x.b"(%a) ({
      ^bb0(%arg: f32):
        "x.inner"(%arg) : (f32) -> ()
      }) : (f32) -> f32
      "x.c"(%a) : (f32) -> ()
    )"),
                        0);
    a = holm_block_first(body);
    b = holm_op_next(a);
    c = holm_op_next(b);
    f32 = holm_op_result_type(a, 0);
  }

  HolmBlock *body = nullptr;
  HolmOp *a = nullptr;
  HolmOp *b = nullptr;
  HolmOp *c = nullptr;
  const HolmType *f32 = nullptr;
};

// A getter whose result is dropped need not be called.
template <typename T>
void Keep(T value) {
  [[maybe_unused]] volatile T kept = value;
}

TEST_F(MisuseTest, NullHandles) {
  EXPECT_DEATH(Keep(holm_op_attrs(nullptr)), "holm_op_attrs: `op` is NULL");
  EXPECT_DEATH(holm_op_move_after(a, nullptr),
               "holm_op_move_after: `anchor` is NULL");
  EXPECT_DEATH(holm_op_set_operand(c, 0, nullptr),
               "holm_op_set_operand: `value` is NULL");
  EXPECT_DEATH(holm_value_set_type(holm_op_result(a, 0), nullptr),
               "holm_value_set_type: `type` is NULL");
  HolmValue *none = nullptr;
  HolmOpSpec spec = holm_op_spec("x.new", holm_loc_unknown());
  spec.operands = {&none, 1, 0};
  EXPECT_DEATH(holm_block_add_op(body, &spec),
               "holm_block_add_op: one of the operands is NULL");
}

TEST_F(MisuseTest, AllThatAnErasedOpHeldIsErasedThoughNewOpsAreMade) {
  HolmValue *result = holm_op_result(b, 0);
  HolmRegion *region = holm_op_region(b, 0);
  HolmBlock *block = holm_op_body(b, 0);
  HolmValue *arg = holm_block_arg(block, 0);
  HolmOp *inner = holm_block_first(block);
  HolmUse *use = holm_value_first_use(arg);
  HolmOp *twin = holm_op_clone(b, nullptr);
  holm_op_erase(b);
  for (int i = 0; i < 100; i++) holm_op_erase(holm_op_clone(twin, nullptr));
  holm_op_clone(twin, nullptr);

  EXPECT_DEATH(holm_op_erase(b), "holm_op_erase: `op` has been erased");
  EXPECT_DEATH(Keep(holm_op_next(inner)), "`op` has been erased");
  EXPECT_DEATH(holm_op_add_operand(c, result), "`value` has been erased");
  EXPECT_DEATH(holm_op_add_operand(c, arg), "`value` has been erased");
  EXPECT_DEATH(holm_block_append(block, c), "`block` has been erased");
  EXPECT_DEATH(holm_region_add_block(region), "`region` has been erased");
  EXPECT_DEATH(Keep(holm_use_op(use)), "`use` has been erased");
}

TEST_F(MisuseTest, MemoryIsUsedAgainAfterTheQuarantine) {
  HolmOp *first = holm_op_clone(c, nullptr);
  HolmOp *latest = first;
  int count = 0;
  do {
    holm_op_erase(latest);
    latest = holm_op_clone(c, nullptr);
  } while (++count < 2000 && latest != first);
  EXPECT_EQ(count, 1025);
}

TEST_F(MisuseTest, Edits) {
  HolmOp *inner = holm_block_first(holm_op_body(b, 0));
  EXPECT_DEATH(holm_op_move_before(b, inner), "cannot be put inside itself");
  EXPECT_DEATH(holm_op_replace_with(a, a), "an op cannot replace itself");
  EXPECT_DEATH(holm_op_replace_with(a, c), "too few results");
  EXPECT_DEATH(holm_op_dissolve(b, 1), "no such region");
  holm_op_move_before(inner, c);
  EXPECT_DEATH(holm_op_erase(b),
               "an argument of an erased block is still used");
  HolmOp *twice[] = {c, c};
  HolmWrapper wrapper = {};
  wrapper.name = "x.wrap";
  wrapper.terminator = "x.yield";
  EXPECT_DEATH(holm_ops_wrap({twice, 2, 0}, c, &wrapper),
               "holm_ops_wrap: an op is among the members twice");
}

TEST_F(MisuseTest, TypesAndAttributesThatNoTextCouldHold) {
  int64_t unknown = -1;
  EXPECT_DEATH(holm_type_tensor(f32, {&unknown, 1, false}), "HOLM_DYNAMIC");
  EXPECT_DEATH(holm_type_tensor(holm_type_tensor(f32, {}), {}),
               "holm_type_tensor: the element cannot be a tensor");
  EXPECT_DEATH(holm_type_complex(holm_type_none(context)),
               "integer or a float");
  EXPECT_DEATH(holm_type_integer(context, 1 << 24, HOLM_SIGNLESS), "width");
  const HolmAttr *unit = holm_attr_unit(context);
  const HolmAttr *none = nullptr;
  EXPECT_DEATH(holm_attr_symbol(unit), "holm_attr_symbol: the name must be");
  EXPECT_DEATH(holm_attr_array(context, {&none, 1, 0}),
               "holm_attr_array: one of `elements` is NULL");
  EXPECT_DEATH(holm_op_set_attr(a, "", unit), "cannot be empty");
  HolmNamedAttr entry = holm_named_attr(context, "k", nullptr);
  EXPECT_DEATH(holm_attr_dict(context, &entry, 1), "value of an entry is NULL");
}

TEST_F(MisuseTest, ADebuggerMayDumpAnyHandle) {
  HolmOp *loose = holm_op_clone(c, nullptr);
  holm_op_drop_operands(c);
  CaptureStderr();
  holm_op_dump(nullptr);
  holm_value_dump(holm_block_arg(holm_op_body(b, 0), 0));
  holm_op_dump(c);
  holm_op_dump(loose);
  holm_op_erase(loose);
  holm_op_dump(loose);
  std::string text = GetCapturedStderr();
  size_t at = 0;
  for (const char *part : {"<NULL>\n", "block argument #0, a f32", "\"x.b\"(",
                           "\"x.c\"(", "\"x.c\"(", "<erased op>\n"}) {
    at = text.find(part, at);
    ASSERT_NE(at++, std::string::npos) << part << " in " << text;
  }
}

}  // namespace
