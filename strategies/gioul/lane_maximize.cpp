#include "strategies/gioul/lane_maximize.h"

#include "sim/dispatch.h"
#include "strategies/gioul/feature_columns.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "strategies/gioul/lane_maximize.cpp"
#include <hwy/foreach_target.h>

#include "strategies/gioul/lane_greedy-inl.h"

HWY_BEFORE_NAMESPACE();
namespace dicelab::gioul::HWY_NAMESPACE {
#if DICELAB_HAS_LANES
namespace {

constexpr hn::ScalableTag<double> kReals;
constexpr hn::Half<decltype(kI32)> kHalf;

HWY_INLINE void store_as_reals(U32 values, double* to) {
    hn::StoreU(hn::PromoteTo(kReals, hn::LowerHalf(kHalf, hn::BitCast(kI32, values))), kReals, to);
    hn::StoreU(hn::PromoteTo(kReals, hn::UpperHalf(kHalf, hn::BitCast(kI32, values))), kReals, to + kLanes / 2);
}

struct Formula {
    const Expression* expression;
    std::shared_ptr<const Calculation> calculation;  ///< This is a copy, which a thread may keep for longer.
};

/// Writes a row of features for each step of each lane, and has the expression worked out for all rows at once.
class ExpressionJudge {
  public:
    explicit ExpressionJudge(const Formula& formula)
        : expression_(*formula.expression), columns_(feature_columns(formula.calculation, kMostSteps * kLanes)) {
        for (int feature = 0; feature < kFeatures; ++feature) {
            values_[feature] = columns_.variable(feature);
            wanted_ |= (values_[feature] != nullptr ? 1U : 0) << feature;
        }
    }

    FeatureSet wanted() const { return wanted_; }

    HWY_INLINE U32 best(const LaneFeatures& features, LaneStepList steps, std::size_t size) {
        for (FeatureSet left = wanted_; left != 0; left &= left - 1)
            bases_[lowest(left)] = features.base(static_cast<Feature>(lowest(left)));
        for (std::size_t row = 0; row < size * kLanes; row += kLanes) {
            steps.advance();
            const auto write = [&, wanted = wanted_](Feature feature, U32 part) HWY_ATTR {
                if ((wanted >> feature & 1) != 0) store_as_reals(bases_[feature] + part, values_[feature] + row);
            };
            features.step(steps.from, steps.number, write);
            for (const Feature unchanged : {kOpponentPips, kOpponentOff}) write(unchanged, hn::Zero(kU32));
            store_as_reals(steps.packed(), &steps_[row]);
        }
        const std::span<const double> scores = columns_.results(size * kLanes);
        return hn::BitCast(kU32, hn::Combine(kI32, best_of_half(scores, kLanes / 2), best_of_half(scores, 0)));
    }

  private:
    HWY_INLINE hn::Vec<decltype(kHalf)> best_of_half(std::span<const double> scores, std::size_t first) const {
        auto best_step = hn::Zero(kReals);
        auto best_score = hn::Set(kReals, -HUGE_VAL);
        auto zero_if_numbers = hn::Zero(kReals);
        for (std::size_t row = first; row < scores.size(); row += kLanes) {
            const auto score = hn::LoadU(kReals, &scores[row]);
            best_step = hn::IfThenElse(best_score < score, hn::LoadU(kReals, &steps_[row]), best_step);
            best_score = hn::Max(best_score, score);
            zero_if_numbers = zero_if_numbers * score;
        }
        if (!hn::AllTrue(kReals, zero_if_numbers == hn::Zero(kReals))) refuse(scores.size());
        return hn::DemoteTo(kHalf, best_step);
    }

    /// Throws the expression's own error, from the first row that gives no number.
    HWY_NOINLINE void refuse(std::size_t rows) const {
        for (std::size_t row = 0; row < rows; ++row) {
            std::array<double, kFeatures> values{};
            for (FeatureSet left = wanted_; left != 0; left &= left - 1)
                values[lowest(left)] = values_[lowest(left)][row];
            expression_.evaluate_reals(values);
        }
    }

    U32 bases_[kFeatures];
    std::array<double, kMostSteps * kLanes> steps_;
    const Expression& expression_;
    Calculation::Columns& columns_;
    std::array<double*, kFeatures> values_{};
    FeatureSet wanted_ = 0;
};

}  // namespace

LanePlayer* new_maximize_player(const Expression& expression) {
    return new PolicyPlayer<GreedyPolicy<ExpressionJudge>, Formula>(
        {&expression, std::make_shared<const Calculation>(expression.calculation())});
}
#else
LanePlayer* new_maximize_player(const Expression& /*expression*/) { return nullptr; }
#endif
}  // namespace dicelab::gioul::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dicelab::gioul {

HWY_EXPORT(new_maximize_player);

std::unique_ptr<LanePlayer> make_lane_maximize(const Expression& expression, Isa isa) {
    return std::unique_ptr<LanePlayer>(isa.is_scalar() ? nullptr
                                                       : DICELAB_FOR_TARGET(new_maximize_player, isa)(expression));
}

}  // namespace dicelab::gioul
#endif
