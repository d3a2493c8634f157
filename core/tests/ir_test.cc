// Tests of the public API for ops, values, blocks and symbols.

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "core/tests/fixture.h"

namespace {

using Values = std::vector<HolmValue *>;

class Ir : public ContextTest {
 protected:
  // Lets the memory of the ops that have been erased be used again.
  void EndQuarantine() {
    std::vector<HolmOp *> fillers(1024);
    for (HolmOp *&filler : fillers) filler = Add("filler", {}, 9);
    for (HolmOp *filler : fillers) holm_op_erase(filler);
  }

  // Appends an op called `test.NAME` to the module, with results of type i32.
  HolmOp *Add(const std::string &name, Values operands = {},
              size_t num_results = 1) {
    std::string full_name = "test." + name;
    std::vector<const HolmType *> types(num_results, i32);
    HolmOpSpec spec = holm_op_spec(full_name.c_str(), holm_loc_unknown());
    spec.operands = {operands.data(), operands.size(), 0};
    spec.result_types = {types.data(), types.size(), 0};
    return holm_block_add_op(body, &spec);
  }

  HolmValue *NewValue() { return holm_op_result(Add("value"), 0); }

  Values Operands(const HolmOp *op) {
    HolmValueList list = holm_op_operands(arena, op);
    return {list.data, list.data + list.size};
  }

  static std::string Name(const HolmOp *op) {
    std::string name = ToString(holm_op_name(op));
    return name.substr(name.find('.') + 1);
  }

  // Each use as its op's name and its index, in the order of the list.
  static std::string Uses(const HolmValue *value) {
    std::string text;
    HOLM_FOR_USES (use, value)
      text += Name(holm_use_op(use)) + std::to_string(holm_use_index(use));
    return text;
  }

  static HolmOp *Find(HolmOp *root, const std::string &name) {
    HOLM_WALK_PRE (op, root) {
      if (Name(op) == name) return op;
    }
    return nullptr;
  }

  const HolmAttr *String(const char *text) {
    return holm_attr_string(context, holm_str(text));
  }

  HolmLoc Named(const char *name) {
    return holm_loc_named(context, holm_str(name), holm_loc_unknown());
  }

