#include "strategies/turn/file/lua_patterns.h"

#include <algorithm>
#include <cctype>
#include <utility>

#include "strategies/turn/file/sandbox.h"

namespace dicelab::turn {
namespace {

/// Returns whether `%` with this letter stands for the character.
bool is_in_class(unsigned char character, unsigned char letter) {
    int is_in = 0;
    switch (std::tolower(letter)) {
        case 'a': is_in = std::isalpha(character); break;
        case 'c': is_in = std::iscntrl(character); break;
        case 'd': is_in = std::isdigit(character); break;
        case 'g': is_in = std::isgraph(character); break;
        case 'l': is_in = std::islower(character); break;
        case 'p': is_in = std::ispunct(character); break;
        case 's': is_in = std::isspace(character); break;
        case 'u': is_in = std::isupper(character); break;
        case 'w': is_in = std::isalnum(character); break;
        case 'x': is_in = std::isxdigit(character); break;
        case 'z': is_in = character == 0 ? 1 : 0; break;
        default: return character == letter;
    }
    return (is_in != 0) != (std::isupper(letter) != 0);
}

/// `set` is given with its brackets.
bool is_in_set(unsigned char character, std::string_view set) {
    const bool is_complement = set[1] == '^';
    const auto at = [&](std::size_t place) { return static_cast<unsigned char>(set[place]); };
    for (std::size_t place = is_complement ? 2 : 1; place + 1 < set.size(); ++place) {
        bool is_in = at(place) == character;
        if (set[place] == '%') {
            is_in = is_in_class(character, at(++place));
        } else if (set[place + 1] == '-' && place + 3 < set.size()) {
            is_in = at(place) <= character && character <= at(place + 2);
            place += 2;
        }
        if (is_in) return !is_complement;
    }
    return is_complement;
}

/// Takes from the front of `pattern` the item that stands for one character: a letter, a class or a set.
std::string_view take_item(std::string_view& pattern) {
    std::size_t size = pattern[0] == '%' ? 2 : 1;
    if (pattern[0] == '[') {
        size = pattern.starts_with("[^") ? 2 : 1;
        // The first member may be a closing bracket.
        do {
            size += size < pattern.size() && pattern[size] == '%' ? 2 : 1;
        } while (size < pattern.size() && pattern[size] != ']');
        ++size;
    }
    if (size > pattern.size())
        throw Mistake("this pattern {}", pattern[0] == '%' ? "ends with a lone %" : "has a [ without a ]");
    return std::exchange(pattern, pattern.substr(size)).substr(0, size);
}

/// Returns whether the pattern begins with `%b`, `%f` or the number of a capture.
bool begins_with_special(std::string_view pattern) {
    return pattern.size() > 1 && pattern[0] == '%' &&
           (pattern[1] == 'b' || pattern[1] == 'f' || (pattern[1] >= '0' && pattern[1] <= '9'));
}

}  // namespace

std::optional<std::size_t> PatternMatcher::match_at(std::size_t place) {
    captures_.clear();
    return match(place, pattern_, 0);
}

void PatternMatcher::count(std::size_t steps) {
    constexpr std::size_t kStepsBetweenReports = 10'000;
    unreported_steps_ += steps;
    if (unreported_steps_ >= kStepsBetweenReports)
        spend_(static_cast<std::int64_t>(std::exchange(unreported_steps_, 0)));
}

bool PatternMatcher::fits(std::size_t place, std::string_view item) {
    count(item.size());
    if (place >= text_.size()) return false;
    if (item[0] == '%') return is_in_class(text_[place], item[1]);
    return item[0] == '[' ? is_in_set(text_[place], item) : item[0] == '.' || item[0] == text_[place];
}

PatternMatcher::End PatternMatcher::match(std::size_t place, std::string_view pattern, int depth) {
    constexpr int kDeepest = 200;
    if (depth > kDeepest) throw Mistake("this pattern has more than {} captures and repetitions", kDeepest);
    while (!pattern.empty()) {
        count(1);
        if (pattern[0] == '(' || pattern[0] == ')') return match_capture_mark(place, pattern, depth);
        if (pattern == "$") return place == text_.size() ? End(place) : std::nullopt;
        if (begins_with_special(pattern)) {
            const End end = match_special(place, pattern);
            if (!end) return end;
            place = *end;
            continue;
        }
        const std::string_view item = take_item(pattern);
        const bool is_there = fits(place, item);
        const bool is_repeated = pattern.substr(0, 1).find_first_of("?*+-") == 0;
        if (is_repeated && is_there) return match_repeated(place, item, pattern, depth);
        if (!is_there && (!is_repeated || pattern[0] == '+')) return std::nullopt;
        is_there ? void(++place) : pattern.remove_prefix(1);
    }
    return place;
}

PatternMatcher::End PatternMatcher::match_capture_mark(std::size_t place, std::string_view pattern, int depth) {
    constexpr std::size_t kMostCaptures = 32;
    if (pattern[0] == '(') {
        if (captures_.size() == kMostCaptures) throw Mistake("a pattern may have {} captures at most", kMostCaptures);
        const bool is_position = pattern.starts_with("()");
        captures_.push_back({is_position ? Capture::Kind::position : Capture::Kind::open, place});
        const End end = match(place, pattern.substr(is_position ? 2 : 1), depth + 1);
        if (!end) captures_.pop_back();
        return end;
    }
    const auto is_open = [](const Capture& capture) { return capture.kind == Capture::Kind::open; };
    const std::ptrdiff_t number = captures_.rend() - std::find_if(captures_.rbegin(), captures_.rend(), is_open) - 1;
    if (number < 0) throw Mistake("this pattern has a ) without a (");
    captures_[number] = {Capture::Kind::closed, captures_[number].begin, place};
    const End end = match(place, pattern.substr(1), depth + 1);
    if (!end) captures_[number].kind = Capture::Kind::open;
    return end;
}

/// The item fits at `place`, and `rest` begins with the mark that says how it is repeated.
PatternMatcher::End PatternMatcher::match_repeated(std::size_t place, std::string_view item, std::string_view rest,
                                                   int depth) {
    const char mark = rest[0];
    rest.remove_prefix(1);
    if (mark == '-') {
        for (;; ++place) {
            if (const End end = match(place, rest, depth + 1); end || !fits(place, item)) return end;
        }
    }
    std::size_t after = place + 1;
    while (mark != '?' && fits(after, item)) ++after;
    for (const std::size_t shortest = mark == '+' ? place + 1 : place;; --after) {
        if (const End end = match(after, rest, depth + 1); end || after == shortest) return end;
    }
}

/// Matches the `%b`, `%f` or number of a capture at the front of `pattern`, and takes it off.
PatternMatcher::End PatternMatcher::match_special(std::size_t place, std::string_view& pattern) {
    const char letter = pattern[1];
    pattern.remove_prefix(2);
    if (letter == 'b') {
        if (pattern.size() < 2) throw Mistake("%b in a pattern needs two characters after it");
        const std::string_view pair = std::exchange(pattern, pattern.substr(2));
        return match_balanced(place, pair[0], pair[1]);
    }
    if (letter != 'f') return match_earlier_capture(place, letter);
    if (!pattern.starts_with('[')) throw Mistake("%f in a pattern needs a set in brackets after it");
    const std::string_view set = take_item(pattern);
    count(set.size());
    const bool is_frontier = !is_in_set(place == 0 ? '\0' : text_[place - 1], set) &&
                             is_in_set(place == text_.size() ? '\0' : text_[place], set);
    return is_frontier ? End(place) : std::nullopt;
}

PatternMatcher::End PatternMatcher::match_balanced(std::size_t place, char opening, char closing) {
    if (place == text_.size() || text_[place] != opening) return std::nullopt;
    for (int unclosed = 1; ++place < text_.size();) {
        count(1);
        unclosed += text_[place] == closing ? -1 : text_[place] == opening ? 1 : 0;
        if (unclosed == 0) return place + 1;
    }
    return std::nullopt;
}

PatternMatcher::End PatternMatcher::match_earlier_capture(std::size_t place, char digit) {
    const auto number = static_cast<std::size_t>(digit - '1');
    if (number >= captures_.size() || captures_[number].kind == Capture::Kind::open)
        throw Mistake("this pattern has %{} before any such capture is complete", digit);
    const Capture& capture = captures_[number];
    if (capture.kind == Capture::Kind::position) return std::nullopt;
    const std::string_view earlier = text_.substr(capture.begin, capture.end - capture.begin);
    count(earlier.size());
    return text_.substr(place).starts_with(earlier) ? End(place + earlier.size()) : std::nullopt;
}

}  // namespace dicelab::turn
