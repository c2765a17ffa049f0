#include "strategies/gioul/linear.h"

#include <fmt/format.h>
#include <cmath>
#include <numeric>

#include "base/spreadsheet.h"
#include "strategies/gioul/lane_linear.h"

namespace dicelab::gioul {
namespace {

class Linear final : public Strategy {
  public:
    explicit Linear(const FeatureValues& weights) : weights_(weights) {
        for (const Isa isa : Isa::available()) lanes_[isa.target()] = make_lane_linear(weights, isa);
    }

    void play(Play& play, Coin& /*coin*/) const override {
        play_greedily(play, [&](const FeatureValues& values) {
            return std::inner_product(values.begin(), values.end(), weights_.begin(), std::int64_t{0}, std::plus(),
                                      std::multiplies<std::int64_t>());
        });
    }

    const LanePlayer* lanes(Isa isa) const override { return lanes_.at(isa.target()).get(); }

    Solvable solvable() const override { return Solvable::yes; }

  private:
    FeatureValues weights_;
    std::map<std::int64_t, std::unique_ptr<LanePlayer>> lanes_;
};

}  // namespace

Weights read_weights(const std::string& name, std::string bytes) {
    const Sheet sheet(name, std::move(bytes), std::vector<std::string>{"feature", "weight"});
    const std::array columns{sheet.find_column("feature").value(), sheet.find_column("weight").value()};
    const std::vector<std::string> names = names_of(features());
    std::array<std::size_t, kFeatures> lines{};
    Weights weights;
    sheet.for_each_row(columns, [&](const SheetRow& row) {
        const auto feature = static_cast<Feature>(sheet.choice(row, columns[0], names));
        if (lines[feature] != 0)
            sheet.refuse(row.line,
                         fmt::format("{} is already on line {}; keep one of them", names[feature], lines[feature]));
        lines[feature] = row.line;
        weights.push_back({feature, sheet.number(row, columns[1])});
    });
    if (weights.empty()) sheet.refuse(sheet.header().line, "no row follows the header; add one such as points_held,1");
    return weights;
}

std::shared_ptr<const Strategy> make_linear(const Weights& weights, Resources& resources) {
    double largest = 0;
    for (const Weight& weight : weights) largest = std::max(largest, std::abs(weight.value));
    // A power of ten keeps decimal weights exact, so that sums which tie on paper tie here.
    double scale = 1;
    while (largest * scale > kLargestWeight) scale /= 10;
    while (largest > 0 && largest * (scale * 10) <= kLargestWeight) scale *= 10;
    FeatureValues whole{};
    for (const Weight& weight : weights) {
        whole[weight.feature] = static_cast<int>(std::lround(weight.value * scale));
        if (whole[weight.feature] != 0 || weight.value == 0) continue;
        resources.warnings.add(fmt::format("the weight {} of {} counts as 0, being too small beside {}", weight.value,
                                           features()[weight.feature].name, largest));
    }
    return std::make_shared<Linear>(whole);
}

}  // namespace dicelab::gioul
