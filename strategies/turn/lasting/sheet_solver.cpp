// This file works out the values of a `SheetSolution`, a component at a time.
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/interrupt.h"
#include "strategies/turn/lasting/prospect.h"
#include "strategies/turn/lasting/sheet_solution.h"

namespace dicelab::turn {

/// A solver works out one component on one thread.
class SheetSolution::Solver {
  public:
    Solver(SheetSolution& solution, const Exploration& exploration, Expansion& expansion)
        : solution_(solution), exploration_(exploration), expansion_(expansion), players_(solution.keying_.players) {
        expansion.writes_keys = false;
    }

    void solve(std::span<const std::uint32_t> positions, bool is_loop) {
        for (const std::uint32_t position : positions) {
            throw_if_interrupted();
            exploration_.go_to(position, expansion_);
            const std::vector<double> chances = solution_.expand(expansion_);
            const std::size_t begin = prospects_.size();
            add_prospects(expansion_, exploration_.successors(position), solution_.stalls_, prospects_);
            members_.push_back({position, &expansion_.stage(), begin, prospects_.size(), !chances.empty()});
            if (!picks()) continue;
            for (const Expansion::Way& way : expansion_.ways())
                leanings_.push_back(chances.empty() ? expansion_.preferences()[way.cell] : chances[way.cell]);
        }
        if (!is_loop && !picks()) return weigh_in_lanes();
        is_loop ? solve_loop(positions) : void(sweep(members_));
    }

  private:
    static constexpr std::uint8_t kSuspect = 2;

    struct Member {
        std::uint32_t position;
        const Stage* stage;
        std::size_t begin;
        std::size_t end;
        bool is_given;
    };

    /// Returns whether the values rest on which choices are taken, and not only on the best worth.
    bool picks() const { return players_ > 2 || !solution_.opponents_.empty(); }

    std::span<const Prospect> prospects_of(const Member& member) const {
        return std::span(prospects_).first(member.end).subspan(member.begin);
    }

    double sweep(std::span<const Member> members) {
        double change = 0;
        for (const Member& member : members) change = std::max(change, update(member));
        return change;
    }

    void set_values(std::span<const Member> members, double value) {
        for (const Member& member : members) solution_.values_[member.position * solution_.width()] = value;
    }

    /// Returns whether the mover can keep to the positions that are marked as `kSuspect`, whatever is rolled: by any
    /// choices that stay in the turn, or else by choices that are as good as any.
    bool can_stall(const Member& member, bool is_in_turn) {
        const Stage& stage = *member.stage;
        weigh_prospects(stage, prospects_of(member), solution_.values_.data(), players_, worths_);
        stays_.assign(stage.cells, false);
        for (const Prospect& prospect : prospects_of(member)) {
            stays_[prospect.cell] = prospect.winners == 0 && solution_.stalls_[prospect.position] == kSuspect &&
                                    !(is_in_turn && prospect.ends_turn);
        }
        for (const Stage::Step& step : stage.steps) {
            const auto cells = std::span(stage.links).first(step.end).subspan(step.begin);
            const auto is_open = [&](std::uint32_t cell) { return worths_[cell] != kNotAllowed; };
            const auto stays = [&](std::uint32_t cell) {
                return stays_[cell] && (is_in_turn || step.offer == Stage::Step::kRoll ||
                                        is_as_good(worths_[cell], worths_[step.cell]));
            };
            stays_[step.cell] = step.offer == Stage::Step::kRoll      ? std::ranges::all_of(cells, stays)
                                : std::ranges::any_of(cells, is_open) ? std::ranges::any_of(cells, stays)
                                                                      : bool{stays_[Stage::kBustCell]};
        }
        return stays_[stage.steps.back().cell];
    }

