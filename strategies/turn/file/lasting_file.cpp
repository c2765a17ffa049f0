#include "strategies/turn/file/lasting_file.h"

#include "base/supervision.h"
#include "base/text.h"
#include "base/text_file.h"

namespace dicelab::turn {
namespace {

class LastingFile final : public Lasting {
  public:
    LastingFile(const GameFile& file, std::unique_ptr<GraphBuilder> builder)
        : Lasting(builder->book().declared().layout),
          name_(file.name),
          text_(file.text),
          builder_(std::move(builder)) {}

    GameFile file() const { return {name_, text_}; }

    /// The builder's graph only grows, and its rules never change, so any thread may read them.
    const GraphBuilder& builder() const { return *builder_; }

    std::string fingerprint() const override { return digest(text_); }
    std::uint32_t node_with(std::span<const int> memory) const override {
        return grow({memory.begin(), memory.end()}, {});
    }

    std::uint32_t grow(const Memory& memory, const std::vector<Face>& kept) const {
        const std::lock_guard lock(growing_);
        // A builder that has failed has left a node unfinished.
        if (failure_) std::rethrow_exception(failure_);
        try {
            // Stopping in the middle would do the same, and a node is built in a moment.
            std::atomic<bool> never{false};
            Supervisor supervisor(never);
            const Supervised undisturbed(&supervisor);
            return builder_->grow(memory, kept);
        } catch (const Mistake& mistake) {
            failure_ = std::make_exception_ptr(to_input_error(file(), mistake, builder_->question()));
            std::rethrow_exception(failure_);
        }
    }

  private:
    std::unique_ptr<Script> load(int players) const override;

    std::string name_;
    std::string text_;
    std::unique_ptr<GraphBuilder> builder_;
    mutable std::mutex growing_;
    mutable std::exception_ptr failure_;
};

/// This is one thread's own Lua state.
class FileScript final : public Script {
  public:
    FileScript(const LastingFile& file, int players)
        : file_(file),
          graph_(*file.builder().graph()),
          players_(players),
          first_move_(1 + file.layout.features.size()) {}

    Answer run(std::uint32_t question, std::span<const int> numbers, std::vector<SlotValue>& reads) override {
        return asking(question, [&] {
            Answer answer;
            if (question >= first_move_) {
                answer = run_move(question - first_move_, numbers, reads);
            } else if (question == 0) {
                answer.choice.next = node_for(book().run_opening(numbers, reads, answer), {});
            } else {
                answer.number = book().run_feature(question - 1, numbers, reads, answer);
            }
            return answer;
        });
    }

    std::int32_t twin_of(std::int32_t move) const override { return graph_.moves[move].twin; }

    std::string picture(std::span<const int> numbers) override {
        return asking(std::nullopt, [&] { return book().run_picture(numbers); });
    }

    [[noreturn]] void refuse_fickle(std::uint32_t question) override {
        asking(question, [&]() -> int { throw fickle(question); });
        throw std::logic_error("a mistake was not thrown");
    }

  private:
    struct HeldMove {
        int reference = LUA_NOREF;
        std::uint64_t runs = 0;
    };

    /// After any failure the Lua state may be spent, so the file is loaded anew for the next question.
    template <class Ask>
    auto asking(std::optional<std::uint32_t> question, Ask ask) -> decltype(ask()) {
        try {
            return ask();
        } catch (const Mistake& mistake) {
            book_.reset();
            const bool is_move = question && *question >= first_move_;
            throw to_input_error(
                file_.file(), mistake,
                is_move ? "It was in the move " + quote(graph_.moves[*question - first_move_].name) : "");
        } catch (...) {
            book_.reset();
            throw;
        }
    }

    Rulebook& book() {
        if (!book_) {
            book_ = std::make_unique<Rulebook>(file_.file().text, &file_.builder().values());
            book_->seat(players_);
            book_->lift_time_limit();
            moves_.clear();
        }
        return *book_;
    }

