#include "troupe/backends/rhai/migration.hpp"

#include "troupe/rhai/library/ranges.hpp"
#include "troupe/vm/map.hpp"

#include <algorithm>

namespace troupe::rhai {
namespace {

/// After this many, old top levels are no longer tried, so that a crowd does not spend its budget one by one.
constexpr unsigned most_runaways = 8;

/// The commonest containers that are alike, found with no hashing. False says nothing.
bool have_identical_items(const vm::Value& before, const vm::Value& after) {
    const auto are_identical = [](std::span<const vm::Value> left, std::span<const vm::Value> right) {
        return std::ranges::equal(left, right, &vm::Value::is_identical);
    };
    if (before.tag() != after.tag()) return false;
    if (before.is(vm::Type::Array)) return are_identical(before.as<vm::Array>().items(), after.as<vm::Array>().items());
    if (!before.is(vm::Type::Map)) return false;
    const auto& left = before.as<vm::Map>();
    const auto& right = after.as<vm::Map>();
    if (!are_identical(left.values(), right.values())) return false;
    for (std::size_t slot = 0; slot < left.size(); ++slot) {
        if (left.key(slot).view() != right.key(slot).view()) return false;
    }
    return true;
}

} // namespace

std::expected<void, vm::Fault> Migration::migrate(std::size_t row, Ancestry& ancestry, InstanceHost& host) {
    const Plan& plan = plan_for(ancestry);
    if (auto outcome = rehearse(*version_, row, host, new_start_); !outcome) return outcome;

    old_starts_.resize(plan.sources.size());
    for (std::size_t source = 0; source < plan.sources.size(); ++source) {
        Start& start = old_starts_[source];
        if (runaways_->load(std::memory_order_relaxed) >= most_runaways) {
            start = {std::vector<vm::Value>(new_start_.globals.size())};
        } else if (const auto outcome = rehearse(*plan.sources[source], row, host, start);
                   !outcome && outcome.error().kind == vm::Fault::Kind::Limit) {
            runaways_->fetch_add(1, std::memory_order_relaxed);
        }
    }

    for (std::size_t variable = 0; variable < plan.source_of.size(); ++variable) {
        const std::uint32_t global = version_->variables[variable].global;
        const std::size_t source = plan.source_of[variable];
        if (source == Plan::is_new || has_changed(row, global, old_starts_[source])) {
            chunk_->store(row, global, std::move(new_start_.globals[global]));
        }
    }
    ancestry = plan.next;
    return {};
}

const Migration::Plan& Migration::plan_for(const Ancestry& ancestry) {
    const auto [entry, is_new] = plans_.try_emplace(ancestry);
    Plan& plan = entry->second;
    if (!is_new) return plan;

    const std::vector<ScriptVersion::Variable>& variables = version_->variables;
    constexpr std::size_t absent = -1UZ;
    std::vector<std::size_t> variable_at(version_->code->globals.size(), absent);
    for (std::size_t variable = 0; variable < variables.size(); ++variable) {
        variable_at[variables[variable].global] = variable;
    }

    plan.source_of.assign(variables.size(), Plan::is_new);
    std::vector<bool> is_claimed(variable_at.size());
    std::vector<SharedVersion> next{version_};
    for (const SharedVersion& older : *ancestry) {
        for (const auto& [identity, global] : older->variables) {
            if (identity.empty() || is_claimed[global]) continue;
            is_claimed[global] = true;
            if (variable_at[global] != absent) {
                if (plan.sources.empty() || plan.sources.back() != older) plan.sources.push_back(older);
                plan.source_of[variable_at[global]] = plan.sources.size() - 1;
            } else if (next.back() != older && next.size() <= most_dormant_versions) {
                next.push_back(older);
            }
        }
    }
    if (next.size() > 1) plan.next = std::make_shared<const std::vector<SharedVersion>>(std::move(next));
    return plan;
}

std::expected<void, vm::Fault> Migration::rehearse(const ScriptVersion& version, std::size_t row, InstanceHost& host,
                                                   Start& start) {
    start.globals.assign(version_->code->globals.size(), {});
    std::expected<void, vm::Fault> outcome;
    run_->rehearse([&] {
        try {
            outcome = run_top_levels(version, row, host, start.globals);
        } catch (vm::Fault& fault) {
            fault.trace.push_back({version.code->main, {}});
            outcome = std::unexpected{std::move(fault)};
        }
    });
    host.variables.clear();
    start.is_complete = outcome.has_value();
    return outcome;
}

std::expected<void, vm::Fault> Migration::run_top_levels(const ScriptVersion& version, std::size_t row,
                                                         InstanceHost& host, std::vector<vm::Value>& globals) {
    const auto run = [&](const vm::Function& top_level) -> std::expected<void, vm::Fault> {
        auto outcome = runner_->call_aside(*chunk_, row, top_level, globals, host);
        if (outcome || outcome.error().kind == vm::Fault::Kind::Exit) return {};
        return std::unexpected{std::move(outcome.error())};
    };
    const std::span<const vm::Preset> presets =
        version.props.presets(run_->overrides(row), chunk_->heap(), spare_presets_);
    for (const vm::Preset& preset : presets) globals[preset.global] = preset.value;
    std::expected<void, vm::Fault> outcome = run(*version.code->main);
    for (const vm::Preset& preset : presets) globals[preset.global] = preset.value;

    // A module that the instance imported later, inside a function, has starting values too.
    for (const ImportedModule& module : version.modules) {
        const bool is_owed =
            globals[module.loaded].is(vm::Type::Unit) && chunk_->get(row, module.loaded).is(vm::Type::Bool);
        if (!outcome || !is_owed) continue;
        outcome = run(*module.top_level);
        if (outcome) globals[module.loaded] = vm::Value::boolean(true);
    }
    return outcome;
}

bool Migration::has_changed(std::size_t row, std::uint32_t global, const Start& before) {
    const vm::Value& after = new_start_.globals[global];
    if (before.is_complete || !before.globals[global].is(vm::Type::Unit))
        return !are_alike(before.globals[global], after);
    // The old top level no longer gets this far, as when the world has changed under it. Only the type can tell.
    return !after.is(vm::Type::Unit) && after.type() != chunk_->get(row, global).type();
}

bool Migration::are_alike(const vm::Value& before, const vm::Value& after) {
    if (before.is_identical(after)) return true;
    if (before.type() != after.type()) return false;
    if (have_identical_items(before, after)) return true;
    // This makes a closure equal to its successor.
    Relinker relinker{*successors_};
    relinker.relink(before);
    if (!relinker.needed().empty() || relinker.met_late_code()) return false;
    if (hasher_.hash({&before, 1}) != hasher_.hash({&after, 1})) return false;
    if (relinker.foreign_values().empty()) return true;

    // A hash does not see into these.
    Relinker later{*successors_};
    later.relink(after);
    return std::ranges::equal(
        relinker.foreign_values(), later.foreign_values(),
        [](const auto* left, const auto* right) { return library::are_same_iterables(*left, *right); });
}

} // namespace troupe::rhai
