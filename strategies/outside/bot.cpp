#include <tbb/enumerable_thread_specific.h>

#include "base/process.h"
#include "base/text.h"
#include "strategies/outside/protocol.h"

namespace dicelab {
namespace {

class Bot final : public Outsider {
  public:
    explicit Bot(const StrategyRequest& request)
        : label_(quote(request.entrant.label)),
          words_(split_command(request.entrant.required_arguments("'bot:python3 mine.py'"))),
          folder_(request.resources.files.folder),
          timeout_(request.resources.bots.timeout),
          protocol_(request) {
        if (request.resources.bots.are_found_at_once && !find_program(words_[0], folder_)) {
            throw InputError("the bot {} cannot start: there is no program {}", label_, quote(words_[0]));
        }
        // A word that names a file is likely the bot's script or its data, so a change to it is a change of plan.
        constexpr std::size_t kLargestDigested = std::size_t{64} << 20;
        for (const std::string& word : words_) {
            std::error_code no_file;
            const auto size = std::filesystem::file_size(folder_ / word, no_file);
            if (!no_file && size <= kLargestDigested) request.resources.files.read(word, kLargestDigested);
        }
    }

    /// The processes get a moment together to finish by themselves.
    ~Bot() override {
        const auto deadline = Process::Clock::now() + std::chrono::milliseconds(400);
        for (const auto& process : processes_) {
            if (process) process->close_input();
        }
        for (const auto& process : processes_) {
            if (process) process->await_exit(deadline);
        }
    }

    int choose(const dicelab_decision& decision) const override {
        return ask(decision, protocol_.line(decision) + "\n");
    }

    int choose_worded(const dicelab_decision& decision, const std::function<std::string()>& json) const override {
        return ask(decision, protocol_.line_of(json()) + "\n");
    }

  private:
    int ask(const dicelab_decision& decision, const std::string& question) const {
        std::unique_ptr<Process>& process = processes_.local();
        try {
            if (!process) process = std::make_unique<Process>(words_, folder_);
            const std::string answer = process->ask(question, timeout_);
            const auto choice = to_whole(answer);
            if (choice && std::cmp_less(*choice, decision.choice_count)) return static_cast<int>(*choice);
            throw ProcessFault(fmt::format("answered {}; it must give the index of a choice, 0 to {}", quote(answer),
                                           decision.choice_count - 1));
        } catch (const ProcessFault& fault) {
            std::string errors;
            if (process) {
                for (const auto line : words(process->last_errors(), "\n")) errors += "\n  " + printable(line);
            }
            throw RunError("the bot {} {}. It was asked:\n  {}{}", label_, fault.what(), question,
                           errors.empty() ? "Its standard error is empty." : "Its standard error ends:" + errors);
        }
    }

    std::string label_;
    std::vector<std::string> words_;
    std::filesystem::path folder_;
    double timeout_;
    Protocol protocol_;
    mutable tbb::enumerable_thread_specific<std::unique_ptr<Process>> processes_;
};

}  // namespace

std::unique_ptr<Outsider> make_bot(const StrategyRequest& request) {
    return overheard(std::make_unique<Bot>(request), request);
}

}  // namespace dicelab
