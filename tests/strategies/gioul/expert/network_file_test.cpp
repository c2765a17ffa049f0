#include "strategies/gioul/expert/network_file.h"

#include <gtest/gtest.h>

#include "base/errors.h"
#include "strategies/gioul/expert/embedded.h"

namespace dicelab::gioul {
namespace {

testing::AssertionResult refused(std::string_view bytes, std::string_view cause) {
    try {
        parse_network("mine.net", bytes);
    } catch (const InputError& error) {
        const std::string_view message = error.what();
        if (message.find(cause) != message.npos && message.find("mine.net") != message.npos) {
            return testing::AssertionSuccess();
        }
        return testing::AssertionFailure() << message;
    }
    return testing::AssertionFailure() << "it was accepted";
}

TEST(NetworkFile, IsWrittenAsItWasRead) {
    for (const std::string_view bytes : {embedded::gioul(), embedded::gul_bara()}) {
        EXPECT_TRUE(to_bytes(*parse_network("expert", bytes)) == bytes);
        EXPECT_LT(bytes.size(), 2'000'000);
    }
}

TEST(NetworkFile, IsRefusedWithTheCause) {
    const std::string good(embedded::gioul());
    const auto changed = [&](std::size_t place) {
        std::string bytes = good;
        bytes[place] ^= 2;
        return bytes;
    };
    EXPECT_TRUE(refused("", "empty"));
    EXPECT_TRUE(refused("feature,weight\npips,1\n", "not a dicelab network"));
    EXPECT_TRUE(refused(good.substr(0, 18), "cut short"));
    EXPECT_TRUE(refused(good.substr(0, good.size() - 1), "cut short"));
    EXPECT_TRUE(refused(good + "\n", "too long"));
    EXPECT_TRUE(refused(changed(good.find('\n') + 2), "format version 514"));
    EXPECT_TRUE(refused(changed(good.find("pass=all")), "checksum"));
    EXPECT_TRUE(refused(changed(good.size() / 2), "checksum"));
}

TEST(NetworkFile, RefusesWeightsThatCouldOverflow) {
    const auto network = std::make_unique<Network>();
    network->weights.heads[3].hidden[7] = kLargestNetworkWeight + 1;
    EXPECT_TRUE(refused(to_bytes(*network), "too large"));
}

}  // namespace
}  // namespace dicelab::gioul
