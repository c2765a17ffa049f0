#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>

namespace dicelab {

/// Reads the files of one run. Each is read once, since a pipe such as <(...) cannot be read again.
class InputFiles {
  public:
    /// Relative paths start here, and bots run here. It is empty for the current folder.
    std::filesystem::path folder;
    /// This is called with each file before it is read, also by copies of this object. It may refuse the file by
    /// throwing.
    std::function<void(const std::filesystem::path&)> before_reading;

    /// Returns the bytes of a file, and keeps their digest so that a later run can tell whether the file changed.
    std::string read(const std::string& path, std::size_t most_bytes);

    /// Gives bytes that the program made itself a name by which they are read like a file.
    void supply(const std::string& name, std::string bytes) { supplied_[name] = std::move(bytes); }

    /// Returns the digest of each file that was read, by its path as it was typed.
    const std::map<std::string, std::string>& digests() const { return digests_; }

    void forget_bytes() { contents_ = std::make_shared<Contents>(); }

  private:
    struct Content {
        std::string digest;
        std::string bytes;
    };
    using Contents = std::map<std::filesystem::path, Content>;

    std::shared_ptr<Contents> contents_ = std::make_shared<Contents>();  // Copies of this object share them.
    std::map<std::string, std::string> digests_;
    std::map<std::string, std::string> supplied_;
};

}  // namespace dicelab
