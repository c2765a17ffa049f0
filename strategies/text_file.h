// Reading a user's file, however their editor saved it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

namespace dicelab {

/// An InputError if the file cannot be read or has more than `most_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t most_bytes);

/// UTF-8 with LF line ends and no byte-order mark, from UTF-8, UTF-16 or Windows-1252 with any line ends. An
/// InputError that gives `name` if the bytes are not text.
std::string decode_text(std::string bytes, std::string_view name);

/// With a space or a hyphen for the characters that word processors and spreadsheets put in their place.
std::string with_plain_spaces(std::string text);

/// CRC-64/XZ in hexadecimal. It tells changed or damaged files, and is no defence against forgery.
std::string digest(std::string_view bytes);

/// The same for bytes that come in pieces.
class Digest {
  public:
    Digest& add(std::string_view bytes);
    std::string text() const;

  private:
    std::uint64_t remainder_ = ~std::uint64_t{0};
};

/// The files of one run. Each is read once, since a pipe such as <(...) cannot be read again.
class InputFiles {
  public:
    /// Relative paths start here, and bots run here. Empty for the current folder.
    std::filesystem::path folder;
    /// Told of each file before it is read, by copies too. It may refuse the file by throwing.
    std::function<void(const std::filesystem::path&)> before_reading;

    /// The digest is kept, so that a later run can tell whether the file changed.
    std::string read(const std::string& path, std::size_t most_bytes);

    /// Gives bytes that the program made itself a name by which they are read like a file.
    void supply(const std::string& name, std::string bytes) { supplied_[name] = std::move(bytes); }

    /// By path, as it was typed.
    const std::map<std::string, std::string>& digests() const { return digests_; }

    void forget_bytes() { contents_ = std::make_shared<Contents>(); }

  private:
    struct Content {
        std::string digest;
        std::string bytes;
    };
    using Contents = std::map<std::filesystem::path, Content>;

    std::shared_ptr<Contents> contents_ = std::make_shared<Contents>();  // copies share them
    std::map<std::string, std::string> digests_;
    std::map<std::string, std::string> supplied_;
};

}  // namespace dicelab
