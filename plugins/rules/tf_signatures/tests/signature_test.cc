// Tests of holm/sdk/signature.h, on the bundled table.

#include "holm/sdk/signature.h"

#include "core/tests/fixture.h"

namespace {

using std::string;

class SignatureTest : public ContextTest {
 protected:
  // An op whose operands and results are scalars of these element types.
  HolmOp *Op(const string &name, const std::vector<string> &operands,
             const std::vector<string> &results, const string &attrs = "") {
    string names, inputs, outputs, source;
    for (size_t i = 0; i < operands.size(); i++) {
      string value = "%v" + std::to_string(i),
             type = "tensor<" + operands[i] + ">";
      source += value + " = \"toy.make\"() : () -> ";
      source += type + "\n";
      names += (i ? ", " : "") + value;
      inputs += (i ? ", " : "") + type;
    }
    for (const string &element : results)
      outputs += (outputs.empty() ? "tensor<" : ", tensor<") + element + ">";
    HolmOp *module = Read(source + "\"" + name + "\"(" + names + ") {" + attrs +
                          "} : (" + inputs + ") -> (" + outputs + ")");
    return holm_block_last(holm_op_body(module, 0));
  }

  string Problem(const HolmOp *op) {
    const char *problem = holm_tf_check_elements(arena, op);
    return problem ? problem : "";
  }

  string Results(const char *name, const std::vector<string> &operands,
                 const string &attrs = "") {
    const HolmOp *op = Op("toy.op", operands, {}, attrs);
    HolmTypeList elements;
    if (!holm_tf_result_elements(
            arena, context, holm_str(name),
            holm_value_types(arena, holm_op_operands(arena, op)),
            holm_op_attrs(op), &elements))
      return "open";
    string text;
    for (size_t i = 0; i < elements.size; i++)
      text += string(i ? " " : "") +
              (elements.data[i] ? holm_type_text(elements.data[i]) : "?");
    return text;
  }

  string Defaults(const char *name) {
    return holm_attr_text(
        holm_tf_with_defaults(context, holm_str(name), nullptr));
  }

