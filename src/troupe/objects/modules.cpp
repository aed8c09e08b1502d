#include "troupe/objects/modules.hpp"

#include "troupe/assets/file_names.hpp"
#include "troupe/assets/project_tree.hpp"
#include "troupe/base/text.hpp"
#include "troupe/base/text_faults.hpp"
#include "troupe/objects/library.hpp"

#include <format>
#include <new>

namespace troupe::objects {
namespace {

using js::Value;

constexpr std::string_view addons = "/three/addons/";
constexpr int compile_only = JS_EVAL_TYPE_MODULE | JS_EVAL_FLAG_COMPILE_ONLY;

std::unexpected<Diagnostic> refusal(std::string message, std::string hint = {}) {
    return std::unexpected{Diagnostic{.message = std::move(message), .hint = std::move(hint)}};
}

bool is_relative(std::string_view specifier) {
    return specifier.starts_with("./") || specifier.starts_with("../");
}

/// As bundlers allow.
std::string with_extension(std::string path) {
    return extension_of(path).empty() ? path + ".js" : std::move(path);
}

std::expected<std::string, Diagnostic> addon_at(const std::string& path) {
    // The stock loader needs a browser to decode images, and would share nothing with the engine's own models.
    if (path == "/three/addons/loaders/GLTFLoader.js") return "/troupe/gltf_loader.js";
    if (path == "/three/addons/Addons.js") {
        return refusal("it loads every addon, and some need a web page",
                       "import each from its own file, such as `three/addons/math/SimplexNoise.js`");
    }
    if (path.starts_with(addons) && path.ends_with(".js") && library_file(path)) return path;

    std::vector<std::string_view> known;
    for (const std::string_view name : library_names()) {
        if (!name.starts_with(addons)) continue;
        known.push_back(name.substr(1));
        if (name.ends_with(path.substr(path.rfind('/')))) {
            return refusal("three.js has no such addon", std::format("did you mean `{}`?", known.back()));
        }
    }
    return refusal("three.js has no such addon", did_you_mean(std::string_view{path}.substr(1), known));
}

/// As QuickJS gives the place of a syntax error.
Value stack_at(JSContext* context, std::string_view module, Position at) {
    return Value::string(context, std::format("    at {}:{}:{}\n", module, at.line, at.column));
}

template <class Work>
auto without_exceptions(JSContext* context, const Work& work) -> decltype(work()) {
    try {
        return work();
    } catch (const js::Thrown&) {
        return nullptr;
    } catch (const std::exception& failure) {
        JS_ThrowInternalError(context, "%s", failure.what());
        return nullptr;
    }
}

} // namespace

Span span_of_specifier(const SourceFile& source, std::string_view specifier) {
    const std::string_view text = source.text();
    for (std::size_t at = text.find(specifier, 1); at != std::string_view::npos; at = text.find(specifier, at + 1)) {
        const char quote = text[at - 1];
        if (!std::string_view{"\"'`"}.contains(quote) || !text.substr(at + specifier.size()).starts_with(quote))
            continue;
        const std::size_t line_start = text.rfind('\n', at) + 1;
        if (text.substr(text.find_first_not_of(" \t", line_start)).starts_with("//")) continue;
        return {static_cast<std::uint32_t>(at - 1), static_cast<std::uint32_t>(specifier.size() + 2)};
    }
    return {};
}

Modules::Modules(js::Engine& engine, Sources& sources) : engine_(&engine), sources_(&sources) {
    const auto on_resolve = [](JSContext* context, const char* importer, const char* specifier, void* self) {
        return without_exceptions(context, [&] {
            return js_strdup(context, static_cast<Modules*>(self)->resolve(importer, specifier).c_str());
        });
    };
    const auto on_load = [](JSContext* context, const char* name, void* self) {
        return without_exceptions(context, [&] { return static_cast<Modules*>(self)->load(name); });
    };
    JS_SetModuleLoaderFunc(engine.runtime(), on_resolve, on_load, this);
}

std::expected<std::string, Diagnostic> Modules::prepare(const std::string& path) {
    if (const auto current = by_path_.find(path); current != by_path_.end()) return current->second->name;
    Module module{.name = path, .path = path};
    if (!is_in_library(path)) {
        sources_->forget_needs(path);
        std::expected<std::string, Diagnostic> text = sources_->read_module(path);
        if (!text) return text;
        module.source.emplace(path, std::move(*text));
    }
    if (by_name_.contains(path)) module.name = std::format("{}?v={}", path, modules_.size());
    Module& kept = modules_.emplace_back(std::move(module));
    by_name_[kept.name] = by_path_[kept.path] = &kept;
    return kept.name;
}

std::expected<std::string, Diagnostic> Modules::path_for(const Module* importer, std::string_view specifier) {
    const std::string_view from = importer != nullptr ? importer->path : std::string_view{};
    if (specifier == "three") return "/three/build/three.module.js";
    if (specifier == "three/addons") return addon_at("/three/addons/Addons.js");
    for (const std::string_view prefix : {"three/addons/", "three/examples/jsm/"}) {
        if (!specifier.starts_with(prefix)) continue;
        return addon_at(with_extension(beside(addons, specifier.substr(prefix.size()))));
    }
    if (is_relative(specifier) && is_in_library(from)) {
        const std::string path = beside(from, specifier);
        return from.starts_with(addons) ? addon_at(path) : path;
    }
    if (is_relative(specifier)) {
        const std::string written = beside(from, specifier);
        std::string path = sources_->path_of(with_extension(written));
        return extension_of(written).empty() ? spelling_in(sources_->database().root(), std::move(path)) : path;
    }

    // Anything else that ends as a file does is taken from the project root.
    const bool is_file = is_script_object_file(specifier) || extension_of(specifier) == "json";
    const bool is_foreign = has_scheme(specifier) && !specifier.starts_with(project_scheme);
    if (is_file && !is_foreign && !specifier.starts_with("three/")) return sources_->path_of(specifier);
    return refusal("only `three`, `three/addons/...` and the project's own files can be imported");
}

std::string Modules::resolve(std::string_view importer_name, std::string_view specifier) {
    if (importer_name.empty()) return specifier == "entry" ? entry_ : *prepare(std::string{specifier});
    if (is_parsing_alone_) return *prepare("/troupe/halt.js");
    const auto found = by_name_.find(importer_name);
    Module* importer = found != by_name_.end() ? found->second : nullptr;

    const auto name = path_for(importer, specifier).and_then([&](const std::string& path) {
        if (importer != nullptr && importer->source && !is_in_library(path)) sources_->add_need(importer->path, path);
        return prepare(path);
    });
    if (name) {
        if (importer != nullptr && !importer->is_compiled) importer->imports.push_back({std::string{specifier}, *name});
        return *name;
    }

    const Diagnostic& cause = name.error();
    const bool is_ours = importer == nullptr || importer->source;
    const std::string by = is_ours ? "" : std::format(", which `{}` needs", importer->path.substr(1));
    const Value error = engine_->make_error("compile", "ModuleNotFound",
                                            std::format("cannot import `{}`{}: {}", specifier, by, cause.message));
    error.define("hint", Value::string(engine_->context(), cause.hint));
    // No code of the importer is running, so there is no stack. The place is the last import of the project's.
    const Module* blamed = importer;
    for (auto outer = loading_.rbegin(); blamed != nullptr && !blamed->source && outer != loading_.rend(); ++outer) {
        if (!(*outer)->source || (*outer)->imports.empty()) continue;
        blamed = *outer;
        specifier = blamed->imports.back().specifier;
    }
    if (blamed != nullptr && blamed->source) {
        const Position at = blamed->source->position_of(span_of_specifier(*blamed->source, specifier).offset);
        error.define("stack", stack_at(engine_->context(), blamed->name, at));
    }
    engine_->raise(error);
}

Value Modules::compile(const Module& module) {
    JSContext* context = engine_->context();
    std::string text;
    if (module.source) {
        if (const auto fault = find_encoding_fault(*module.source, Phase::Compile)) {
            const Value error = engine_->make_error("compile", fault->code, fault->message);
            error.define("hint", Value::string(context, fault->hint));
            error.define("stack", stack_at(context, module.name, {fault->line, fault->column}));
            engine_->raise(error);
        }
        text = module.source->text();
    } else if (const std::string_view file = *library_file(module.path); is_bytecode(module.path)) {
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(file.data());
        return {context, JS_ReadObject(context, bytes, file.size(), JS_READ_OBJ_BYTECODE)};
    } else {
        text = file;
    }
    if (extension_of(module.path) == "json") {
        const Value checked{context, JS_ParseJSON(context, text.c_str(), text.size(), module.name.c_str())};
        text.insert(0, "export default ");
    }
    Value compiled{context, JS_Eval(context, text.c_str(), text.size(), module.name.c_str(), compile_only)};
    const Value meta{context, JS_GetImportMeta(context, static_cast<JSModuleDef*>(JS_VALUE_GET_PTR(compiled.raw())))};
    meta.define("url", Value::string(context, std::string{project_scheme} + module.path));
    return compiled;
}

JSModuleDef* Modules::load(std::string_view name) {
    Module& module = *by_name_.at(name);
    const bool is_outermost = loading_.empty();
    loading_.push_back(&module);
    try {
        const Value compiled = compile(module);
        module.is_compiled = true;
        if (is_outermost) loading_.clear();
        return static_cast<JSModuleDef*>(JS_VALUE_GET_PTR(compiled.raw()));
    } catch (...) {
        // QuickJS has freed this module, and in a cycle those that it imported still point to it.
        if (is_outermost) {
            for (const Module* tainted : std::exchange(loading_, {})) retire(tainted->path);
        }
        throw;
    }
}

Value Modules::import(const std::string& name) {
    entry_ = name;
    return {engine_->context(), JS_LoadModule(engine_->context(), "", "entry")};
}

void Modules::link(const std::string& name) {
    entry_ = name;
    // Everything is linked before anything runs, and the first to run throws.
    const std::string text = R"(import "/troupe/halt.js"; import "entry";)";
    JSContext* context = engine_->context();
    const Value promise{context, JS_Eval(context, text.c_str(), text.size(), "", JS_EVAL_TYPE_MODULE)};
}

void Modules::parse(const std::string& name) {
    struct Mode {
        bool& is_set;
        ~Mode() { is_set = false; }
    } const mode{is_parsing_alone_};
    is_parsing_alone_ = true;
    const Module& module = *by_name_.at(name);
    retire(module.path);
    const Value compiled = compile(module);
}

void Modules::retire(std::string_view path) {
    stale_count_ += by_path_.erase(path);
}

void Modules::retire_project() {
    stale_count_ += std::erase_if(by_path_, [](const auto& entry) { return entry.second->source.has_value(); });
}

const Modules::Module* Modules::find(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found != by_name_.end() ? found->second : nullptr;
}

const Modules::Module* Modules::caller() const {
    constexpr int deepest = 32;
    JSContext* context = engine_->context();
    for (int level = 0; level < deepest; ++level) {
        const JSAtom name = JS_GetScriptOrModuleName(context, level);
        if (name == JS_ATOM_NULL) continue;
        const JSValue text = JS_AtomToString(context, name);
        JS_FreeAtom(context, name);
        const Module* module = find(Value{context, text}.to_string());
        if (module != nullptr && module->source) return module;
    }
    return nullptr;
}

} // namespace troupe::objects
