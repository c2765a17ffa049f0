#include "strategies/workshop.h"

#include "strategies/text_file.h"

namespace dicelab {

void Workshop::warn(const std::string& warning) {
    if (warned_.insert(warning).second) warnings_.push_back(warning);
}

void Workshop::forget_strategies() {
    made_.clear();
    warnings_.clear();
    warned_.clear();
}

void Workshop::release() {
    made_.clear();
    files_ = std::make_shared<Files>();
}

std::string Workshop::read(const std::string& path, std::size_t most_bytes) {
    const std::filesystem::path place = folder / path;
    if (before_reading) before_reading(place);
    if (!files_->contains(place)) {
        std::string bytes = read_file(place, most_bytes);
        std::string sum = digest(bytes);
        files_->emplace(place, std::pair(std::move(sum), std::move(bytes)));
    }
    digests_[path] = files_->at(place).first;
    return files_->at(place).second;
}

}  // namespace dicelab
