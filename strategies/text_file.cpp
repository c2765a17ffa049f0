#include "strategies/text_file.h"

#include <iconv.h>

#include <array>
#include <boost/crc.hpp>
#include <cerrno>
#include <cstdio>
#include <memory>

#include "sim/interrupt.h"
#include "sim/text.h"

namespace dicelab {
namespace {

using namespace std::string_view_literals;

using Crc = boost::crc_optimal<64, 0x42F0E1EBA9EA3693, ~std::uint64_t{0}, ~std::uint64_t{0}, true, true>;

const char* encoding_of(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32";
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return "UTF-16";
    if (bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0)) return bytes[0] == 0 ? "UTF-16BE" : "UTF-16LE";
    return is_utf8(bytes) ? nullptr : "WINDOWS-1252";
}

std::optional<std::string> to_utf8(std::string bytes, const char* encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
    std::string text(3 * bytes.size(), '\0');
    char* in = bytes.data();
    char* out = text.data();
    std::size_t in_left = bytes.size();
    std::size_t out_left = text.size();
    iconv(converter, &in, &in_left, &out, &out_left);
    iconv_close(converter);
    text.resize(text.size() - out_left);
    return in_left == 0 ? std::optional(std::move(text)) : std::nullopt;
}

void unify_line_ends(std::string& text) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '\r' || text[i + 1] != '\n') text[kept++] = text[i] == '\r' ? '\n' : text[i];
    }
    text.resize(kept);
}

}  // namespace

std::string read_file(const std::filesystem::path& path, std::size_t most_bytes) {
    const auto refuse = [&](const std::string& cause) {
        throw_if_interrupted();
        throw InputError("cannot read {}: {}", quote(path.string()), cause);
    };
    const std::string too_large = fmt::format("it has more than {} bytes, which is the limit", with_commas(most_bytes));
    std::error_code unknown;
    const auto size = std::filesystem::file_size(path, unknown);
    if (!unknown && size > most_bytes) refuse(too_large);
    const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "rbe"), std::fclose);
    if (!file) refuse(std::generic_category().message(errno));
    std::string bytes;
    bytes.reserve(unknown ? 0 : size);
    std::array<char, std::size_t{1} << 16> chunk{};
    while (const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), file.get())) {
        throw_if_interrupted();
        bytes.append(chunk.data(), count);
        if (bytes.size() > most_bytes) refuse(too_large);
    }
    if (std::ferror(file.get()) != 0) refuse(std::generic_category().message(errno));
    return bytes;
}

std::string decode_text(std::string bytes, std::string_view name) {
    if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
        throw InputError("{} is a workbook or an archive; save it as plain text, such as CSV", quote(name));
    }
    const char* encoding = encoding_of(bytes);
    std::optional<std::string> text = encoding == nullptr ? std::move(bytes) : to_utf8(std::move(bytes), encoding);
    if (!text || text->find('\0') != std::string::npos)
        throw InputError("{} is not text, or is cut short; save it as UTF-8", quote(name));
    constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
    while (text->starts_with(kByteOrderMark)) text->erase(0, kByteOrderMark.size());
    // Old DOS programs end a file with Ctrl-Z.
    if (text->ends_with('\x1A')) text->pop_back();
    unify_line_ends(*text);
    return std::move(*text);
}

std::string with_plain_spaces(std::string text) {
    for (const char* space : {"\u00A0", "\u202F", "\u200B", "\uFEFF"}) text = replaced(std::move(text), space, " ");
    return replaced(std::move(text), "\u2212", "-");
}

std::string digest(std::string_view bytes) { return Digest().add(bytes).text(); }

Digest& Digest::add(std::string_view bytes) {
    Crc crc(remainder_);
    crc.process_bytes(bytes.data(), bytes.size());
    remainder_ = crc.get_interim_remainder();
    return *this;
}

std::string Digest::text() const { return fmt::format("{:016x}", Crc(remainder_).checksum()); }

}  // namespace dicelab
