#include "troupe/importers/importers_module.hpp"

#include "troupe/assets/asset_module.hpp"
#include "troupe/importers/drawn_models.hpp"
#include "troupe/importers/image_loader.hpp"
#include "troupe/importers/model_loader.hpp"
#include "troupe/importers/sound_loader.hpp"

#include <memory>
#include <vector>

namespace troupe {
namespace {

/// Takes its loaders out of the server as it goes, since the server may outlive the app and a loader holds the server.
class Loaders {
public:
    explicit Loaders(const AssetServer& server) : server_(server) {
        add(std::make_shared<importers::ImageLoader>());
        add(std::make_shared<importers::ModelLoader>(server));
        add(std::make_shared<importers::SoundLoader>());
    }
    ~Loaders() {
        for (const auto& loader : loaders_) server_.remove_loader(*loader);
    }
    Loaders(const Loaders&) = delete;
    Loaders& operator=(const Loaders&) = delete;

private:
    template <class Loader>
    void add(const std::shared_ptr<Loader>& loader) {
        loaders_.push_back(loader);
        server_.add_loader(loader);
    }

    AssetServer server_;
    std::vector<std::shared_ptr<UntypedAssetLoader>> loaders_;
};

} // namespace

void ImportersModule::build(App& app) {
    if (app.resource<AssetServer>() == nullptr) app.add_module<AssetModule>(".");
    app.insert_resource<Loaders>(*app.resource<AssetServer>());
    auto& models = app.insert_resource<importers::DrawnModels>(app);
    app.add_system(Schedule::Last, [&models](App& game) { models.follow(game.scene()); });
}

} // namespace troupe
