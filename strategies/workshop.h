// What is shared while the strategies of a run are made.
#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <string>
#include <typeindex>
#include <vector>

namespace dicelab {

class Workshop {
  public:
    /// Each warning is kept once.
    void warn(const std::string& warning) {
        if (std::find(warnings_.begin(), warnings_.end(), warning) == warnings_.end()) warnings_.push_back(warning);
    }

    const std::vector<std::string>& warnings() const { return warnings_; }

    /// What `make` returned when it was first called for this type and key, so that the matchups of a sweep or a
    /// tournament solve or load each thing once.
    template <class T, class Make>
    std::shared_ptr<const T> once(const std::string& key, Make make) {
        std::shared_ptr<const void>& made = made_[{typeid(T), key}];
        if (!made) made = std::shared_ptr<const T>(make());
        return std::static_pointer_cast<const T>(made);
    }

  private:
    std::vector<std::string> warnings_;
    std::map<std::pair<std::type_index, std::string>, std::shared_ptr<const void>> made_;
};

}  // namespace dicelab
