#include "mpi/worker.h"

#include "base/stopwatch.h"
#include "base/text.h"
#include "sim/runner.h"

namespace dicelab::mpi {
namespace {

class Worker {
  public:
    explicit Worker(Briefing briefing)
        : study_{std::move(briefing.plan)},
          isa_(Isa::parse(briefing.isa)),
          threads_(briefing.threads > 0 ? briefing.threads : available_threads()) {
        Resources resources;
        resources.files.folder = briefing.folder;
        resources.bots.timeout = briefing.bot_timeout;
        study_.keep = briefing.keep;
        jobs_ = prepare_jobs(study_, resources);
        for (const auto& [path, sum] : briefing.digests) {
            if (study_.digests[path] != sum)
                throw InputError("the file {} differs from that of the first rank", quote(path));
        }
    }

    std::vector<BlockResult> play(std::span<const Order> orders) {
        // Jobs are dealt in order, so the earlier ones can let go of their strategies.
        for (; released_ < orders.front().job_index; ++released_) jobs_[released_].matchup.reset();
        std::vector<Job> blocks;
        for (const Order& order : orders) blocks.emplace_back(jobs_[order.job_index]).sets = order.sets;
        std::vector<BlockResult> results;
        with_threads(threads_, [&] { results = play_blocks(std::move(blocks), isa_); });
        return results;
    }

  private:
    Study study_;
    Isa isa_;
    int threads_;
    std::vector<Job> jobs_;
    std::size_t released_ = 0;
};

}  // namespace

std::vector<BlockResult> play_blocks(std::vector<Job> blocks, Isa isa) {
    const Stopwatch stopwatch;
    std::vector<Progress> progress;
    for (Job& block : blocks) {
        // Looks are the first rank's business.
        block.stops_early = nullptr;
        block.keep.looks = false;
        progress.push_back({Tally(block.matchup->players())});
    }
    std::vector<BlockResult> results(blocks.size(), {Tally()});
    double thread_seconds = 0;
    Ledger ledger(std::move(blocks), progress, isa, [&](const Block& piece, const BlockResult& played) {
        BlockResult& result = results[piece.job_index];
        result.games.insert(result.games.end(), played.games.begin(), played.games.end());
        result.seconds += played.seconds;
        thread_seconds += played.seconds;
    });
    play_all(ledger);
    for (std::size_t i = 0; i < results.size(); ++i) {
        results[i].tally = std::move(progress[i].tally);
        results[i].histograms = std::move(progress[i].histograms);
        results[i].seconds *= stopwatch.seconds() / std::max(thread_seconds, 1e-9);
    }
    return results;
}

void serve(Channel& channel) {
    std::string briefing;
    std::optional<Worker> worker;
    for (Message message = channel.receive(); message.tag != Tag::stop; message = channel.receive()) {
        if (message.tag == Tag::briefing) {
            briefing = std::move(message.bytes);
            worker.reset();
            continue;
        }
        // Only orders are answered, so a briefing that fails is reported with the first of them.
        try {
            if (!worker) worker.emplace(decode_briefing(briefing));
            channel.send({0, Tag::results, encode_results(worker->play(decode_orders(message.bytes)))});
        } catch (const Interrupted&) {
            channel.send({0, Tag::interrupted, ""});
        } catch (const InputError& error) {
            channel.send({0, Tag::bad_input, error.what()});
        } catch (const std::exception& error) {
            channel.send({0, Tag::failure, error.what()});
        }
    }
}

}  // namespace dicelab::mpi
