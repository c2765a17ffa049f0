// A referee says what the moves of a game file do in a position, and remembers the answers.
//
// A move is run with views that record which numbers it reads, in order. That is one path of a decision tree, whose
// branches are the values read and whose leaf is the answer. The file is asked only where a path is missing.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <thread>
#include <unordered_map>

#include "sim/turn/graph.h"
#include "sim/turn/layout.h"

namespace dicelab::turn {

/// This is a number that was read or written.
struct SlotValue {
    int slot;
    int value;

    friend bool operator==(const SlotValue&, const SlotValue&) = default;
};

/// These bits say which of the numbers that dicelab keeps an answer rests on, and whether it rests on another player's
/// sheet. A solver may leave out the rest.
enum Reads : std::uint8_t { kReadsScore = 1, kReadsSeat = 2, kReadsRound = 4, kReadsOthers = 8 };

/// This is what a move, a feature or the function `opening` gives.
struct Answer {
    bool is_allowed = false;
    std::uint8_t reads = 0;
    /// This counts the numbers that it read, if they are so many that the answer is seldom met again. Otherwise it is
    /// 0.
    std::uint16_t numbers_read = 0;
    Choice choice{};                  ///< For `opening`, only its next node counts.
    double number = 0;                ///< This is the value of a feature.
    std::vector<SlotValue> writes{};  ///< These are sorted by slot.

    friend bool operator==(const Answer&, const Answer&) = default;
};

/// A script is a game file that has been loaded for one thread and one number of players. Its *questions* are numbered:
/// first `opening`, then the features, and then the graph's moves. An InputError says what is wrong with the file.
class Script {
  public:
    virtual ~Script() = default;

    /// Runs a question on these numbers. `reads` gets those that it read before it wrote them, each once and in order.
    virtual Answer run(std::uint32_t question, std::span<const int> numbers, std::vector<SlotValue>& reads) = 0;

    virtual std::int32_t twin_of(std::int32_t move) const = 0;
    virtual std::string picture(std::span<const int> numbers) = 0;

    /// Throws the error for a question that has answered the same numbers in two ways.
    [[noreturn]] virtual void refuse_fickle(std::uint32_t question) = 0;
};

/// A referee belongs to one thread. No answer rests on what it happens to remember.
class Referee {
  public:
    /// With no bytes to remember answers in, it runs the script every time.
    Referee(std::unique_ptr<Script> script, const Layout& layout, std::size_t most_bytes);

    /// Each of these answers lasts until the next is asked for.
    const Answer& opening(std::span<const int> numbers) { return answer(0, numbers); }
    const Answer& feature(std::size_t place, std::span<const int> numbers) { return answer(1 + place, numbers); }
    const Answer& move(std::int32_t place, std::span<const int> numbers) {
        const std::int32_t twin = guard_of(place).twin;
        const Answer& shared = answer(first_move_ + twin, numbers);
        return twin == place || !shared.choice.goes_on() ? shared : answer(first_move_ + place, numbers);
    }
    /// Returns true only if the move is known to be refused for the first number that it reads. This takes no branch
    /// that rests on the position, so it is a quick way to sift a list.
    bool is_refused(std::int32_t place, std::span<const int> numbers) {
        const std::int32_t twin = guard_of(place).twin;
        const Guard& guard = guards_[twin];
        return (guard.refused >> std::min<std::uint32_t>(numbers[guard.slot], kUnguarded) & 1) != 0;
    }

    /// Calls `use(item, answer)` for the items of one of the graph's offers in order, but for moves that are known to
    /// be refused for the first number that they read. The answer is null unless the item is a move, and no
    /// `otherwise`.
    template <class Use>
    void for_each_item(std::uint32_t offer, const Offer& items, std::span<const int> numbers, Use use) {
        if (offer >= sieves_.size() || sieves_[offer].changes_of_guards != changes_of_guards_) make_sieve(offer, items);
        const Mesh* meshes = sieves_[offer].meshes.data();
        for (std::size_t first = 0; first < items.size(); first += Walks::kMost) {
            Walks walks;
            walk_together({meshes + first, std::min(items.size() - first, Walks::kMost)}, numbers.data(), walks);
            const std::uint64_t runs = runs_;
            for (std::size_t walk = 0; walk < walks.count; ++walk) {
                const std::size_t place = first + walks.places[walk];
                const Choice& item = items[place];
                // A run of the script may have made the referee forget what the walks found.
                const Link link = runs == runs_ ? walks.links[walk] : 0;
                const Answer* found = link < 0 ? &answers_[-1 - link] : nullptr;
                if (found != nullptr && (meshes[place].is_own_twin || !found->choice.goes_on())) {
                    ++trees_[meshes[place].question].asked;
                } else if (meshes[place].question != kNoQuestion) {
                    found = &move(item.move, numbers);
                }
                use(item, found);
            }
        }
    }
    std::string picture(std::span<const int> numbers) { return script_->picture(numbers); }

    /// Returns how often the script had to be run for a move.
    std::uint64_t runs_of_move(std::int32_t place) const {
        return first_move_ + place < trees_.size() ? trees_[first_move_ + place].runs : 0;
    }

