#include "analysis/turn/situation.h"

#include "base/text.h"
#include "strategies/turn/table_columns.h"

namespace dicelab::turn {

Row standing_cells(const Rules& rules, int players, const Standing* standing) {
    Row row;
    row.add("from", standing != nullptr ? to_text_from_mover(*standing) : "");
    for (const StandingColumn& column : standing_columns(rules, players)) {
        if (column.kind == StandingColumn::Kind::score) continue;
        row.count(column.name,
                  standing != nullptr ? std::optional<Wide>(column.value_at(rules, *standing)) : std::nullopt);
    }
    return row;
}

}  // namespace dicelab::turn
