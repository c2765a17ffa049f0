#include <gtest/gtest.h>

#include <filesystem>

#include "base/text_file.h"
#include "tests/fuzz/parsers.h"

namespace dicelab {
namespace {

TEST(Parsers, AcceptOrRefuseEachKeptInputAsItsNameSays) {
    int inputs = 0;
    for (const auto& file : std::filesystem::recursive_directory_iterator(DICELAB_SOURCE_DIR "/tests/fuzz/inputs")) {
        if (!file.is_regular_file()) continue;
        ++inputs;
        const std::filesystem::path& path = file.path();
        EXPECT_EQ(feed_parser(path.parent_path().filename(), read_file(path, 1 << 20)),
                  path.filename().string().starts_with("good"))
            << path;
    }
    EXPECT_GE(inputs, 10);
}

}  // namespace
}  // namespace dicelab
