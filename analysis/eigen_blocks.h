#pragma once

#include <Eigen/Core>
#include <mutex>

namespace dicelab {

/// Eigen cuts a product into blocks by the cache sizes that it detects, which would change the rounding from machine to
/// machine. The sizes belong to the process, so they are set once.
inline void fix_eigen_block_sizes() {
    static std::once_flag once;
    std::call_once(once, [] { Eigen::setCpuCacheSizes(32 << 10, 512 << 10, 4 << 20); });
}

}  // namespace dicelab
