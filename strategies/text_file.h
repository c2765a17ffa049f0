// Reading a user's file, however their editor saved it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace dicelab {

/// An InputError if the file cannot be read or has more than `most_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t most_bytes);

/// UTF-8 with LF line ends and no byte-order mark, from UTF-8, UTF-16 or Windows-1252 with any line ends. An
/// InputError that gives `name` if the bytes are not text.
std::string decode_text(std::string bytes, std::string_view name);

/// CRC-64/XZ in hexadecimal. It tells changed or damaged files, and is no defence against forgery.
std::string digest(std::string_view bytes);

}  // namespace dicelab
