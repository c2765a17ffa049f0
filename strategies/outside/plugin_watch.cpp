#include "strategies/outside/plugin_watch.h"

#include <atomic>
#include <csignal>
#include <vector>

namespace dicelab {
namespace {

thread_local const char* called = nullptr;
std::atomic<int> loaded = 0;

/// Lets a signal handler run after a plugin has used up the thread's stack.
class SpareStack {
  public:
    SpareStack() {
        stack_t stack{};
        if (sigaltstack(nullptr, &stack) != 0 || stack.ss_flags != SS_DISABLE) return;
        memory_.resize(std::size_t{1} << 17);
        stack = {.ss_sp = memory_.data(), .ss_flags = 0, .ss_size = memory_.size()};
        sigaltstack(&stack, nullptr);
    }
    ~SpareStack() {
        const stack_t none{.ss_sp = nullptr, .ss_flags = SS_DISABLE, .ss_size = 0};
        if (!memory_.empty()) sigaltstack(&none, nullptr);
    }
    SpareStack(const SpareStack&) = delete;
    SpareStack& operator=(const SpareStack&) = delete;

  private:
    std::vector<char> memory_;
};

}  // namespace

PluginCall::PluginCall(const std::string& label) {
    thread_local const SpareStack spare;
    called = label.c_str();
}

PluginCall::~PluginCall() { called = nullptr; }

const char* PluginCall::label() { return called; }

LoadedPlugin::LoadedPlugin() { ++loaded; }

LoadedPlugin::~LoadedPlugin() { --loaded; }

bool LoadedPlugin::any() { return loaded > 0; }

}  // namespace dicelab
