// What is shared while the strategies of a run are made.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <typeindex>
#include <vector>

namespace dicelab {

class Workshop {
  public:
    /// Relative paths start here, and bots run here. Empty for the current folder.
    std::filesystem::path folder;
    double bot_timeout = 10;  ///< seconds for each answer
    bool finds_bots = false;  ///< refuse at once a bot whose program is not there
    /// Told of each file before it is read, by copies of the workshop too. It may refuse the file by throwing.
    std::function<void(const std::filesystem::path&)> before_reading;

    /// Each warning is kept once.
    void warn(const std::string& warning);
    const std::vector<std::string>& warnings() const { return warnings_; }

    /// The bytes of a strategy's file. Its digest is kept, so that a later run can tell whether it changed.
    std::string read(const std::string& path, std::size_t most_bytes);

    /// By path, as it was typed.
    const std::map<std::string, std::string>& digests() const { return digests_; }

    /// What `make` returned when it was first called for this type and key, so that the matchups of a sweep or a
    /// tournament solve or load each thing once.
    template <class T, class Make>
    std::shared_ptr<const T> once(const std::string& key, Make make) {
        std::shared_ptr<const void>& made = made_[{typeid(T), key}];
        if (!made) made = std::shared_ptr<const T>(make());
        return std::static_pointer_cast<const T>(made);
    }

    /// Lets go of what `once` made, so that each strategy ends with the last matchup that plays it.
    void release();

    /// Forgets the warnings and all that was made, but not the files, which may have been pipes.
    void forget_strategies();

    /// Lets a lineup call a C++ strategy by `name`. `Strategy` is the game's own base class.
    template <class Strategy>
    void add(const std::string& name, std::shared_ptr<const Strategy> strategy) {
        added_.insert_or_assign(name, Added{typeid(Strategy), std::move(strategy)});
    }

    bool has(const std::string& name) const { return added_.contains(name); }

    /// Null if the strategy of that name is for another game.
    template <class Strategy>
    std::shared_ptr<const Strategy> added(const std::string& name) const {
        const Added& found = added_.at(name);
        return found.type == typeid(Strategy) ? std::static_pointer_cast<const Strategy>(found.strategy) : nullptr;
    }

  private:
    struct Added {
        std::type_index type;
        std::shared_ptr<const void> strategy;
    };

    using Files = std::map<std::filesystem::path, std::pair<std::string, std::string>>;  // digest and bytes

    // Copies of a workshop share them, since a pipe such as <(...) cannot be read again.
    std::shared_ptr<Files> files_ = std::make_shared<Files>();
    std::vector<std::string> warnings_;
    std::set<std::string> warned_;
    std::map<std::string, std::string> digests_;
    std::map<std::pair<std::type_index, std::string>, std::shared_ptr<const void>> made_;
    std::map<std::string, Added> added_;
};

}  // namespace dicelab
