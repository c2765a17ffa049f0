// The files that one command writes.
#pragma once

#include <map>
#include <memory>

#include "analysis/output_file.h"
#include "cli/command.h"
#include "strategies/resources.h"

namespace dicelab::cli {

/// Keeps a file from having two writers, or a writer and a reader.
class FileClaims {
  public:
    /// Each is an InputError that names both users if the file is taken.
    void write(const std::string& path, const std::string& writer);
    void read(const std::string& path) { add(path, {"an input", Use::read}); }

    /// Every file from which `resources` made a strategy.
    void read(const Resources& resources);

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

/// All are checked before any work is done, and none replaces an older file until all are on the disk.
class Outputs {
  public:
    /// `options` name files besides `--output`. An InputError if one cannot be written or two are the same.
    Outputs(const Arguments& arguments, const std::vector<std::string>& options);

    /// By option.
    const std::map<std::string, std::string>& paths() const { return paths_; }

    /// An InputError if this path, or any file of this resources, would be overwritten.
    template <class Input>
    void protect(const Input& input) {
        claims_.read(input);
    }

    /// The file of an option that was given; `output` always is.
    OutputFile& open(const std::string& option);
    void commit();

  private:
    FileClaims claims_;
    std::map<std::string, std::string> paths_;
    std::map<std::string, std::unique_ptr<OutputFile>> files_;
};

}  // namespace dicelab::cli
