#include <cmath>

#include "analysis/csv.h"
#include "analysis/sweep.h"
#include "analysis/tuning/search_space.h"
#include "base/text.h"
#include "strategies/registry.h"

namespace dicelab {
namespace {

/// An axis offers either `choices`, or any number from `least` to `most`.
struct Axis {
    std::vector<std::string> choices{};
    double least = 0;
    double most = 0;
    bool whole = false;

    /// Returns the value at a coordinate, where 0 to 1 spans the axis.
    std::string at(double coordinate) const {
        const double share = std::clamp(coordinate, 0.0, 1.0);
        if (!choices.empty())
            return choices[std::min(choices.size() - 1,
                                    static_cast<std::size_t>(share * static_cast<double>(choices.size())))];
        const double value = least + share * (most - least);
        if (whole)
            return fixed(std::clamp(std::round(value), std::ceil(least), std::max(std::ceil(least), std::floor(most))),
                         0);
        constexpr double kDigitsOfRange = 5;
        return fixed(value, static_cast<int>(std::max(0.0, std::ceil(kDigitsOfRange - std::log10(most - least)))));
    }
};

Axis read_axis(const Varied& varied) {
    const std::string_view text = varied.values;
    if (const auto dots = text.find(".."); dots != std::string_view::npos) {
        const auto least = to_real(text.substr(0, dots));
        const auto most = to_real(text.substr(dots + 2));
        if (least && most && *least < *most && std::isfinite(*most - *least)) return {{}, *least, *most};
    }
    return {expand_values(varied)};
}

class ParameterSpace final : public SearchSpace {
  public:
    ParameterSpace(const Lineup& lineup, std::span<const Varied> varied, const Resources& resources)
        : text_(lineup.strategies[0]) {
        for (const Varied& one : varied) {
            names_.push_back(one.name);
            axes_.push_back(read_axis(one));
            axes_.back().whole = true;
        }
        const auto try_out = [&](const std::vector<std::string>& values) {
            Resources scratch = resources;
            Lineup trial = lineup;
            trial.strategies[0] = fill(text_, names_, values);
            prepare(trial, scratch);
        };
        for (std::size_t i = 0; i < axes_.size(); ++i) {
            if (!axes_[i].choices.empty()) continue;
            constexpr double kOffCentre = 0.5123457;
            axes_[i].whole = false;
            Point point = start();
            point[i] = kOffCentre;
            try {
                try_out(values(point));
            } catch (const InputError&) {
                axes_[i].whole = true;
            }
        }
        // Both ends are tried, so that a range which the strategy refuses shows before the search and not in it.
        for (const double end : {0.0, 1.0}) try_out(values(Point(axes_.size(), end)));
    }

    std::vector<std::string> names() const override { return names_; }
    bool is_bounded() const override { return true; }
    Point start() const override { return Point(axes_.size(), 0.5); }

    std::vector<std::string> values(const Point& point) const override {
        std::vector<std::string> texts(axes_.size());
        for (std::size_t i = 0; i < axes_.size(); ++i) texts[i] = axes_[i].at(point[i]);
        return texts;
    }

    double excess(const Point& point) const override {
        double distance = 0;
        for (const double coordinate : point) distance += std::abs(coordinate - std::clamp(coordinate, 0.0, 1.0));
        return distance;
    }

    std::string enter(const Point& point, Resources& /*resources*/) const override {
        return fill(text_, names_, values(point));
    }
    void save(const Point& point, OutputFile& file) const override {
        file.write(fill(text_, names_, values(point)) + "\n");
    }

  private:
    std::string text_;
    std::vector<std::string> names_;
    std::vector<Axis> axes_;
};

}  // namespace

std::unique_ptr<SearchSpace> parameter_space(const Lineup& lineup, std::span<const Varied> varied,
                                             const Resources& resources) {
    return std::make_unique<ParameterSpace>(lineup, varied, resources);
}

}  // namespace dicelab