  HolmOp *module = holm_module_create(context, holm_loc_unknown());
  HolmBlock *body = holm_op_body(module, 0);
  const HolmType *i32 = holm_type_integer(context, 32, HOLM_SIGNLESS);
};

TEST_F(Ir, ANewOpKnowsItsParts) {
  HolmValue *input = NewValue();
  HolmOp *op = Add("a", {input, input}, 3);
  EXPECT_EQ(ToString(holm_op_dialect(op)), "test");
  EXPECT_EQ(holm_op_parent(op), module);
  EXPECT_EQ(holm_op_prev(op), holm_value_op(input));
  EXPECT_EQ(Operands(op), (Values{input, input}));
  EXPECT_EQ(holm_value_op(holm_op_result(op, 2)), op);
  EXPECT_EQ(holm_value_index(holm_op_result(op, 2)), 2U);
  EXPECT_EQ(holm_value_block(holm_op_result(op, 2)), body);
}

TEST_F(Ir, AnUnknownOpIsRefusedUnlessAllowed) {
  holm_context_allow_unknown_dialects(context, false);
  EXPECT_EQ(Add("a"), nullptr);
  EXPECT_EQ(errors.size(), 1U);
}

TEST_F(Ir, AnErasedOpsMemoryIsReusedButNotItsTableEntries) {
  HolmTable *table = holm_table_create(arena, 1);
  HolmOp *old_op = Add("a");
  *static_cast<char *>(holm_table_op(table, old_op)) = 1;
  *static_cast<char *>(holm_table_value(table, holm_op_result(old_op, 0))) = 1;
  holm_op_erase(old_op);
  EXPECT_EQ(holm_block_first(body), nullptr);

  EndQuarantine();
  HolmOp *op = Add("b");
  EXPECT_EQ(op, old_op);
  EXPECT_EQ(*static_cast<char *>(holm_table_op(table, op)), 0);
  EXPECT_EQ(
      *static_cast<char *>(holm_table_value(table, holm_op_result(op, 0))), 0);
}

TEST_F(Ir, ErasingAnOpThatIsUsedIsCaught) {
  HolmValue *value = NewValue();
  Add("a", {value});
  EXPECT_DEATH(holm_op_erase(holm_value_op(value)), "still used");
}

TEST_F(Ir, OpsThatUseEachOtherCanBeErasedOnceDropped) {
  HolmOp *a = Add("a");
  HolmOp *b = Add("b", {holm_op_result(a, 0)});
  holm_op_add_operand(a, holm_op_result(b, 0));
  holm_op_drop_operands(b);
  EXPECT_FALSE(holm_verify(module));
  holm_op_erase(a);
  holm_op_erase(b);
  EXPECT_EQ(holm_block_last(body), nullptr);
}

TEST_F(Ir, UsesAreListedNewestFirst) {
  HolmValue *value = NewValue();
  HolmOp *a = Add("a", {value, value});
  HolmOp *b = Add("b", {value});
  EXPECT_EQ(Uses(value), "b0a1a0");
  holm_op_set_operand(a, 0, value);
  EXPECT_EQ(Uses(value), "a0b0a1");
  holm_op_erase(b);
  EXPECT_EQ(Uses(value), "a0a1");
}

TEST_F(Ir, ReplacedUsesArriveOneByOne) {
  HolmValue *from = NewValue();
  HolmValue *to = NewValue();
  Add("a", {from, to});
  Add("b", {from});
  holm_value_replace_uses(from, to);
  holm_value_replace_uses(to, to);
  EXPECT_EQ(Uses(from), "");
  EXPECT_EQ(Uses(to), "a0b0a1");
}

TEST_F(Ir, AddingAndErasingOperandsKeepsTheOrderOfUses) {
  HolmValue *value = NewValue();
  HolmValue *other = NewValue();
  HolmOp *op = Add("a", {value, other});
  Add("b", {value});
  for (int i = 0; i < 5; i++) holm_op_add_operand(op, value);
  EXPECT_EQ(Uses(value), "a6a5a4a3a2b0a0");

  const bool erase[] = {false, true, false, true, true, true, false};
  holm_op_erase_operands(op, erase);
  EXPECT_EQ(Uses(value), "a2a1b0a0");
  EXPECT_EQ(Uses(other), "");
  holm_op_add_operand(op, other);
  EXPECT_EQ(Operands(op), (Values{value, value, value, other}));
}

TEST_F(Ir, ResultsThatStayKeepTheirUsesAndEntries) {
  HolmOp *op = Add("a", {}, 4);
  HolmOp *user = Add("b", {holm_op_result(op, 3), holm_op_result(op, 1),
                           holm_op_result(op, 3)});
  HolmTable *table = holm_table_create(arena, 1);
  void *entry = holm_table_value(table, holm_op_result(op, 3));

  const bool erase[] = {true, false, true, false};
  holm_op_erase_results(op, erase);
  ASSERT_EQ(holm_op_num_results(op), 2U);
  HolmValue *last = holm_op_result(op, 1);
  EXPECT_EQ(Operands(user), (Values{last, holm_op_result(op, 0), last}));
  EXPECT_EQ(Uses(last), "b2b0");
  EXPECT_EQ(holm_table_value(table, last), entry);

  holm_op_erase(user);
  holm_op_erase(op);
  EndQuarantine();
  EXPECT_EQ(Add("c", {}, 2), op);
}

TEST_F(Ir, ArgumentsThatStayAreRenumbered) {
  holm_block_add_arg(body, i32, Named("x"));
  HolmValue *kept = holm_block_add_arg(body, i32, Named("y"));
  const bool erase[] = {true, false};
  holm_block_erase_args(body, erase);
  ASSERT_EQ(holm_block_num_args(body), 1U);
  EXPECT_EQ(holm_block_arg(body, 0), kept);
  EXPECT_EQ(holm_value_index(kept), 0U);
  EXPECT_EQ(holm_value_op(kept), nullptr);
  EXPECT_EQ(ToString(holm_loc_label(holm_value_loc(kept))), "y");
}

TEST_F(Ir, OrderHoldsWhenInsertionsCrowdAFewPlaces) {
  std::mt19937 random(1);
  std::vector<HolmOp *> order = {Add("a"), Add("a")};
  for (size_t i = 0; i < 3000; i++) {
    size_t places[] = {0, 1, order.size() / 2, order.size() - 1,
                       random() % order.size()};
    size_t place = places[i / 100 % HOLM_COUNT(places)];
    HolmOp *op = Add("a");
    holm_op_move_before(op, order[place]);
    order.insert(order.begin() + static_cast<ptrdiff_t>(place), op);
    ASSERT_TRUE(holm_op_is_before(op, order[place + 1]));
    ASSERT_TRUE(place == 0 || holm_op_is_before(order[place - 1], op));
  }
  for (size_t i = 1; i < order.size(); i++) {
    ASSERT_EQ(holm_op_next(order[i - 1]), order[i]);
    ASSERT_TRUE(holm_op_is_before(order[i - 1], order[i]));
  }
}

TEST_F(Ir, MovingAnOpBesideItselfChangesNothing) {
  HolmOp *a = Add("a");
  HolmOp *b = Add("b");
  holm_op_move_before(a, a);
  holm_op_move_after(a, a);
  holm_op_move_after(b, a);
  EXPECT_TRUE(holm_op_is_before(a, b));
  holm_op_move_after(a, b);
  EXPECT_TRUE(holm_op_is_before(b, a));
  EXPECT_FALSE(holm_op_is_before(a, a));
}

constexpr char kNested[] = R"(
  %x = "test.x"() : () -> i32
  %y = "test.y"() : () -> f32
  "test.a"() ({
    "test.b"(%x) ({
      "test.c"(%y, %later) : (f32, i1) -> ()
    }) : (i32) -> ()
    %later = "test.d"(%y) : (f32) -> i1
  }, {}, {
    "test.e"()[^next] : () -> ()
  ^next(%arg: i8):
    "test.f"(%arg)[^next] : (i8) -> ()
  }) : () -> ()
)";

