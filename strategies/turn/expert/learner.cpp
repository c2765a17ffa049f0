#include "strategies/turn/expert/learner.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "base/parallel.h"
#include "base/text.h"
#include "strategies/turn/expert/knowledge_file.h"
#include "strategies/turn/expert/turn_planner.h"

namespace dicelab::turn {
namespace {

/// Learning has sets of its own, so an expert is never measured on dice that it has seen.
constexpr std::uint64_t kFirstLearningSet = std::uint64_t{1} << 63;
/// The games of a round are played in so many parts, however many threads there are.
constexpr std::uint64_t kPartsOfRound = 8;
constexpr double kWorkOfRound = 4e7;
constexpr double kFewestRounds = 100;

constexpr double kLeastExploring = 0.01;
constexpr double kShareOfExploring = 0.1;

constexpr std::size_t kLessonsOfStep = 128;
constexpr double kShareOfPasses = 0.3;
constexpr double kMostPasses = 8;
constexpr double kLowestRate = 0.006;
constexpr double kHighestRate = 0.03;
constexpr double kRateTimesError = 3e-4;

/// Lone values must leave time for their solution, and stages for the games of a report.
double usual_budget(const Survey& survey) {
    const Knowledge& knowledge = *survey.knowledge;
    if (!survey.has_decisions) return 1e9;
    if (knowledge.lone_solution) return 1.3e10;
    return knowledge.method() == Method::turns ? 8e9 : knowledge.method() == Method::stages ? 1.6e10 : 2.6e10;
}

}  // namespace

Learner::Learner(const std::shared_ptr<const Rules>& rules, int players, double effort, std::uint64_t seed,
                 Resources& resources)
    : survey_(survey_game(rules, players, resources)),
      knowledge_(*survey_.knowledge),
      seed_(seed),
      budget_(effort * usual_budget(survey_)),
      descent_(knowledge_, seed, resources.isa) {
    if (Repertoire* repertoire = knowledge_.repertoire.get()) {
        optimizer_ = repertoire->make_optimizer();
        repertoire->put(0, repertoire->solve(std::array{repertoire->aim_of_points()}, *optimizer_)[0]);
        merits_ = {0};
    }
}

std::vector<Lessons> Learner::play_round() const {
    // Early on half of all choices are random, or a player who never stops would never learn what stopping is worth.
    const double exploring = kLeastExploring + 0.5 * std::max(0.0, 1 - progress() / kShareOfExploring);
    const double wanted = std::min(kWorkOfRound, budget_ / kFewestRounds);
    const auto games =
        static_cast<std::uint64_t>(knowledge_.games == 0 ? 2 : std::max(2.0, wanted / knowledge_.work_of_game));
    std::vector<Lessons> lessons(std::min(games, kPartsOfRound));
    for_each_index(0, lessons.size(), [&](std::size_t part) {
        const std::uint64_t first = games * part / lessons.size();
        lessons[part] = play_for_lessons(knowledge_, {seed_, kFirstLearningSet + knowledge_.games + first},
                                         games * (part + 1) / lessons.size() - first, exploring);
    });
    return lessons;
}

/// Lessons that took long to find are gone through several times.
double Learner::learn_from(const std::vector<Lessons>& lessons, double work_of_play) {
    std::vector<std::pair<const Lessons*, const Lessons::Lesson*>> order;
    double rows = 0;
    for (const Lessons& part : lessons) {
        for (const Lessons::Lesson& lesson : part.all) order.emplace_back(&part, &lesson);
        rows += static_cast<double>(part.active.size());
    }
    const std::size_t steps = (order.size() + kLessonsOfStep - 1) / kLessonsOfStep;
    const double width = knowledge_.network.width;
    const double work_of_pass =
        width * (0.17 * rows + static_cast<double>(order.size()) * (2 + 0.2 * knowledge_.players) +
                 static_cast<double>(steps) * 0.9 * knowledge_.rows());
    const int passes = static_cast<int>(std::clamp(kShareOfPasses * work_of_play / work_of_pass, 1.0, kMostPasses));
    // The steps shrink to nothing by the end. They are smaller where the targets are noisy, or are used again.
    const double for_noise =
        std::clamp(kRateTimesError / std::sqrt(mean_square_error_ + 1e-12), kLowestRate, kHighestRate);
    const auto rate =
        static_cast<float>((knowledge_.games == 0 ? kLowestRate : for_noise) / (0.5 + 0.5 * passes) * (1 - progress()));

    Stream words({seed_, knowledge_.games}, Purpose::coin);
    std::uint64_t used = 0;
    double squares = 0;
    for (int pass = 0; pass < passes; ++pass) {
        for (std::size_t i = order.size(); i > 1; --i)
            std::swap(order[i - 1], order[std::uint64_t{words.word(used++)} * i >> 32]);
        for (std::size_t step = 0, next = 0; step < steps; ++step) {
            for (; next < order.size() * (step + 1) / steps; ++next) {
                const auto [part, lesson] = order[next];
                const double error = descent_.add_example(part->rows_of(*lesson), lesson->target);
                if (pass == 0) squares += error * error;
            }
            descent_.step(rate);
        }
    }
    const double memory = knowledge_.games == 0 ? 0 : 0.95;
    mean_square_error_ = memory * mean_square_error_ + (1 - memory) * squares / static_cast<double>(order.size());
    return passes * work_of_pass;
}

/// Turns of the round are solved exactly, and those that beat the repertoire are returned.
std::vector<std::shared_ptr<const Tactic>> Learner::find_tactics(const std::vector<Lessons>& lessons, double& work) {
    constexpr double kShareOfWork = 0.25;
    constexpr std::size_t kMostAtOnce = 4 * TurnOptimizer::kTurnsAtOnce;
    constexpr float kLeastGain = 1e-5F;
    const Repertoire& repertoire = *knowledge_.repertoire;
    std::vector<Standing> standings;
    for (const Lessons& part : lessons) standings.insert(standings.end(), part.samples.begin(), part.samples.end());
    TurnPlanner planner(knowledge_);
    std::vector<std::shared_ptr<const Tactic>> found;
    for (std::span<const Standing> rest = std::span(standings).first(std::min(kMostAtOnce, standings.size()));
         !rest.empty() && work_on_tactics_ + work < kShareOfWork * work_;) {
        const auto some = rest.first(std::min(TurnOptimizer::kTurnsAtOnce, rest.size()));
        rest = rest.subspan(some.size());
        std::vector<Aim> aims;
        for (const Standing& standing : some) aims.push_back(planner.aim_at(standing));
        const std::vector<std::shared_ptr<const Tactic>> solved = repertoire.solve(aims, *optimizer_);
        work += repertoire.work_of_solving();
        for (std::size_t i = 0; i < some.size(); ++i) {
            float best = planner.mean_of(planner.plan(some[i]));
            for (const auto& other : found) best = std::max(best, planner.mean_of(*other));
            if (planner.mean_of(*solved[i]) - best > kLeastGain * knowledge_.size_of_output) found.push_back(solved[i]);
        }
    }
    return found;
}

/// When the repertoire is full, a new tactic takes the place of the one that has gained least of late. The first stays.
void Learner::keep_tactics(const std::vector<Lessons>& lessons,
                           const std::vector<std::shared_ptr<const Tactic>>& found) {
    constexpr double kMemory = 0.8;
    constexpr std::size_t kTacticsForReplacement = 16;
    Repertoire& repertoire = *knowledge_.repertoire;
    for (double& merit : merits_) merit *= kMemory;
    for (const Lessons& part : lessons) {
        for (const auto [tactic, margin] : part.uses) merits_[tactic] += margin;
    }
    std::size_t replacements = repertoire.capacity() / kTacticsForReplacement;
    std::vector<double> ranks = merits_;
    for (const auto& tactic : found) {
        std::size_t place = repertoire.size();
        if (place == repertoire.capacity()) {
            if (replacements-- == 0) return;
            place = std::min_element(ranks.begin() + 1, ranks.end()) - ranks.begin();
        }
        repertoire.put(place, tactic);
        merits_.resize(repertoire.size());
        ranks.resize(repertoire.size());
        merits_[place] = 0;
        ranks[place] = std::numeric_limits<double>::infinity();
    }
}

void Learner::learn_round() {
    const std::vector<Lessons> lessons = play_round();
    double work_on_tactics = 0;
    const auto tactics =
        optimizer_ ? find_tactics(lessons, work_on_tactics) : std::vector<std::shared_ptr<const Tactic>>();
    // Nothing from here on can be interrupted.
    if (optimizer_) keep_tactics(lessons, tactics);
    double work = 0;
    double turns = 0;
    double games = 0;
    for (const Lessons& part : lessons) {
        work += part.work;
        turns += part.turns;
        games += static_cast<double>(part.games);
    }
    work_ += work + work_on_tactics + learn_from(lessons, work);
    work_on_tactics_ += work_on_tactics;
    const double memory = knowledge_.games == 0 ? 0 : 0.7;
    knowledge_.work_of_game = memory * knowledge_.work_of_game + (1 - memory) * work / games;
    knowledge_.turns_of_game = memory * knowledge_.turns_of_game + (1 - memory) * std::max(1.0, turns / games);
    knowledge_.games += static_cast<std::uint64_t>(games);
}

void Learner::save(BodyWriter& body) const {
    for (const double number : {work_, work_on_tactics_, mean_square_error_, descent_.decayed}) body.number(number);
    for (const Descent::Memory* memory : {&descent_.of_rows, &descent_.of_heads}) {
        for (const Floats* floats : {&memory->parameters, &memory->mean, &memory->mean_square})
            body.numbers<float>(*floats);
    }
    write_experience(knowledge_, body);
    body.numbers<double>(merits_);
}

void Learner::restore(BodyReader& body) {
    for (double* number : {&work_, &work_on_tactics_, &mean_square_error_, &descent_.decayed})
        *number = body.number<double>();
    for (Descent::Memory* memory : {&descent_.of_rows, &descent_.of_heads}) {
        for (Floats* floats : {&memory->parameters, &memory->mean, &memory->mean_square}) body.numbers<float>(*floats);
    }
    descent_.write_network();
    read_experience(body, knowledge_);
    merits_.resize(optimizer_ ? knowledge_.repertoire->size() : 0);
    body.numbers<double>(merits_);
}

}  // namespace dicelab::turn
