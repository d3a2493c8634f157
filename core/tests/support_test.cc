// Tests of core/support, which needs no context.

#include <unistd.h>

#include <cmath>
#include <cstdlib>
#include <cstring>
#include <map>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "core/support/arena.h"
#include "core/support/decimal.h"
#include "core/support/float_format.h"
#include "core/support/hash.h"
#include "core/support/heap.h"
#include "core/support/hex.h"
#include "core/support/map.h"
#include "core/support/rows.h"
#include "core/support/table.h"
#include "gtest/gtest.h"
#include "holm/strings.h"

namespace {

std::string ToString(HolmStr str) { return {str.data, str.size}; }

class Arena : public testing::Test {
 protected:
  void TearDown() override { holm_arena_destroy(arena); }

  HolmArena *arena = holm_arena_create();
};

TEST_F(Arena, GivesAlignedZeroedMemoryOfAnySize) {
  for (size_t size : {1, 7, 100, 40000, 3 << 20, 3}) {
    char *memory = HOLM_NEW(arena, char, size);
    EXPECT_EQ(reinterpret_cast<uintptr_t>(memory) % sizeof(void *), 0U);
    EXPECT_TRUE(std::string(memory, size) == std::string(size, '\0'));
    memset(memory, 0xFF, size);
  }
}

TEST_F(Arena, TakesBackOnlyItsNewestMemory) {
  void *older = holm_arena_take(arena, 16);
  void *newer = holm_arena_take(arena, 16);
  holm_arena_give_back(arena, older, 16);
  holm_arena_give_back(arena, newer, 16);
  EXPECT_EQ(holm_arena_take(arena, 16), newer);
}

TEST_F(Arena, RewindsOnlyWithinAChunk) {
  holm_arena_take(arena, 16);
  const HolmArena start = *arena;
  void *first = holm_arena_take(arena, 16);
  holm_arena_rewind(arena, start);
  EXPECT_EQ(holm_arena_take(arena, 16), first);

  char *large = HOLM_NEW(arena, char, 1 << 20);
  holm_arena_rewind(arena, start);
  large[0] = 1;
  EXPECT_NE(holm_arena_take(arena, 16), first);
}

TEST_F(Arena, KeepsWhatIsInManyChunks) {
  std::vector<size_t *> pieces;
  for (size_t i = 0; i < 800; i++) {
    pieces.push_back(HOLM_NEW(arena, size_t, 8000));
    pieces[i][0] = pieces[i][7999] = i;
  }
  for (size_t i = 0; i < pieces.size(); i++)
    ASSERT_TRUE(pieces[i][0] == i && pieces[i][7999] == i);
}

TEST(Heap, HandsOutNoBlockTwiceAndUsesFreedOnesAgain) {
  std::mt19937 random(1);
  std::map<char *, size_t> live;
  char *highest = nullptr;
  for (int i = 0; i < 20000; i++) {
    if (live.size() == 100) {
      auto old = std::next(live.begin(), static_cast<int>(random() % 100));
      holm_heap_free(old->first, old->second);
      live.erase(old);
    }
    size_t size = (i % 50 ? 1 + random() % 10 : 200) * HOLM_HEAP_BLOCK;
    auto *memory = static_cast<char *>(holm_heap_alloc(size, nullptr));
    auto next = live.lower_bound(memory);
    ASSERT_TRUE(next == live.end() || memory + size <= next->first);
    ASSERT_TRUE(next == live.begin() ||
                std::prev(next)->first + std::prev(next)->second <= memory);
    ASSERT_EQ(holm_heap_at(holm_heap_offset(memory)), memory);
    live[memory] = size;
    highest = std::max(highest, memory);
  }
  EXPECT_LT(highest - holm_heap_base, 256 << 20);
  for (auto [memory, size] : live) holm_heap_free(memory, size);
}

TEST_F(Arena, TwoListsGrowSideBySide) {
  HOLM_LIST(int) often = {};
  HOLM_LIST(int) rarely = {};
  for (int i = 0; i < 5000; i++) {
    HOLM_PUSH(arena, &often, i);
    if (i % 100 == 0) HOLM_PUSH(arena, &rarely, i);
  }
  for (int i = 0; i < 5000; i++) ASSERT_EQ(often.data[i], i);
  for (int i = 0; i < 50; i++) ASSERT_EQ(rarely.data[i], i * 100);
}

TEST_F(Arena, RunsCleanupsOnceAndLatestFirst) {
  std::string log;
  holm_arena_defer(
      arena, [](void *to) { *static_cast<std::string *>(to) += 'a'; }, &log);
  holm_arena_defer(
      arena, [](void *to) { *static_cast<std::string *>(to) += 'b'; }, &log);
  holm_arena_reset(arena);
  holm_arena_reset(arena);
  EXPECT_EQ(log, "ba");
}

TEST_F(Arena, CopiesAndFormatsText) {
  EXPECT_STREQ(holm_arena_copy(arena, {"abcdef", 3}), "abc");
  EXPECT_STREQ(holm_arena_copy(arena, {nullptr, 0}), "");
  EXPECT_STREQ(holm_arena_format(arena, "%s-%d", "x", 42), "x-42");
}

TEST_F(Arena, ExitsCleanlyWhenASizeOverflows) {
  EXPECT_EXIT(holm_arena_alloc(arena, SIZE_MAX / 2, 4),
              testing::ExitedWithCode(1), "out of memory");
}

TEST_F(Arena, ListsKeepTheirItemsAsTheyGrow) {
  HOLM_LIST(int) list = {};
  for (int i = 0; i < 1000; i++) HOLM_PUSH(arena, &list, i);
  for (int i = 999; i >= 0; i--) ASSERT_EQ(HOLM_POP(&list), i);
}

TEST_F(Arena, PushingOntoABorrowedListLeavesItsArrayAlone) {
  int borrowed[] = {1, 2, 3};
  HOLM_LIST(int) list = {borrowed, 2, 0};
  HOLM_PUSH(arena, &list, list.data[0]);
  EXPECT_EQ(std::vector<int>(list.data, list.data + list.size),
            (std::vector<int>{1, 2, 1}));
  EXPECT_EQ(borrowed[2], 3);
}

TEST_F(Arena, MapsHoldTheLatestValueOfEachKey) {
  HolmMap *map = holm_map_create(arena);
  char cells[501];
  for (int i = 0; i < 500; i++) holm_map_set(map, &cells[i], &cells[i]);
  for (int i = 0; i < 500; i++) holm_map_set(map, &cells[i], &cells[i + 1]);
  for (int i = 0; i < 500; i++)
    ASSERT_EQ(holm_map_get(map, &cells[i]), &cells[i + 1]);
  EXPECT_EQ(holm_map_get(map, &cells[500]), nullptr);
}

TEST_F(Arena, KeySetsFindRecordsByTagAndBytes) {
  HolmKeySet *set = holm_key_set_create(arena);
  char name[] = "key";
  HolmKey probe = holm_key(1, holm_str(name));
  ASSERT_EQ(holm_key_set_find(set, &probe), nullptr);
  void *record = holm_key_set_add_new(set, arena, &probe, sizeof probe);
  name[0] = 'h';

  auto find = [&](uint64_t tag, const char *bytes) {
    HolmKey key = holm_key(tag, holm_str(bytes));
    return holm_key_set_find(set, &key);
  };
  EXPECT_EQ(find(1, "key"), record);
  EXPECT_EQ(find(2, "key"), nullptr);
  EXPECT_EQ(find(1, "hey"), nullptr);
}

TEST_F(Arena, TableEntriesStartAtZeroAndNeverMove) {
  HolmTable *table = holm_table_create(arena, sizeof(uint32_t));
  auto entry = [&](HolmIdKind kind, uint32_t id) {
    return static_cast<uint32_t *>(holm_table_at(table, kind, id));
  };
  uint32_t *last = entry(HOLM_ID_OP, UINT32_MAX);
  for (uint32_t id = 0; id < 100000; id += 97) *entry(HOLM_ID_OP, id) = id + 1;
  for (uint32_t id = 0; id < 100000; id += 97) {
    ASSERT_EQ(*entry(HOLM_ID_OP, id), id + 1);
    ASSERT_EQ(*entry(HOLM_ID_VALUE, id), 0U);
  }
  EXPECT_EQ(entry(HOLM_ID_OP, UINT32_MAX), last);
}

TEST_F(Arena, RowsFromAnOlderReleaseGainZeroedFields) {
  const int old_rows[] = {7, 8};
  HolmRows rows = holm_rows_read(arena, HOLM_ROWS(old_rows), 2 * sizeof(int));
  const int *ours = static_cast<const int *>(rows.rows);
  EXPECT_EQ(std::vector<int>(ours, ours + 4), (std::vector<int>{7, 0, 8, 0}));
}

TEST_F(Arena, PathsSplitAtTheirLastSlash) {
  EXPECT_STREQ(holm_path_base("a/b/c.so"), "c.so");
  EXPECT_STREQ(holm_path_dir(arena, "a/b/c.so"), "a/b");
  EXPECT_STREQ(holm_path_dir(arena, "/c.so"), "/");
  EXPECT_STREQ(holm_path_dir(arena, "c.so"), ".");
}

TEST_F(Arena, OnlyTheNearestCloseNameIsSuggested) {
  HolmSuggestion suggestion = {holm_str("inlin"), {}, 0};
  holm_suggestion_offer(&suggestion, holm_str("canonicalize"));
  EXPECT_STREQ(holm_suggestion_hint(arena, &suggestion, "--"), "");
  for (const char *name : {"inliner", "inline", "online"})
    holm_suggestion_offer(&suggestion, holm_str(name));
  EXPECT_STREQ(holm_suggestion_hint(arena, &suggestion, "--"),
               "; did you mean '--inline'?");
}

TEST(Strings, CompareByUnsignedBytesAndThenByLength) {
  EXPECT_LT(holm_str_compare(holm_str("a"), holm_str("ab")), 0);
  EXPECT_GT(holm_str_compare(holm_str("\xFF"), holm_str("ab")), 0);
  EXPECT_LT(holm_str_compare({"a\0b", 3}, {"a\0c", 3}), 0);
  EXPECT_EQ(holm_str_compare({nullptr, 0}, holm_str("")), 0);
}

TEST(Strings, SplitIntoFieldsAndWords) {
  HolmStr rest = holm_str("a,,b");
  for (const char *field : {"a", "", "b", ""})
    EXPECT_EQ(ToString(holm_str_take_until(&rest, ',')), field);
  EXPECT_EQ(ToString(holm_str_trim(holm_str("\t a b \r\n"))), "a b");
  EXPECT_TRUE(holm_words_contain(holm_str(" one  two "), holm_str("two")));
  EXPECT_FALSE(holm_words_contain(holm_str("one two"), holm_str("on")));
  EXPECT_TRUE(holm_words_contain(holm_str("one two"), holm_str("two")));
  EXPECT_FALSE(holm_words_contain(holm_str("one  two"), holm_str("")));
}

TEST(Strings, ReadOnlyWholeIntegersThatFit) {
  int64_t value = 0;
  EXPECT_TRUE(holm_str_to_int(holm_str("-9223372036854775808"), &value));
  EXPECT_EQ(value, INT64_MIN);
  for (const char *bad : {"", "-", "+1", "1x", "9223372036854775808"})
    EXPECT_FALSE(holm_str_to_int(holm_str(bad), &value)) << bad;
}

TEST(Words, CountAndReadDigitsUpToAnyOtherByte) {
  for (size_t count = 0; count < HOLM_WORD_SIZE; count++) {
    for (int other = 0; other < 256; other++) {
      if (other >= '0' && other <= '9') continue;
      std::string text = "90817263";
      text[count] = static_cast<char>(other);
      const uint64_t word = holm_word_load(text.data());
      ASSERT_EQ(holm_word_count_digits(word), count) << other;
      if (count == 0) continue;
      ASSERT_EQ(holm_word_read_digits(word, count), std::stoul(text));
    }
  }
  EXPECT_EQ(holm_word_read_digits(holm_word_load("99999999"), 8), 99999999U);
}

TEST(Words, SplitEachHalfOfANumberIntoItsDigits) {
  for (uint32_t half = 0; half < 10000; half++) {
    const uint32_t number = half * 10000 + (9999 - half);
    const uint64_t text = holm_word_split_digits(number) | holm_word_of('0');
    ASSERT_EQ(holm_word_count_digits(text), 8U);
    ASSERT_EQ(holm_word_read_digits(text, 8), number);
  }
}

TEST(Words, EachByteCountsInAComparisonAndInAHash) {
  std::set<uint64_t> hashes;
  size_t count = 0;
  for (size_t size = 1; size < 50; size++) {
    // Of exact size, so that a sanitizer sees any read beyond it.
    const std::vector<char> plain(size, 'a');
    for (size_t at = 0; at < size; at++, count++) {
      std::vector<char> odd = plain;
      ASSERT_TRUE(holm_bytes_equal({plain.data(), size}, {odd.data(), size}));
      odd[at] = 'b';
      ASSERT_FALSE(holm_bytes_equal({plain.data(), size}, {odd.data(), size}));
      hashes.insert(holm_hash_bytes(HOLM_HASH_SPREAD, HOLM_HASH_OPEN_SECRET,
                                    {odd.data(), size}));
    }
  }
  EXPECT_EQ(hashes.size(), count);
}

struct HexCodec {
  decltype(&holm_hex_encode) encode;
  decltype(&holm_hex_decode) decode;
};

using Hex = testing::TestWithParam<HexCodec>;

INSTANTIATE_TEST_SUITE_P(QuickestAndPortable, Hex,
                         testing::Values(HexCodec{holm_hex_encode,
                                                  holm_hex_decode},
                                         HexCodec{holm_hex_encode_portably,
                                                  holm_hex_decode_portably}));

TEST_P(Hex, EveryByteSurvivesAtEveryLength) {
  std::string bytes;
  std::string expected;
  for (int i = 0; i < 256; i++) {
    bytes += static_cast<char>(i);
    expected += {"0123456789ABCDEF"[i / 16], "0123456789ABCDEF"[i % 16]};
    std::string digits(expected.size(), ' ');
    std::string decoded(bytes.size(), ' ');
    GetParam().encode(bytes.data(), bytes.size(), digits.data());
    ASSERT_EQ(digits, expected);
    ASSERT_TRUE(GetParam().decode(digits.data(), bytes.size(), decoded.data()));
    ASSERT_EQ(decoded, bytes);
  }
}

TEST_P(Hex, ReadsDigitsOfEitherCaseAndNothingElseAtEveryPlace) {
  for (int c = 0; c < 256; c++) {
    for (size_t at = 0; at < 80; at++) {
      std::string digits(80, '0');
      digits[at] = static_cast<char>(c);
      char bytes[40];
      bool is_read = GetParam().decode(digits.data(), sizeof bytes, bytes);
      ASSERT_EQ(is_read, isxdigit(c) != 0) << c;
      if (!is_read) continue;
      ASSERT_EQ(static_cast<uint8_t>(bytes[at / 2]),
                std::stoi(digits.substr(at - at % 2, 2), nullptr, 16));
    }
  }
}

const HolmFloatFormat *Format(const char *name) {
  return holm_float_format_find(holm_str(name));
}

uint64_t Bits(const char *format, double value) {
  return holm_float_from_double(Format(format), value);
}

std::string Text(const char *format, double value) {
  char text[HOLM_NUMBER_TEXT_SIZE];
  return {text, holm_write_float(text, Format(format), Bits(format, value))};
}

TEST(FloatFormats, RoundTiesToEven) {
  EXPECT_EQ(Bits("f16", 2049), Bits("f16", 2048));
  EXPECT_EQ(Bits("f16", 2051), Bits("f16", 2052));
  EXPECT_EQ(Bits("f16", std::ldexp(1, -25)), 0U);
  EXPECT_EQ(Bits("f16", std::ldexp(3, -25)), 2U);
}

TEST(FloatFormats, OverflowToWhatTheyHave) {
  EXPECT_EQ(Bits("f16", 65519), 0x7BFFU);
  EXPECT_EQ(Bits("f16", -65520), 0xFC00U);
  EXPECT_EQ(Bits("f8E4M3FN", 448), 0x7EU);
  EXPECT_EQ(Bits("f8E4M3FN", 1000), 0x7FU);
  EXPECT_EQ(Bits("f8E5M2FNUZ", 1e9), 0x80U);
  EXPECT_EQ(holm_float_to_double(Format("f4E2M1FN"), Bits("f4E2M1FN", 99)), 6);
}

TEST(FloatFormats, KeepNegativeZeroUnlessItMeansNan) {
  EXPECT_EQ(Bits("bf16", -0.0), 0x8000U);
  EXPECT_EQ(Bits("f8E4M3FNUZ", -0.0), 0U);
  EXPECT_TRUE(std::isnan(holm_float_to_double(Format("f8E4M3FNUZ"), 0x80)));
}

TEST(Decimal, WritesIntegersOfEveryLength) {
  char text[HOLM_NUMBER_TEXT_SIZE];
  uint64_t power = 1;
  for (int i = 0; i < 20; i++, power *= 10) {
    for (uint64_t value : {power - 1, power, UINT64_MAX})
      EXPECT_EQ(std::string(text, holm_write_unsigned(text, value)),
                std::to_string(value));
  }
}

TEST(Decimal, WritesTheFirstFormThatReadsBack) {
  EXPECT_EQ(Text("f32", 0.1), "1.000000e-01");
  EXPECT_EQ(Text("f32", -0.0), "-0.000000e+00");
  EXPECT_EQ(Text("f32", 1.0 / 3), "0.333333343");
  EXPECT_EQ(Text("f32", 1e-7 / 3), "3.33333325E-8");
  EXPECT_EQ(Text("f64", 1.0 / 3), "0.33333333333333331");
  EXPECT_EQ(Text("f32", 16777215), "0x4B7FFFFF");
  EXPECT_EQ(Text("f32", INFINITY), "0x7F800000");
}

TEST(Decimal, ReadsAsStrtodDoes) {
  for (const char *text :
       {"0.1,", "1.", "2.5e", "2.5e+x", "1.0E-3>", "9007199254740993.0",
        "1.0e23", "4.9e-324", "1.0e-999", "1.0e999", "0.0e99999999999999999999",
        "123456789012345678901234567890.5"}) {
    char *end = nullptr;
    double expected = strtod(text, &end);
    double value = -1;
    EXPECT_EQ(holm_read_double(text, &value), end) << text;
    EXPECT_EQ(value, expected) << text;
  }
}

}  // namespace
