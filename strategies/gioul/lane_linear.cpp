#include "strategies/gioul/lane_linear.h"

#include "sim/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "strategies/gioul/lane_linear.cpp"
#include <hwy/foreach_target.h>

#include "strategies/gioul/lane_greedy-inl.h"

HWY_BEFORE_NAMESPACE();
namespace dicelab::gioul::HWY_NAMESPACE {
#if DICELAB_HAS_LANES
namespace {

class LinearJudge {
  public:
    explicit LinearJudge(const FeatureValues& weights) {
        for (int feature = 0; feature < kFeatures; ++feature) {
            weights_[feature] = splat(static_cast<std::uint32_t>(weights[feature]));
            wanted_ |= (weights[feature] != 0 ? 1U : 0) << feature;
        }
    }

    FeatureSet wanted() const { return wanted_; }

    HWY_INLINE U32 best(const LaneFeatures& features, LaneStepList steps, std::size_t size) const {
        U32 best_step = hn::Zero(kU32);
        U32 best_score = splat(0x80000000);
        for (std::size_t k = 0; k < size; ++k) {
            steps.advance();
            U32 score = hn::Zero(kU32);
            const auto add = [&](Feature feature, U32 part) HWY_ATTR { score = score + part * weights_[feature]; };
            features.step(steps.from, steps.number, add);
            const Mask32 better = less(best_score, score);
            best_step = hn::IfThenElse(better, steps.packed(), best_step);
            best_score = hn::IfThenElse(better, score, best_score);
        }
        return best_step;
    }

  private:
    U32 weights_[kFeatures];
    FeatureSet wanted_ = 0;
};

}  // namespace

LanePlayer* new_linear_player(const FeatureValues& weights) {
    return new PolicyPlayer<GreedyPolicy<LinearJudge>, FeatureValues>(weights);
}
#else
LanePlayer* new_linear_player(const FeatureValues& /*weights*/) { return nullptr; }
#endif
}  // namespace dicelab::gioul::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dicelab::gioul {

HWY_EXPORT(new_linear_player);

std::unique_ptr<LanePlayer> make_lane_linear(const FeatureValues& weights, Isa isa) {
    return std::unique_ptr<LanePlayer>(isa.is_scalar() ? nullptr : DICELAB_FOR_TARGET(new_linear_player, isa)(weights));
}

}  // namespace dicelab::gioul
#endif