  void Provide(HolmRows rows) {
    auto *def = HOLM_NEW(arena, HolmInterfaceDef, 1);
    *def = {HOLM_TF_SIGNATURE, "tf", rows, nullptr, nullptr};
    HolmPlugin descriptor = {};
    descriptor.size = sizeof descriptor;
    descriptor.abi = HOLM_ABI_VERSION;
    descriptor.core = holm_version;
    descriptor.version = "1";
    descriptor.name = "custom";
    descriptor.interfaces = {def, 1, sizeof *def};
    ASSERT_TRUE(holm_context_add_plugin(context, &descriptor));
  }
};

TEST_F(SignatureTest, EveryBundledRowIsFoundAndWellFormed) {
  static const char *const kNames[] = {
#define SIGNATURE(op, ...) "tf." #op,
#include "plugins/rules/tf_signatures/signatures.inc"
  };
  for (const char *name : kNames) {
    const HolmTfSignature *signature =
        holm_tf_signature_named(context, holm_str(name));
    ASSERT_NE(signature, nullptr) << name;
    EXPECT_STREQ(signature->def->ops, name + 3);
  }
  EXPECT_EQ(holm_tf_signature_named(context, holm_str("tf.Rleu")), nullptr);
}

TEST_F(SignatureTest, DefaultsAreAttributes) {
  EXPECT_EQ(Defaults("tf.LeakyRelu"), "{alpha = 2.000000e-01 : f32}");
  EXPECT_EQ(Defaults("tf.Placeholder"), "{shape = #tf_type.shape<*>}");
  EXPECT_EQ(Defaults("tf.ImageSummary"),
            "{bad_color = dense<[255, 0, 0, 255]> : tensor<4xui8>, max_images "
            "= 3 : i64}");
  const HolmOp *op =
      Op("tf.MatMul", {"f32", "f32"}, {"f32"}, "transpose_a = true");
  EXPECT_EQ(holm_tf_attr(op, "transpose_a"), holm_attr_bool(context, true));
  EXPECT_EQ(holm_tf_attr(op, "transpose_b"), holm_attr_bool(context, false));
  EXPECT_EQ(holm_tf_attr(op, "other"), nullptr);
}

TEST_F(SignatureTest, ResultsFollowOperandsThenAttributesThenDefaults) {
  EXPECT_EQ(Results("tf.AddV2", {"!tf_type.f32ref", "f32"}), "f32");
  EXPECT_EQ(Results("tf.AddV2", {"f32"}), "open");
  EXPECT_EQ(Results("tf.ShapeN", {"f32", "f32"}), "i32 i32");
  EXPECT_EQ(Results("tf.Shape", {"f32"}, "out_type = i64"), "i64");
  EXPECT_EQ(Results("tf.Cast", {"f32"}), "?");
  EXPECT_EQ(Results("tf.Split", {"i32", "f16"}), "open");
  EXPECT_EQ(Results("tf.Split", {"i32", "f16"}, "num_split = 2"), "f16 f16");
  EXPECT_EQ(Results("tf.IdentityN", {"i1", "f64"}), "i1 f64");
  EXPECT_EQ(Results("tf.VariableV2", {}, "dtype = f32"), "!tf_type.f32ref");
}

TEST_F(SignatureTest, MismatchesAreNamed) {
  EXPECT_EQ(
      Problem(Op("tf.AddV2", {"i32", "f32"}, {"i32"})),
      "has tensor<i32> as operand #0 and tensor<f32> as operand #1, which "
      "need the same element type");
  EXPECT_EQ(Problem(Op("tf.Erf", {"i32"}, {"i32"})),
            "has tensor<i32> as operand #0, but needs elements of f32, f64, "
            "bf16 or f16");
  EXPECT_EQ(Problem(Op("tf.Less", {"f32", "f32"}, {"f32"})),
            "has tensor<f32> as result #0, but needs elements of i1");
  EXPECT_EQ(Problem(Op("tf.IdentityN", {"f32"}, {"f32", "f32"})),
            "has 2 values for 'output', but needs 1");
  EXPECT_EQ(Problem(Op("tf.DeepCopy", {"f32"}, {"f32"})), "");
  EXPECT_EQ(Problem(Op("tf.Dawsn", {"f32"}, {"f32"}, "T = f64")),
            "has tensor<f32> as operand #0, but its attribute 'T' says f64");
  EXPECT_EQ(Problem(Op("tf.Dawsn", {}, {"f32"})),
            "has the wrong number of operands, 0, for (x:T)");
}

TEST_F(SignatureTest, ReferencesSubtypesAndQuantizationDoNotMatter) {
  EXPECT_EQ(Problem(Op("tf.AddV2", {"!tf_type.f32ref", "f32"}, {"f32"})), "");
  EXPECT_EQ(Problem(Op("tf.Identity", {"!tf_type.resource<tensor<f32>>"},
                       {"!tf_type.resource"})),
            "");
  EXPECT_EQ(Problem(Op("tf.Identity", {"!tf_type.qint8"}, {"i8"})), "");
  EXPECT_EQ(Problem(Op("tf.Erf", {"!quant.uniform<i8:f32, 1.0>"}, {"f32"})),
            "");
}

TEST_F(SignatureTest, APluginAddsRowsAndAMalformedOneIsReported) {
  static const HolmTfSignatureDef kRows[] = {
      {"Clip", "x: N * T", "y: T",
       "N: int >= 1; T: {float, half} = DT_FLOAT; limit: float = -1.5e1",
       nullptr, false, true, false},
      {"Torn", "x: U; y: float", nullptr, nullptr, nullptr, false, false,
       false}};
  Provide(HOLM_ROWS(kRows));
  EXPECT_EQ(Defaults("tf.Clip"), "{limit = -1.500000e+01 : f32}");
  const HolmOp *op = Op("tf.Clip", {"f16", "f16"}, {"f16"});
  const HolmTfAttrDef *attrs = holm_tf_signature(op)->attrs.data;
  EXPECT_STREQ(holm_attr_text(holm_tf_implied_attr(arena, op, &attrs[0])),
               "2 : i64");
  EXPECT_STREQ(holm_attr_text(holm_tf_implied_attr(arena, op, &attrs[1])),
               "f16");
  EXPECT_EQ(holm_tf_signature_named(context, holm_str("tf.Torn")), nullptr);
  ASSERT_EQ(errors.size(), 1U);
  EXPECT_EQ(errors[0].message,
            "the tf-signature.v1 row of 'tf.Torn' is malformed at 'x: U'");
}

}  // namespace
