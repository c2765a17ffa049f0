#include "analysis/review/played_review.h"

#include <map>

#include "analysis/review/circumstances.h"
#include "base/parallel.h"
#include "base/text.h"

namespace dicelab {
namespace {

struct Mistake {
    double loss;
    double times;
    std::shared_ptr<const State> state;
    Moves play;
    Moves best;
};

struct Errors {
    std::int64_t loss = 0;
    std::int64_t decisions = 0;
};

/// The rank of a kind of decision comes first, so that kinds sort by it.
using KindKey = std::pair<int, std::string_view>;

/// Holds what the games of one set have shown.
struct JudgedSet {
    Errors all;
    std::map<KindKey, Errors> by_kind;
    std::vector<Mistake> mistakes;

    void play_game(State& state, const Matchup& matchup, const Evaluator& evaluator, const GameKey& key) {
        while (state.next() != State::Next::nothing) {
            throw_if_interrupted();
            const Moves moves = matchup.next_moves(state, key);
            if (state.next() == State::Next::choice && state.seat() == 0 && state.has_choice())
                add(state, moves, evaluator.judge(state, moves));
            state.apply_all(moves);
        }
    }

    void add(const State& state, const Moves& play, const Judgement& judgement) {
        const DecisionKind kind = state.decision_kind();
        for (Errors* errors : {&all, &by_kind[{kind.rank, kind.name}]}) {
            errors->loss += LossSums::fixed_point(judgement.loss);
            ++errors->decisions;
        }
        if (judgement.loss > 0) mistakes.push_back({judgement.loss, 0, state.copy(), play, judgement.best});
    }
};

/// Returns the cells that say where a mistake was made and what it was.
Row cells_of(const Mistake& mistake) {
    const State& state = *mistake.state;
    Row row;
    row.add("from", state.position());
    if (const auto turn = state.turn_of_position()) row.count("turn", *turn);
    return row.label("roll", state.roll_text())
        .add(circumstance_cells(state))
        .label("choice", state.write_play(mistake.play))
        .label("best", state.write_play(mistake.best));
}

/// Returns the same columns with nothing in them.
Row blank_cells(const State& start) {
    const std::unique_ptr<State> rolled = start.after({0});
    const Moves play = rolled->first_play();
    return cells_of({0, 0, rolled->copy(), play, play}).emptied();
}

std::string describe(const Mistake& mistake, Evaluator::Unit unit) {
    const State& state = *mistake.state;
    const std::string picture = state.picture(0);
    return fmt::format("{}{} {} and plays {}. That loses {:.1f} {} against {}.\n",
                       picture.empty() ? fmt::format("At {}: ", state.position()) : picture, state.name_of_seat(0),
                       state.describe_roll(), printable(state.show_play(mistake.play)),
                       (unit == Evaluator::Unit::win_chance ? 100 : 1) * mistake.loss,
                       unit == Evaluator::Unit::turns    ? "turns"
                       : unit == Evaluator::Unit::points ? "points"
                                                         : "percentage points",
                       printable(state.show_play(mistake.best)));
}

/// Sums up the sets in their order, so that the number of threads changes nothing.
class Findings {
  public:
    explicit Findings(std::uint64_t games) : games_(games) {}

    void add(const JudgedSet& set) {
        all_.add_set(set.all.loss, set.all.decisions);
        for (const auto& [kind, errors] : set.by_kind) by_kind_[kind].add_set(errors.loss, errors.decisions);
        for (const Mistake& mistake : set.mistakes) {
            const State& state = *mistake.state;
            const std::tuple key(state.key(), state.turn_of_position(), state.after(mistake.play)->key());
            mistakes_.try_emplace(key, mistake).first->second.times += 1 / static_cast<double>(games_);
        }
    }

    Review review(const State& start, Evaluator::Unit unit, int games_in_set, const ReviewSettings& settings) const {
        constexpr std::size_t kWorstShown = 3;
        const std::uint64_t sets = games_ / games_in_set;
        Review review;
        review.games = games_;
        review.counts_every_decision = true;
        review.all = all_.result("all", sets, games_in_set, settings.confidence);
        for (const auto& [kind, sums] : by_kind_)
            review.kinds.push_back(sums.result(std::string(kind.second), sets, games_in_set, settings.confidence));
        Costliest<Mistake> costliest(settings.top);
        std::vector<const Mistake*> worst;
        for (const auto& [key, mistake] : mistakes_) {
            costliest.add(mistake);
            worst.push_back(&mistake);
        }
        std::stable_sort(worst.begin(), worst.end(), [](auto a, auto b) { return a->loss > b->loss; });
        for (const Mistake* mistake : std::span(worst).first(std::min(kWorstShown, worst.size())))
            review.worst.push_back(describe(*mistake, unit));
        review.list(std::move(costliest), blank_cells(start), [](const Mistake& mistake) {
            return Review::Mistake{cells_of(mistake), mistake.loss, mistake.times,
                                   std::string(mistake.state->decision_kind().name)};
        });
        return review;
    }

  private:
    std::uint64_t games_;
    LossSums all_;
    std::map<KindKey, LossSums> by_kind_;
    std::map<std::tuple<std::string, std::optional<int>, std::string>, Mistake> mistakes_;
};

}  // namespace

Review review_by_playing(const Variant& variant, const Matchup& matchup, const Evaluator& evaluator, First first,
                         const ReviewSettings& settings) {
    constexpr std::uint64_t kSetsAtOnce = 64;
    const Schedule schedule{settings.seed, first, first == First::rotate};
    const std::uint64_t sets = schedule.sets_for(settings.games, matchup.players());
    const int rotations = schedule.rotations(matchup.players());
    Findings findings(sets * rotations);
    Phase phase("judging games", static_cast<double>(sets));
    for (std::uint64_t done = 0; done < sets; done += kSetsAtOnce) {
        phase.report(static_cast<double>(done));
        std::vector<JudgedSet> judged(std::min(kSetsAtOnce, sets - done));
        for_each_index(0, judged.size(), [&](std::size_t i) {
            for (int rotation = 0; rotation < rotations; ++rotation) {
                const Entry entry = schedule.entry((done + i) * rotations + rotation, matchup.players());
                judged[i].play_game(*variant.begin(entry.starter), matchup, evaluator, entry.key);
            }
        });
        for (const JudgedSet& set : judged) findings.add(set);
    }
    Review review = findings.review(*variant.begin(0), evaluator.unit(), rotations, settings);
    review.judge = evaluator.is_exact() ? Review::Judge::best_play : Review::Judge::learned_player;
    return review;
}

}  // namespace dicelab
