#include "cli/outputs.h"

#include "cli/options.h"
#include "sim/interrupt.h"
#include "sim/text.h"

namespace dicelab::cli {

void FileClaims::add(const std::string& path, const Claim& claim) {
    const auto [first, is_new] = claims_.emplace(OutputFile::identity(path), claim);
    if (is_new || path == "/dev/null" || (claim.use == first->second.use && claim.use != Use::replace)) return;
    throw InputError("{} and {} would both use {}; give each its own file", first->second.user, claim.user,
                     path == kStandardOutput ? "standard output" : quote(path));
}

void FileClaims::write(const std::string& path, const std::string& writer) {
    add(path, {writer, Use::replace});
    if (const auto file = OutputFile::file_behind(path))
        add(*file, {path == kStandardOutput ? "standard output" : writer, Use::append});
}

void FileClaims::read(const Resources& resources) {
    for (const auto& file : resources.digests()) read(resources.folder / file.first);
}

Outputs::Outputs(const Arguments& arguments, const std::vector<std::string>& options)
    : paths_{{"output", read_output(arguments)}} {
    for (const std::string& option : options) {
        if (const auto path = arguments.text(option)) paths_[option] = *path;
    }
    for (const auto& [option, path] : paths_) {
        OutputFile::check(path);
        claims_.write(path, "--" + option);
    }
}

OutputFile& Outputs::open(const std::string& option) {
    auto& file = files_[option];
    try {
        if (!file) file = std::make_unique<OutputFile>(paths_.at(option));
    } catch (const InputError& error) {
        // The path passed its check, so something has changed since.
        throw RunError("{}", error.what());
    }
    return *file;
}

void Outputs::commit() {
    throw_if_interrupted();
    for (const auto& [option, file] : files_) file->flush();
    for (const auto& [option, file] : files_) file->commit();
    files_.clear();
}

}  // namespace dicelab::cli
