// Writes the dice words of seed 1 without end, as games use them: the first 32 of each set in turn. For test batteries:
//
//     build/tests/bench/dice_stream | dieharder -a -g 200
#include <cstdio>
#include <vector>

#include "sim/dice.h"

int main() {
    using namespace dicelab;
    constexpr std::uint32_t kCallsPerSet = 8;
    std::vector<Words> words(std::size_t{512} * kCallsPerSet);
    GameKey key{.seed = 1};
    do {
        for (auto next = words.begin(); next != words.end(); ++key.set) {
            Stream stream(key, Purpose::dice);
            for (std::uint32_t call = 0; call < kCallsPerSet; ++call) *next++ = stream.call(call);
        }
    } while (std::fwrite(words.data(), sizeof(Words), words.size(), stdout) == words.size());
}
