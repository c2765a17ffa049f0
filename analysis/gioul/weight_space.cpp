#include <cmath>

#include "analysis/csv.h"
#include "analysis/tuning/search_space.h"
#include "strategies/gioul/linear.h"

namespace dicelab {
namespace {

/// A coordinate is a weight times its feature's typical change. Only the direction of a point matters.
class WeightSpace final : public SearchSpace {
  public:
    WeightSpace(gioul::Weights start, std::string label) : start_(std::move(start)), label_(std::move(label)) {}

    std::vector<std::string> names() const override {
        std::vector<std::string> all;
        for (const auto& weight : start_) all.push_back(gioul::features()[weight.feature].name);
        return all;
    }

    Point start() const override {
        Point point;
        for (const auto& weight : start_) point.push_back(weight.value * gioul::typical_change(weight.feature));
        const double largest = largest_of(point);
        for (double& coordinate : point) coordinate /= largest;
        return point;
    }

    std::vector<std::string> values(const Point& point) const override {
        std::vector<std::string> all;
        for (const auto& weight : weights(point)) all.push_back(fixed(weight.value, kDecimals));
        return all;
    }

    std::string enter(const Point& point, Resources& resources) const override {
        std::string rows = "feature,weight\n";
        for (const auto& weight : weights(point))
            rows += fmt::format("{},{}\n", gioul::features()[weight.feature].name, fixed(weight.value, kDecimals));
        // Strategies of the same name are made only once, so each point needs a name of its own.
        const std::string name = "tuned weights " + digest(rows);
        resources.files.supply(name, std::move(rows));
        return "linear:" + name;
    }

    std::optional<std::string> label() const override { return label_; }

    void save(const Point& point, OutputFile& file) const override {
        CsvWriter csv(file);
        for (const auto& weight : weights(point))
            csv.write(
                Row().add("feature", gioul::features()[weight.feature].name).real("weight", weight.value, kDecimals));
    }

  private:
    static constexpr int kDecimals = 4;

    static double largest_of(const Point& point) {
        double largest = 0;
        for (const double coordinate : point) largest = std::max(largest, std::abs(coordinate));
        return largest > 0 ? largest : 1;
    }

    /// Returns the weights rounded as the file will have them, so that the saved strategy is the one that was measured.
    gioul::Weights weights(const Point& point) const {
        const double unit = std::pow(10, kDecimals);
        const double scale = 10 / largest_of(point);
        gioul::Weights all = start_;
        for (std::size_t i = 0; i < all.size(); ++i)
            all[i].value = std::round(unit * scale * point[i] / gioul::typical_change(all[i].feature)) / unit;
        return all;
    }

    gioul::Weights start_;
    std::string label_;
};

}  // namespace

std::unique_ptr<SearchSpace> weight_space(const std::string& path, const std::string& label, Resources& resources) {
    return std::make_unique<WeightSpace>(
        gioul::read_weights(path, resources.files.read(path, gioul::kLargestWeightsFile)), label);
}

}  // namespace dicelab
