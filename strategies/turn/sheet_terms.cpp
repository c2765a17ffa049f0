#include "strategies/turn/sheet_terms.h"

#include <numeric>
#include <regex>

#include "base/text.h"

namespace dicelab::turn {

SheetTerms::SheetTerms(const std::string& text, const Rules& rules, int players)
    : lasting_(rules.lasting.get()), players_(players), plain_text_(text) {
    if (lasting_ == nullptr) return;
    static const std::regex kTerm(
        R"(\b(sum {0,9}\( {0,9})?(me|next|board)\.(\w{1,99})( {0,9}\[([^\]]{0,99})\])?( {0,9}\))?)", std::regex::icase);
    plain_text_.clear();
    auto copied = text.begin();
    for (std::sregex_iterator match(text.begin(), text.end(), kTerm), end; match != end; ++match) {
        const std::smatch& parts = *match;
        const bool is_summed = parts[1].matched;
        if (is_summed && (!parts[6].matched || parts[4].matched))
            throw InputError("sum takes one whole row, as in sum(me.track), and not {}", quote(parts.str()));
        const Stretch stretch = find(canonical_name(parts.str(2)), parts[3],
                                     parts[4].matched ? std::optional(parts.str(5)) : std::nullopt, is_summed);
        const std::string name = fmt::format("{}{}_{}{}", is_summed ? "sum_" : "", parts.str(2), parts.str(3),
                                             parts[4].matched ? fmt::format("_{}", trim(parts.str(5))) : "");
        if (!find_name(name, names_of(names_))) {
            names_.push_back({name, ""});
            stretches_.push_back(stretch);
        }
        // A closing bracket belongs to the term only after `sum(`.
        plain_text_.append(copied, parts[0].first).append(name).append(is_summed ? "" : parts.str(6));
        copied = parts[0].second;
    }
    plain_text_.append(copied, text.end());
    for (const std::string& feature : lasting_->layout.features) names_.push_back({feature, ""});
}

SheetTerms::Stretch SheetTerms::find(const std::string& owner, const std::string& name,
                                     const std::optional<std::string>& place, bool is_summed) const {
    const Layout& layout = lasting_->layout;
    const bool is_board = owner == "board";
    if (owner == "next" && players_ == 1)
        throw InputError("the expression has next.{}, which means nothing for one who plays alone", name);
    Part part = is_board ? layout.board : layout.sheet;
    const std::size_t own_fields = part.fields.size();
    if (is_board) {
        part.fields.push_back({"round", Layout::kRound});
    } else {
        part.fields.insert(part.fields.end(), {{"score", Layout::kScore}, {"seat", Layout::kSeat}});
    }
    const std::size_t found = require_name(is_board ? "name on the board" : "name on a sheet", name, part.names());
    const Field& field = part.fields[found];
    if (field.is_row != (place || is_summed)) {
        throw InputError("{0}.{1} is {2}", owner, field.name,
                         field.is_row ? fmt::format("a row; write {0}.{1}[1] or sum({0}.{1})", owner, field.name)
                                      : "one number, and no row");
    }
    const int slot = field.offset + (is_board ? layout.board_at(players_) : owner == "next" ? layout.sheet.size() : 0);
    const std::uint8_t reads = found < own_fields               ? 0
                               : is_board                       ? kReadsRound
                               : field.offset == Layout::kScore ? kReadsScore
                                                                : kReadsSeat;
    if (!place) return {slot, field.size, reads};
    return {slot - 1 + parse_whole(fmt::format("a place in {}.{}", owner, field.name), trim(*place), 1, field.size), 1,
            reads};
}

void SheetTerms::evaluate(const Decision& decision, std::optional<std::size_t> place, const std::vector<bool>& is_used,
                          std::span<double> values) const {
    if (names_.empty()) return;
    Sheets& sheets = *decision.sheets;
    boost::container::small_vector<int, 128> numbers(sheets.numbers().begin(), sheets.numbers().end());
    if (place) {
        for (const auto [slot, value] : sheets.changes_of(*place)) numbers[slot] = value;
        if (const Choice& choice = decision.choices[*place]; !choice.goes_on())
            numbers[Layout::kScore] = std::max(0, numbers[Layout::kScore] + choice.result(decision.points));
    }
    for (std::size_t i = 0; i < names_.size(); ++i) {
        if (!is_used[i]) continue;
        if (i < stretches_.size()) {
            const auto first = numbers.begin() + stretches_[i].slot;
            values[i] = std::accumulate(first, first + stretches_[i].size, 0);
            sheets.reads |= stretches_[i].reads;
        } else {
            const Answer& answer =
                lasting_->referee(players_).feature(i - stretches_.size(), {numbers.data(), numbers.size()});
            values[i] = answer.number;
            sheets.reads |= answer.reads;
        }
    }
}

}  // namespace dicelab::turn
