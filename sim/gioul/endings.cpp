#include "sim/gioul/endings.h"

#include <utility>
#include <vector>

#include "sim/supervision.h"
#include "sim/text.h"

namespace dicelab::gioul {
namespace {

/// The side, how many numbers are left, and the next of them.
std::uint64_t state_key(const Play& play) {
    const Numbers numbers = play.numbers();
    return play.mine().key() << 8 |
           static_cast<std::uint64_t>(numbers.size() << 3 | (numbers.empty() ? 0 : numbers[0]));
}

/// Open addressing, since a set with a node for each of ten million keys takes ten times as long. No key is 0.
class KeySet {
  public:
    /// Returns whether the key is new.
    bool insert(std::uint64_t key) {
        if (2 * size_ >= slots_.size()) grow();
        std::uint64_t& slot = slot_for(key);
        size_ += slot == 0 ? 1 : 0;
        return std::exchange(slot, key) == 0;
    }

  private:
    std::uint64_t& slot_for(std::uint64_t key) {
        constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
        std::size_t at = key * kGoldenRatio >> (std::countl_zero(slots_.size()) + 1);
        while (slots_[at] != 0 && slots_[at] != key) at = (at + 1) & (slots_.size() - 1);
        return slots_[at];
    }

    void grow() {
        for (const std::uint64_t key : std::exchange(slots_, std::vector<std::uint64_t>(2 * slots_.size()))) {
            if (key != 0) slot_for(key) = key;
        }
    }

    std::vector<std::uint64_t> slots_ = std::vector<std::uint64_t>(64);
    std::size_t size_ = 0;
};

}  // namespace

std::size_t for_each_ending(const Play& play, const std::function<void(const Play&)>& visit, std::size_t most) {
    std::size_t endings = 0;
    KeySet seen;
    std::vector<Play> pending{play};
    Phase phase("finding the endings", 0);
    while (!pending.empty()) {
        throw_if_interrupted();
        const Play current = pending.back();
        pending.pop_back();
        if (current.over()) {
            if (++endings > most)
                throw InputError("this play has more than {} endings, which is the limit", with_commas(most));
            visit(current);
            if (endings % 1024 == 0) phase.report(0, with_commas(endings) + " so far");
        }
        const StepList steps = current.legal().list();
        for (int i = steps.size(); i-- > 0;) {
            pending.push_back(current);
            pending.back().make(steps[i]);
            if (!seen.insert(state_key(pending.back()))) pending.pop_back();
        }
    }
    return endings;
}

}  // namespace dicelab::gioul
