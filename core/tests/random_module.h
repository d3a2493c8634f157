// Writes valid modules that mix the forms of the core and of the dialects.

#ifndef HOLM_CORE_TESTS_RANDOM_MODULE_H_
#define HOLM_CORE_TESTS_RANDOM_MODULE_H_

#include <map>
#include <random>
#include <string>
#include <vector>

class RandomModule {
 public:
  explicit RandomModule(unsigned seed) : random_(seed) {}

  std::string Text() {
    return Expand(
        "func.func @f(%v: tensor<f32> {tf.a = $A}, %p: tensor<i1>, %q: i1) "
        "{\n$B"
        "cf.cond_br %q, ^a($U : tensor<f32>), ^b\n"
        "^a(%w: tensor<f32> $L):\ncf.br ^b\n^b:\nreturn\n}\n");
  }

 private:
  // Replaces `$X` by one of the forms of the rule X. Apart from those, `$D`
  // defines a tensor<f32>, `$U` uses one, and `$B` is a few ops with names of
  // their own.
  std::string Expand(const std::string &form) {
    std::string text;
    for (size_t i = 0; i < form.size(); i++)
      text += form[i] == '$' ? ExpandRule(form[++i]) : std::string(1, form[i]);
    return text;
  }

  std::string ExpandRule(char rule) {
    if (rule == 'N') return std::to_string(random_() % 100);
    if (rule == 'U') return visible_[random_() % visible_.size()];
    if (rule == 'D') return defined_ = "%" + std::to_string(num_names_++);
    if (rule == 'B') return Block();
    const std::vector<std::string> &forms = kRules.at(rule);
    depth_++;
    std::string text = Expand(forms[depth_ > 4 ? 0 : random_() % forms.size()]);
    depth_--;
    return text;
  }

  std::string Block() {
    std::string outer = defined_;
    size_t num_visible = visible_.size();
    std::string text;
    for (size_t count = 1 + random_() % 4; count; count--) {
      text += ExpandRule('O') + "\n";
      visible_.push_back(defined_);
    }
    visible_.resize(num_visible);
    defined_ = outer;
    return text;
  }

  // The first form of each rule uses no other rule, and so ends the recursion.
  const std::map<char, std::vector<std::string>> kRules = {
      {'T',
       {"f32", "ui$N", "tensor<$Nx?xbf16>", "tensor<*xcomplex<f64>>",
        "tuple<$T, $T>", "tuple<($T) -> ($T, $T)>",
        "tensor<!tf_type.resource<tensor<$Nxi32>>>",
        "!quant.uniform<i8:f32, 0.$N1:$N>", "!test.type<$N>"}},
      {'A',
       {"$N", "-$N.$Ne-$N", "$N.$N : f16", "\"a\\0A$N\"", "@f::@\"$N\"",
        "tuple<$T>", "[$A, $A]", "{b = $A, \"$N\"}", "array<i8: $N, -$N>",
        "dense<[[$N.$N], [$N.0]]> : tensor<2x1xf32>",
        "dense<\"$N\"> : tensor<2x!tf_type.string>",
        "sparse<[$N, $N], [1, 2]> : tensor<100xi8>", "#tf_type.shape<$Nx?>",
        "#tf_type.func<@f, {c = $A}>", "loc($P)"}},
      {'P',
       {"unknown", "\"file\":$N:$N", "\"name\"($P)", "callsite($P at $P)",
        "fused<$N>[$P, $P]"}},
      {'L', {"", "loc($P)"}},
      {'O',
       {R"($D = "tf.Neg"($U) : (tensor<f32>) -> tensor<f32>)",
        "$D = arith.constant {a = $A} dense<$N.5> : tensor<f32> $L",
        "$D = tfl.pow $U, $U {a = $A} : tensor<f32> $L",
        R"($D:2 = "test.op"() <{a = $A}> ({$B}, {$B}) {b = $A}
               : () -> (tensor<f32>, $T) $L)",
        R"($D:2 = tf_device.replicate([$U, $U] as %r$Nx$Nx$N: tensor<f32>)
               {n = 2 : i32} {
             $B tf_device.return $U : tensor<f32>
           } $L)",
        R"($D = tf_executor.graph {
             tf_executor.Switch $U, %p : tensor<f32> {a = $A}
             tf_executor.island wraps "tf.Op"($U) : (tensor<f32>) -> $T $L
             tf_executor.island {$B} $L
             tf_executor.fetch $U : tensor<f32>
           })"}},
  };

  std::mt19937 random_;
  std::vector<std::string> visible_ = {"%v"};
  std::string defined_;
  size_t num_names_ = 0;
  size_t depth_ = 0;
};

#endif  // HOLM_CORE_TESTS_RANDOM_MODULE_H_
