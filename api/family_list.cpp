#include "api/families.h"
#include "api/gioul/family.h"
#include "api/turn/family.h"

namespace dicelab::api {

const std::vector<Family>& all_families() {
    static const std::vector<Family> families{turn_family(), gioul_family()};
    return families;
}

}  // namespace dicelab::api
