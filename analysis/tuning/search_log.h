// A search follows from its seed and from the scores of its candidates. So its checkpoint is a log of those scores, and
// a search that is begun again with the log takes the same course without playing.
#pragma once

#include <string>
#include <vector>

#include "analysis/intervals.h"

namespace dicelab {

struct SearchLog {
    /// A field is the candidates that played on the same dice.
    struct Field {
        std::vector<Estimate> scores;
        std::uint64_t games = 0;
    };

    std::vector<Field> fields;
};

/// `search` names all that the scores rest on.
void save_search(const std::string& path, std::string_view search, const SearchLog& log);

/// Throws an InputError if the file is damaged or is of another search.
SearchLog load_search(const std::string& path, std::string_view search);

}  // namespace dicelab
