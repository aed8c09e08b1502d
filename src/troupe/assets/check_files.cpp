#include "troupe/assets/check_files.hpp"

#include "troupe/assets/animation_checks.hpp"
#include "troupe/assets/component_checks.hpp"
#include "troupe/assets/entity_reader.hpp"
#include "troupe/assets/file_names.hpp"
#include "troupe/assets/prefab_folder.hpp"
#include "troupe/assets/project.hpp"
#include "troupe/assets/project_tree.hpp"
#include "troupe/assets/references.hpp"
#include "troupe/assets/uid.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/world/app.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace troupe {
namespace {

class Checker {
public:
    Checker(App& app, CheckDepth depth) : app_(app), database_(database_of(app)), depth_(depth) {
        if (depth == CheckDepth::Full) prefab_folder_of(app).update(app);
    }

    void check(std::string_view path) {
        if (kind_of(path) == AssetKind::Animation) return check_clip(path);
        const bool is_project = is_project_file(database_.normalise(path).value_or(""));
        // A project file is read before its own limits are known.
        const Limits limits = is_project ? Limits{} : app_.limits();
        std::expected<Document, Diagnostic> document = depth_ == CheckDepth::Syntax
                                                           ? parse_document(database_, path, limits)
                                                           : read_document(database_, path, limits);
        if (!document) {
            problems_.add(document.error());
        } else if (depth_ == CheckDepth::Syntax) {
            return;
        } else if (is_project) {
            check_project(*document);
        } else if (kind_of(document->file->name()) == AssetKind::Prefab) {
            check_prefab(*document);
        } else {
            check_scene(*document);
        }
    }

    [[nodiscard]] const Diagnostics& problems() const { return problems_.all(); }

private:
    void check_project(Document& document) {
        Diagnostics found;
        if (const auto project = load_project(database_.root(), found); !project) found.push_back(project.error());
        problems_.add(found);
        if (const ron::Value* scene = document.root.find("main_scene"))
            check_reference(*scene, *document.file, AssetKind::Scene);
    }

    void check_clip(std::string_view path) {
        const std::expected<Document, Diagnostic> document = parse_document(database_, path, app_.limits());
        if (!document) {
            problems_.add(document.error());
        } else if (depth_ == CheckDepth::Full && animation_ != nullptr) {
            problems_.add(animation_->clip(*document->file, document->root, app_.types()));
        }
    }

    void check_prefab(Document& document) {
        // Only the folder as a whole knows of a name that is taken.
        for (const Diagnostic& problem : prefab_folder_of(app_).problems().all()) {
            if (problem.file == document.file->name()) problems_.add(problem);
        }
        Diagnostics found;
        const Prefab prefab = EntityReader{document, found}.read_prefab();
        problems_.add(found);
        check_entity(prefab);
    }

    void check_scene(Document& document) {
        // A run of any scene loads every prefab.
        problems_.add(prefab_folder_of(app_).problems().all());
        Diagnostics found;
        EntityReader reader{document, found};
        const std::expected<std::span<ron::Value>, Diagnostic> values = reader.scene_entities();
        if (!values) found.push_back(values.error());
        for (ron::Value& value : values.value_or(std::span<ron::Value>{})) {
            const std::optional<Prefab> entity = reader.read_entity(value);
            problems_.add(std::exchange(found, {}));
            if (entity) check_entity(*entity);
        }
        problems_.add(found);
    }

    void check_entity(const Prefab& entity) {
        problems_.add(app_.prefabs().check(entity));
        check_values(entity);
    }

    void check_values(const Prefab& entity) {
        for (const ComponentSpec& spec : entity.components) {
            const TypeInfo* type = app_.types().find(spec.type);
            if (type != nullptr) check_value(entity, *type, spec);
            if (spec.type == "Animator" && animation_ != nullptr) {
                problems_.add(animation_->animator(*spec.origin.file, *spec.value, has_only_own_clips(entity)));
            }
        }
        for (const Prefab& child : entity.children) check_values(child);
    }

