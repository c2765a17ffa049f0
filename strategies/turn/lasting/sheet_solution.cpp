#include "strategies/turn/lasting/sheet_solution.h"

#include <bit>
#include <cmath>
#include <cstring>

#include "base/stopwatch.h"
#include "base/text.h"
#include "base/text_file.h"
#include "strategies/turn/exact/cache_folder.h"
#include "strategies/turn/lasting/fixed_play.h"

namespace dicelab::turn {
namespace {

/// A prospect is a way out of a stage, with all that its worth rests on.
struct Prospect {
    std::uint32_t cell;
    std::uint32_t position;
    std::int32_t reward;
    std::uint16_t winners;
    std::uint16_t shift;
};

void add_prospects(const Rules& rules, const Expansion& expansion, std::span<const std::uint32_t> successors,
                   std::vector<Prospect>& prospects) {
    boost::container::small_vector<std::uint32_t, 128> positions;
    auto next = successors.begin();
    for (const Arrival& arrival : expansion.arrivals()) positions.push_back(arrival.winners == 0 ? *next++ : 0);
    for (const Expansion::Way& way : expansion.ways()) {
        const Arrival& arrival = expansion.arrivals()[way.arrival];
        const int reward = rules.has_target() ? -int{arrival.ends_turn}
                                              : (arrival.gains[0] + way.more_gain) * (rules.lowest_wins ? -1 : 1);
        prospects.push_back({way.cell, positions[way.arrival], reward, static_cast<std::uint16_t>(arrival.winners),
                             static_cast<std::uint16_t>(arrival.shift)});
    }
}

/// Returns what a prospect is worth to the player at `place`.
double worth_of_prospect(const Prospect& prospect, const double* values, int players, int place) {
    if (players == 1) return prospect.reward + (prospect.winners == 0 ? values[prospect.position] : 0);
    if (prospect.winners != 0)
        return (prospect.winners >> place & 1) / static_cast<double>(std::popcount(prospect.winners));
    if (players == 2) return prospect.shift == place ? values[prospect.position] : 1 - values[prospect.position];
    return values[std::size_t{prospect.position} * players + (place + players - prospect.shift) % players];
}

double weigh_prospects(const Stage& stage, std::span<const Prospect> prospects, const double* values, int players,
                       std::vector<double>& worths) {
    worths.assign(stage.cells, kNotAllowed);
    for (const Prospect& prospect : prospects) worths[prospect.cell] = worth_of_prospect(prospect, values, players, 0);
    return stage.weigh(worths);
}

}  // namespace

/// A solver works out one component on one thread.
class SheetSolution::Solver {
  public:
    Solver(SheetSolution& solution, const Exploration& exploration, Expansion& expansion)
        : solution_(solution), exploration_(exploration), expansion_(expansion), players_(solution.keying_.players) {}

    void solve(std::span<const std::uint32_t> positions, bool is_loop) {
        for (const std::uint32_t position : positions) {
            throw_if_interrupted();
            exploration_.go_to(position, expansion_);
            const std::vector<double> chances = solution_.expand(expansion_);
            const std::size_t begin = prospects_.size();
            add_prospects(solution_.rules(), expansion_, exploration_.successors(position), prospects_);
            members_.push_back({position, &expansion_.stage(), begin, prospects_.size(), !chances.empty()});
            if (!picks()) continue;
            for (const Expansion::Way& way : expansion_.ways())
                leanings_.push_back(chances.empty() ? expansion_.preferences()[way.cell] : chances[way.cell]);
        }
        if (!is_loop && !picks()) return weigh_in_lanes();
        const auto sweep = [&] {
            double change = 0;
            for (const Member& member : members_) change = std::max(change, update(member));
            return change;
        };
        is_loop ? exploration_.settle(expansion_, positions, sweep) : void(sweep());
    }

  private:
    struct Member {
        std::uint32_t position;
        const Stage* stage;
        std::size_t begin;
        std::size_t end;
        bool is_given;
    };

    /// Returns whether the values rest on which choices are taken, and not only on the best worth.
    bool picks() const { return players_ > 2 || !solution_.opponents_.empty(); }

    void weigh_in_lanes() {
        double* values = solution_.values_.data();
        std::vector<Stage::Lanes> worths;
        Stage::Lanes none;
        none.fill(kNotAllowed);
        for (std::span<const Member> rest = members_; !rest.empty();) {
            const Stage& stage = *rest[0].stage;
            worths.assign(stage.cells, none);
            std::size_t lanes = 0;
            for (; lanes < Stage::kLanes && lanes < rest.size() && rest[lanes].stage == &stage; ++lanes) {
                for (std::size_t i = rest[lanes].begin; i < rest[lanes].end; ++i)
                    worths[prospects_[i].cell][lanes] = worth_of_prospect(prospects_[i], values, players_, 0);
            }
            const Stage::Lanes found = stage.weigh(worths);
            for (std::size_t lane = 0; lane < lanes; ++lane) values[rest[lane].position] = found[lane];
            rest = rest.subspan(lanes);
        }
    }

