#include "base/text.h"

#include <gtest/gtest.h>

#include "sim/schedule.h"

namespace dicelab {
namespace {

TEST(Counts, AreReadAsPeopleWriteThem) {
    const std::vector<std::pair<std::string, std::uint64_t>> cases{
        {"2500000", 2'500'000}, {"2.5M", 2'500'000}, {"1e9", 1'000'000'000},
        {"10k", 10'000},        {"1_000", 1000},     {"010", 10},
        {"1.50K", 1500},        {"2.5e+3", 2500},    {"1e15", kMostGames}};
    for (const auto& [text, value] : cases) EXPECT_EQ(parse_count("n", text, kMostGames), value) << text;
}

TEST(Counts, RefuseWhatIsNoWholeNumberInRange) {
    for (const char* text : {"0", "-5", "1e30", "ten", "", "_", "k", ".k", "1.5", "1.000", "1,000", "1.0001k", "1e",
                             "e5", "1e-3", "0x10", "nan", "1000000000000001", "18446744073709551617"}) {
        EXPECT_THROW(parse_count("n", text, kMostGames), InputError) << text;
    }
}

TEST(Names, IgnoreCaseAndTheKindOfDash) {
    const std::vector<std::string> known{"run-for-it", "gioul"};
    EXPECT_EQ(find_name("Run_For_IT", known), 0U);
    EXPECT_EQ(suggestion("goul", known), " Did you mean 'gioul'?");
    EXPECT_EQ(suggestion("chess", known), "");
}

TEST(Text, IsMadeSafeForATerminal) {
    EXPECT_EQ(printable("a\x1b[2J\n\xff é"), "a\\x1b[2J\\n\\xff é");
    EXPECT_EQ(printable("\xc2\x9b-\xe2\x80\xae-\xe2\x80\xac"), "\\u009b-\\u202e-\\u202c");
    EXPECT_FALSE(is_utf8("\xed\xa0\x80"));
    EXPECT_TRUE(is_utf8("🎲"));
    EXPECT_FALSE(is_utf8("\xc0\xaf"));
    EXPECT_EQ(printable("\xf0\x9f\x8e!"), "\\xf0\\x9f\\x8e!");
    EXPECT_EQ(without_controls("a\t\x07\xe2\x82"), "a\t\\x07\\xe2\\x82");
}

TEST(Text, IsCutUpAndPutTogether) {
    using Pieces = std::vector<std::string_view>;
    EXPECT_EQ(trim(" \t\r\n"), "");
    EXPECT_EQ(split("", ","), Pieces{""});
    EXPECT_EQ(split(" a b ;,c,", ",;"), (Pieces{"a b", "", "c", ""}));
    EXPECT_EQ(join(strings_of(words(" a\t b ")), ", "), "a, b");
    EXPECT_EQ(replaced("aaa-a", "aa", "aaa"), "aaaa-a");
}

}  // namespace
}  // namespace dicelab
