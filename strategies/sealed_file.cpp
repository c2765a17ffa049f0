#include "strategies/sealed_file.h"

#include <boost/crc.hpp>

#include "base/errors.h"
#include "base/text.h"

namespace dicelab {
namespace {

std::string first_line(const FileKind& kind) { return fmt::format("dicelab {}\n", kind.name); }

std::uint32_t checksum(std::string_view bytes) {
    boost::crc_32_type crc;
    crc.process_bytes(bytes.data(), bytes.size());
    return crc.checksum();
}

}  // namespace

void BodyWriter::text(std::string_view text) {
    number(static_cast<std::uint32_t>(text.size()));
    bytes_ += text;
}

std::string BodyWriter::seal(const FileKind& kind) const {
    BodyWriter file;
    file.bytes_ = first_line(kind);
    file.number(kind.version);
    file.text(bytes_);
    file.number(checksum(file.bytes_));
    return file.bytes_;
}

BodyReader::BodyReader(const FileKind& kind, std::string name, std::string_view file)
    : kind_(kind), name_(std::move(name)), left_(file) {
    constexpr std::size_t kWord = sizeof(std::uint32_t);
    const std::string line = first_line(kind);
    if (file.empty()) refuse("it is empty");
    if (!line.starts_with(file.substr(0, line.size()))) refuse(fmt::format("it is not a dicelab {} file", kind.name));
    if (file.size() < line.size() + 2 * kWord) refuse("it is cut short within its header");
    take(line.size());
    version_ = number<std::uint32_t>();
    if (version_ < 1 || version_ > kind.version)
        refuse(
            fmt::format("it has format version {}, and this program reads up to version {}", version_, kind.version));
    const std::size_t length = number<std::uint32_t>();
    if (const std::size_t whole = line.size() + length + 3 * kWord; file.size() != whole) {
        refuse(fmt::format("it is {}, with {} bytes where its header says {}",
                           file.size() < whole ? "cut short" : "too long", with_commas(file.size()),
                           with_commas(whole)));
    }
    const std::string_view body = take(length);
    if (number<std::uint32_t>() != checksum_in(file)) {
        refuse("it is damaged: its checksum does not match its contents");
    }
    left_ = body;
}

std::string BodyReader::text() { return std::string(take(number<std::uint32_t>())); }

void BodyReader::require_end() const {
    if (!left_.empty()) refuse("it holds more than its format version has");
}

void BodyReader::refuse(std::string_view cause) const {
    throw InputError("cannot use the {} {}: {}. {}", kind_.name, quote(name_), cause, kind_.remedy);
}

std::string_view BodyReader::take(std::size_t size) {
    if (size > left_.size()) refuse("it holds less than its format version has");
    const std::string_view taken = left_.substr(0, size);
    left_.remove_prefix(size);
    return taken;
}

std::uint32_t checksum_in(std::string_view file) {
    return checksum(file.substr(0, file.size() - sizeof(std::uint32_t)));
}

}  // namespace dicelab
