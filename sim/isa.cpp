#include "sim/isa.h"

#include <hwy/targets.h>

#include "base/text.h"

namespace dicelab {

const std::vector<Isa>& Isa::available() {
    static const std::vector<Isa> all = [] {
        std::vector<Isa> found;
        for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
            if (target != HWY_SCALAR && target != HWY_EMU128) found.push_back(Isa(target));
        }
        found.push_back(scalar());
        return found;
    }();
    return all;
}

Isa Isa::parse(std::string_view name) {
    std::vector<std::string> names{"auto"};
    for (const Isa isa : available()) names.push_back(isa.name());
    const std::size_t chosen = require_name("vector target on this CPU:", name, names);
    return chosen == 0 ? best() : available()[chosen - 1];
}

std::string Isa::name() const {
    if (is_scalar()) return "scalar";
    return target_ == HWY_AVX3 ? "avx512" : canonical_name(hwy::TargetName(target_));
}

}  // namespace dicelab
