// A sealed binary file holds a line that names its kind, a format version, the length of the body, the body, and a
// CRC-32 of all that. Numbers are little-endian.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>

namespace dicelab {

static_assert(std::endian::native == std::endian::little, "numbers are copied to and from files as they lie in memory");

/// This is several times the largest file that the program writes.
inline constexpr std::size_t kLargestSealedFile = std::size_t{32} << 20;

struct FileKind {
    std::string_view name;    ///< This is a word such as `network`.
    std::uint32_t version;    ///< This one is written. It and all before it, from 1, are read.
    std::string_view remedy;  ///< This sentence says how to get a good file.
};

class BodyWriter {
  public:
    template <class Number>
    void numbers(std::span<const Number> values) {
        bytes_.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
    }

    template <class Number>
    void number(Number value) {
        numbers<Number>({&value, 1});
    }

    void text(std::string_view text);

    /// Returns the whole file.
    std::string seal(const FileKind& kind) const;

  private:
    std::string bytes_;
};

/// Reads the body of a sealed file. Every fault is an InputError that names the file and the cause.
class BodyReader {
  public:
    /// Checks the envelope. `file` must outlive the reader.
    BodyReader(const FileKind& kind, std::string name, std::string_view file);

    template <class Number>
    void numbers(std::span<Number> values) {
        std::memcpy(values.data(), take(values.size_bytes()).data(), values.size_bytes());
    }

    template <class Number>
    Number number() {
        Number value{};
        numbers<Number>({&value, 1});
        return value;
    }

    std::uint32_t version() const { return version_; }
    std::string text();
    void require_end() const;
    [[noreturn]] void refuse(std::string_view cause) const;

  private:
    std::string_view take(std::size_t size);

    FileKind kind_;
    std::string name_;
    std::string_view left_;
    std::uint32_t version_ = 0;
};

/// Returns the checksum with which a sealed file ends.
std::uint32_t checksum_in(std::string_view file);

}  // namespace dicelab
