#include "base/portable_math.h"

#include <gtest/gtest.h>
#include <boost/multiprecision/cpp_bin_float.hpp>
#include <random>

namespace dicelab {
namespace {

TEST(PortableMath, GivesTheNearestDouble) {
    using Long = boost::multiprecision::cpp_bin_float_50;
    std::mt19937_64 bits(1);
    const auto between = [&](double least, double most) {
        return least + (most - least) * static_cast<double>(bits() >> 11) * 0x1p-53;
    };
    for (int i = 0; i < 1000; ++i) {
        const double x = between(-1, 1) * std::array{700.0, 10.0, 1e-3}[i % 3];
        const double base = std::array{between(0, 1e6), between(0, 3), 1 + between(-1e-3, 1e-3)}[i % 3];
        const double exponent = between(-20, 20);
        EXPECT_EQ(portable_exp(x), exp(Long(x)).convert_to<double>()) << x;
        EXPECT_EQ(portable_log(base), log(Long(base)).convert_to<double>()) << base;
        EXPECT_EQ(portable_pow(base, exponent), pow(Long(base), Long(exponent)).convert_to<double>()) << base;
    }
}

TEST(PortableMath, IsExactWhereItCanBe) {
    for (int base = -30; base <= 30; ++base) {
        double power = 1;
        for (int exponent = 0; exponent <= 10; ++exponent, power *= base)
            EXPECT_EQ(portable_pow(base, exponent), power);
        EXPECT_EQ(portable_pow(base * base, 0.5), std::abs(base));
    }
    EXPECT_EQ(portable_pow(2, -3), 0.125);
    EXPECT_EQ(portable_exp(0), 1);
    EXPECT_EQ(portable_log(1), 0);
}

TEST(PortableMath, KnowsTheEndsOfItsRange) {
    constexpr double kInfinity = std::numeric_limits<double>::infinity();
    EXPECT_EQ(portable_exp(1000), kInfinity);
    EXPECT_EQ(portable_exp(-kInfinity), 0);
    EXPECT_EQ(portable_log(0), -kInfinity);
    EXPECT_EQ(portable_pow(0, -1), kInfinity);
    EXPECT_EQ(portable_pow(1, 1e300), 1);
    EXPECT_EQ(portable_pow(0.5, 1e300), 0);
    EXPECT_TRUE(std::isnan(portable_log(-1)));
    EXPECT_TRUE(std::isnan(portable_pow(-8, 1.0 / 3)));
}

}  // namespace
}  // namespace dicelab
