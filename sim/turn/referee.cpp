#include "sim/turn/referee.h"

#include <atomic>
#include <bit>
#include <boost/container_hash/hash.hpp>

namespace dicelab::turn {
namespace {

constexpr std::size_t kBytesOfReferee = std::size_t{64} << 20;
constexpr int kWidestFork = 128;
constexpr std::size_t kMostShortReads = 12;

/// A tree is dropped once it has had so many paths missing, if that was in more than half of its walks. Long paths take
/// more memory and time, so their trial is shorter, and a quarter is enough.
constexpr std::uint64_t kRunsOnTrial = 30'000;
constexpr std::size_t kReadsOfLongPath = 32;

std::uint64_t far_key(std::int32_t fork, int value) {
    return static_cast<std::uint64_t>(fork) << 32 | static_cast<std::uint32_t>(value);
}

std::atomic<std::uint64_t> objects_made{0};

}  // namespace

Referee::Referee(std::unique_ptr<Script> script, const Layout& layout, std::size_t most_bytes)
    : script_(std::move(script)),
      first_move_(1 + layout.features.size()),
      most_bytes_(most_bytes),
      forks_(kLinks + 1) {}

Referee::Link Referee::far_link(Link fork, int value) const {
    const auto found = far_links_.find(far_key(fork, value));
    return found == far_links_.end() ? 0 : found->second;
}

const Answer& Referee::run(std::size_t question, std::span<const int> numbers) {
    if (question >= trees_.size()) trees_.resize(question + 1);
    latest_ = script_->run(static_cast<std::uint32_t>(question), numbers, reads_);
    latest_.numbers_read = reads_.size() > kMostShortReads ? static_cast<std::uint16_t>(reads_.size()) : 0;
    ++runs_;
    Tree& tree = trees_[question];
    const bool is_long = reads_.size() >= kReadsOfLongPath;
    const std::uint64_t trial = is_long ? kRunsOnTrial / 10 : kRunsOnTrial;
    if (++tree.runs % trial == 0 && std::exchange(tree.asked, 0) < (is_long ? 4 : 2) * trial) {
        tree.is_dropped = true;
        tree.root = 0;
    }
    if (tree.is_dropped || most_bytes_ == 0) return latest_;
    const std::size_t bytes = forks_.size() * sizeof(Link) + far_links_.size() * 32 +
                              answers_.size() * (sizeof(Answer) + 48) + writes_kept_ * sizeof(SlotValue);
    if (bytes > most_bytes_) forget();
    remember(question);
    if (question >= first_move_ && !latest_.is_allowed && latest_.reads == 0 && reads_.size() == 1 &&
        static_cast<std::uint32_t>(reads_[0].value) < kUnguarded) {
        Guard& guard = guards_[question - first_move_];
        if ((guard.refused >> reads_[0].value & 1) == 0) ++changes_of_guards_;
        guard.slot = reads_[0].slot;
        guard.refused |= 1U << reads_[0].value;
    }
    return latest_;
}

void Referee::add_guards(std::int32_t last) {
    for (auto move = static_cast<std::int32_t>(guards_.size()); move <= last; ++move)
        guards_.push_back({script_->twin_of(move)});
    trees_.resize(std::max(trees_.size(), first_move_ + guards_.size()));
}

void Referee::make_sieve(std::uint32_t offer, const Offer& items) {
    if (offer >= sieves_.size()) sieves_.resize(offer + 1);
    Sieve& sieve = sieves_[offer];
    sieve.changes_of_guards = changes_of_guards_;
    sieve.meshes.assign(items.size(), {});
    for (std::size_t place = 0; place < items.size(); ++place) {
        const Choice& item = items[place];
        if (!item.is_move() || item.is_otherwise) continue;
        const std::int32_t twin = guard_of(item.move).twin;
        sieve.meshes[place] = {guards_[twin].slot, guards_[twin].refused,
                               static_cast<std::uint32_t>(first_move_ + twin), twin == item.move};
    }
}

void Referee::walk_together(std::span<const Mesh> meshes, const int* numbers, Walks& walks) const {
    std::uint64_t refused = ~std::uint64_t{0};
    for (std::size_t place = meshes.size(); place-- > 0;) {
        const Mesh& mesh = meshes[place];
        refused = 2 * refused + (mesh.refused >> std::min<std::uint32_t>(numbers[mesh.slot], kUnguarded) & 1);
    }
    std::size_t count = 0;
    for (std::uint64_t open = ~refused; open != 0; open &= open - 1, ++count) {
        const std::uint32_t question = meshes[walks.places[count] = std::countr_zero(open)].question;
        walks.links[count] = question != kNoQuestion ? trees_[question].root : 0;
    }
    walks.count = count;
    const Link* const forks = forks_.data();
    for (Link highest = 1; highest > 0;) {
        highest = 0;
        for (Link& link : std::span(walks.links).first(count)) {
            // A walk that has ended goes through the first fork, which leaves it as it is.
            const Link ended = link & link >> 31;
            const Link* fork = forks + (link - ended);
            const auto branch = static_cast<std::uint32_t>(numbers[fork[kSlot]] - fork[kLeast]);
            link = fork[kLinks + std::min<std::uint32_t>(branch, fork[kWidth])] + ended;
            highest = std::max(highest, link);
        }
    }
}

void Referee::forget() {
    for (Tree& tree : trees_) tree.root = 0;
    forks_.resize(kLinks + 1);
    far_links_.clear();
    answers_.clear();
    answers_by_hash_.clear();
    writes_kept_ = 0;
}

void Referee::remember(std::size_t question) {
    // With this much room, no link moves while the path is being made.
    const std::size_t room = reads_.size() * (kLinks + kWidestFork + 1);
    if (forks_.capacity() < forks_.size() + room) forks_.reserve(2 * forks_.size() + room);
    Link* link = &trees_[question].root;
    for (const auto [slot, value] : reads_) {
        if (*link == 0) {
            *link = static_cast<Link>(forks_.size());
            forks_.insert(forks_.end(), {slot, value, 1, 0, 0});
        }
        if (*link < 0 || forks_[*link + kSlot] != slot) script_->refuse_fickle(static_cast<std::uint32_t>(question));
        link = &branch_of(*link, value);
    }
    if (*link != 0) script_->refuse_fickle(static_cast<std::uint32_t>(question));
    *link = keep_answer();
}

/// A fork that is too narrow is made anew at the end. One that has far links stays where it is, since they name it.
Referee::Link& Referee::branch_of(Link& fork, int value) {
    const int least = forks_[fork + kLeast];
    const int width = forks_[fork + kWidth];
    if (value >= least && value < least + width) return forks_[fork + kLinks + value - least];
    const int new_least = std::min(least, value);
    const int new_width = std::max(least + width, value + 1) - new_least;
    const std::uint64_t mark = far_key(fork, std::numeric_limits<int>::min());
    if (new_width > kWidestFork || far_links_.contains(mark)) {
        far_links_[mark] = 0;
        return far_links_[far_key(fork, value)];
    }
    const Link old = std::exchange(fork, static_cast<Link>(forks_.size()));
    forks_.insert(forks_.end(), {forks_[old + kSlot], new_least, new_width});
    forks_.resize(forks_.size() + new_width + 1);
    std::copy_n(&forks_[old + kLinks], width, &forks_[fork + kLinks + least - new_least]);
    return forks_[fork + kLinks + value - new_least];
}

/// Many paths end alike, so each answer is kept once.
Referee::Link Referee::keep_answer() {
    std::size_t hash = boost::hash_value(
        std::tuple(latest_.is_allowed, latest_.reads, latest_.choice.gain, latest_.choice.next, latest_.number));
    for (const auto [slot, value] : latest_.writes) boost::hash_combine(hash, far_key(slot, value));
    for (auto [known, end] = answers_by_hash_.equal_range(hash); known != end; ++known) {
        if (answers_[-1 - known->second] == latest_) return known->second;
    }
    answers_.push_back(latest_);
    writes_kept_ += latest_.writes.size();
    return answers_by_hash_.emplace(hash, -static_cast<Link>(answers_.size()))->second;
}

Lasting::Lasting(Layout its_layout) : layout(std::move(its_layout)), number_(++objects_made) {}

Lasting::Bounds Lasting::bounds(int players, const std::function<Bounds()>& find) const {
    std::unique_lock lock(mutex_);
    if (bounds_.contains(players)) return bounds_[players];
    lock.unlock();
    const Bounds found = find();
    lock.lock();
    return bounds_[players] = found;
}

Referee& Lasting::find_referee(int players) const {
    std::unique_lock lock(mutex_);
    std::unique_ptr<Referee>& own = referees_[{std::this_thread::get_id(), players}];
    lock.unlock();
    if (!own) own = make_referee(players, kBytesOfReferee);
    return *own;
}

}  // namespace dicelab::turn
