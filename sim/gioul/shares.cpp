#include "sim/gioul/shares.h"

#include <algorithm>
#include <array>
#include <vector>

namespace dicelab::gioul {
namespace {

/// Holds a set of shares. The counts of 4s, 5s and 6s are the base-5 digits of a bit's place in a word; the counts of
/// 1s, 2s and 3s pick the word.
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

    /// Returns whether the first few of the numbers, but not all, are such a share.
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
    using Counts = std::array<int, 7>;  // The index is the number.
    static constexpr int kFirstInWord = 4;
    static constexpr int kTotal = kPoints + 1;

    static constexpr int kBase = kRungLength + 1;
    /// These say how far one more 4, 5 or 6 moves a share's bit.
    static constexpr std::array<int, 3> kPlaceValues{1, kBase, kBase* kBase};

    /// For each number in a word and each limit, this holds the bits whose count of that number is below the limit.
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

}  // namespace

bool can_play_on_board(const Side& mine, Points open, Numbers numbers, int count) {
    Shares shares(numbers, count);
    shares.deal(mine, open, kBoard);
    return shares.has_all();
}

bool can_come_home(const Side& mine, Points open, Numbers numbers, int count) {
    Shares shares(numbers, count);
    shares.deal(mine, open, kHome);
    return shares.has_beginning();
}

}  // namespace dicelab::gioul
