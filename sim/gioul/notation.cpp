#include "sim/gioul/notation.h"

#include <cstring>

#include "base/errors.h"
#include "base/text.h"
#include "sim/gioul/written_moves.h"

namespace dicelab::gioul {
namespace {

constexpr std::string_view kSeparators = " \t\r\n,";

/// Writes pairs like `24:15` or `24/18` with spaces between. It takes them from a table, since `moves` writes up to a
/// hundred million.
template <char kMark>
class PairList {
  public:
    /// A `second` of 0 is `off`.
    void add(int first, int second) {
        const Pair& pair = kPairs[first][second];
        std::memcpy(&text_[size_], &pair, sizeof pair);
        size_ += pair.size;
    }

    std::string text() const { return {text_.data(), size_ == 0 ? 0 : size_ - 1}; }

  private:
    /// Holds the text of a pair with a space after it. It is copied whole, which is one move, and the next overwrites
    /// the excess.
    struct Pair {
        std::array<char, 7> letters{};
        std::uint8_t size = 0;

        constexpr void append(char letter) { letters[size++] = letter; }

        constexpr void append_number(int number) {
            if (number >= 10) append(static_cast<char>('0' + number / 10));
            append(static_cast<char>('0' + number % 10));
        }
    };

    static constexpr auto kPairs = [] {
        std::array<std::array<Pair, kPoints + 1>, kPoints + 1> pairs{};
        for (int first = 0; first <= kPoints; ++first) {
            for (int second = 0; second <= kPoints; ++second) {
                Pair& pair = pairs[first][second];
                pair.append_number(first);
                pair.append(kMark);
                if (second > 0) pair.append_number(second);
                for (const char letter : std::string_view(second > 0 ? " " : "off ")) pair.append(letter);
            }
        }
        return pairs;
    }();

