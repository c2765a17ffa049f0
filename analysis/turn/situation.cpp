#include "analysis/turn/situation.h"

#include "base/text.h"
#include "strategies/turn/table_columns.h"

namespace dicelab::turn {

std::string from_text(const Standing& standing) {
    std::vector<std::string> scores(standing.players);
    for (int place = 0; place < standing.players; ++place) scores[place] = std::to_string(standing.score_at(place));
    return join(scores, ",");
}

Row standing_cells(const Rules& rules, int players, const Standing* standing) {
    Row row;
    row.add("from", standing != nullptr ? from_text(*standing) : "");
    for (const StandingColumn& column : standing_columns(rules, players)) {
        if (column.kind == StandingColumn::Kind::score) continue;
        row.count(column.name,
                  standing != nullptr ? std::optional<Wide>(column.value_at(rules, *standing)) : std::nullopt);
    }
    return row;
}

}  // namespace dicelab::turn
