#include "strategies/turn/lasting/sheet_solution.h"

#include <cmath>

#include "base/stopwatch.h"
#include "base/text.h"
#include "base/text_file.h"
#include "strategies/cache_folder.h"
#include "strategies/too_large.h"
#include "strategies/turn/lasting/fixed_play.h"
#include "strategies/turn/lasting/prospect.h"

namespace dicelab::turn {

SheetSolution::SheetSolution(std::shared_ptr<const Rules> rules, const State& start, std::uint64_t most_positions,
                             bool must_be_quick)
    : rules_(std::move(rules)),
      starts_{start},
      most_positions_(most_positions),
      must_be_quick_(must_be_quick),
      stages_(*rules_),
      keying_(*rules_, start.players()) {
    // The limit is part of the problem, so that a game is refused alike with and without the cache.
    const std::string problem = fmt::format("the file {} under {} from {} in {}", rules_->lasting->fingerprint(),
                                            digest(rules_->values.text()), digest(start.key()), most_positions);
    if (const std::optional<std::string> bytes = recall_from_cache(problem)) {
        decode(*bytes);
        return;
    }
    // It takes seconds to find that a game is not quick, so the cache keeps that too.
    const std::string slow = problem + ", which is slow";
    if (must_be_quick && recall_from_cache(slow)) throw TooLargeToSolve("it is slow", "");
    const Stopwatch stopwatch;
    try {
        solve();
    } catch (const TooLargeToSolve&) {
        if (stopwatch.seconds() >= kLeastSecondsKept) keep_in_cache(slow, "");
        throw;
    }
    if (stopwatch.seconds() >= kLeastSecondsKept && table_.bytes() < kLargestEntry && has_cache())
        keep_in_cache(problem, encode());
}

SheetSolution::SheetSolution(const Matchup& matchup, std::uint64_t most_positions)
    : rules_(matchup.shared_rules()),
      opponents_(matchup.all_players()),
      most_positions_(most_positions),
      stages_(*rules_),
      keying_(keying_for(matchup, 1)) {
    for (int starter = 0; starter < keying_.players; ++starter) starts_.push_back(matchup.first_state(starter));
    solve();
}

std::vector<double> SheetSolution::expand(Expansion& expansion) const {
    if (const int seat = expansion.standing().seat; seat > 0) {
        std::vector<double> chances = chances_in_stage(expansion, opponents_[seat]->strategy());
        expansion.follow_likely(chances);
        return chances;
    }
    expansion.try_moves();
    expansion.follow_all();
    return {};
}

Exploration SheetSolution::explore() const {
    Exploration exploration(*rules_, stages_, keying_);
    for (const State& start : starts_)
        exploration.add_start(start.standing(), start.sheets(), start.current_turn().node(),
                              start.current_turn().points());
    exploration.explore([&](Expansion& expansion, std::vector<double>& /*notes*/) { expand(expansion); },
                        most_positions_,
                        "Try smaller rules, fewer players or a later position, raise the limit with --most-positions, "
                        "or play expert, which learns a game of any size",
                        must_be_quick_);
    return exploration;
}

/// A solution keeps only keys and values, so its positions are found again.
void SheetSolution::for_each_position(const std::function<void(Expansion&, std::span<const double>)>& use) const {
    const Exploration exploration = explore();
    Expansion expansion(*rules_, stages_, keying_);
    std::vector<double> worths;
    for (std::uint32_t position = 0; position < exploration.table.size(); ++position) {
        throw_if_interrupted();
        exploration.go_to(position, expansion);
        if (expansion.standing().seat == 0 && weigh(expansion, worths)) use(expansion, worths);
    }
}

std::string SheetSolution::encode() const {
    std::string bytes;
    put_bytes(bytes, keying_.keeps);
    put_bytes(bytes, is_quick_);
    for (std::uint32_t position = 0; position < table_.size(); ++position) {
        put_bytes(bytes, static_cast<std::uint32_t>(table_.key(position).size()));
        bytes += table_.key(position);
        put_bytes(bytes, stalls_[position]);
        for (const double value : std::span(values_).subspan(position * width(), width())) put_bytes(bytes, value);
    }
    return bytes;
}

void SheetSolution::decode(std::string_view bytes) {
    keying_.keeps = take_bytes<std::uint8_t>(bytes);
    is_quick_ = take_bytes<bool>(bytes);
    while (!bytes.empty()) {
        const auto size = take_bytes<std::uint32_t>(bytes);
        table_.add(bytes.substr(0, size));
        bytes = bytes.substr(size);
        stalls_.push_back(take_bytes<std::uint8_t>(bytes));
        for (std::size_t place = 0; place < width(); ++place) values_.push_back(take_bytes<double>(bytes));
    }
}

bool SheetSolution::weigh(Expansion& expansion, std::vector<double>& worths) const {
    try {
        expansion.try_moves();
        expansion.follow_all();
    } catch (const KeyingTooNarrow&) {
        return false;
    }
    boost::container::small_vector<std::uint32_t, 128> successors;
    for (const Arrival& arrival : expansion.arrivals()) {
        if (arrival.winners != 0) continue;
        const std::optional<std::uint32_t> position = table_.find(arrival.key);
        if (!position) return false;
        successors.push_back(*position);
    }
    std::vector<Prospect> prospects;
    prospects.reserve(expansion.ways().size());
    add_prospects(expansion, {successors.data(), successors.size()}, stalls_, prospects);
    weigh_prospects(expansion.stage(), prospects, values_.data(), keying_.players, worths);
    return true;
}

}  // namespace dicelab::turn
