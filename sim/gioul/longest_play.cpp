// Searching the plays themselves would visit millions of positions to show that a ladder cannot be finished. But until
// they bear off, a player's checkers do not affect one another. So it is enough to know which shares of the numbers
// (so many 3s, so many 4s, ...) each checker can take, and whether those can add up to the whole. Only plays that may
// come to bear off are searched.
#include "sim/gioul/longest_play.h"

#include <unordered_set>
#include <utility>
#include <vector>

#include "sim/interrupt.h"

namespace dicelab::gioul {
namespace {

/// A set of shares. The counts of 4s, 5s and 6s are the base-5 digits of a bit's place in a word; the counts of 1s,
/// 2s and 3s pick the word.
class Shares {
  public:
    Shares(Numbers numbers, int count) : first_(numbers[0]), last_(numbers[count - 1]) {
        for (int i = 0; i < count; ++i) ++limits_[numbers[i]];
        for (int number = 1; number < kFirstInWord; ++number) {
            strides_[number] = words_;
            words_ *= limits_[number] + 1;
        }
        reached_.resize(words_ * (kPoints + 2));
    }

    /// Finds what all the checkers can play together if each must end on one of `ends`, or stops at the whole.
    void deal(const Side& mine, Points open, Points ends) {
        std::fill_n(at(kTotal), words_, 0);
        at(kTotal)[0] = 1;
        for (int p = kPoints; p > 0; --p) {
            for (int checker = 0; checker < mine[p]; ++checker) {
                if (ends == kBoard && has_all()) return;
                add_checker(p, open, ends);
            }
        }
    }

    bool has_all() { return has(limits_); }

    /// Whether the first few of the numbers, but not all, are such a share.
    bool has_beginning() {
        Counts counts = limits_;
        for (int number = last_; number >= first_; --number) {
            while (counts[number] > 0) {
                --counts[number];
                if (has(counts)) return true;
            }
        }
        return false;
    }

  private:
    __extension__ using Word = unsigned __int128;
    using Counts = std::array<int, 7>;  // by number
    static constexpr int kFirstInWord = 4;
    static constexpr int kTotal = kPoints + 1;

    static constexpr int kBase = kRungLength + 1;
    /// How far one more 4, 5 or 6 moves a share's bit.
    static constexpr std::array<int, 3> kPlaceValues{1, kBase, kBase* kBase};

    /// For the numbers in a word, and each limit: the bits whose count of that number is below the limit.
    static constexpr auto kRoomFor = [] {
        std::array<std::array<Word, kBase>, kPlaceValues.size()> masks{};
        for (int bit = 0; bit < kBase * kBase * kBase; ++bit) {
            for (std::size_t digit = 0; digit < masks.size(); ++digit) {
                const int count = bit / kPlaceValues[digit] % kBase;
                for (int limit = count + 1; limit < kBase; ++limit) masks[digit][limit] |= Word{1} << bit;
            }
        }
        return masks;
    }();

    Word* at(int p) { return &reached_[p * words_]; }

    bool has(const Counts& counts) {
        std::size_t word = 0;
        for (int number = 1; number < kFirstInWord; ++number) word += counts[number] * strides_[number];
        int bit = 0;
        for (int number = kFirstInWord; number <= 6; ++number)
            bit += counts[number] * kPlaceValues[number - kFirstInWord];
        return (at(kTotal)[word] >> bit & 1) != 0;
    }

    /// `at(p)` holds the totals that are possible with this checker standing on p.
    void add_checker(int start, Points open, Points ends) {
        std::copy_n(at(kTotal), words_, at(start));
        Points visited = point(start);
        for (int number = first_; number <= last_; ++number) {
            for (int p = start; p > number; --p) {
                if ((visited & point(p)) == 0 || (open & point(p - number)) == 0) continue;
                if ((visited & point(p - number)) == 0) std::fill_n(at(p - number), words_, 0);
                if (add_number(number, at(p), at(p - number))) visited |= point(p - number);
            }
        }
        Word* total = at(kTotal);
        std::fill_n(total, words_, 0);
        for (Points left = visited & ends; left != 0; left &= left - 1) {
            const Word* ending = at(lowest(left));
            for (std::size_t i = 0; i < words_; ++i) total[i] |= ending[i];
        }
    }

