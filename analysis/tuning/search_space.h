// A search space says what is tuned: it maps the points of a search to strategies.
#pragma once

#include "analysis/placeholders.h"
#include "analysis/tuning/cma_es.h"
#include "base/output_file.h"
#include "strategies/game.h"

namespace dicelab {

/// Coordinates are scaled so that a step of 0.3 in any of them is a bold one.
class SearchSpace {
  public:
    using Point = CmaEs::Point;

    virtual ~SearchSpace() = default;
    virtual std::vector<std::string> names() const = 0;
    virtual Point start() const = 0;

    /// Returns the point's value for each name, as text.
    virtual std::vector<std::string> values(const Point& point) const = 0;

    /// Returns how far a point lies outside the space. Such a point stands for the nearest one inside.
    virtual double excess(const Point& /*point*/) const { return 0; }

    /// Returns the text that names the point's strategy in a lineup that is prepared in `resources`.
    virtual std::string enter(const Point& point, Resources& resources) const = 0;

    /// Returns what the result calls the strategy, if that is not its text.
    virtual std::optional<std::string> label() const { return std::nullopt; }

    /// Writes the point's strategy to the file of --save.
    virtual void save(const Point& point, OutputFile& file) const = 0;

    /// Returns whether 0 to 1 spans every coordinate, so that a search can look over the whole space first.
    virtual bool is_bounded() const { return false; }
};

/// Returns the space of the `{name}` parameters of the first strategy of `lineup`. A range without a step is
/// continuous, unless the strategy takes only whole numbers there.
std::unique_ptr<SearchSpace> parameter_space(const Lineup& lineup, std::span<const Varied> varied,
                                             const Resources& resources);

/// Returns the space of the weights that the file `path` lists. The strategy is called `label`.
std::unique_ptr<SearchSpace> weight_space(const std::string& path, const std::string& label, Resources& resources);

}  // namespace dicelab
