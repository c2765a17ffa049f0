#include "base/text_file.h"

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

#include <array>
#include <boost/crc.hpp>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <utility>

#include "base/interrupt.h"
#include "base/text.h"

namespace dicelab {
namespace {

using Crc = boost::crc_optimal<64, 0x42F0E1EBA9EA3693, ~std::uint64_t{0}, ~std::uint64_t{0}, true, true>;

/// Returns the form of Unicode that ICU recognises, or else Windows-1252, which is the only other encoding that the
/// manual promises. ICU's ranking of the others rests on the frequency of letters in prose, and it would put them above
/// UTF-8 in an English text with one accent.
std::string encoding_of(std::string_view bytes, UErrorCode& status) {
    constexpr int kLeastConfidence = 50;
    const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
    ucsdet_setText(detector.getAlias(), bytes.data(), static_cast<std::int32_t>(bytes.size()), &status);
    std::int32_t count = 0;
    const UCharsetMatch** matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
    for (const UCharsetMatch* match : std::span(matches, count)) {
        std::string name = ucsdet_getName(match, &status);
        if (name.starts_with("UTF-") && ucsdet_getConfidence(match, &status) >= kLeastConfidence) return name;
    }
    return "windows-1252";
}

/// Returns nothing if the bytes are damaged or end within a character.
std::optional<std::string> to_utf8(std::string_view bytes) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUConverterPointer converter(ucnv_open(encoding_of(bytes, status).c_str(), &status));
    ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
    const icu::UnicodeString decoded(bytes.data(), static_cast<std::int32_t>(bytes.size()), converter.getAlias(),
                                     status);
    if (status == U_MEMORY_ALLOCATION_ERROR) throw std::bad_alloc();
    if (U_FAILURE(status) != 0) return std::nullopt;
    std::string text;
    decoded.toUTF8String(text);
    return text;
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
    std::optional<std::string> text = to_utf8(std::exchange(bytes, {}));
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
