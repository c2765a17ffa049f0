#include "sim/histograms.h"

#include <algorithm>
#include <climits>

namespace dicelab {
namespace {

void add(Histogram& total, const Histogram& more) {
    for (const auto& [value, games] : more) total[value] += games;
}

void add(std::vector<Histogram>& total, const std::vector<Histogram>& more) {
    total.resize(std::max(total.size(), more.size()));
    for (std::size_t seat = 0; seat < more.size(); ++seat) add(total[seat], more[seat]);
}

}  // namespace

Histograms& Histograms::operator+=(const Histograms& other) {
    add(turns, other.turns);
    add(points, other.points);
    add(margins, other.margins);
    return *this;
}

void HistogramCounter::add(const Outcome& game) {
    const int players = static_cast<int>(points_.size());
    int best = INT_MIN;
    int second = INT_MIN;
    for (int seat = 0; seat < players; ++seat) {
        second = std::max(second, std::min(best, sign_ * game.points[seat]));
        best = std::max(best, sign_ * game.points[seat]);
    }
    turns_.add(game.turns);
    for (int seat = 0; seat < players; ++seat) {
        const int own = game.points[seat];
        points_[seat].add(own);
        if (players > 1) margins_[seat].add(own - sign_ * (sign_ * own == best ? second : best));
    }
}

Histograms HistogramCounter::result() const {
    Histograms histograms{turns_.result(), {}, {}};
    for (const Counter& counter : points_) histograms.points.push_back(counter.result());
    for (const Counter& counter : margins_) histograms.margins.push_back(counter.result());
    return histograms;
}

Histogram HistogramCounter::Counter::result() const {
    Histogram histogram = large_;
    for (std::int64_t value = -kSmall; value < kSmall; ++value) {
        if (small_[value + kSmall] > 0) histogram[value] = small_[value + kSmall];
    }
    return histogram;
}

}  // namespace dicelab
