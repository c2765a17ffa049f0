#pragma once

#include <map>
#include <memory>
#include <string>
#include <typeindex>

namespace dicelab {

/// A cache lets the matchups of a sweep or a tournament solve or load each thing once.
class Cache {
  public:
    /// Returns what `make` returned when it was first called for this type and key.
    template <class T, class Make>
    std::shared_ptr<const T> once(const std::string& key, Make make) {
        std::shared_ptr<const void>& made = made_[{typeid(T), key}];
        if (!made) made = std::shared_ptr<const T>(make());
        return std::static_pointer_cast<const T>(made);
    }

    void clear() { made_.clear(); }

  private:
    std::map<std::pair<std::type_index, std::string>, std::shared_ptr<const void>> made_;
};

}  // namespace dicelab