TEST_F(Ir, WalksStayWithinTheirRoot) {
  HolmOp *root = Read(kNested);
  std::string post;
  std::string pre;
  std::string inner;
  HOLM_WALK (op, Find(root, "a")) post += Name(op);
  HOLM_WALK_PRE (op, Find(root, "a")) pre += Name(op);
  HOLM_WALK_PRE (op, Find(root, "b")) inner += Name(op);
  EXPECT_EQ(post, "cbdefa");
  EXPECT_EQ(pre, "abcdef");
  EXPECT_EQ(inner, "bc");
}

TEST_F(Ir, AWalkMayEraseWhatItVisits) {
  HolmOp *root = Read(kNested);
  HOLM_WALK (op, Find(root, "a")) holm_op_erase(op);
  EXPECT_EQ(Name(holm_block_last(holm_op_body(root, 0))), "y");
  EXPECT_EQ(Uses(holm_op_result(Find(root, "y"), 0)), "");
}

TEST_F(Ir, VeryDeepIrNeedsNoStack) {
  const size_t depth = 100000;
  HolmOpSpec spec = holm_op_spec("test.a", holm_loc_unknown());
  spec.num_regions = 1;
  HolmBlock *block = body;
  for (size_t i = 0; i < depth; i++)
    block = holm_region_add_block(
        holm_op_region(holm_block_add_op(block, &spec), 0));
  HolmOp *clone = holm_op_clone(module, nullptr);
  holm_op_erase(module);
  size_t count = 0;
  HOLM_WALK (op, clone) count++;
  EXPECT_EQ(count, depth + 1);
  EXPECT_TRUE(holm_verify(clone));
}

TEST_F(Ir, ACloneUsesItsOwnValuesAndBlocks) {
  HolmOp *root = Read(kNested);
  std::string text = Print(root);
  HolmOp *clone = holm_op_clone(root, nullptr);
  holm_op_erase(root);
  EXPECT_TRUE(holm_verify(clone));
  EXPECT_EQ(Print(clone), text);
}

TEST_F(Ir, ACloneFollowsAndExtendsItsMapping) {
  HolmValue *mapped = NewValue();
  HolmValue *kept = NewValue();
  HolmValue *replacement = NewValue();
  HolmOp *op = Add("a", {mapped, kept});
  HolmMap *mapping = holm_map_create(arena);
  holm_map_set(mapping, mapped, replacement);
  HolmOp *clone = holm_op_clone(op, mapping);
  EXPECT_EQ(holm_op_block(clone), nullptr);
  EXPECT_EQ(Operands(clone), (Values{replacement, kept}));
  EXPECT_EQ(holm_map_get(mapping, holm_op_result(op, 0)),
            holm_op_result(clone, 0));
}

TEST_F(Ir, IsolatingARegionCapturesEachOuterValueOnce) {
  HolmOp *root = Read(kNested);
  HolmOp *op = Find(root, "a");
  HolmValue *x = holm_op_result(Find(root, "x"), 0);
  HolmValue *y = holm_op_result(Find(root, "y"), 0);
  HolmValueList captured =
      holm_region_isolate(arena, holm_op_region(op, 0), holm_loc_unknown());
  ASSERT_EQ(Values(captured.data, captured.data + captured.size),
            (Values{y, x}));
  EXPECT_EQ(Uses(x) + Uses(y), "");
  EXPECT_EQ(Uses(holm_block_arg(holm_op_body(op, 0), 0)), "d0c0");
  EXPECT_TRUE(holm_verify(root));
}

