// UTF-8, and showing a user's text safely.
#include <algorithm>

#include <fmt/format.h>
#include "sim/text.h"

namespace dicelab {
namespace {

constexpr std::size_t kLongestQuote = 160;

/// The bytes in the UTF-8 character that opens `text`, or 0 if there is none (RFC 3629, section 4).
std::size_t character_size(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text.front());
    if (lead < 0x80) return 1;
    const std::size_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC2 || lead > 0xF4 || text.size() < size) return 0;
    unsigned least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    unsigned most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    for (const char next : text.substr(1, size - 1)) {
        if (static_cast<unsigned char>(next) < least || static_cast<unsigned char>(next) > most) return 0;
        least = 0x80;
        most = 0xBF;
    }
    return size;
}

/// Of one whole character.
char32_t code_point(std::string_view character) {
    const auto lead = static_cast<unsigned char>(character.front());
    char32_t code = character.size() == 1 ? lead : lead & (0x7F >> character.size());
    for (const char next : character.substr(1)) code = code << 6 | (next & 0x3F);
    return code;
}

/// The C1 controls, the separators of lines and paragraphs, and whatever changes the direction of text.
bool steers_terminal(char32_t code) {
    return (code >= 0x80 && code <= 0x9F) || code == 0x61C || code == 0x200E || code == 0x200F ||
           (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

/// What it is, and the cure; or null.
const char* lookalike(char32_t code) {
    if (code == 0xA0 || code == 0x2007 || code == 0x202F) return "a no-break space; type an ordinary space";
    if ((code >= 0x2000 && code <= 0x200A) || code == 0x3000) return "a typographic space; type an ordinary one";
    if ((code >= 0x200B && code <= 0x200D) || code == 0x2060 || code == 0xFEFF)
        return "an invisible character; delete it";
    if (code >= 0x2018 && code <= 0x201F) return "a typographic quote; type a straight one";
    return nullptr;
}

}  // namespace

bool is_utf8(std::string_view text) {
    while (!text.empty()) {
        const std::size_t size = character_size(text);
        if (size == 0) return false;
        text.remove_prefix(size);
    }
    return true;
}

std::string printable(std::string_view text) {
    std::string shown;
    while (!text.empty()) {
        const std::size_t size = character_size(text);
        const auto byte = static_cast<unsigned char>(text.front());
        if (byte == '\n') {
            shown += "\\n";
        } else if (size == 0 || byte < ' ' || byte == 0x7F) {
            shown += fmt::format("\\x{:02x}", byte);
        } else if (const char32_t code = code_point(text.substr(0, size)); steers_terminal(code)) {
            shown += fmt::format("\\u{:04x}", std::uint32_t{code});
        } else {
            shown += text.substr(0, size);
        }
        text.remove_prefix(std::max<std::size_t>(size, 1));
    }
    return shown;
}

std::string without_controls(std::string_view text) {
    std::string shown;
    while (!text.empty()) {
        const std::size_t size = character_size(text);
        const std::string_view character = text.substr(0, std::max<std::size_t>(size, 1));
        const char32_t code = size == 0 ? 0 : code_point(character);
        const bool is_control =
            code < ' ' ? code != '\t' && code != '\n' && code != '\r' : code >= 0x7F && code <= 0x9F;
        is_control ? shown += printable(character) : shown += character;
        text.remove_prefix(character.size());
    }
    return shown;
}

std::string quote(std::string_view text) {
    return fmt::format("'{}{}'", printable(text.substr(0, kLongestQuote)), text.size() > kLongestQuote ? "..." : "");
}

std::string describe_lookalike(std::string_view text) {
    for (std::size_t size = 0; !text.empty(); text.remove_prefix(std::max<std::size_t>(size, 1))) {
        size = character_size(text);
        const char32_t code = size == 0 ? 0 : code_point(text.substr(0, size));
        if (const char* what = lookalike(code)) return fmt::format("U+{:04X}, {}", std::uint32_t{code}, what);
    }
    return "";
}

}  // namespace dicelab
