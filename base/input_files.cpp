#include "base/input_files.h"

#include "base/text_file.h"

namespace dicelab {

std::string InputFiles::read(const std::string& path, std::size_t most_bytes) {
    if (const auto supplied = supplied_.find(path); supplied != supplied_.end()) return supplied->second;
    const std::filesystem::path place = folder / path;
    if (before_reading) before_reading(place);
    if (!contents_->contains(place)) {
        std::string bytes = read_file(place, most_bytes);
        contents_->emplace(place, Content{digest(bytes), std::move(bytes)});
    }
    const Content& content = contents_->at(place);
    digests_[path] = content.digest;
    return content.bytes;
}

}  // namespace dicelab
