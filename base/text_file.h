// These functions read a user's file, however their editor saved it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

namespace dicelab {

/// Throws an InputError if the file cannot be read or has more than `most_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t most_bytes);

/// Converts UTF-8, UTF-16 or Windows-1252 with any line ends to UTF-8 with LF line ends and no byte-order mark. Throws
/// an InputError that gives `name` if the bytes are not text.
std::string decode_text(std::string bytes, std::string_view name);

/// Returns the text with a space or a hyphen for the characters that word processors and spreadsheets put in their
/// place.
std::string with_plain_spaces(std::string text);

/// Returns the CRC-64/XZ in hexadecimal. It detects changed or damaged files, and is no defence against forgery.
std::string digest(std::string_view bytes);

/// Computes the same digest for bytes that come in pieces.
class Digest {
  public:
    Digest& add(std::string_view bytes);
    std::string text() const;

  private:
    std::uint64_t remainder_ = ~std::uint64_t{0};
};

}  // namespace dicelab
