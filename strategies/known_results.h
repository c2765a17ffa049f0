#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace dicelab {

/// Remembers what a slow function has given so far, for operands that rest on a few small whole numbers. Those make the
/// place in a table, so a result is one load, with no hash and no comparison of operands.
class KnownResults {
  public:
    using Function = double (*)(double, double);

    /// A key is a column of whole numbers from 0 to `count` - 1.
    struct Key {
        const double* column;
        std::size_t count;
    };

    /// Returns the size of the table. It is a real number, since it may pass any integer.
    static double size_for(const std::vector<Key>& keys);

    KnownResults(Function function, std::vector<Key> keys);

    /// Rows with the same keys must have the same operands.
    void operate(const double* a, const double* b, double* results, std::size_t size);

  private:
    /// These are the bits of a NaN that no function returns.
    static constexpr std::uint64_t kUnknown = ~std::uint64_t{0};

    const double* find_places(double* room, std::size_t size) const;

    Function function_;
    std::vector<Key> keys_;
    std::vector<std::uint64_t> table_;
};

}  // namespace dicelab
