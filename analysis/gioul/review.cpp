#include "analysis/gioul/review.h"

#include <map>

#include "analysis/gioul/judge.h"
#include "analysis/gioul/played_game.h"
#include "base/parallel.h"
#include "sim/gioul/earliest_turn.h"
#include "sim/gioul/notation.h"

namespace dicelab::gioul {
namespace {

constexpr std::array kKindNames{"ordinary rolls", "ladders", "passed numbers", "bearing off"};
constexpr std::size_t kKinds = kKindNames.size();

int kind_of(const MadePlay& made) {
    if (made.play.mine().held() <= kHome) return 3;
    if (made.play.passed()) return 2;
    return made.roll.is_double() && made.play.rules().ladder_applies(made.turn) ? 1 : 0;
}

struct JudgedSet {
    std::array<std::int64_t, kKinds + 1> losses{};  // by kind, and then of all
    std::array<std::int64_t, kKinds + 1> decisions{};
    std::vector<Mistake> mistakes;

    void judge(const MadePlay& made, int first_turn, const Evaluator& evaluator) {
        if (made.seat != 0) return;
        const Play& play = made.play;
        const Judgement judgement = judge_play(evaluator, play, after_steps(play, made.steps), made.turn);
        if (!judgement.had_choice) return;
        for (const std::size_t kind : {static_cast<std::size_t>(kind_of(made)), kKinds}) {
            losses[kind] += LossSums::fixed_point(judgement.loss);
            ++decisions[kind];
        }
        if (judgement.loss == 0) return;
        const Roll roll{std::max(made.roll.first, made.roll.second), std::min(made.roll.first, made.roll.second)};
        const int turn = first_turn + static_cast<int>(made.turn) + (play.passed() ? 1 : 0);
        mistakes.push_back({judgement.loss,
                            0,
                            {play.mine(), play.theirs()},
                            roll,
                            play.passed() ? play.numbers() : Numbers{},
                            turn_matters(play.rules()) ? turn : 0,
                            made.steps,
                            judgement.best,
                            kind_of(made)});
    }
};

/// Tells apart situations, and the endings chosen in them.
auto key_of(const Mistake& mistake) {
    Side after = mistake.position[0];
    for (const Step step : mistake.steps) after.move(step);
    return std::tuple(mistake.position[0].key(), mistake.position[1].key(), after.key(), mistake.turn,
                      mistake.passed.empty() ? to_text(mistake.roll) : to_text(mistake.passed));
}

/// Empty cells for none.
Row cells_of(const Mistake* mistake, const Rules& rules) {
    const bool is_one = mistake != nullptr;
    Row row;
    row.add("from", is_one ? to_text(mistake->position) : "");
    if (turn_matters(rules)) row.count("turn", is_one ? std::optional<Wide>(mistake->turn) : std::nullopt);
    return row.add("roll", is_one && mistake->passed.empty() ? to_text(mistake->roll) : "")
        .add("passed", is_one ? to_text(mistake->passed) : "")
        .add("choice", is_one ? to_text(mistake->steps) : "")
        .add("best", is_one ? to_text(mistake->best) : "");
}

}  // namespace

GioulReview review_strategy(const Matchup& matchup, First first, int first_turn, const ReviewSettings& settings,
                            const Evaluator& evaluator) {
    constexpr std::uint64_t kSetsAtOnce = 64;
    constexpr std::size_t kWorstShown = 3;
    const Schedule schedule{settings.seed, first, first == First::rotate};
    const std::uint64_t sets = schedule.sets_for(settings.games, 2);
    const int rotations = schedule.rotations(2);
    GioulReview review;
    review.games = sets * rotations;

    std::array<LossSums, kKinds + 1> sums;
    std::map<decltype(key_of(std::declval<Mistake>())), Mistake> mistakes;
    Phase phase("judging games", static_cast<double>(sets));
    for (std::uint64_t done = 0; done < sets; done += kSetsAtOnce) {
        phase.report(static_cast<double>(done));
        std::vector<JudgedSet> judged(std::min(kSetsAtOnce, sets - done));
        for_each_index(0, judged.size(), [&](std::size_t i) {
            for (int rotation = 0; rotation < rotations; ++rotation) {
                const Entry entry = schedule.entry((done + i) * rotations + rotation, 2);
                follow_game(matchup, entry.key, entry.starter,
                            [&](const MadePlay& made) { judged[i].judge(made, first_turn, evaluator); });
            }
        });
        for (const JudgedSet& set : judged) {
            for (std::size_t kind = 0; kind <= kKinds; ++kind)
                sums[kind].add_set(set.losses[kind], set.decisions[kind]);
            for (const Mistake& mistake : set.mistakes)
                mistakes.try_emplace(key_of(mistake), mistake).first->second.times +=
                    1 / static_cast<double>(review.games);
        }
    }

    for (std::size_t kind = 0; kind < kKinds; ++kind) {
        KindOfError error = sums[kind].result(kKindNames[kind], sets, rotations, settings.confidence);
        if (error.times_a_game > 0) review.kinds.push_back(std::move(error));
    }
    review.all = sums[kKinds].result("all", sets, rotations, settings.confidence);
    Costliest<Mistake> costliest(settings.top);
    for (const auto& [key, mistake] : mistakes) {
        costliest.add(mistake);
        review.worst.insert(std::find_if(review.worst.begin(), review.worst.end(),
                                         [loss = mistake.loss](auto& other) { return other.loss < loss; }),
                            mistake);
        if (review.worst.size() > kWorstShown) review.worst.pop_back();
    }
    review.list(std::move(costliest), cells_of(nullptr, matchup.rules()), [&](const Mistake& mistake) {
        return Review::Mistake{cells_of(&mistake, matchup.rules()), mistake.loss, mistake.times,
                               kKindNames[mistake.kind]};
    });
    return review;
}

}  // namespace dicelab::gioul
