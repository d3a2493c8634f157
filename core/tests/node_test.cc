// Tests of the public API for types, attributes and locations.

#include <sys/mman.h>

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "core/tests/fixture.h"

namespace {

class Nodes : public ContextTest {
 protected:
  const HolmAttr *String(const char *text) {
    return holm_attr_string(context, holm_str(text));
  }

  const HolmType *Vector(const HolmType *element, int64_t size) {
    return holm_type_tensor(element, {&size, 1, false});
  }

  HolmLoc Named(const char *name) {
    return holm_loc_named(context, holm_str(name), holm_loc_unknown());
  }

  HolmOp *module = holm_module_create(context, holm_loc_unknown());
  const HolmType *i32 = holm_type_integer(context, 32, HOLM_SIGNLESS);
};

TEST_F(Nodes, TypesAreInternedByAllThatTheyHold) {
  EXPECT_EQ(Vector(i32, 2), Vector(i32, 2));
  EXPECT_NE(holm_type_integer(context, 32, HOLM_SIGNED), i32);
  EXPECT_NE(holm_type_tensor(i32, {nullptr, 0, true}),
            holm_type_tensor(i32, {}));
  HolmTypeList one = {&i32, 1, 0};
  EXPECT_STREQ(holm_type_text(holm_type_function(context, one, {})),
               "(i32) -> ()");
  EXPECT_STREQ(holm_type_text(holm_type_function(context, {}, one)),
               "() -> i32");
  EXPECT_EQ(holm_type_float(context, holm_str("f33")), nullptr);
}

TEST_F(Nodes, ParentsOfOneChildStayApartAndAreFoundAgain) {
  const HolmAttr *older = holm_attr_string(context, holm_str("older"));
  const HolmAttr *younger = holm_attr_string(context, holm_str("younger"));
  auto array = [&](std::vector<const HolmAttr *> items) {
    return holm_attr_array(context, {items.data(), items.size(), 0});
  };
  auto parents = [&] {
    return std::vector<const HolmAttr *>{
        array({older, younger}), array({younger, older}), array({younger}),
        array({older}), holm_attr_symbol(younger)};
  };
  const std::vector<const HolmAttr *> first = parents();
  EXPECT_EQ(parents(), first);
  EXPECT_EQ(std::set<const HolmAttr *>(first.begin(), first.end()).size(), 5U);
}

TEST_F(Nodes, ADialectTypeNeedsItsPlugin) {
  EXPECT_STREQ(holm_type_text(
                   holm_type_dialect(context, holm_str("tf_type.string"), {})),
               "!tf_type.string");
  EXPECT_EQ(holm_type_dialect(context, holm_str("test.string"), {}), nullptr);
}

TEST_F(Nodes, ShapesCompareAndCountWhatIsKnown) {
  const int64_t known[] = {2, 3};
  const int64_t partial[] = {2, HOLM_DYNAMIC};
  const int64_t huge[] = {3, INT64_MAX};
  EXPECT_TRUE(holm_shape_is_compatible({known, 2, false}, {partial, 2, false}));
  EXPECT_FALSE(holm_shape_is_compatible({huge, 2, false}, {partial, 2, false}));
  EXPECT_FALSE(holm_shape_is_compatible({known, 2, false}, {known, 1, false}));
  EXPECT_EQ(holm_shape_num_elements({known, 2, false}), 6);
  EXPECT_EQ(holm_shape_num_elements({partial, 2, false}), -1);
  EXPECT_EQ(holm_shape_num_elements({huge, 2, false}), -1);
}

TEST_F(Nodes, IntegersAreCutAndExtendedByTheirType) {
  auto value = [&](uint32_t width, HolmSign sign) {
    return holm_attr_as_int(
        holm_attr_integer(holm_type_integer(context, width, sign), 0x1FF));
  };
  EXPECT_EQ(value(8, HOLM_SIGNLESS), -1);
  EXPECT_EQ(value(8, HOLM_UNSIGNED), 255);
  EXPECT_EQ(value(1, HOLM_SIGNLESS), 1);
}

TEST_F(Nodes, ReadersOfAttributesAcceptAnyKind) {
  for (const HolmAttr *attr :
       {holm_op_attr(module, "absent"), holm_attr_unit(context)}) {
    EXPECT_EQ(holm_attr_as_int(attr), 0);
    EXPECT_FALSE(holm_attr_is_true(attr));
    EXPECT_STREQ(holm_attr_as_str(attr).data, "");
    EXPECT_EQ(holm_attr_items(attr).size, 0U);
    EXPECT_EQ(holm_attr_num_elements(attr), 0U);
    EXPECT_EQ(holm_dict_get(attr, holm_str("a")), nullptr);
  }
}

TEST_F(Nodes, DictionariesStaySortedAtAnySize) {
  const HolmAttr *empty = holm_attr_dict(context, nullptr, 0);
  const HolmAttr *dict = empty;
  std::string names = "qwertyuiopasdfghjkl";
  for (const char &name : names)
    dict = holm_dict_with(dict, {&name, 1}, holm_attr_i64(context, name));
  std::sort(names.begin(), names.end());
  for (const char &name : names) {
    EXPECT_EQ(*holm_attr_as_str(holm_dict_entry(dict, 0).name).data, name);
    EXPECT_EQ(holm_attr_as_int(holm_dict_get(dict, {&name, 1})), name);
    EXPECT_EQ(holm_dict_get(dict, holm_str("z")), nullptr);
    dict = holm_dict_with(dict, {&name, 1}, nullptr);
  }
  EXPECT_EQ(dict, empty);
}

TEST_F(Nodes, ADictionaryRefusesARepeatedName) {
  HolmNamedAttr entries[] = {{String("a"), String("1")},
                             {String("b"), String("2")},
                             {String("a"), String("3")}};
  EXPECT_EQ(holm_attr_dict(context, entries, 3), nullptr);
}

TEST_F(Nodes, EqualElementsAreStoredOnce) {
  const HolmType *type =
      Vector(holm_type_integer(context, 4, HOLM_SIGNLESS), 3);
  const HolmAttr *splat = holm_attr_dense(type, holm_str("\x0F"));
  EXPECT_EQ(holm_attr_dense(type, holm_str("\x0F\xFF\x0F")), splat);
  EXPECT_EQ(holm_attr_num_elements(splat), 3U);
  EXPECT_EQ(holm_attr_int_at(splat, 2), -1);
  EXPECT_EQ(holm_attr_int_at(holm_attr_dense(type, holm_str("\1\2\3")), 2), 3);
  EXPECT_EQ(holm_attr_dense(type, holm_str("\1\2")), nullptr);
}

TEST_F(Nodes, APositionEqualsTheRangeThatItStandsFor) {
  HolmSource *source =
      holm_source_from_memory(context, "file", holm_str("ab\ncd"), 10);
  HolmLoc position = holm_loc_in_source(source, 4);
  EXPECT_EQ(holm_loc_kind(position), HOLM_LOC_FILE);
  EXPECT_TRUE(
      holm_loc_equal(context, position,
                     holm_loc_file(context, {holm_str("file"), 11, 2, 11, 2})));
  EXPECT_FALSE(
      holm_loc_equal(context, position, holm_loc_in_source(source, 3)));
}

TEST_F(Nodes, FusingFlattensAndDropsRepeats) {
  const HolmLoc pair[] = {Named("a"), Named("b")};
  HolmLoc fused = holm_loc_fused(context, pair, 2, nullptr);
  const HolmLoc more[] = {holm_loc_unknown(), fused, Named("a")};
  EXPECT_TRUE(holm_loc_equal(context, holm_loc_fused(context, more, 3, nullptr),
                             fused));
  EXPECT_EQ(holm_loc_kind(holm_loc_fused(context, pair, 1, nullptr)),
            HOLM_LOC_NAME);
  HolmLoc tagged = holm_loc_fused(context, more, 3, String("tag"));
  EXPECT_EQ(holm_loc_kind(holm_loc_child(tagged, 0)), HOLM_LOC_FUSED);
}

TEST_F(Nodes, ANameWithoutAChildIsALocationLikeAnyOther) {
  HolmLoc name = Named("a");
  EXPECT_EQ(holm_loc_kind(name), HOLM_LOC_NAME);
  EXPECT_EQ(ToString(holm_loc_label(name)), "a");
  ASSERT_EQ(holm_loc_num_children(name), 1U);
  EXPECT_EQ(holm_loc_kind(holm_loc_child(name, 0)), HOLM_LOC_UNKNOWN);
  EXPECT_FALSE(holm_loc_equal(context, name,
                              holm_loc_named(context, holm_str("a"), name)));

  HolmOp *op = holm_block_first(holm_op_body(
      Read(R"("test.a"() {l = loc("a"), s = "a"} : () -> () loc("a"))"), 0));
  EXPECT_TRUE(holm_loc_equal(context, holm_op_loc(op), name));
  EXPECT_EQ(holm_attr_kind(holm_op_attr(op, "l")), HOLM_ATTR_LOCATION);
  EXPECT_EQ(holm_op_attr(op, "s"), String("a"));
}

TEST_F(Nodes, EachUserOfAFreshNameIsInternedOnce) {
  const HolmAttr *name = String("fresh");
  const HolmAttr *items[] = {name, name, name, name, name};
  std::vector<const HolmAttr *> arrays;
  for (size_t size = 1; size <= std::size(items); size++)
    arrays.push_back(holm_attr_array(context, {items, size, 0}));
  // The places of its own users are now taken by those of the name.
  const HolmAttr *outer = holm_attr_array(context, {arrays.data(), 1, 0});
  EXPECT_EQ(holm_attr_items(outer).data[0], arrays[0]);
  EXPECT_EQ(holm_attr_array(context, {arrays.data(), 1, 0}), outer);
  for (size_t size = 1; size <= std::size(items); size++) {
    EXPECT_EQ(holm_attr_array(context, {items, size, 0}), arrays[size - 1]);
    EXPECT_EQ(holm_attr_items(arrays[size - 1]).size, size);
  }
}

TEST_F(Nodes, AnErrorFindsItsFileBehindManySharedLocations) {
  HolmLoc loc = Named("node");
  for (int i = 0; i < 100; i++) loc = holm_loc_call_site(context, loc, loc);
  HolmLoc file = holm_loc_file(context, {holm_str("model.py"), 1, 1, 1, 1});
  holm_error(context, holm_loc_call_site(context, loc, file), "message");
  ASSERT_EQ(errors.size(), 1U);
  EXPECT_EQ(errors[0].file, "model.py");
}

class Borrowed : public Nodes {
 protected:
  const HolmType *Tensor(int64_t size, uint32_t width) {
    return holm_type_tensor(holm_type_integer(context, width, HOLM_SIGNLESS),
                            {&size, 1, false});
  }
};

TEST_F(Borrowed, BytesAreNotEvenRead) {
  const size_t size = size_t{1} << 30;
  void *pages =
      mmap(nullptr, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  ASSERT_NE(pages, MAP_FAILED);
  HolmStr bytes = {static_cast<const char *>(pages), size};
  const HolmAttr *attr = holm_attr_dense_borrowed(Tensor(size / 4, 32), bytes);
  EXPECT_EQ(holm_attr_kind(attr), HOLM_ATTR_DENSE);
  EXPECT_EQ(holm_attr_num_elements(attr), size / 4);
  EXPECT_EQ(holm_attr_bytes(attr).data, bytes.data);
  EXPECT_EQ(holm_attr_bytes(attr).size, size);
  EXPECT_EQ(holm_attr_dense_borrowed(Tensor(size / 4, 32), bytes), attr);
  EXPECT_EQ(holm_attr_dense_borrowed(Tensor(size / 4 + 1, 32), bytes), nullptr);
  munmap(pages, size);
}

TEST_F(Borrowed, AConstantReadsAndPrintsAsACopyDoes) {
  std::string equal(401, '\1');
  std::string unequal = equal;
  unequal.back() = '\2';
  for (const std::string *text : {&equal, &unequal}) {
    HolmStr unaligned = {text->data() + 1, 400};
    const HolmAttr *attr = holm_attr_dense_borrowed(Tensor(200, 16), unaligned);
    const HolmAttr *copy = holm_attr_dense(Tensor(200, 16), unaligned);
    EXPECT_NE(attr, copy);
    EXPECT_EQ(holm_attr_int_at(attr, 199), text->back() * 256 + 1);
    EXPECT_STREQ(holm_attr_text(attr), holm_attr_text(copy));
  }
}

TEST_F(Borrowed, SmallOrPaddedElementsAreCopied) {
  std::string text(400, '\3');
  HolmStr few = {text.data(), 8};
  HolmStr all = {text.data(), text.size()};
  EXPECT_EQ(holm_attr_dense_borrowed(Tensor(8, 8), few),
            holm_attr_dense(Tensor(8, 8), few));
  EXPECT_EQ(holm_attr_dense_borrowed(Tensor(400, 1), all),
            holm_attr_dense(Tensor(400, 1), all));
}

}  // namespace
