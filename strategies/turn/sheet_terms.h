#pragma once

#include "sim/turn/strategy.h"
#include "strategies/help_entry.h"

namespace dicelab::turn {

/// These are what one expression sees of the sheets, the board and the features: `me.lives`, `next.track[3]`,
/// `sum(board.pot)` and the like.
class SheetTerms {
  public:
    /// Finds them in the text. An InputError says which is wrong. There are none unless the game has a sheet or a
    /// board.
    SheetTerms(const std::string& text, const Rules& rules, int players);

    /// Returns the expression with a plain name in place of each.
    const std::string& plain_text() const { return plain_text_; }

    /// Returns those names, and then the features.
    const std::vector<HelpEntry>& names() const { return names_; }

    /// Gives each name that `is_used` its value: before the decision, or else after the choice at `place`.
    void evaluate(const Decision& decision, std::optional<std::size_t> place, const std::vector<bool>& is_used,
                  std::span<double> values) const;

  private:
    /// A term is the sum of so many numbers from a slot on.
    struct Stretch {
        int slot;
        int size;
        std::uint8_t reads;
    };

    Stretch find(const std::string& owner, const std::string& name, const std::optional<std::string>& place,
                 bool is_summed) const;

    const Lasting* lasting_;
    int players_;
    std::string plain_text_;
    std::vector<HelpEntry> names_;
    std::vector<Stretch> stretches_;
};

}  // namespace dicelab::turn
