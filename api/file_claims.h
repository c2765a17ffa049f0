#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace dicelab::api {

/// Keeps a file from having two writers, or a writer and a reader.
class FileClaims {
  public:
    /// These two claim a file, and throw an InputError that names both users if it is taken. `write` also checks that
    /// the file can be written.
    void write(const std::string& path, const std::string& writer);
    void read(const std::string& path) { add(path, {"an input", Use::read}); }

  private:
    /// Any number of users may read one file, or append to it through a descriptor.
    enum class Use : std::uint8_t { read, append, replace };
    struct Claim {
        std::string user;
        Use use;
    };

    void add(const std::string& path, const Claim& claim);

    std::map<std::filesystem::path, Claim> claims_;
};

}  // namespace dicelab::api