    /// Returns by how much the values have changed, as a share of their size.
    double update(const Member& member) {
        const Stage& stage = *member.stage;
        const std::span<const Prospect> prospects = std::span(prospects_).first(member.end).subspan(member.begin);
        double* values = solution_.values_.data();
        if (!picks()) {
            const double worth = weigh_prospects(stage, prospects, values, players_, worths_);
            return std::abs(std::exchange(values[member.position], worth) - worth) / (1 + std::abs(worth));
        }
        if (member.is_given) {
            chances_.resize(stage.cells);
            for (std::size_t i = member.begin; i < member.end; ++i) chances_[prospects_[i].cell] = leanings_[i];
        } else {
            weigh_prospects(stage, prospects, values, players_, worths_);
            preferences_.assign(stage.cells, 0);
            for (std::size_t i = member.begin; i < member.end; ++i)
                preferences_[prospects_[i].cell] = static_cast<int>(leanings_[i]);
            stage.spread(chances_, [&](const Stage::Step& offer, double chance) {
                chances_[stage.pick(offer, worths_, preferences_)] += chance;
            });
        }
        const std::size_t width = solution_.width();
        std::array<double, kMostPlayers> shares{};
        for (const Prospect& prospect : prospects) {
            for (std::size_t place = 0; place < width; ++place)
                shares[place] +=
                    chances_[prospect.cell] * worth_of_prospect(prospect, values, players_, static_cast<int>(place));
        }
        double change = 0;
        for (std::size_t place = 0; place < width; ++place)
            change = std::max(change, std::abs(std::exchange(values[member.position * width + place], shares[place]) -
                                               shares[place]));
        return change;
    }

    SheetSolution& solution_;
    const Exploration& exploration_;
    Expansion& expansion_;
    int players_;
    std::vector<Member> members_;
    std::vector<Prospect> prospects_;
    std::vector<double> leanings_;  // Each prospect has its preference, or its chance under a given strategy.
    std::vector<double> worths_;
    std::vector<double> chances_;
    std::vector<int> preferences_;
};

SheetSolution::SheetSolution(std::shared_ptr<const Rules> rules, const State& start, std::uint64_t most_positions)
    : rules_(std::move(rules)),
      starts_{start},
      most_positions_(most_positions),
      stages_(*rules_),
      keying_(*rules_, start.players()) {
    // The limit is part of the problem, so that a game is refused alike with and without the cache.
    const std::string problem = fmt::format("the file {} under {} from {} in {}", rules_->lasting->fingerprint(),
                                            digest(rules_->values.text()), digest(start.key()), most_positions);
    if (const std::optional<std::string> bytes = recall_from_cache(problem)) {
        decode(*bytes);
        return;
    }
    const Stopwatch stopwatch;
    solve();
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
                        "or play by a rule, such as maximize: with a feature");
    return exploration;
}

void SheetSolution::solve() {
    Exploration exploration = with_wide_enough(keying_, [&](const Keying& keying) {
        keying_ = keying;
        return explore();
    });
    values_.assign(width() * exploration.table.size(), keying_.players == 1 ? 0 : 1.0 / keying_.players);
    exploration.for_each_component([&](Expansion& expansion, std::span<const std::uint32_t> positions, bool is_loop) {
        Solver(*this, exploration, expansion).solve(positions, is_loop);
    });
    table_ = std::move(exploration.table);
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
    for (std::uint32_t position = 0; position < table_.size(); ++position) {
        put_bytes(bytes, static_cast<std::uint32_t>(table_.key(position).size()));
        bytes += table_.key(position);
        for (const double value : std::span(values_).subspan(position * width(), width())) put_bytes(bytes, value);
    }
    return bytes;
}

void SheetSolution::decode(std::string_view bytes) {
    keying_.keeps = take_bytes<std::uint8_t>(bytes);
    while (!bytes.empty()) {
        const auto size = take_bytes<std::uint32_t>(bytes);
        table_.add(bytes.substr(0, size));
        bytes = bytes.substr(size);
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
    add_prospects(*rules_, expansion, {successors.data(), successors.size()}, prospects);
    weigh_prospects(expansion.stage(), prospects, values_.data(), keying_.players, worths);
    return true;
}

}  // namespace dicelab::turn