TEST_F(Ir, BlocksMoveBetweenRegions) {
  HolmOp *root = Read(kNested);
  HolmOp *op = Find(root, "a");
  holm_region_take_blocks(holm_op_region(op, 1), holm_op_region(op, 2));
  EXPECT_EQ(holm_op_body(op, 2), nullptr);
  EXPECT_EQ(holm_region_index(holm_block_region(holm_op_block(Find(op, "f")))),
            1U);
  EXPECT_TRUE(holm_verify(root));
}

TEST_F(Ir, InvalidIrPrintsInTheGenericForm) {
  HolmOp *root = Read("func.func @f() { return }");
  holm_op_erase(Find(root, "return"));
  EXPECT_NE(Print(root).find("\"func.func\"()"), std::string::npos);
}

constexpr char kSymbols[] = R"(
  func.func private @f()
  func.func private @f_0()
  "test.outer"() {a = [@inner::@g, {b = @f}]} : () -> ()
  module @inner {
    func.func private @g()
    "test.inner"() {a = @g} : () -> ()
  }
)";

TEST_F(Ir, SymbolsResolveInTheNearestTableOnly) {
  HolmOp *root = Read(kSymbols);
  HolmOp *outer = Find(root, "outer");
  HolmOp *inner = Find(root, "inner");
  HolmSymbols *symbols = holm_symbols_create(arena);
  const HolmAttr *f = holm_attr_symbol(String("f"));
  const HolmAttr *path[] = {String("inner"), String("g")};
  EXPECT_EQ(holm_symbols_resolve(symbols, outer, f), Find(root, "func"));
  EXPECT_EQ(holm_symbols_resolve(symbols, inner, f), nullptr);
  EXPECT_EQ(
      holm_symbols_resolve(symbols, outer, holm_attr_symbol_path({path, 2, 0})),
      holm_op_prev(inner));
}

TEST_F(Ir, SymbolsFindWhatIsAddedLater) {
  HolmOp *root = Read(kSymbols);
  HolmSymbols *symbols = holm_symbols_create(arena);
  HolmOp *f = holm_symbols_lookup(symbols, root, String("f"));
  auto copy = [&](const char *name) {
    EXPECT_EQ(holm_symbols_lookup(symbols, root, String(name)), nullptr);
    HolmOp *op = holm_op_clone(f, nullptr);
    holm_op_set_attr(op, HOLM_SYMBOL_NAME, String(name));
    return op;
  };
  HolmOp *last = copy("last");
  holm_block_append(holm_op_body(root, 0), last);
  EXPECT_NE(holm_symbols_fresh_name(symbols, root, holm_str("last")),
            String("last"));
  EXPECT_EQ(holm_symbols_lookup(symbols, root, String("last")), last);
  HolmOp *first = copy("first");
  holm_op_move_before(first, f);
  EXPECT_EQ(holm_symbols_lookup(symbols, root, String("first")), first);
  HolmOp *clone = holm_symbols_add_clone(symbols, f, holm_str("clone"));
  EXPECT_EQ(holm_symbols_lookup(symbols, root, String("clone")), clone);
}

TEST_F(Ir, SymbolUsesLeaveOutInnerTables) {
  HolmOp *root = Read(kSymbols);
  HolmSymbolUseList uses = {};
  HOLM_FOR_OPS (op, holm_op_body(root, 0))
    holm_symbol_collect_uses(arena, op, &uses);
  ASSERT_EQ(uses.size, 2U);
  EXPECT_STREQ(holm_attr_text(uses.data[0].ref), "@inner::@g");
  EXPECT_STREQ(holm_attr_text(uses.data[1].ref), "@f");
}

TEST_F(Ir, AFreshNameIsNeitherHeldNorGivenBefore) {
  HolmOp *root = Read(kSymbols);
  HolmSymbols *symbols = holm_symbols_create(arena);
  auto fresh = [&](const char *name) {
    return ToString(holm_attr_as_str(
        holm_symbols_fresh_name(symbols, root, holm_str(name))));
  };
  EXPECT_EQ(fresh("g"), "g");
  EXPECT_EQ(fresh("f_1"), "f_1");
  EXPECT_EQ(fresh("f"), "f_2");
  EXPECT_EQ(fresh("f_2"), "f_2_0");
}

}  // namespace
