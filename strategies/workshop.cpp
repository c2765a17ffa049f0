#include "strategies/workshop.h"

#include "strategies/text_file.h"

namespace dicelab {

void Workshop::warn(const std::string& warning) {
    if (warned_.insert(warning).second) warnings_.push_back(warning);
}

std::string Workshop::read(const std::string& path, std::size_t most_bytes) {
    // Once, since a pipe such as <(...) cannot be read again.
    return *once<std::string>(path, [&] {
        auto bytes = std::make_shared<std::string>(read_file(folder / path, most_bytes));
        digests_[path] = digest(*bytes);
        return bytes;
    });
}

}  // namespace dicelab