    /// Returns the members among which play can go round for ever.
    std::vector<Member> find_stalls(bool is_in_turn) {
        std::vector<Member> suspects = members_;
        for (const Member& member : suspects) solution_.stalls_[member.position] = kSuspect;
        const auto is_cleared = [&](const Member& member) {
            if (can_stall(member, is_in_turn)) return false;
            solution_.stalls_[member.position] = 0;
            return true;
        };
        while (std::erase_if(suspects, is_cleared) > 0) throw_if_interrupted();
        for (const Member& member : suspects) solution_.stalls_[member.position] = 0;
        return suspects;
    }

    /// Finds the least values of circles within a turn, while the ends of the turn keep their worth.
    void raise_from_below(std::span<const Member> circles, std::span<const std::uint32_t> positions) {
        double* values = solution_.values_.data();
        std::vector<double> held;
        for (const Member& member : circles) {
            for (const Prospect& prospect : prospects_of(member)) held.push_back(prospect.worth(values, players_, 0));
        }
        set_values(circles, players_ == 1 ? -kHighestScore : -1);
        exploration_.settle(expansion_, positions, [&] {
            double change = 0;
            auto next = held.begin();
            for (const Member& member : circles) {
                worths_.assign(member.stage->cells, kNotAllowed);
                for (const Prospect& prospect : prospects_of(member)) {
                    worths_[prospect.cell] = prospect.ends_turn ? *next : prospect.worth(values, players_, 0);
                    ++next;
                }
                change = std::max(change,
                                  replace(values[member.position * solution_.width()], member.stage->weigh(worths_)));
            }
            return change;
        });
    }

    /// Returns the change, as a share of the value's size.
    static double replace(double& value, double worth) {
        return std::abs(std::exchange(value, worth) - worth) / (1 + std::abs(worth));
    }

    /// Where best play can stall, values that have settled may only hold each other up. The loop is then solved again
    /// with a mark-down, and the values of circles within a turn rise from below at each sweep.
    void solve_loop(std::span<const std::uint32_t> positions) {
        exploration_.settle(expansion_, positions, [&] { return sweep(members_); });
        if (find_stalls(false).empty()) return;
        const std::vector<Member> circles = find_stalls(true);
        for (const Member& member : members_) solution_.stalls_[member.position] = 1;
        for (Prospect& prospect : prospects_)
            prospect.may_stall = prospect.winners == 0 && solution_.stalls_[prospect.position] != 0;
        set_values(members_, solution_.first_guess());
        std::vector<double> before(circles.size());
        exploration_.settle(expansion_, positions, [&] {
            double change = 0;
            if (!circles.empty()) raise_from_below(circles, positions);
            for (std::size_t i = 0; i < circles.size(); ++i)
                change =
                    std::max(change, replace(before[i], solution_.values_[circles[i].position * solution_.width()]));
            return std::max(change, sweep(members_));
        });
    }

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
                    worths[prospects_[i].cell][lanes] = prospects_[i].worth(values, players_, 0);
            }
            const Stage::Lanes found = stage.weigh(worths);
            for (std::size_t lane = 0; lane < lanes; ++lane) values[rest[lane].position] = found[lane];
            rest = rest.subspan(lanes);
        }
    }

    /// Returns by how much the values have changed, as a share of their size.
    double update(const Member& member) {
        const Stage& stage = *member.stage;
        const std::span<const Prospect> prospects = prospects_of(member);
        double* values = solution_.values_.data();
        if (!picks())
            return replace(values[member.position], weigh_prospects(stage, prospects, values, players_, worths_));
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
                shares[place] += chances_[prospect.cell] * prospect.worth(values, players_, static_cast<int>(place));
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
    std::vector<bool> stays_;
};

void SheetSolution::solve() {
    Exploration exploration = with_wide_enough(keying_, [&](const Keying& keying) {
        keying_ = keying;
        return explore();
    });
    values_.assign(width() * exploration.table.size(), first_guess());
    is_quick_ = exploration.is_quick();
    stalls_.assign(exploration.table.size(), 0);
    exploration.for_each_component([&](Expansion& expansion, std::span<const std::uint32_t> positions, bool is_loop) {
        Solver(*this, exploration, expansion).solve(positions, is_loop);
    });
    table_ = std::move(exploration.table);
}

}  // namespace dicelab::turn
