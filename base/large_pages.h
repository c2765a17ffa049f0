#pragma once

#include <sys/mman.h>
#include <memory>
#include <vector>

namespace dicelab {

/// Asks for large pages. Lookups all over a large table otherwise spend their time on finding its pages. It is only a
/// hint, and for less than two such pages it reserves nothing.
template <class Item>
void reserve_in_large_pages(std::vector<Item>& items, std::size_t count) {
    constexpr std::size_t kLargePage = std::size_t{2} << 20;
    std::size_t bytes = count * sizeof(Item);
    if (bytes < 2 * kLargePage) return;
    items.reserve(count);
    void* start = items.data();
    if (std::align(kLargePage, kLargePage, start, bytes) != nullptr)
        madvise(start, bytes / kLargePage * kLargePage, MADV_HUGEPAGE);
}

}  // namespace dicelab
