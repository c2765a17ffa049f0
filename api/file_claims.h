#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace dicelab::api {

/// Keeps a file from having two writers, or a writer and a reader.
class FileClaims {
  public:
    /// Each is an InputError that names both users if the file is taken. `write` also checks that it can be written.
    void write(const std::string& path, const std::string& writer);
    void read(const std::string& path) { add(path, {"an input", Use::read}); }

  private:
    /// Any number may read one file, or append to it through a descriptor.
    enum class Use : std::uint8_t { read, append, replace };
    struct Claim {
        std::string user;
        Use use;
    };

    void add(const std::string& path, const Claim& claim);

    std::map<std::filesystem::path, Claim> claims_;
};

}  // namespace dicelab::api
