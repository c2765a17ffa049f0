#include "sim/state.h"
#include "sim/turn/matchup.h"
#include "sim/turn/turn_stream.h"

namespace dicelab::turn {
namespace {

class State final : public dicelab::State {
  public:
    State(const Matchup& matchup, int starter)
        : matchup_(matchup), graph_(*matchup.rules().graph), standing_(matchup.start(starter)) {}

    std::unique_ptr<dicelab::State> copy() const override { return std::make_unique<State>(*this); }
    Next next() const override {
        return standing_.is_over ? Next::nothing : choices_.empty() ? Next::roll : Next::choice;
    }
    int seat() const override { return standing_.seat; }
    std::string text() const override { return to_text(standing_); }
    Outcome outcome() const override { return outcome_; }

    std::vector<Move> moves() const override {
        std::vector<Move> all;
        for (const Choice& choice : choices_) all.push_back({graph_.name_of(node_, roll_, choice)});
        const Pool& pool = graph_.pool_of(node_);
        for (std::size_t roll = 0; next() == Next::roll && roll < pool.rolls(); ++roll)
            all.push_back({pool.text(roll), pool.chance(roll)});
        return all;
    }

    void apply(std::size_t move) override {
        if (next() == Next::choice) return take(std::exchange(choices_, {}).at(move));
        roll_ = move;
        Offer scratch;
        const auto allowed =
            Limits(matchup_.rules(), standing_.score())
                .allowed(graph_.offers[graph_.wordings[graph_.nodes[node_].wordings.at(move)].offer], points_, scratch);
        if (allowed.size() > 1) return choices_.assign(allowed.begin(), allowed.end());
        allowed.empty() ? finish_turn(0) : take(allowed[0]);
    }

    std::size_t played_move(const GameKey& key) const override {
        if (const Step* step = counted_step(key)) {
            if (next() == Next::roll) return step->roll;
            return std::find(choices_.begin(), choices_.end(), step->choice) - choices_.begin();
        }
        // The turn has left the way that the engines took, so it goes on with dice of its own.
        return any_played_move(key);
    }

    std::size_t any_played_move(const GameKey& key) const override {
        TurnStream words(key, next() == Next::roll ? Purpose::refinement : Purpose::decision_seed, outcome_.turns);
        for (std::size_t used = 0; used < steps_.size(); ++used) words.next();
        if (next() == Next::roll) return graph_.pool_of(node_).draw(words.next());
        return matchup_.player(standing_.seat)
            .strategy()
            .choose({matchup_.rules(), standing_, node_, points_, graph_.offer_after(node_, roll_), choices_, roll_,
                     static_cast<int>(steps_.size()) + 1, words.next()});
    }

    std::size_t choices() const override { return choices_.size(); }

    std::size_t most_choices() const override {
        std::size_t most = 0;
        for (const Offer& offer : graph_.offers) most = std::max(most, offer.size());
        return most;
    }

    std::vector<Observed> observed() const override {
        if (matchup_.shows_only_points()) return observed_in_plain_race(matchup_);
        const auto highest = static_cast<float>(matchup_.scoring().most_points);
        std::vector<Observed> all = observed_scores(standing_.players, highest);
        all.insert(all.end(), {{"points", 0, static_cast<float>(graph_.most_points.value_or(kHighestScore))},
                               {"round_number", 1, kMostTurns + kMostRounds},
                               {"place_in_round", 0, static_cast<float>(standing_.players)},
                               {"last_turn", 0, 1}});
        const auto add_memory = [&](const std::string& prefix) {
            for (std::size_t i = 0; i < graph_.memory_names.size(); ++i) {
                const auto [least, most] =
                    std::minmax_element(graph_.nodes.begin(), graph_.nodes.end(),
                                        [&](auto& a, auto& b) { return a.memory[i] < b.memory[i]; });
                all.push_back({prefix + graph_.memory_names[i], static_cast<float>(std::min(0, least->memory[i])),
                               static_cast<float>(std::max(1, most->memory[i]))});
            }
        };
        add_memory("turn.");
        for (std::size_t choice = 0; choice < most_choices(); ++choice) {
            const std::string prefix = fmt::format("choice_{}.", choice);
            all.insert(all.end(), {{prefix + "stops", 0, 1},
                                   {prefix + "goes_on", 0, 1},
                                   {prefix + "gain", 0, static_cast<float>(std::max(1, graph_.most_gain))},
                                   {prefix + "penalty", 0, highest}});
            add_memory(prefix + "turn.");
        }
        return all;
    }

    void observe(std::span<float> values) const override {
        auto next = values.begin();
        const auto add = [&](std::span<const int> numbers) {
            next = std::transform(numbers.begin(), numbers.end(), next,
                                  [](int number) { return static_cast<float>(number); });
        };
        add(std::span(standing_.scores).first(standing_.players));
        if (matchup_.shows_only_points()) return add(std::array{points_ + (choices_.empty() ? 0 : choices_[0].gain)});
        add(std::array{points_, standing_.round_number(), standing_.clock % standing_.players,
                       standing_.is_last_turn ? 1 : 0});
        add(graph_.nodes[node_].memory);
        for (const Choice& choice : choices_) {
            add(std::array{choice.stops() ? 1 : 0, choice.goes_on() ? 1 : 0, choice.gain,
                           std::min(choice.penalty, standing_.score())});
            add(graph_.nodes[choice.goes_on() ? choice.next : node_].memory);
        }
        std::fill(next, values.end(), 0);
    }

  private:
    /// The next step of the turn that the engines play for `key`; null if this one has gone another way.
    const Step* counted_step(const GameKey& key) const {
        if (counted_.empty() || counted_key_ != key)
            counted_ = matchup_.player(standing_.seat).show_turn(standing_, key, outcome_.turns);
        counted_key_ = key;
        const auto is_same = [](const Step& a, const Step& b) { return a.roll == b.roll && a.choice == b.choice; };
        const auto [own, counted] =
            std::mismatch(steps_.begin(), steps_.end(), counted_.begin(), counted_.end(), is_same);
        const bool has_left = own != steps_.end() || (next() == Next::choice && counted->roll != roll_);
        return has_left ? nullptr : &*counted;
    }

    void take(Choice choice) {
        if (!choice.goes_on()) return finish_turn(choice.result(points_));
        steps_.push_back({node_, roll_, choice});
        node_ = choice.next;
        points_ += choice.gain;
        if (points_ > kHighestScore) throw_score_past_limit();
    }

    void finish_turn(TurnResult result) {
        matchup_.count_turn(standing_.seat, outcome_);
        end_turn(matchup_.rules(), standing_, result);
        if (standing_.is_over) record_ending(standing_, outcome_);
        node_ = Graph::kOpening;
        points_ = 0;
        steps_.clear();
        counted_.clear();
    }

    const Matchup& matchup_;
    const Graph& graph_;
    Standing standing_;
    Outcome outcome_;
    std::uint32_t node_ = Graph::kOpening;
    int points_ = 0;
    std::size_t roll_ = 0;
    Offer choices_;            // after that roll, while they wait
    std::vector<Step> steps_;  // of this turn
    mutable std::vector<Step> counted_;
    mutable GameKey counted_key_;
};

}  // namespace

std::unique_ptr<dicelab::State> Matchup::begin_game(int starter) const {
    return std::make_unique<State>(*this, starter);
}

}  // namespace dicelab::turn
