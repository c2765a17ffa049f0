#include "base/text_file.h"

#include <gtest/gtest.h>

#include "base/errors.h"

namespace dicelab {
namespace {

using namespace std::string_literals;

TEST(TextFiles, KeepOneAccentInEnglishProse) {
    const std::string prose = "# This is the one that the others in the study are to be rated against, and it is ";
    EXPECT_EQ(decode_text(prose + "Zoë's", "a"), prose + "Zoë's");
    EXPECT_EQ(decode_text(prose + "Zo\xEB\x92s", "a"), prose + "Zoë’s");
}

TEST(TextFiles, NeedNoWordsToShowTheirEncoding) {
    EXPECT_EQ(decode_text("", "a"), "");
    EXPECT_EQ(decode_text("61", "a"), "61");
    EXPECT_EQ(decode_text("6\xA0-1\r\n", "a"), "6\u00A0-1\n");
    EXPECT_EQ(decode_text("\xFF\xFE-\0"s, "a"), "-");
    EXPECT_EQ(decode_text("\xFE\xFF\0-"s, "a"), "-");
    EXPECT_EQ(decode_text("\xFF\xFE\0\0-\0\0\0"s, "a"), "-");
}

TEST(TextFiles, AreRefusedIfTheyAreCutShortOrBinary) {
    EXPECT_THROW(decode_text("\xFF\xFE-\0-"s, "a"), InputError);
    EXPECT_THROW(decode_text("\x89PNG\r\n\x1a\n\0\0\0\r"s, "a"), InputError);
}

}  // namespace
}  // namespace dicelab
