#include <dlfcn.h>
#include <tbb/enumerable_thread_specific.h>

#include "base/text.h"
#include "strategies/outside/guest.h"
#include "strategies/outside/plugin_watch.h"
#include "strategies/outside/protocol.h"

namespace dicelab {
namespace {

constexpr std::size_t kLargestPlugin = std::size_t{1} << 30;

class Plugin final : public Outsider {
  public:
    explicit Plugin(const StrategyRequest& request)
        : label_(quote(request.entrant.label)),
          game_(request.game.name),
          rules_(request.values.text()),
          players_(request.players),
          protocol_(request) {
        const std::string& text = request.entrant.required_arguments("plugin:mine.so");
        // A folder's name may hold a comma too.
        const auto suffix = text.find(".so,");
        const auto comma = suffix != std::string::npos ? suffix + 3
                           : text.ends_with(".so")     ? std::string::npos
                                                       : text.find(',');
        if (comma != std::string::npos) arguments_ = text.substr(comma + 1);
        load(text.substr(0, comma), request.resources);
        create();
    }

    int choose(const dicelab_decision& decision) const override {
        std::optional<Instance>& instance = instances_.local();
        if (!instance) instance = create();
        const int choice = call([&] { return choose_(instance->get(), &decision); });
        if (choice >= 0 && choice < decision.choice_count) return choice;
        throw RunError("the plugin {} made the illegal choice {}; it must return 0 to {}. It was asked:\n  {}", label_,
                       choice, decision.choice_count - 1, protocol_.line(decision));
    }

  private:
    /// Unlike a unique pointer, it destroys a null instance too.
    using Instance = std::shared_ptr<void>;

    template <class Function>
    std::invoke_result_t<Function> call(Function function) const {
        try {
            const PluginCall marked(label_);
            return function();
        } catch (const std::exception& error) {
            throw RunError("the plugin {} threw an exception: {}", label_, printable(error.what()));
        } catch (...) {
            throw RunError("the plugin {} threw an exception", label_);
        }
    }

    void load(const std::string& path, Resources& resources) {
        resources.files.read(path, kLargestPlugin);
        // Without a slash, dlopen would search the system's folders.
        const std::string file = std::filesystem::absolute(resources.files.folder / path);
        library_.reset(call([&] { return dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL); }));
        if (!library_) throw InputError("the plugin {} cannot be loaded: {}", label_, printable(dlerror()));
        if (const std::uint32_t version = call(symbol<decltype(dicelab_plugin_version)>("dicelab_plugin_version"));
            version != DICELAB_PLUGIN_VERSION) {
            throw InputError(
                "the plugin {} is for version {} of the interface, and this dicelab has version {}; build it again "
                "with this dicelab_plugin.h",
                label_, version, DICELAB_PLUGIN_VERSION);
        }
        create_ = symbol<decltype(dicelab_plugin_create)>("dicelab_plugin_create");
        choose_ = symbol<decltype(dicelab_plugin_choose)>("dicelab_plugin_choose");
        destroy_ = symbol<decltype(dicelab_plugin_destroy)>("dicelab_plugin_destroy");
    }

    template <class Function>
    Function* symbol(const char* name) const {
        void* address = dlsym(library_.get(), name);
        if (address == nullptr)
            throw InputError("the plugin {} lacks the symbol {}; define all four functions of dicelab_plugin.h", label_,
                             name);
        return reinterpret_cast<Function*>(address);
    }

    Instance create() const {
        const dicelab_setup setup{game_.c_str(), rules_.c_str(), arguments_.c_str(), players_};
        void* instance = nullptr;
        if (const char* refusal = call([&] { return create_(&setup, &instance); }))
            throw InputError("the plugin {} refuses to play: {}", label_, printable(refusal));
        return {instance, [this](void* ended) {
                    const PluginCall marked(label_);
                    destroy_(ended);
                }};
    }

    LoadedPlugin loaded_;
    std::string label_;
    std::string game_;
    std::string rules_;
    std::string arguments_;
    int players_;
    Protocol protocol_;
    std::unique_ptr<void, int (*)(void*)> library_{nullptr, dlclose};
    decltype(&dicelab_plugin_create) create_ = nullptr;
    decltype(&dicelab_plugin_choose) choose_ = nullptr;
    decltype(&dicelab_plugin_destroy) destroy_ = nullptr;
    mutable tbb::enumerable_thread_specific<std::optional<Instance>>
        instances_;  // These come last, so that they end before the library.
};

}  // namespace

std::unique_ptr<Outsider> load_plugin(const StrategyRequest& request) {
    const auto& guest = request.entrant.guest;
    if (!guest) return overheard(std::make_unique<Plugin>(request), request);
    if (guest->is_tabled)
        throw InputError("{} has too many positions to table {}; give the function itself", request.game.name,
                         quote(request.entrant.label));
    return overheard(guest->make(request, {}), request);
}

}  // namespace dicelab
