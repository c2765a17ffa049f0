// This file reads UTF-8, and shows a user's text safely.
#include <unicode/utf8.h>

#include <fmt/format.h>
#include "base/text.h"

namespace dicelab {
namespace {

constexpr std::size_t kLongestQuote = 160;

struct Character {
    std::string_view bytes;
    UChar32 code;  ///< This is negative if the bytes are not UTF-8.
};

/// Removes the first character from `text`, which must not be empty, and returns it.
Character take_character(std::string_view& text) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
    const std::size_t length = text.size();
    std::size_t size = 0;
    UChar32 code = 0;
    U8_NEXT(bytes, size, length, code);
    const Character character{text.substr(0, size), code};
    text.remove_prefix(size);
    return character;
}

/// Returns whether this is a C1 control, a separator of lines or paragraphs, or a change of the text's direction.
bool steers_terminal(UChar32 code) {
    return (code >= 0x80 && code <= 0x9F) || code == 0x61C || code == 0x200E || code == 0x200F ||
           (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

/// Returns what a lookalike character is and how to replace it, or null for any other character.
const char* lookalike(UChar32 code) {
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
        if (take_character(text).code < 0) return false;
    }
    return true;
}

std::string printable(std::string_view text) {
    std::string shown;
    while (!text.empty()) {
        const auto [bytes, code] = take_character(text);
        if (code == '\n') {
            shown += "\\n";
        } else if (code < ' ' || code == 0x7F) {
            for (const char byte : bytes) shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
        } else if (steers_terminal(code)) {
            shown += fmt::format("\\u{:04x}", code);
        } else {
            shown += bytes;
        }
    }
    return shown;
}

std::string without_controls(std::string_view text) {
    std::string shown;
    while (!text.empty()) {
        const auto [bytes, code] = take_character(text);
        const bool is_control =
            code < ' ' ? code != '\t' && code != '\n' && code != '\r' : code >= 0x7F && code <= 0x9F;
        is_control ? shown += printable(bytes) : shown += bytes;
    }
    return shown;
}

std::string quote(std::string_view text) {
    return fmt::format("'{}{}'", printable(text.substr(0, kLongestQuote)), text.size() > kLongestQuote ? "..." : "");
}

std::string describe_lookalike(std::string_view text) {
    while (!text.empty()) {
        const UChar32 code = take_character(text).code;
        if (const char* what = lookalike(code)) return fmt::format("U+{:04X}, {}", code, what);
    }
    return "";
}

}  // namespace dicelab
