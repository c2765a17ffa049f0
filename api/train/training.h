#pragma once

#include <cstdint>
#include <string>

#include "analysis/csv.h"

namespace dicelab::api {

/// This is a run of `train`, as each family carries it out. Making one only checks the request.
class Training {
  public:
    virtual ~Training() = default;

    /// One of these two comes before all the rest. An InputError says if the checkpoint is of another run.
    virtual void begin() = 0;
    virtual void resume(const std::string& checkpoint) = 0;

    virtual bool is_finished() const = 0;
    /// Does a little more. If that is interrupted, the run is as it was before.
    virtual void advance() = 0;
    virtual std::uint64_t games() const = 0;
    /// These return the share that is done, and a few words on how well the network plays, which may be none.
    virtual double progress() const = 0;
    virtual std::string describe_strength() const = 0;
    virtual void save_checkpoint(const std::string& path) const = 0;

    // These are for a run that has finished.
    virtual std::string network() const = 0;
    virtual void write_curve(const RowSink& rows) const = 0;
    /// Returns sentences that say how strong the network is, with a space or a line end after them.
    virtual std::string describe_result() const = 0;
};

}  // namespace dicelab::api
