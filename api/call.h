// One call of `execute`: what its studies share, and the way back to the caller.
#pragma once

#include <exception>
#include <mutex>
#include <optional>

#include "api/file_claims.h"
#include "api/frontend.h"
#include "dicelab/dicelab.h"

namespace dicelab::api {

class Call {
  public:
    explicit Call(const Context& context)
        : context_(context), frontend_(context.frontend != nullptr ? *context.frontend : Frontend()) {}

    /// Set from the request before any work.
    struct Machine {
        int chosen_threads = 0;  ///< 0 if neither the request nor the context chose
        std::string isa_name;    ///< as typed
        Isa isa = Isa::best();

        int threads() const { return chosen_threads > 0 ? chosen_threads : available_threads(); }
    };

    Machine machine;
    bool is_quiet = false;
    std::optional<std::string> findings;  ///< kept only for a page
    FileClaims claims;
    Result result;

    const Frontend& frontend() const { return frontend_; }
    Executor& executor() { return frontend_.executor != nullptr ? *frontend_.executor : own_threads_; }

    void warn(const std::vector<std::string>& warnings);
    /// Unless it is empty.
    void warn(const std::string& warning);
    /// Adds to the summary, unless the call is quiet; and to the findings.
    void tell(const std::string& text);
    /// Only to the summary, for what may differ when the command is repeated.
    void remark(const std::string& text);
    bool wants_findings() const { return !is_quiet || findings; }
    void report(const std::string& phase, double done, const std::string& note);

    bool has_sink() const { return static_cast<bool>(context_.sink); }
    /// To the sink, or else into the result.
    void deliver(const std::string& option, Table table);

    /// Throws again whatever a function of the context threw, which is the caller's own and no Error.
    void rethrow_callers_error() const;

  private:
    template <class Function, class... Values>
    void call_back(const Function& function, const Values&... values);

    const Context& context_;
    Frontend frontend_;
    Executor own_threads_;
    std::mutex mutex_;
    std::exception_ptr callers_error_;
};

}  // namespace dicelab::api
