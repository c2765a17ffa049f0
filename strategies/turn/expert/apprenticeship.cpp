#include "strategies/turn/expert/apprenticeship.h"

#include <algorithm>

#include "base/supervision.h"
#include "strategies/turn/expert/knowledge_file.h"

namespace dicelab::turn {

Apprenticeship::Apprenticeship(const Variant& variant, double effort, std::uint64_t seed, Resources& resources)
    : learner(variant.rules(), variant.start().players, effort, seed, resources),
      source_(variant.source()),
      opponents_(find_opponents(learner.survey(), work_of_check(), resources)) {}

double Apprenticeship::work_of_check() const {
    constexpr double kShare = 0.05;
    return kShare * learner.budget();
}

Yardstick Apprenticeship::measure() const {
    return measure_expert(learner.survey(), opponents_.back(), work_of_check() / 8);
}

std::string Apprenticeship::conclude() const {
    Knowledge& knowledge = *learner.knowledge();
    Phase phase("checking", static_cast<double>(opponents_.size()));
    knowledge.yardsticks.clear();
    for (const Duellist& opponent : opponents_) {
        phase.report(static_cast<double>(knowledge.yardsticks.size()));
        if (learner.survey().has_decisions)
            knowledge.yardsticks.push_back(measure_expert(learner.survey(), opponent, work_of_check()));
    }
    return to_bytes(knowledge, source_);
}

}  // namespace dicelab::turn
