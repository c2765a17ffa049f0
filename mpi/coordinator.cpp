#include "mpi/coordinator.h"

#include <algorithm>
#include <thread>

#include "base/interrupt.h"
#include "base/stopwatch.h"
#include "base/text.h"
#include "mpi/worker.h"

namespace dicelab::mpi {
namespace {

/// A deal lasts a fiftieth of the time so far. So the last one leaves the other ranks idle for 2% at most, and a long
/// job sends each rank one message a second.
double seconds_for_deal(double elapsed) { return std::clamp(elapsed / 50, 0.02, 1.0); }

/// Blocks of unknown length are short, since each job begins with small ones.
constexpr int kMostBlocksInDeal = 32;

/// This limit bounds the results that wait in memory for a slow rank.
constexpr std::size_t kMostDealsPerRank = 16;

}  // namespace

Coordinator::~Coordinator() {
    for (auto busy = std::count_if(holding_.begin() + 1, holding_.end(), [](Deal* deal) { return deal != nullptr; });
         busy > 0; --busy)
        channel_.receive();
    for (int rank = 1; rank < channel_.ranks(); ++rank) channel_.send({rank, Tag::stop, ""});
}

void Coordinator::play(Ledger& ledger, const std::function<Briefing()>& brief) {
    const Briefing briefing = brief();
    const std::string encoded = encode_briefing(briefing);
    free_ = {0};
    for (int rank = 1; rank < channel_.ranks(); ++rank) {
        channel_.send({rank, Tag::briefing, encoded});
        free_.push_back(rank);
    }
    const int threads = briefing.threads > 0 ? briefing.threads : available_threads();
    const Stopwatch stopwatch;
    for (bool more = true; more || !deals_.empty();) {
        throw_if_interrupted();
        for (; !deals_.empty() && deals_.front().results; deals_.pop_front()) {
            const Deal& deal = deals_.front();
            for (std::size_t i = 0; i < deal.blocks.size(); ++i) ledger.enter(deal.blocks[i], (*deal.results)[i]);
        }
        while (more && !free_.empty() && deals_.size() < kMostDealsPerRank * holding_.size()) {
            more = deal_to(free_.back(), ledger, threads, seconds_for_deal(stopwatch.seconds()));
            free_.pop_back();
        }
        collect();
    }
}

bool Coordinator::deal_to(int rank, Ledger& ledger, int threads, double seconds) {
    ledger.set_block_seconds(seconds);
    std::vector<Block> blocks;
    for (double expected = 0; expected < seconds / 2 && blocks.size() < kMostBlocksInDeal;
         expected += blocks.back().expected_seconds) {
        const std::optional<Block> block = ledger.next_block();
        if (!block) break;
        blocks.push_back(*block);
    }
    if (blocks.empty()) return false;
    if (rank == 0) {
        std::vector<Job> jobs;
        for (const Block& block : blocks) jobs.emplace_back(*block.job).sets = block.sets;
        own_ = own_thread_.run([jobs = std::move(jobs), threads, isa = ledger.isa()] {
            std::vector<BlockResult> results;
            with_threads(threads, [&] { results = play_blocks(jobs, isa); });
            return results;
        });
    } else {
        std::vector<Order> orders;
        orders.reserve(blocks.size());
        for (const Block& block : blocks) orders.push_back({block.job_index, block.sets});
        channel_.send({rank, Tag::orders, encode_orders(orders)});
    }
    deals_.push_back({std::move(blocks), std::nullopt});
    holding_[rank] = &deals_.back();
    return true;
}

void Coordinator::collect() {
    bool heard = false;
    while (const std::optional<Message> message = channel_.poll()) {
        heard = true;
        if (message->tag != Tag::results) holding_[message->rank] = nullptr;
        if (message->tag == Tag::interrupted) throw Interrupted();
        if (message->tag == Tag::bad_input) throw InputError("rank {}: {}", message->rank, message->bytes);
        if (message->tag == Tag::failure) throw RunError("rank {}: {}", message->rank, message->bytes);
        take(message->rank, decode_results(message->bytes));
    }
    const auto nap = heard ? decltype(kNap)::zero() : kNap;
    if (!own_.valid()) return std::this_thread::sleep_for(nap);
    if (own_.wait_for(nap) == std::future_status::ready) take(0, own_.get());
}

void Coordinator::take(int rank, std::vector<BlockResult> results) {
    std::exchange(holding_[rank], nullptr)->results = std::move(results);
    free_.push_back(rank);
}

std::string Coordinator::describe(int threads) const {
    return fmt::format("{} rank{} of {} ({} messages, {} bytes)", channel_.ranks(), channel_.ranks() == 1 ? "" : "s",
                       Executor::describe(threads), with_commas(channel_.messages()), with_commas(channel_.bytes()));
}

}  // namespace dicelab::mpi
