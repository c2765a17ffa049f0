#include "strategies/turn/file/lua_tokens.h"

#include <algorithm>

namespace dicelab::turn {
namespace {

constexpr std::string_view kInWord = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";

/// Returns the size of the long string, such as `[==[ ... ]==]`, with which `text` begins, or 0 if there is none.
std::size_t long_string_size(std::string_view text) {
    const std::size_t second_bracket = text.find_first_not_of('=', 1);
    if (!text.starts_with('[') || second_bracket == std::string_view::npos || text[second_bracket] != '[') return 0;
    const std::string closing = "]" + std::string(second_bracket - 1, '=') + "]";
    const std::size_t end = text.find(closing, second_bracket);
    return end == std::string_view::npos ? text.size() : end + closing.size();
}

std::size_t quoted_string_size(std::string_view text) {
    std::size_t end = 1;
    while (end < text.size() && text[end] != text[0]) end += text[end] == '\\' ? 2 : 1;
    return end + 1;
}

/// Returns the size of the comment or the space with which `text` begins, or 0 if there is none.
std::size_t gap_size(std::string_view text) {
    if (!text.starts_with("--")) return text.find_first_not_of(" \t\r\n\v\f");
    const std::size_t long_comment = long_string_size(text.substr(2));
    return long_comment > 0 ? 2 + long_comment : text.find_first_of("\r\n");
}

Token first_token(std::string_view text, int line) {
    using enum Token::Kind;
    if (text[0] == '"' || text[0] == '\'') return {literal, text.substr(0, quoted_string_size(text)), line};
    if (const std::size_t size = long_string_size(text); size > 0) return {literal, text.substr(0, size), line};
    if (const std::size_t size = text.find_first_not_of(kInWord); size > 0)
        return {text[0] >= '0' && text[0] <= '9' ? literal : name, text.substr(0, size), line};
    const bool is_comparison = text.substr(0, 1).find_first_of("=~<>") == 0 && text.substr(1).starts_with('=');
    return {symbol, text.substr(0, is_comparison || text.starts_with("..") ? 2 : 1), line};
}

}  // namespace

std::vector<Token> tokens_of(std::string_view source) {
    std::vector<Token> tokens;
    for (int line = 1; !source.empty();) {
        std::string_view passed = source.substr(0, gap_size(source));
        if (passed.empty()) passed = tokens.emplace_back(first_token(source, line)).text;
        line += static_cast<int>(std::count(passed.begin(), passed.end(), '\n'));
        source.remove_prefix(passed.size());
    }
    return tokens;
}

}  // namespace dicelab::turn
