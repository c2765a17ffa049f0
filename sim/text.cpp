#include "sim/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

#include "sim/errors.h"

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

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
        }
    }
    return row.back();
}

/// Works on the digits, since a double would round counts above 2^53 and let 1.0000000001k through.
std::optional<std::uint64_t> to_count(std::string_view text) {
    constexpr std::string_view kSuffixes = "kmgt";
    constexpr std::uint64_t kLargestExponent = 30;
    std::string digits = canonical_name(text);
    if (text.find('-') != std::string_view::npos || digits.empty()) return std::nullopt;
    std::erase(digits, '-');
    std::uint64_t zeros = 0;
    if (const auto e = digits.find('e'); e != std::string::npos) {
        const auto exponent = to_whole(digits.substr(e + (digits[e + 1] == '+' ? 2 : 1)));
        if (!exponent || *exponent > kLargestExponent) return std::nullopt;
        zeros = *exponent;
        digits.resize(e);
    } else if (const auto suffix = digits.empty() ? std::string::npos : kSuffixes.find(digits.back());
               suffix != std::string::npos) {
        zeros = 3 * (suffix + 1);
        digits.pop_back();
    }
    if (const auto point = digits.find('.'); point != std::string::npos) {
        // A bare "1.000" is a thousand to half the world.
        if (zeros == 0) return std::nullopt;
        while (digits.back() == '0') digits.pop_back();
        const std::size_t decimals = digits.size() - point - 1;
        if (decimals > zeros) return std::nullopt;
        zeros -= decimals;
        digits.erase(point, 1);
    }
    return digits.empty() ? std::nullopt : to_whole(digits + std::string(zeros, '0'));
}

}  // namespace

std::string_view trim(std::string_view text) {
    const auto first = text.find_first_not_of(kSpaces);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(kSpaces) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    for (;;) {
        const auto end = text.find_first_of(separators);
        pieces.push_back(trim(text.substr(0, end)));
        if (end == std::string_view::npos) return pieces;
        text.remove_prefix(end + 1);
    }
}

std::vector<std::string_view> words(std::string_view text, std::string_view separators) {
    auto pieces = split(text, separators);
    std::erase(pieces, std::string_view{});
    return pieces;
}

std::string join(std::span<const std::string> pieces, std::string_view separator) {
    std::string text;
    for (const auto& piece : pieces) {
        if (&piece != pieces.data()) text += separator;
        text += piece;
    }
    return text;
}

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

std::string with_commas(std::uint64_t number) {
    std::string text = std::to_string(number);
    for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
    return text;
}

std::string canonical_name(std::string_view name) {
    std::string result(trim(name));
    for (char& letter : result) {
        if (letter == '_') letter = '-';
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return result;
}

std::optional<std::size_t> find_name(std::string_view name, std::span<const std::string> known) {
    const std::string wanted = canonical_name(name);
    for (std::size_t i = 0; i < known.size(); ++i) {
        if (canonical_name(known[i]) == wanted) return i;
    }
    return std::nullopt;
}

std::string suggestion(std::string_view name, std::span<const std::string> known) {
    if (const std::string odd = describe_lookalike(name); !odd.empty()) return fmt::format(" It has {}.", odd);
    const std::string wanted = canonical_name(name.substr(0, kLongestQuote));
    std::size_t best = std::max<std::size_t>(2, wanted.size() / 2) + 1;
    std::string text;
    for (const auto& candidate : known) {
        const std::string other = canonical_name(candidate);
        const bool shortened = wanted.size() >= 3 && other.starts_with(wanted);
        const std::size_t distance = shortened ? 1 : edit_distance(wanted, other);
        if (distance >= best) continue;
        best = distance;
        text = fmt::format(" Did you mean '{}'?", candidate);
    }
    return text;
}

std::size_t require_name(std::string_view what, std::string_view name, std::span<const std::string> known) {
    if (const auto found = find_name(name, known)) return *found;
    throw InputError("unknown {} {}.{} Accepted: {}", what, quote(name), suggestion(name, known), join(known, ", "));
}

std::optional<std::uint64_t> to_whole(std::string_view text) {
    text = trim(text);
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return value;
}

std::optional<double> to_real(std::string_view text) {
    text = trim(text);
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
    return value;
}

int parse_whole(std::string_view what, std::string_view text, int least, int most) {
    const auto value = to_whole(text);
    if (!value || std::cmp_less(*value, least) || std::cmp_greater(*value, most)) {
        throw InputError("{} must be a whole number from {} to {}, not {}", what, least, most, quote(text));
    }
    return static_cast<int>(*value);
}

std::uint64_t parse_count(std::string_view what, std::string_view text, std::uint64_t most) {
    const auto value = to_count(text);
    if (!value || *value == 0 || *value > most) {
        throw InputError("{} must be a whole number from 1 to {}, written like 2500000, 2.5M, 1e9 or 10k, not {}", what,
                         with_commas(most), quote(text));
    }
    return *value;
}

double parse_real(std::string_view what, std::string_view text, double above, double below) {
    const auto value = to_real(text);
    if (!value || *value <= above || *value >= below) {
        throw InputError("{} must be a number above {} and below {}, not {}", what, above, below, quote(text));
    }
    return *value;
}

}  // namespace dicelab
