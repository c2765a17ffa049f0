#include "sim/gioul/written_moves.h"

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"
#include "sim/gioul/board.h"

namespace dicelab::gioul {
namespace {

/// Returns the text with `/` for every way of joining points, and with spaces only between moves.
std::string tidied(std::string_view typed) {
    std::string text = canonical_name(typed);
    for (const char* joint : {"->", "\u2192", "\u2013", "-"}) text = replaced(text, joint, "/");
    for (const char* times : {"\u00D7", "x"}) text = replaced(text, times, "(");
    std::erase_if(text, [](char c) { return c == '*' || c == ')' || c == '.'; });
    text = join(strings_of(words(text, " \t,;")), " ");
    for (const char* mark : {"/", "("})
        text = replaced(replaced(text, fmt::format(" {}", mark), mark), fmt::format("{} ", mark), mark);
    return text;
}

int parse_point(std::string_view point_text, std::string_view whole) {
    if (point_text == "off") return 0;
    if (const auto number = to_whole(point_text); number && *number <= kPoints) return static_cast<int>(*number);
    throw InputError("{} has {} where a point from 24 to 1, or off, should be", quote(whole), quote(point_text));
}

}  // namespace

std::string WrittenMove::text() const { return fmt::format("{}/{}", start, to == 0 ? "off" : std::to_string(to)); }

std::vector<WrittenMove> parse_moves(std::string_view text) {
    static const std::vector<std::string> kNoMove{"",        "/",    "cannot move", "can't move", "can\u2019t move",
                                                  "no move", "none", "pass"};
    const std::string plain = tidied(text);
    std::vector<WrittenMove> moves;
    if (find_name(plain, kNoMove)) return moves;
    for (const std::string_view tidy : words(plain)) {
        const auto parts = split(tidy, "(");
        const std::string_view word = parts.size() == 1 ? tidy : trim(text);  // Tidying changes how a count was typed.
        const auto points = split(parts[0], "/");
        if (parts.size() > 2 || points.size() < 2)
            throw InputError("{} is no move; write moves like 24/18, 24/18/13, 24/18(2) or 6/off", quote(word));
        const int times =
            parts.size() == 1 ? 1 : parse_whole("the count in " + quote(text), parts[1], 1, kMostCheckers);
        for (std::size_t i = 1; i < points.size(); ++i) {
            const WrittenMove move{parse_point(points[i - 1], word), parse_point(points[i], word)};
            if (move.to >= move.from)
                throw InputError(
                    "{} goes the wrong way: each player numbers the points for itself, and moves from 24 down to 1",
                    quote(word));
            moves.insert(moves.end(), times, move);
        }
        if (moves.size() > kLadderLength) throw InputError("{} has more moves than any roll has numbers", quote(text));
    }
    return moves;
}

std::optional<Roll> to_roll(std::string_view text) {
    std::string dice = replaced(std::string(text), "\u2013", "");
    std::erase_if(dice, [](char c) { return std::string_view(" \t-,/").find(c) != std::string_view::npos; });
    const bool is_two_dice = dice.size() == 2 && dice.find_first_not_of("123456") == std::string::npos;
    return is_two_dice ? std::optional(Roll{dice[0] - '0', dice[1] - '0'}) : std::nullopt;
}

}  // namespace dicelab::gioul
