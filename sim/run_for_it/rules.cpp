#include "sim/run_for_it/rules.h"

#include <array>

namespace dicelab::run_for_it {
namespace {

struct RollCounts {
    std::array<double, kDice + 1> reaching{};  ///< The index is the length of the run afterwards.
    double retried = 0;
    double all = 0;
};

RollCounts count_rolls(int run) {
    RollCounts counts;
    std::vector<int> faces(kDice - run, 1);
    for (std::size_t carry = 0; carry < faces.size();) {
        ++counts.all;
        ++counts.reaching[extend_run(run, faces)];
        if (run == 0 && is_retried(faces, Retry::always, 0)) ++counts.retried;
        for (carry = 0; carry < faces.size() && ++faces[carry] > 6; ++carry) faces[carry] = 1;
    }
    return counts;
}

/// Returns how many opening rolls a turn has on average. Each is another chance to start the run.
double openings(const RollCounts& counts, Retry retry) {
    if (retry == Retry::always) return counts.all / (counts.all - counts.retried);
    return retry == Retry::once ? 1 + counts.retried / counts.all : 1;
}

}  // namespace

int extend_run(int run, std::span<const int> faces) {
    unsigned shown = 0;
    for (const int face : faces) shown |= 1U << face;
    while ((shown >> (run + 1) & 1) != 0) ++run;
    return run;
}

bool is_retried(std::span<const int> faces, Retry retry, int retries) {
    if (retry == Retry::never || (retry == Retry::once && retries > 0)) return false;
    std::array<int, 7> shown{};
    bool three_of_a_kind = false;
    for (const int face : faces) three_of_a_kind |= ++shown[face] == 3;
    return three_of_a_kind && shown[1] == 0;
}

const std::vector<std::vector<Advance>>& advances(Retry retry) {
    static const auto by_retry = [] {
        std::array<std::vector<std::vector<Advance>>, 3> tables;
        for (int run = 0; run < kDice; ++run) {
            const RollCounts counts = count_rolls(run);
            for (const Retry variant : {Retry::always, Retry::once, Retry::never}) {
                auto& rolls = tables[static_cast<std::size_t>(variant)].emplace_back();
                for (int length = run + 1; length <= kDice; ++length) {
                    rolls.push_back({length, openings(counts, variant) * counts.reaching[length] / counts.all});
                }
            }
        }
        return tables;
    }();
    return by_retry[static_cast<std::size_t>(retry)];
}

}  // namespace dicelab::run_for_it
