#include "troupe/importers/importers_module.hpp"

#include "troupe/assets/asset_module.hpp"
#include "troupe/importers/drawn_models.hpp"
#include "troupe/importers/image_loader.hpp"
#include "troupe/importers/model_loader.hpp"
#include "troupe/importers/sound_loader.hpp"
#include "troupe/world/progress.hpp"

#include <memory>
#include <vector>

namespace troupe {
namespace {

/// Tells an app of each file before `Loader` decodes it.
template <class Loader>
class Announcing final : public AssetLoader<typename Loader::Asset> {
public:
    Announcing(App& app, Loader loader) : app_(&app), loader_(std::move(loader)) {}

    [[nodiscard]] std::vector<std::string> extensions() const override { return loader_.extensions(); }
    [[nodiscard]] FileSizeLimit size_limit() const override { return loader_.size_limit(); }
    std::expected<typename Loader::Asset, Diagnostic> load(const std::string& path, std::string bytes) override {
        report_progress(*app_, {ProgressStep::Kind::DecodeAsset, path, bytes.size()});
        return loader_.load(path, std::move(bytes));
    }

private:
    App* app_;
    Loader loader_;
};

/// Takes its loaders out of the server as it goes, since the server may outlive the app and a loader holds the server.
class Loaders {
public:
    explicit Loaders(App& app) : server_(*app.resource<AssetServer>()) {
        add(app, importers::ImageLoader{});
        add(app, importers::ModelLoader{server_});
        add(app, importers::SoundLoader{});
    }
    ~Loaders() {
        for (const auto& loader : loaders_) server_.remove_loader(*loader);
    }
    Loaders(const Loaders&) = delete;
    Loaders& operator=(const Loaders&) = delete;

private:
    template <class Loader>
    void add(App& app, Loader loader) {
        const auto announcing = std::make_shared<Announcing<Loader>>(app, std::move(loader));
        loaders_.push_back(announcing);
        server_.add_loader(announcing);
    }

    AssetServer server_;
    std::vector<std::shared_ptr<UntypedAssetLoader>> loaders_;
};

} // namespace

void ImportersModule::build(App& app) {
    if (app.resource<AssetServer>() == nullptr) app.add_module<AssetModule>(".");
    app.insert_resource<Loaders>(app);
    auto& models = app.insert_resource<importers::DrawnModels>(app);
    app.add_system(Schedule::Last, [&models](App& game) { models.follow(game.scene()); });
}

} // namespace troupe
