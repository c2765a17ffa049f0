#include "sim/gioul/endings.h"

#include "base/errors.h"
#include "base/text.h"
#include "sim/gioul/ending_search.h"

namespace dicelab::gioul {

std::size_t for_each_ending(const Play& play, const std::function<void(const Play&)>& visit, std::size_t most) {
    const std::size_t endings = search_endings(play, visit, most);
    if (endings > most) throw InputError("this play has more than {} endings, which is the limit", with_commas(most));
    return endings;
}

}  // namespace dicelab::gioul
