// An Isa says which instructions play the games. The choice changes the speed and never the result.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace dicelab {

class Isa {
  public:
    /// Returns the plain engine, which plays one game at a time.
    static Isa scalar() { return Isa(0); }
    static Isa best() { return available().front(); }

    /// Returns the targets that both this build and this CPU have, the fastest first and `scalar` last.
    static const std::vector<Isa>& available();

    /// Reads `auto`, `scalar` or the name of an available vector target.
    static Isa parse(std::string_view name);

    bool is_scalar() const { return target_ == 0; }
    std::string name() const;

    /// Returns Highway's bit for the target.
    std::int64_t target() const { return target_; }

  private:
    explicit Isa(std::int64_t target) : target_(target) {}

    std::int64_t target_;
};

}  // namespace dicelab
