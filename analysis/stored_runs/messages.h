// The ranks of a cluster job send these messages to one another.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "analysis/plan.h"

namespace dicelab {

/// A briefing holds all that a rank needs to make the same jobs as the first.
struct Briefing {
    Plan plan;
    Details keep;
    std::map<std::string, std::string> digests;
    std::filesystem::path folder;
    double bot_timeout = 0;
    std::string isa;  ///< It is sent as typed, since each rank has its own CPU.
    int threads = 0;  ///< With 0, each rank uses its own default.
};

struct Order {
    std::size_t job_index = 0;
    SetRange sets;
};

std::string encode_briefing(const Briefing& briefing);
Briefing decode_briefing(std::string_view message);

std::string encode_orders(std::span<const Order> orders);
std::vector<Order> decode_orders(std::string_view message);

std::string encode_results(std::span<const BlockResult> results);
std::vector<BlockResult> decode_results(std::string_view message);

}  // namespace dicelab
