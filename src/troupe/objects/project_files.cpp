// The functions of `Host` that give JavaScript the project's files, images and models.

#include "troupe/assets/model_data.hpp"
#include "troupe/base/problem_text.hpp"
#include "troupe/objects/host.hpp"
#include "troupe/world/warn_once.hpp"

#include <array>
#include <format>

namespace troupe::objects {
namespace {

using js::Value;

static_assert(sizeof(Vec3) == 3 * sizeof(float) && sizeof(Quat) == 4 * sizeof(float));

Value number(std::size_t count) {
    return Value::number(static_cast<double>(count));
}

Value index_or_none(std::optional<std::size_t> index) {
    return index ? number(*index) : Value::number(-1);
}

/// Makes the `ModelFacts` of glue/host.js, all but the images.
class ModelWriter {
public:
    explicit ModelWriter(JSContext* context) : context_(context) {}

    template <class T>
    [[nodiscard]] Value list(const std::vector<T>& items) const {
        std::vector<Value> values;
        values.reserve(items.size());
        for (const T& item : items) values.push_back(write(item));
        return Value::array(context_, values);
    }

private:
    [[nodiscard]] Value bytes(const auto& items) const {
        return Value::buffer(context_, std::as_bytes(std::span{items}));
    }

    [[nodiscard]] static Value write(std::size_t index) { return number(index); }

    [[nodiscard]] Value write(const ModelMaterial& material) const {
        const bool is_masked = material.alpha == ModelMaterial::Alpha::Mask;
        return Value::object(context_, {{"name", Value::string(context_, material.name)},
                                        {"color", bytes(material.base_color)},
                                        {"emissive", bytes(std::array{material.emissive})},
                                        {"metalness", Value::number(material.metallic)},
                                        {"roughness", Value::number(material.roughness)},
                                        {"image", index_or_none(material.base_color_image)},
                                        {"emissiveImage", index_or_none(material.emissive_image)},
                                        {"normalImage", index_or_none(material.normal_image)},
                                        {"metalRoughImage", index_or_none(material.metallic_roughness_image)},
                                        {"occlusionImage", index_or_none(material.occlusion_image)},
                                        {"smooth", Value::boolean(material.is_smooth)},
                                        {"transparent", Value::boolean(material.alpha == ModelMaterial::Alpha::Blend)},
                                        {"alphaTest", Value::number(is_masked ? material.alpha_cutoff : 0)},
                                        {"doubleSided", Value::boolean(material.double_sided)}});
    }

    [[nodiscard]] Value write(const ModelPart& part) const {
        return Value::object(context_, {{"position", bytes(part.mesh.positions)},
                                        {"normal", bytes(part.mesh.normals)},
                                        {"uv", bytes(part.mesh.uvs)},
                                        {"color", bytes(part.mesh.colors)},
                                        {"index", bytes(part.mesh.indices)},
                                        {"material", number(part.material)}});
    }

    [[nodiscard]] Value write(const ModelNode& node) const {
        const auto& [at, turn, scale] = node.transform;
        const std::array transform{at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w, scale.x, scale.y, scale.z};
        return Value::object(context_, {{"name", Value::string(context_, node.name)},
                                        {"parent", index_or_none(node.parent)},
                                        {"transform", bytes(transform)},
                                        {"parts", list(node.parts)}});
    }

    [[nodiscard]] Value write(const ModelClip& clip) const {
        std::vector<Value> curves;
        for (const ModelTrack& track : clip.tracks) {
            const auto add = [&](std::string_view property, const auto& curve) {
                if (curve.times.empty()) return;
                curves.push_back(Value::object(context_, {{"node", number(track.node)},
                                                          {"property", Value::string(context_, property)},
                                                          {"times", bytes(curve.times)},
                                                          {"values", bytes(curve.values)},
                                                          {"steps", Value::boolean(curve.steps)}}));
            };
            add("position", track.translation);
            add("quaternion", track.rotation);
            add("scale", track.scale);
        }
        return Value::object(context_, {{"name", Value::string(context_, clip.name)},
                                        {"seconds", Value::number(clip.seconds)},
                                        {"curves", Value::array(context_, curves)}});
    }