  private:
    /// A link is 0 where a path is missing, the place of a fork in `forks_`, or else -1 minus the place of an answer.
    using Link = std::int32_t;

    /// A fork lies in `forks_` as these numbers, followed by a link for each value from its least on, and a 0. The
    /// first fork has no values.
    enum ForkPart : std::uint8_t { kSlot, kLeast, kWidth, kLinks };

    struct Tree {
        Link root = 0;
        std::uint32_t asked = 0;
        std::uint64_t runs = 0;
        bool is_dropped = false;
    };

    /// A guard has a bit for each small value at its slot for which the move is refused.
    struct Guard {
        std::int32_t twin;
        std::int32_t slot = 0;
        std::uint32_t refused = 0;
    };
    static constexpr std::uint32_t kUnguarded = 31;

    struct Walks {
        static constexpr std::size_t kMost = 64;
        std::size_t count;
        std::array<std::uint32_t, kMost> places;
        std::array<Link, kMost> links;
    };

    /// A sieve has a mesh for each item of an offer, with a copy of its guard.
    struct Mesh {
        std::int32_t slot = 0;
        std::uint32_t refused = 0;
        std::uint32_t question = kNoQuestion;
        bool is_own_twin = true;
    };
    struct Sieve {
        std::uint64_t changes_of_guards = 0;
        std::vector<Mesh> meshes;
    };
    static constexpr std::uint32_t kNoQuestion = ~0U;

    void make_sieve(std::uint32_t offer, const Offer& items);
    /// Walks the trees of all the moves that pass a level at a time, so that their loads overlap and few branches are
    /// guessed. A walk ends at 0 where its path is missing or has a far link.
    void walk_together(std::span<const Mesh> meshes, const int* numbers, Walks& walks) const;

    const Guard& guard_of(std::int32_t place) {
        if (static_cast<std::size_t>(place) >= guards_.size()) add_guards(place);
        return guards_[place];
    }
    void add_guards(std::int32_t last);

    const Answer& answer(std::size_t question, std::span<const int> numbers) {
        if (question < trees_.size()) {
            Tree& tree = trees_[question];
            ++tree.asked;
            Link link = tree.root;
            while (link > 0) {
                const Link* fork = &forks_[link];
                const int value = numbers[fork[kSlot]];
                const auto branch = static_cast<std::uint32_t>(value - fork[kLeast]);
                link =
                    branch < static_cast<std::uint32_t>(fork[kWidth]) ? fork[kLinks + branch] : far_link(link, value);
            }
            if (link < 0) return answers_[-1 - link];
        }
        return run(question, numbers);
    }

    Link far_link(Link fork, int value) const;
    const Answer& run(std::size_t question, std::span<const int> numbers);
    void remember(std::size_t question);
    Link& branch_of(Link& fork, int value);
    Link keep_answer();
    void forget();

    std::unique_ptr<Script> script_;
    std::size_t first_move_;
    std::size_t most_bytes_;
    std::vector<Tree> trees_;
    std::vector<Guard> guards_;
    std::uint64_t changes_of_guards_ = 1;
    std::vector<Sieve> sieves_;
    std::vector<Link> forks_;

    // A fork is widened only so far. Values beyond that have their links here, by the fork and the value.
    std::unordered_map<std::uint64_t, Link> far_links_;
    std::vector<Answer> answers_;
    std::unordered_multimap<std::size_t, Link> answers_by_hash_;
    std::size_t writes_kept_ = 0;
    std::uint64_t runs_ = 0;

    // These come from the latest run of the script.
    Answer latest_;
    std::vector<SlotValue> reads_;
};

/// This is what the rules of a game with a sheet or a board have besides their graph. All threads share it.
class Lasting {
  public:
    explicit Lasting(Layout its_layout);
    virtual ~Lasting() = default;

    const Layout layout;

    /// Returns the calling thread's referee.
    Referee& referee(int players) const {
        if (latest_.owner != number_ || latest_.players != players)
            latest_ = {number_, players, &find_referee(players)};
        return *latest_.referee;
    }

    /// Returns a new referee, which remembers answers in so many bytes.
    std::unique_ptr<Referee> make_referee(int players, std::size_t most_bytes) const {
        return std::make_unique<Referee>(load(players), layout, most_bytes);
    }

    /// Returns a digest of the file.
    virtual std::string fingerprint() const = 0;

    /// Returns the node with this memory and no dice kept. It is made if it is new.
    virtual std::uint32_t node_with(std::span<const int> memory) const = 0;

    struct Bounds {
        std::size_t choices = 1;
        std::size_t changes = 0;
    };

    /// Returns what `find` returned when it was first called for so many players.
    Bounds bounds(int players, const std::function<Bounds()>& find) const;

  private:
    virtual std::unique_ptr<Script> load(int players) const = 0;

    Referee& find_referee(int players) const;

    struct Latest {
        std::uint64_t owner;
        int players;
        Referee* referee;
    };
    static inline constinit thread_local Latest latest_{};

    std::uint64_t number_;  // No other object ever has the same.
    mutable std::mutex mutex_;
    mutable std::map<int, Bounds> bounds_;
    mutable std::map<std::pair<std::thread::id, int>, std::unique_ptr<Referee>> referees_;
};

}  // namespace dicelab::turn
