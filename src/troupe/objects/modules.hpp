#pragma once

#include "troupe/base/source_file.hpp"
#include "troupe/objects/js/engine.hpp"
#include "troupe/objects/sources.hpp"

#include <deque>
#include <map>

namespace troupe::objects {

/// Resolves and compiles the ES modules of one context. QuickJS cannot unload a module, so a file that is loaded again
/// gets a new *name*, `path?v=2`, and the old one is left stale.
class Modules {
public:
    struct Import {
        std::string specifier;
        std::string name;
    };

    struct Module {
        std::string name;
        std::string path;
        /// Nothing for those of the library.
        std::optional<SourceFile> source;
        std::vector<Import> imports;
        bool is_compiled = false;
    };

    Modules(js::Engine& engine, Sources& sources);
    Modules(const Modules&) = delete;
    Modules& operator=(const Modules&) = delete;

    /// Reads a file, unless it is loaded, and gives its name. The name of a file of the library is its path.
    [[nodiscard]] std::expected<std::string, Diagnostic> prepare(const std::string& path);
    /// Each throws `js::Thrown`. This compiles and runs a module, and gives the promise of its exports.
    [[nodiscard]] js::Value import(const std::string& name);
    /// Compiles it and all that it imports, and matches imports with exports, but runs none of it.
    void link(const std::string& name);
    /// Compiles it alone.
    void parse(const std::string& name);

    /// The next import of the file reads it afresh.
    void retire(std::string_view path);
    void retire_project();
    [[nodiscard]] std::size_t stale_count() const { return stale_count_; }

    [[nodiscard]] const Module* find(std::string_view name) const;
    /// The oldest first.
    [[nodiscard]] const std::deque<Module>& all() const { return modules_; }
    /// The innermost module of the project that is on the stack, or null.
    [[nodiscard]] const Module* caller() const;

private:
    [[nodiscard]] std::string resolve(std::string_view importer, std::string_view specifier);
    [[nodiscard]] std::expected<std::string, Diagnostic> path_for(const Module* importer, std::string_view specifier);
    [[nodiscard]] JSModuleDef* load(std::string_view name);
    [[nodiscard]] js::Value compile(const Module& module);

    js::Engine* engine_;
    Sources* sources_;
    std::deque<Module> modules_;
    std::map<std::string_view, Module*> by_name_;
    std::map<std::string_view, Module*> by_path_;
    std::size_t stale_count_ = 0;

    /// Those that were read since the outermost `load` began.
    std::vector<const Module*> loading_;
    /// What the importer with no name gets when it asks for `entry`.
    std::string entry_;
    bool is_parsing_alone_ = false;
};

/// Where a module writes a specifier, or else its start.
[[nodiscard]] Span span_of_specifier(const SourceFile& source, std::string_view specifier);

} // namespace troupe::objects