    JSContext* context_;
};

} // namespace

std::string Host::claim(const Value& url) {
    // Each new name costs a look at the disk and a place in the cache.
    constexpr std::uint64_t operations_per_file = 500;
    const std::string text = url.to_string();
    engine_->require(engine_->meter().charge(operations_per_file + text.size()));

    Sources& sources = services_.sources;
    const Modules::Module* caller = modules_->caller();
    const std::string& from = caller != nullptr ? caller->path : owner_->path;
    std::string path = sources.path_of(text);
    if (text.starts_with("./") || text.starts_with("../")) {
        // A web page would start from its own folder, which here is the root, so that is the second choice.
        std::string near = sources.path_of(beside(from, text));
        if (sources.database().find(near) || !sources.database().find(path)) path = std::move(near);
    }
    if (has_scheme(path)) {
        engine_->raise(
            engine_->make_error("load", "OutsideProject", std::format("`{}` is not a file of the project", path)));
    }
    sources.add_need(from, path);
    sources.add_need(owner_->path, path);
    return path;
}

template <class T>
AssetHandle<T> Host::loaded(AssetHandle<T> asset) {
    if (asset) return asset;
    const Diagnostic& cause = *asset.error();
    std::string message = message_with_hint(cause);
    if (!cause.message.contains(asset.path())) message = std::format("cannot load `{}`: {}", asset.path(), message);
    engine_->raise(engine_->make_error("load", cause.code, message));
}

Value Host::read_file(Arguments arguments) {
    const AssetHandle<FileBytes> file = loaded(services_.sources.open_bytes(claim(arguments[0])));
    return Value::buffer(engine_->context(), std::as_bytes(std::span{file->bytes}));
}

Value Host::describe_image(const std::string& key, std::shared_ptr<const ImageData> image) {
    const auto [known, is_new] = image_slots_.try_emplace(key, images_.size());
    if (is_new) images_.push_back({.revision = {.id = new_id()}});
    Image& kept = images_[known->second];
    if (kept.data != image) ++kept.revision.version;
    kept.data = std::move(image);
    return Value::object(
        engine_->context(),
        {{"slot", number(known->second)}, {"width", number(kept.data->width)}, {"height", number(kept.data->height)}});
}

const Host::Image* Host::image_at(double slot) const {
    return slot >= 0 && slot < static_cast<double>(images_.size()) ? &images_[static_cast<std::size_t>(slot)] : nullptr;
}

Value Host::open_image(Arguments arguments) {
    const AssetHandle<ImageData> image = loaded(services_.sources.open<ImageData>(claim(arguments[0])));
    return describe_image(image.path(), image.share());
}

Value Host::read_pixels(Arguments arguments) {
    const Image* image = image_at(arguments[0].to_number(-1));
    if (image == nullptr) return {};
    return Value::buffer(engine_->context(), std::as_bytes(std::span{image->data->rgba}));
}

Value Host::open_model(Arguments arguments) {
    const AssetHandle<ModelData> model = loaded(services_.sources.open<ModelData>(claim(arguments[0])));
    JSContext* context = engine_->context();
    return Value::object(context,
                         {{"path", Value::string(context, model.path())}, {"version", number(model.version())}});
}

Value Host::read_model(Arguments arguments) {
    const std::string path = arguments[0].to_string();
    const std::shared_ptr<const ModelData> model = loaded(services_.sources.open<ModelData>(path)).share();
    for (const std::string& warning : model->warnings) {
        services_.warnings.of_asset({.message = warning, .file = path}, entity_name());
    }
    std::vector<Value> images;
    images.reserve(model->images.size());
    for (const ImageData& image : model->images) {
        images.push_back(describe_image(std::format("/{}/{}", path, images.size()), {model, &image}));
    }
    JSContext* context = engine_->context();
    const ModelWriter writer{context};
    return Value::object(context, {{"images", Value::array(context, images)},
                                   {"materials", writer.list(model->materials)},
                                   {"parts", writer.list(model->parts)},
                                   {"nodes", writer.list(model->nodes)},
                                   {"clips", writer.list(model->clips)}});
}

} // namespace troupe::objects
