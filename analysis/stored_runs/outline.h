#pragma once

#include "analysis/stored_runs/json.h"

namespace dicelab::records {

/// An outline is a record without the lists that have an item for each matchup. Those stay text and are parsed an item
/// at a time, since JSON in memory takes ten times the room of its text.
class Outline {
  public:
    /// `text` must outlive the outline.
    explicit Outline(std::string_view text);

    const Json& json() const { return json_; }

    /// Parses one item of such a list. `list` is the value that stands for the list in `json()`.
    Json item(const Json& list, std::size_t index) const;

  private:
    Json json_;
    std::vector<std::vector<std::string_view>> lists_;
};

}  // namespace dicelab::records
