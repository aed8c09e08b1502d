#include "troupe/backends/rhai/relinking.hpp"

#include "troupe/backends/rhai/code_reach.hpp"
#include "troupe/rhai/library/library.hpp"
#include "troupe/vm/map.hpp"
#include "troupe/vm/objects.hpp"

#include <algorithm>
#include <format>
#include <map>

namespace troupe::rhai {
namespace {

/// The closures of a program, under names for their places that most edits leave alone.
class ClosurePlaces {
public:
    using Closures = std::vector<const vm::Node*>;

    explicit ClosurePlaces(const vm::Program& program) : program_(&program) {
        for (const vm::Function& function : program.functions()) {
            if (function.name.starts_with(closure_prefix)) continue;
            const std::string start = std::format("{}:{}.{}/{}", function.source->name(), function.self_type,
                                                  function.name, function.parameters.size());
            walk_within(start, function.body);
        }
    }

    /// Each in the order of the source.
    std::map<std::string, Closures> places;

private:
    void walk_within(std::string_view step, const vm::Node& node) {
        path_.push_back(step);
        walk(node);
        path_.pop_back();
    }

    void walk(const vm::Node& node) {
        if (node.kind == vm::Kind::Closure) {
            places[place_of(node)].push_back(&node);
            walk_within("||", node.function->body);
            return;
        }
        for (std::size_t child = 0; child < node.children.size(); ++child) {
            walk_within(name_of_child(node, child), node.children[child]);
        }
    }

    /// The key, field or variable that the child's value goes to; or nothing.
    [[nodiscard]] std::string_view name_of_child(const vm::Node& node, std::size_t child) const {
        if (node.kind == vm::Kind::NewMap) return node.value.as<vm::Map>().key(child).view();
        if (node.kind != vm::Kind::Assign) return {};
        const vm::Node& target = node.children.front();
        if (target.kind == vm::Kind::Field) return vm::text_of(target.value);
        return target.kind == vm::Kind::Global ? program_->globals[target.index].name : std::string_view{};
    }

    [[nodiscard]] std::string place_of(const vm::Node& closure) const {
        std::string place;
        // Cut short, so that a long name above many closures is not copied for each.
        for (const std::string_view step : path_) {
            if (!step.empty()) place.append(step.substr(0, 256)).push_back('/');
        }
        const std::vector<std::string>& parameters = closure.function->parameters;
        for (const std::string& captured : std::span{parameters}.first(closure.children.size())) {
            place.append(captured).push_back(',');
        }
        return place + std::to_string(parameters.size());
    }

    const vm::Program* program_;
    std::vector<std::string_view> path_;
};

} // namespace

Successors::Successors(std::span<const SharedVersion> versions) {
    if (versions.size() < 2) return;
    const vm::Program& current = *versions.back()->code;
    std::map<std::string_view, const vm::Namespace*> files;
    for (const vm::Function& function : current.functions()) {
        entries_[&function] = entries_[function.names] = {versions.back(), true};
        files.emplace(function.source->name(), function.names);
    }
    const ClosurePlaces current_closures{current};

    for (const SharedVersion& older : versions.first(versions.size() - 1)) {
        for (const vm::Function& function : older->code->functions()) {
            const auto file = files.find(function.source->name());
            entries_[&function] = {older};
            entries_[function.names] = {.version = older, .names = file != files.end() ? file->second : nullptr};
        }
        const ClosurePlaces older_closures{*older->code};
        for (const auto& [place, closures] : older_closures.places) {
            const auto same = current_closures.places.find(place);
            if (same == current_closures.places.end() || same->second.size() != closures.size()) continue;
            for (std::size_t at = 0; at < closures.size(); ++at)
                entries_[closures[at]->function].closure = same->second[at];
        }
        for (const vm::Function* hook : older->hooks.functions) {
            if (hook != nullptr && reaches_node(*hook, may_make_function)) old_makers_.insert(hook);
        }
    }
}

bool Successors::makes_old_functions(const vm::Suspension& call) const {
    bool found = false;
    call.for_each_function([&](const vm::Function& function) { found = found || old_makers_.contains(&function); });
    return found;
}

void Relinker::relink(const vm::Value& value) {
    meet(value);
    while (!pending_.empty()) {
        const vm::Value& next = *pending_.back();
        pending_.pop_back();
        switch (next.type()) {
        case vm::Type::Array:
            for (const vm::Value& item : next.as<vm::Array>().items()) meet(item);
            break;
        case vm::Type::Map:
            for (const vm::Value& item : next.as<vm::Map>().values()) meet(item);
            break;
        case vm::Type::Cell: meet(vm::content_of(next)); break;
        case vm::Type::Fn:
            relink_function(*static_cast<vm::Fn*>(next.object()));
            meet(next.as<vm::Fn>().bound);
            break;
        case vm::Type::Foreign: foreign_values_.push_back(next.as<vm::Foreign>().data.get()); break;
        default: break;
        }
    }
}

void Relinker::relink(const vm::Suspension& call) {
    call.for_each_function([&](const vm::Function& function) {
        if (const Successors::Entry* entry = entry_for(&function)) keep(*entry);
    });
    for (const vm::Value& value : call.registers()) relink(value);
}

/// A frozen value holds no function.
void Relinker::meet(const vm::Value& value) {
    if (!value.is_counted() || value.is(vm::Type::String)) return;
    if (value.is_unique() || met_.insert(value.object()).second) pending_.push_back(&value);
}

void Relinker::relink_function(vm::Fn& fn) {
    if (fn.function == nullptr && fn.names == nullptr) return;
    const Successors::Entry* entry = fn.function != nullptr ? entry_for(fn.function) : entry_for(fn.names);
    if (entry == nullptr) return;
    if (entry->closure != nullptr) {
        fn.name = entry->closure->value;
        fn.function = entry->closure->function;
        fn.names = fn.function->names;
    } else if (entry->names != nullptr) {
        fn.names = entry->names;
    } else {
        keep(*entry);
    }
}

const Successors::Entry* Relinker::entry_for(const void* code) {
    const auto found = successors_->entries_.find(code);
    // Late code may have come to lie where that of a version that has gone once did.
    if (found != successors_->entries_.end() && !found->second.version.expired()) return &found->second;
    met_late_code_ = true;
    return nullptr;
}

void Relinker::keep(const Successors::Entry& entry) {
    if (entry.is_current) return;
    SharedVersion version = entry.version.lock();
    if (!std::ranges::contains(needed_, version)) needed_.push_back(std::move(version));
}

} // namespace troupe::rhai
