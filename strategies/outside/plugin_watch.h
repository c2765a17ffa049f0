// This file tracks which plugin is running, for a program that wants to name one that ends the process.
#pragma once

#include <string>

namespace dicelab {

/// Marks the calls of one thread into a plugin.
class PluginCall {
  public:
    explicit PluginCall(const std::string& label);
    ~PluginCall();
    PluginCall(const PluginCall&) = delete;
    PluginCall& operator=(const PluginCall&) = delete;

    /// Returns the label of the plugin that this thread is in, or null outside one. It is safe in a signal handler.
    static const char* label();
};

/// Counts the plugins that are loaded, since one may have threads of its own.
class LoadedPlugin {
  public:
    LoadedPlugin();
    ~LoadedPlugin();
    LoadedPlugin(const LoadedPlugin&) = delete;
    LoadedPlugin& operator=(const LoadedPlugin&) = delete;

    static bool any();
};

}  // namespace dicelab
