// This is the one place in this layer that names the families.
#include "analysis/family.h"

#include "sim/gioul/matchup.h"
#include "sim/turn/rules.h"

namespace dicelab {

const FamilyAnalysis& analysis_of(std::string_view family) {
    static const std::map<std::string_view, const FamilyAnalysis*> all{{gioul::kFamily, &gioul::analysis()},
                                                                       {turn::kFamily, &turn::analysis()}};
    return *all.at(family);
}

}  // namespace dicelab
