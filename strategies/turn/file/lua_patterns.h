// This file matches Lua's patterns (its manual, 6.4.1). Lua's own matcher can neither be stopped nor counted, and a
// short pattern can keep it busy for years. This one counts its steps.
#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

namespace dicelab::turn {

class PatternMatcher {
  public:
    struct Capture {
        enum class Kind : std::uint8_t { open, closed, position };

        Kind kind;
        std::size_t begin;
        std::size_t end = 0;
    };

    /// `spend` hears of the steps that have been taken, every so often, and may throw to end the search.
    PatternMatcher(std::string_view text, std::string_view pattern, std::function<void(std::int64_t)> spend)
        : text_(text), pattern_(pattern), spend_(std::move(spend)) {}

    /// Returns the end of the match that begins at `place`, if there is one. A malformed pattern is a Mistake.
    std::optional<std::size_t> match_at(std::size_t place);
    /// Returns the captures of the last match.
    const std::vector<Capture>& captures() const { return captures_; }

  private:
    using End = std::optional<std::size_t>;

    End match(std::size_t place, std::string_view pattern, int depth);
    End match_capture_mark(std::size_t place, std::string_view pattern, int depth);
    End match_repeated(std::size_t place, std::string_view item, std::string_view rest, int depth);
    End match_special(std::size_t place, std::string_view& pattern);
    End match_balanced(std::size_t place, char opening, char closing);
    End match_earlier_capture(std::size_t place, char digit);
    bool fits(std::size_t place, std::string_view item);
    void count(std::size_t steps);

    std::string_view text_;
    std::string_view pattern_;
    std::function<void(std::int64_t)> spend_;
    std::size_t unreported_steps_ = 0;
    std::vector<Capture> captures_;
};

}  // namespace dicelab::turn