    Mistake fickle(std::uint32_t question) {
        const int line = question >= first_move_ ? book().line_of(moves_[question - first_move_].reference) : 0;
        return Mistake(
                   "{} answers the same position in two ways. It may rest only on the numbers that it reads, and on "
                   "turn and "
                   "roll as choices left them, so it must not change those or keep anything between calls",
                   question >= first_move_ ? "a move"
                   : question == 0         ? "opening"
                                           : "the feature " + file_.layout.features[question - 1])
            .at(line);
    }

    std::uint32_t node_for(const Memory& memory, const std::vector<Face>& kept) {
        std::pair key(std::vector(memory.begin(), memory.end()), kept);
        const auto known = nodes_.find(key);
        return known != nodes_.end() ? known->second : nodes_[std::move(key)] = file_.grow(memory, kept);
    }

    Memory memory_of(const MoveSource& source) const {
        const std::vector<int>& memory = graph_.nodes[source.node].memory;
        return {memory.begin(), memory.end()};
    }

    /// Asks for the move's list anew, and holds the function that it has there.
    void fetch(const MoveSource& source, HeldMove& held) {
        book().choices(memory_of(source), graph_.pool_of(source.node), source.roll, 0);
        book().release(std::exchange(held.reference, book().hold_move(source.item)));
    }

    Answer call(const MoveSource& source, int reference, std::span<const int> numbers, std::vector<SlotValue>& reads) {
        Answer answer;
        const std::optional<Offered> offered = book().run_move(reference, memory_of(source), numbers, reads, answer);
        if (!offered) return answer;
        try {
            file_.builder().check(*offered, graph_.pool_of(source.node), source.roll);
            if (offered->finish >= players_) throw Mistake("the winner is me or one of others");
        } catch (const Mistake& mistake) {
            throw mistake.at(book().line_of(reference));
        }
        answer.choice = {
            .kind = offered->kind, .gain = offered->gain, .penalty = offered->penalty, .finish = offered->finish};
        if (answer.choice.goes_on()) answer.choice.next = node_for(offered->memory, offered->kept);
        return answer;
    }

    /// Now and then a move is run three times: as it has been held, fresh from its list, and once more. One that has
    /// changed its turn or its roll, keeps a count, or reads what other calls have left, then answers differently.
    Answer run_move(std::size_t move, std::span<const int> numbers, std::vector<SlotValue>& reads) {
        constexpr std::uint64_t kFirstChecked = 16;
        constexpr std::uint64_t kRunsBetweenChecks = 509;
        book();
        if (move >= moves_.size()) moves_.resize(move + 1);
        const MoveSource& source = graph_.moves[move];
        HeldMove& held = moves_[move];
        if (held.reference == LUA_NOREF || file_.builder().shares_values()) fetch(source, held);
        Answer answer = call(source, held.reference, numbers, reads);
        if (++held.runs > kFirstChecked && held.runs % kRunsBetweenChecks != 0) return answer;
        fetch(source, held);
        for (int again = 0; again < 2; ++again) {
            std::vector<SlotValue> other_reads;
            if (call(source, held.reference, numbers, other_reads) != answer || other_reads != reads)
                throw fickle(static_cast<std::uint32_t>(first_move_ + move));
        }
        return answer;
    }

    const LastingFile& file_;
    const Graph& graph_;
    int players_;
    std::size_t first_move_;
    std::unique_ptr<Rulebook> book_;
    std::vector<HeldMove> moves_;
    std::map<std::pair<std::vector<int>, std::vector<Face>>, std::uint32_t> nodes_;
};

std::unique_ptr<Script> LastingFile::load(int players) const { return std::make_unique<FileScript>(*this, players); }

}  // namespace

std::shared_ptr<const Lasting> make_lasting(const GameFile& file, std::unique_ptr<GraphBuilder> builder) {
    return std::make_shared<LastingFile>(file, std::move(builder));
}

}  // namespace dicelab::turn
