#include "troupe/animation/clip_library.hpp"

#include "troupe/animation/clip_set_builder.hpp"
#include "troupe/animation/names.hpp"
#include "troupe/reflect/type_registry.hpp"

#include <algorithm>
#include <format>
#include <utility>

namespace troupe::animation {
namespace {

/// The same for animators that have the same clips, and for no others.
std::string key_of(const Animator& animator, const std::optional<AssetRef<ModelData>>& mesh) {
    std::string key;
    const auto add = [&](char mark, std::string_view text) { key += std::format("{}{}:{}", mark, text.size(), text); };
    if (mesh) {
        add('m', mesh->path());
        add('u', mesh->uid());
    }
    for (const auto& [name, file] : animator.clips) {
        add('c', name);
        add('p', file.path());
        add('u', file.uid());
    }
    for (const auto& [clip, markers] : animator.markers) {
        add('k', clip);
        for (const Animator::Marker& marker : markers) add('t', std::format("{} {}", marker.time, marker.name));
    }
    return key;
}

std::optional<AssetRef<ModelData>> as_model(const AssetRef<AnimationClip>& file) {
    if (kind_of(file.path()) != AssetKind::Model) return std::nullopt;
    return AssetRef<ModelData>{std::string{file.path()}, std::string{file.uid()}};
}

} // namespace

ClipLibrary::ClipLibrary(AssetServer assets, const TypeRegistry& types, WarnOnce& warnings)
    : assets_(std::move(assets)), types_(types), warnings_(warnings) {
    assets_.add_loader(loader_);
}

ClipLibrary::~ClipLibrary() {
    assets_.remove_loader(*loader_);
}

bool ClipLibrary::refresh() {
    const std::size_t count = sets_.size();
    if (!std::ranges::equal(components_, types_.components())) {
        components_.assign_range(types_.components());
        sets_.clear();
    }
    const auto notice_changes = [&](auto& sources) {
        for (auto& [path, source] : sources) {
            if (std::exchange(source.version, source.handle.version()) == source.handle.version()) continue;
            std::erase_if(sets_, [&](const auto& entry) { return std::ranges::contains(entry.second.files, path); });
        }
    };
    if (std::exchange(revision_, assets_.revision()) != assets_.revision()) {
        notice_changes(files_);
        notice_changes(models_);
    }
    return sets_.size() != count;
}

std::shared_ptr<const ClipSet> ClipLibrary::clips_for(const Animator& animator,
                                                      const std::optional<AssetRef<ModelData>>& mesh,
                                                      std::string_view entity) {
    if (sets_.size() >= sweep_at_) {
        std::erase_if(sets_, [](const auto& entry) { return entry.second.set.expired(); });
        sweep_at_ = (2 * sets_.size()) + 16;
    }
    Entry& known = sets_[key_of(animator, mesh)];
    std::shared_ptr<const ClipSet> set = known.set.lock();
    if (set) return set;
    set = std::make_shared<const ClipSet>(build(animator, mesh, entity));
    known = {set, std::exchange(asked_, {})};
    return set;
}

template <class T>
std::shared_ptr<const T> ClipLibrary::load(Sources<T>& sources, const AssetRef<T>& reference, std::string_view entity) {
    const AssetHandle<T> handle = assets_.load(reference);
    Source<T>& source = sources.try_emplace(handle.path(), Source<T>{handle, handle.version()}).first->second;
    asked_.push_back(handle.path());
    if (handle) {
        source.last_good = handle.share();
    } else {
        warnings_.of_asset(*handle.error(), entity);
    }
    return source.last_good;
}

std::shared_ptr<const ModelData> ClipLibrary::stand_in(const Animator& animator, std::string_view entity) {
    for (const auto& [name, file] : animator.clips) {
        const std::optional<AssetRef<ModelData>> reference = as_model(file);
        std::shared_ptr<const ModelData> model = reference ? load(models_, *reference, entity) : nullptr;
        if (model && model->nodes.size() == 1) return model;
    }
    return nullptr;
}

ClipSet ClipLibrary::build(const Animator& animator, const std::optional<AssetRef<ModelData>>& mesh,
                           std::string_view entity) {
    const bool has_mesh = mesh && !mesh->empty();
    const auto own = has_mesh ? load(models_, *mesh, entity) : nullptr;
    ClipSetBuilder builder{types_, has_mesh ? own : stand_in(animator, entity)};
    const auto add_file = [&](const std::string& name, const AssetRef<AnimationClip>& file) {
        const std::shared_ptr<const AnimationClip> clip = load(files_, file, entity);
        if (!clip) return false;
        for (const Diagnostic& problem : builder.add(name, *clip)) warnings_.of_asset(problem, entity);
        return true;
    };
    const auto add_of_model = [&](const std::string& name, const AssetRef<ModelData>& file) {
        const std::shared_ptr<const ModelData> model = load(models_, file, entity);
        if (!model) return false;
        const std::optional<std::size_t> clip = model->clips.size() == 1 ? 0 : index_of(model->clips, name);
        if (clip) {
            builder.add(name, *model, model->clips[*clip]);
        } else {
            const std::string message = unknown("clip", name, names_of(model->clips));
            warnings_.of_asset({.message = message, .file = std::string{file.path()}}, entity);
        }
        return clip.has_value();
    };

    std::vector<std::string> broken;
    for (const auto& [name, file] : animator.clips) {
        const std::optional<AssetRef<ModelData>> model = as_model(file);
        if (file.empty()) warnings_.of_entity(entity, std::format("the clip `{}` names no file", name));
        const bool is_added = !file.empty() && (model ? add_of_model(name, *model) : add_file(name, file));
        if (!is_added) broken.push_back(name);
    }
    for (std::size_t index = 0; own && index < own->clips.size(); ++index) {
        const ModelClip& clip = own->clips[index];
        if (!animator.clips.contains(clip.name)) builder.add(clip.name, *own, clip);
    }
    ClipSet set = std::move(builder).finish();
    set.broken = std::move(broken);
    set.has_broken_model = has_mesh && !own;
    add_markers(animator, entity, set);
    return set;
}

void ClipLibrary::add_markers(const Animator& animator, std::string_view entity, ClipSet& set) {
    for (const auto& [name, markers] : animator.markers) {
        const std::optional<std::size_t> index = index_of(set.clips, name);
        if (!index) {
            if (set.is_broken(name)) continue;
            warnings_.of_entity(entity, "`markers`: " + unknown("clip", name, names_of(set.clips)));
            continue;
        }
        Clip& clip = set.clips[*index];
        for (const Animator::Marker& marker : markers) {
            // A model's length is a float, and may fall just short of the number that its author knows.
            if (marker.time >= 0 && marker.time <= clip.length * (1 + 1e-6)) {
                clip.markers.push_back({std::min(marker.time, clip.length), marker.name});
                continue;
            }
            warnings_.of_entity(entity, std::format("the marker `{}` at {} s is outside the clip `{}`, of {} s",
                                                    marker.name, marker.time, name, static_cast<float>(clip.length)));
        }
    }
    for (Clip& clip : set.clips) std::ranges::stable_sort(clip.markers, {}, &Animator::Marker::time);
}

} // namespace troupe::animation
