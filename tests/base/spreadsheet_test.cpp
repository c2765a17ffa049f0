#include <gtest/gtest.h>

#include "base/errors.h"
#include "strategies/gioul/linear.h"

namespace dicelab::gioul {
namespace {

/// The weights as text, or the error.
std::string read(const std::string& bytes) {
    try {
        std::string text;
        for (const Weight& weight : read_weights("w.csv", bytes))
            text += fmt::format("{}={} ", features()[weight.feature].name, weight.value);
        return text;
    } catch (const InputError& error) {
        return error.what();
    }
}

std::string utf16(std::string_view ascii, bool little) {
    std::string bytes = little ? "\xFF\xFE" : "\xFE\xFF";
    for (const char c : ascii) bytes += little ? std::string{c, '\0'} : std::string{'\0', c};
    return bytes;
}

TEST(Sheets, ReadTheSameHoweverTheyWereSaved) {
    const std::string tabs = "feature\tweight\r\npoints_held\t1.25\r\npips\t-2\r\n";
    const std::string untidy =
        "My 5\" weights, \xE9t\xE9\n\n,,\nNote, WEIGHT ,Feature,\n\"a,\n\"\"b\"\"\",+1.25,Points "
        "Held,\n,,,\nx,-2,PIPS,\n";
    for (const std::string& bytes : std::vector<std::string>{
             "feature,weight\npoints_held,1.25\npips,-2", std::string("\xEF\xBB\xBF") + tabs, utf16(tabs, true),
             utf16(tabs, false), utf16(tabs, true).substr(2), "feature,weight\rpoints_held,1.25\rpips,-2\r",
             "sep=;\nfeature;weight\npoints_held;1,25\npips;-2,0\n", "feature;weight\npoints_held;1,250\npips;-2,000\n",
             "\"feature\", \"weight\"\n \"points_held\" , \"1,25\"\npips,\"-2\"\n", untidy,
             "note,feature,weight\n# 1,points_held,1.25\n#2,pips,-2\n# end",
             "feature,weight\n# mine\npoints-held,125e-2\nfeature,weight\npips,-2\n"}) {
        EXPECT_EQ(read(bytes), "points_held=1.25 pips=-2 ") << bytes;
    }
    EXPECT_EQ(read("feature;weight\npips;\u22121.234,5\n"), "pips=-1234.5 ");
}

TEST(Sheets, NameTheFileTheLineAndTheCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "w.csv, line 1: there is no header"},
        {"title\nfeature,value\n", "line 2: there is no header"},
        {"feature,weight\n", "line 1: no row"},
        {"feature,weight,Weight\npips,1,2", "line 1: the column weight is there twice"},
        {"feature,weight\npips,1\n\nPips,2", "line 4: pips is already on line 2"},
        {"feature,weight\npips,", "line 2: the weight is missing"},
        {"feature,weight\n,1", "line 2: the feature is missing"},
        {"feature,weight\npisp,1", "Did you mean 'pips'"},
        {"feature,weight\npips,nan", "is no number"},
        {"feature,weight\npips,1.2.3", "is no number"},
        {"feature,weight\npips,0,5", "line 2: 0,5 may be"},
        {"feature,weight\npips,\"1,500\"", "decimals or thousands"},
        {"feature,weight\n\"pips,1\n", "line 2: a quote is never closed"},
        {"feature,weight\npips,1\n#REF!,5", "line 3: unknown feature"},
        {"PK\3\4", "workbook"}};
    for (const auto& [bytes, phrase] : cases) EXPECT_NE(read(bytes).find(phrase), std::string::npos) << read(bytes);
}

}  // namespace
}  // namespace dicelab::gioul