    std::array<char, sizeof(Pair) * 2 * kMostCheckers> text_;  // This has room for as many pairs as a StepList holds.
    std::size_t size_ = 0;
};

/// Draws one half of the board: the point numbers of X, the checkers, and the point numbers of O.
std::array<std::string, 3> draw_half(const Position& position, Direction direction, int first, int stride) {
    std::array<std::string, 3> lines{"X's point ", "          ", "O's point "};
    for (int i = 0; i < kPoints / 2; ++i) {
        const int p = first + i * stride;
        const int other = opposing_point(p, direction);
        const std::string checkers = position[0][p] > 0       ? fmt::format("{}X", position[0][p])
                                     : position[1][other] > 0 ? fmt::format("{}O", position[1][other])
                                                              : ".";
        const char* bar = i == kHomePoints ? " |" : "";
        lines[0] += fmt::format("{}{:>4}", bar, p);
        lines[1] += fmt::format("{}{:>4}", bar, checkers);
        lines[2] += fmt::format("{}{:>4}", bar, other);
    }
    return lines;
}

}  // namespace

std::string to_text(const Side& side) {
    if (side.finished()) return "-";
    PairList<':'> pairs;
    for (Points left = side.held(); left != 0; left ^= point(highest(left)))
        pairs.add(highest(left), side[highest(left)]);
    return pairs.text();
}

std::string to_text(const Position& position) { return to_text(position[0]) + "/" + to_text(position[1]); }

std::string to_text(Roll roll) { return fmt::format("{}-{}", roll.first, roll.second); }

std::string to_text(Numbers numbers) {
    std::string text;
    for (int i = 0; i < numbers.size(); ++i) {
        if (i > 0) text += ' ';
        text += static_cast<char>('0' + numbers[i]);
    }
    return text;
}

std::string to_text(const StepList& steps) {
    PairList<'/'> pairs;
    for (const Step step : steps) pairs.add(step.from, step.to());
    return pairs.text();
}

std::string to_short_text(const StepList& steps, bool is_double) {
    if (!is_double) return to_text(steps);
    std::vector<std::pair<int, int>> moves;
    for (const Step step : steps) {
        const auto moved = std::ranges::find(moves, step.from, &std::pair<int, int>::second);
        if (moved == moves.end()) {
            moves.emplace_back(step.from, step.to());
        } else {
            moved->second = step.to();
        }
    }
    std::ranges::sort(moves, std::greater{});
    std::vector<std::string> written;
    for (auto move = moves.begin(); move != moves.end();) {
        const auto checkers = std::count(move, moves.end(), *move);
        written.push_back(fmt::format("{}/{}{}", move->first, move->second == 0 ? "off" : std::to_string(move->second),
                                      checkers > 1 ? fmt::format("({})", checkers) : ""));
        move += checkers;
    }
    return join(written, " ");
}

Side parse_side(std::string_view text, const Rules& rules) {
    Side side(rules.checkers);
    if (trim(text) == "-") return side;
    std::array<int, kPoints + 1> counts{};
    int total = 0;
    for (const auto entry : words(text, kSeparators)) {
        const auto parts = split(entry, ":");
        if (parts.size() > 2) throw InputError("{} is not POINT:COUNT, such as 24:15", quote(entry));
        const int p = parse_whole("the point in " + quote(entry), parts[0], 1, kPoints);
        if (counts[p] > 0) throw InputError("point {} is listed twice in {}; give one count for it", p, quote(text));
        counts[p] = parts.size() == 1 ? 1 : parse_whole("the checkers in " + quote(entry), parts[1], 1, rules.checkers);
        total += counts[p];
    }
    if (total == 0 || total > rules.checkers) {
        throw InputError("the side {} has {} checkers; a side has 1 to {}", quote(text), total, rules.checkers);
    }
    for (int p = 1; p <= kPoints; ++p) side.place(p, counts[p]);
    return side;
}

Position parse_position(std::string_view text, const Rules& rules) {
    const auto sides = split(text, "/");
    if (sides.size() != 2) throw InputError("a position is MOVER/OTHER, such as 24:15/24:15, not {}", quote(text));
    const Position position{parse_side(sides[0], rules), parse_side(sides[1], rules)};
    if (position[0].finished() || position[1].finished()) {
        throw InputError("the position {} is a finished game; each side needs 1 to {} checkers", quote(text),
                         rules.checkers);
    }
    if (const Points shared = position[0].held() & ~open_points(position[1], rules.direction); shared != 0) {
        throw InputError("the position {} has a shared point: the mover's {} is the other's {}; one side may hold it",
                         quote(text), highest(shared), opposing_point(highest(shared), rules.direction));
    }
    return position;
}

Roll parse_roll(std::string_view text) {
    if (const auto roll = to_roll(text)) return *roll;
    const auto faces = split(text, "-");
    if (faces.size() != 2) throw InputError("a roll is two dice from 1 to 6, such as 6-1, not {}", quote(text));
    const std::string what = "each die of the roll " + quote(text);
    return {parse_whole(what, faces[0], 1, 6), parse_whole(what, faces[1], 1, 6)};
}

std::vector<Roll> parse_rolls(std::string_view text) {
    std::vector<Roll> rolls;
    for (const auto roll : words(text, kSeparators)) rolls.push_back(parse_roll(roll));
    if (rolls.empty()) throw InputError("the dice {} hold no roll; write them like \"3-3 5-2 6-1\"", quote(text));
    return rolls;
}

std::string draw_board(const Position& position, Direction direction) {
    const auto far = draw_half(position, direction, 13, 1);
    const auto near = draw_half(position, direction, 12, -1);
    const std::string edge = "          " + std::string(far[1].size() - 10, '-');
    const auto status = [&](int seat) {
        return fmt::format("   {}: {} pips, {} off", "XO"[seat], position[seat].pips(), position[seat].borne_off());
    };
    const std::array lines{far[2], far[0], edge, far[1] + status(1), near[1] + status(0), edge, near[0], near[2]};
    return join(lines, "\n") + "\n";
}

}  // namespace dicelab::gioul
