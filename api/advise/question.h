#pragma once

#include "analysis/advice.h"
#include "analysis/csv.h"
#include "strategies/variant.h"

namespace dicelab::api {

/// A question is what `advise` is asked. Each family reads it from options of its own, and has its own columns for the
/// answer.
class Question {
  public:
    virtual ~Question() = default;

    std::shared_ptr<const Variant> variant;
    std::vector<std::unique_ptr<State>> decisions;  ///< In each of these states, a choice comes next.
    AdviceSettings settings;

    /// Sets the defaults that rest on who is to judge.
    virtual void suit(const Evaluator& /*evaluator*/) {}

    /// These two give the advice on one of the decisions: as rows, and as text for a person.
    virtual void write(std::size_t decision, const Advice& advice, const RowSink& rows) const = 0;
    virtual std::string describe(std::size_t decision, const Advice& advice) const = 0;
};

}  // namespace dicelab::api
