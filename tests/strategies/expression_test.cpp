#include "strategies/expression.h"

#include <gtest/gtest.h>
#include <cmath>
#include <numeric>

#include "base/errors.h"
#include "strategies/columns.h"

namespace dicelab {
namespace {

double value_of(const std::string& text) {
    const std::vector<HelpEntry> variables{{"x", ""}, {"zero_count", ""}};
    return Expression(text, variables).evaluate(std::array{3, 0});
}

std::string error_of(const std::string& text) {
    try {
        value_of(text);
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

TEST(Expressions, MeanWhatTheySay) {
    const std::vector<std::pair<std::string, double>> cases{
        {"1 + 2*X^2", 19},
        {"-x^2", -9},
        {"2^3^2", 512},
        {"2^-1*4", 2},
        {"!x*0 + !-x", 0},
        {"8 / 2 / 2 - 1 - 1", 0},
        {"x ? 0 ? 1 : 2 : 3", 2},
        {"log(exp(2)) + sqrt(x^2) + 0.5^2", 5.25},
        {"x-1", 2},
        {"--x", 3},
        {"1 - -+-x", -2},
        {"1e-1*10", 1},
        {".5*x", 1.5},
        {"x > 1 AND x < 5", 1},
        {"0.5 && 1", 1},
        {"0 or x == 3", 1},
        {"not x > 5", 1},
        {"not x > 5 and 0", 0},
        {"not not x", 1},
        {"10 * !(x > 5) + 5", 15},
        {"x != 3 || !zero_count", 1},
        {"(1 < x) < 5", 1},
        {"x > 2 ? 7 : 8", 7},
        {"not x ? 7 : x < 2 ? 8 : 9", 9},
        {"min(x, 2, 5) + max (x, 4)", 6},
        {"floor(7 / 2) + ceil(0.1) + round(2.5) + abs(-1) + sign(-x)", 7},
        {"-7 % x", 2},
        {"zero_count > 0 and 1 / zero_count > 2", 0},
        {"zero_count == 0 or 1 / zero_count", 1},
        {"zero_count ? 1 / zero_count : 4", 4}};
    for (const auto& [text, value] : cases) EXPECT_DOUBLE_EQ(value_of(text), value) << text;
}

TEST(Expressions, GiveEachRowOfAColumnItsOwnValue) {
    const std::vector<HelpEntry> variables{{"unused", ""}, {"x", ""}};
    const Expression expression("x < 9 or x % 2 ? max(x, 4)^2 : 1 / (x - 20)", variables);
    Calculation::Columns columns(expression.calculation(), 40);
    EXPECT_EQ(columns.variable(0), nullptr);
    std::iota(columns.variable(1), columns.variable(1) + 37, 0);
    const auto results = columns.results(37);
    for (int x = 0; x < 37; ++x)
        EXPECT_TRUE(x == 20 ? std::isnan(results[x]) : results[x] == expression.evaluate(std::array{0, x})) << x;
}

TEST(Expressions, RoundAsTheLibraryDoes) {
    const std::vector<HelpEntry> variables{{"x", ""}};
    for (const double size :
         {0.0, 1e-300, 0x1.fffffffffffffp-2, 0.5, 1.0, 1.5, 2.5, 7.3, 0x1p52 - 0.5, 0x1p52 + 1, 1e300}) {
        for (const double x : {size, -size}) {
            EXPECT_EQ(Expression("floor(x)", variables).evaluate_reals({&x, 1}), std::floor(x)) << x;
            EXPECT_EQ(Expression("ceil(x)", variables).evaluate_reals({&x, 1}), std::ceil(x)) << x;
            EXPECT_EQ(Expression("round(x)", variables).evaluate_reals({&x, 1}), std::round(x)) << x;
        }
    }
}

TEST(Expressions, SayWhatToWrite) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"x = 15", "write '=='"},
        {"x => 1", "write '>='"},
        {"x >= 15,5", "with a point"},
        {"(x > 1,5)", "with a point"},
        {"1 < x < 5", "1 < x and x < 5"},
        {"1 < x + (2) < 5", "chains"},
        {"zero_cont", "Did you mean 'zero_count'"},
        {"2x", "2*x"},
        {"x x", "an operator"},
        {"x >", "ends where"},
        {"(x", "never closed"},
        {"x)", "closes nothing"},
        {"abs x", "brackets after abs"},
        {"x : 1", "no '?'"},
        {"min(x ? 1, 2)", "no ':'"},
        {"x ? 1", "cannot be read"},
        {"abs(1, 2)", "cannot be read"},
        {"x ≥ 2", "no operator"},
        {"1 / zero_count", "at zero_count=0"},
        {"x / zero_count > 1", "no number"},
        {"sqrt(-x) ? 1 : 0", "no number"},
        {"min(1, 1 / 0)", "no number"},
        {std::string(51, '(') + "1" + std::string(51, ')'), "50 levels"},
        {std::string(2001, '1'), "limit is 2000"}};
    for (const auto& [text, phrase] : cases)
        EXPECT_NE(error_of(text).find(phrase), std::string::npos) << text << ": " << error_of(text);
}

}  // namespace
}  // namespace dicelab