    /// Returns whether any share had room for the number.
    bool add_number(int number, const Word* from, Word* to) const {
        return number >= kFirstInWord ? add_within_words(number, from, to) : add_across_words(number, from, to);
    }

    bool add_within_words(int number, const Word* from, Word* to) const {
        const Word room = kRoomFor[number - kFirstInWord][limits_[number]];
        const int shift = kPlaceValues[number - kFirstInWord];
        Word any = 0;
        for (std::size_t i = 0; i < words_; ++i) {
            any |= from[i] & room;
            to[i] |= (from[i] & room) << shift;
        }
        return any != 0;
    }

    bool add_across_words(int number, const Word* from, Word* to) const {
        const std::size_t stride = strides_[number];
        const std::size_t with_room = stride * limits_[number];
        Word any = 0;
        for (std::size_t block = 0; block < words_; block += with_room + stride) {
            for (std::size_t i = block; i < block + with_room; ++i) {
                any |= from[i];
                to[i + stride] |= from[i];
            }
        }
        return any != 0;
    }

    int first_;
    int last_;
    Counts limits_{};
    std::array<std::size_t, kFirstInWord> strides_{};
    std::size_t words_ = 1;
    std::vector<Word> reached_;
};

/// Whether the numbers before the last have enough pips to bring every checker home.
bool may_come_home(const Side& mine, Numbers numbers, int count) {
    int pips = 0;
    for (int i = 0; i + 1 < count; ++i) pips += numbers[i];
    for (int p = kHomePoints + 1; p <= kPoints; ++p) pips -= mine[p] * (p - kHomePoints);
    return pips >= 0;
}

/// One search has one goal: the place in the ladder at which its plays end.
class Search {
  public:
    explicit Search(Points open) : open_(open) {}

    bool can_play_from(Side mine, int source, Numbers numbers, int count) {
        mine.move({source, numbers[0]});
        return can_play(mine, numbers.after_playing(numbers[0]), count - 1);
    }

    bool can_play(const Side& mine, Numbers numbers, int count) {
        if (plays_greedily(mine, numbers, count, highest) || plays_greedily(mine, numbers, count, lowest)) return true;
        if (count == 1) return false;
        if (mine.held() > kHome) {
            Shares shares(numbers, count);
            shares.deal(mine, open_, kBoard);
            if (shares.has_all()) return true;
            if (!may_come_home(mine, numbers, count)) return false;
            shares.deal(mine, open_, kHome);
            if (!shares.has_beginning()) return false;
        }
        // Only positions that failed stay entered.
        const std::uint64_t state = mine.key() << kCountBits | count;
        if (!entered_.insert(state).second) return false;
        throw_if_interrupted();
        for (Points left = sources(mine.held(), open_, numbers[0]); left != 0; left ^= point(highest(left))) {
            if (!can_play_from(mine, highest(left), numbers, count)) continue;
            entered_.erase(state);
            return true;
        }
        return false;
    }

  private:
    static constexpr int kCountBits = 5;

    /// Most plays that exist are found by always moving the rearmost checker, or always the foremost.
    template <class Pick>
    bool plays_greedily(Side mine, Numbers numbers, int count, Pick pick) const {
        for (int i = 0; i < count && !mine.finished(); ++i) {
            const Points from = sources(mine.held(), open_, numbers[i]);
            if (from == 0) return false;
            mine.move({pick(from), numbers[i]});
        }
        return true;
    }

    Points open_;
    std::unordered_set<std::uint64_t> entered_;
};

}  // namespace

int longest_play(const Side& mine, Points open, Numbers numbers) {
    if (Search(open).can_play(mine, numbers, numbers.size())) return numbers.size();
    int possible = 0;
    for (int impossible = numbers.size(); impossible - possible > 1;) {
        const int count = (possible + impossible) / 2;
        if (Search(open).can_play(mine, numbers, count)) {
            possible = count;
        } else {
            impossible = count;
        }
    }
    return possible;
}

Points sources_that_play(const Side& mine, Points open, Numbers numbers, int count) {
    Search search(open);
    Points found = 0;
    for (Points left = sources(mine.held(), open, numbers[0]); left != 0; left &= left - 1) {
        if (search.can_play_from(mine, lowest(left), numbers, count)) found |= point(lowest(left));
    }
    return found;
}

}  // namespace dicelab::gioul