    void check_value(const Prefab& entity, const TypeInfo& type, const ComponentSpec& spec) {
        const SourceFile& file = *spec.origin.file;
        for_each_reference(type, *spec.value,
                           [&](const ron::Value& value, AssetKind kind) { check_reference(value, file, kind); });
        problems_.add(check_component(app_, type, file, without_some(*spec.value), inherited_by(entity, type)));
    }

    /// What the entity's prefabs say of a component, the nearest first.
    [[nodiscard]] std::vector<const ron::Value*> inherited_by(const Prefab& entity, const TypeInfo& type) const {
        // Their chain may be a cycle.
        constexpr int most_bases = 64;
        std::vector<const ron::Value*> values;
        const Prefab* base = app_.prefabs().find(entity.base);
        for (int depth = 0; base != nullptr && depth < most_bases; ++depth, base = app_.prefabs().find(base->base)) {
            for (const ComponentSpec& spec : base->components) {
                if (!spec.value || app_.types().find(spec.type) != &type) continue;
                if (spec.value->kind() == ron::Kind::None) return values;
                values.push_back(&without_some(*spec.value));
            }
        }
        return values;
    }

    [[nodiscard]] bool has_only_own_clips(const Prefab& entity) const {
        const auto has_model = [](const ComponentSpec& spec) {
            const bool is_renderer = spec.type == "MeshRenderer" && spec.value;
            const ron::Value* mesh = is_renderer ? without_some(*spec.value).find("mesh") : nullptr;
            return mesh != nullptr && mesh->kind() != ron::Kind::None;
        };
        if (std::ranges::any_of(entity.components, has_model)) return false;
        if (entity.base.empty()) return true;
        const Prefab* base = app_.prefabs().find(entity.base);
        return base != nullptr && base->base.empty() && std::ranges::none_of(base->components, has_model) &&
               !std::ranges::contains(base->components, "Animator", &ComponentSpec::type);
    }

    void check_reference(const ron::Value& value, const SourceFile& file, AssetKind kind) {
        std::string path = referenced_path(database_, value);
        if (path.empty()) return;
        const auto [verdict, is_new] = verdicts_.try_emplace(std::move(path));
        if (is_new) verdict->second = fault_of_path(database_, verdict->first);
        if (verdict->second) problems_.add(placed_at(*verdict->second, file, value.span()));
        // Whatever it is called, a RON file is a clip to the animator that names it.
        const bool is_clip = kind == AssetKind::Animation && extension_of(verdict->first) == "ron";
        if (is_new && is_clip && !verdict->second) check_clip(verdict->first);
    }

    App& app_;
    AssetDatabase& database_;
    CheckDepth depth_;
    const AnimationChecks* animation_ = app_.resource<AnimationChecks>();
    ProblemList problems_;
    /// By path, since a crowd names the same few files many times.
    std::map<std::string, std::optional<Diagnostic>> verdicts_;
};

} // namespace

Diagnostics check_file(App& app, std::string_view path, CheckDepth depth) {
    Checker checker{app, depth};
    checker.check(path);
    return checker.problems();
}

Diagnostics check_project_files(App& app, CheckDepth depth) {
    const AssetDatabase& database = database_of(app);
    Checker checker{app, depth};
    if (has_project_file(database.root())) checker.check(project_file_in(database.root()));

    std::set<std::string> paths;
    for (const AssetKind kind : {AssetKind::Prefab, AssetKind::Scene, AssetKind::Animation}) {
        for (const AssetRecord& record : database.list(folder_of(kind))) {
            if (record.kind == kind) paths.insert(record.path);
        }
    }
    Diagnostics checked_above;
    if (const auto project = load_project(database.root(), checked_above)) {
        if (const std::optional<AssetRecord> scene = database.find(project->main_scene)) paths.insert(scene->path);
    }
    for (const std::string& path : paths) checker.check(path);
    Diagnostics problems = checker.problems();
    problems.append_range(find_meta_faults(database.root()));
    return problems;
}

} // namespace troupe
