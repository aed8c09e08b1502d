#pragma once

#include "troupe/backends/rhai/instance_host.hpp"
#include "troupe/backends/rhai/relinking.hpp"
#include "troupe/backends/rhai/value_hasher.hpp"

#include <atomic>
#include <expected>
#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace troupe::rhai {

/// Where an instance's variables come from: the version that it runs, and then, newest first, those that were the last
/// to declare a variable which now lies dormant. Instances share it.
using Ancestry = std::shared_ptr<const std::vector<SharedVersion>>;

/// Carries rows of one chunk over to a new version, on one thread.
class Migration {
public:
    /// An instance remembers the vanished variables of this many versions.
    static constexpr std::size_t most_dormant_versions = 64;

    /// `runaways` counts how often an old top level has passed a limit, in all the program's groups.
    Migration(SharedVersion version, const Successors& successors, std::atomic<unsigned>& runaways, vm::Chunk& chunk,
              vm::Runner& runner, GroupRun& run)
        : version_(std::move(version)), successors_(&successors), runaways_(&runaways), chunk_(&chunk),
          runner_(&runner), run_(&run) {}

    /// Within the row's call of `Migrate`. It updates `ancestry`, to null if the new version is all there is to it.
    /// A failure changes nothing; describe it before the next call.
    [[nodiscard]] std::expected<void, vm::Fault> migrate(std::size_t row, Ancestry& ancestry, InstanceHost& host);

private:
    /// What to do for the rows of one ancestry.
    struct Plan {
        static constexpr std::size_t is_new = -1UZ;

        /// The versions whose top levels are needed.
        std::vector<SharedVersion> sources;
        /// For each variable of the new version, which of those last declared it.
        std::vector<std::size_t> source_of;
        Ancestry next;
    };
    /// The variables as a top level leaves them.
    struct Start {
        std::vector<vm::Value> globals;
        bool is_complete = false;
    };

    [[nodiscard]] const Plan& plan_for(const Ancestry& ancestry);
    [[nodiscard]] std::expected<void, vm::Fault> rehearse(const ScriptVersion& version, std::size_t row,
                                                          InstanceHost& host, Start& start);
    [[nodiscard]] std::expected<void, vm::Fault> run_top_levels(const ScriptVersion& version, std::size_t row,
                                                                InstanceHost& host, std::vector<vm::Value>& globals);
    [[nodiscard]] bool has_changed(std::size_t row, std::uint32_t global, const Start& before);
    [[nodiscard]] bool are_alike(const vm::Value& before, const vm::Value& after);

    SharedVersion version_;
    const Successors* successors_;
    std::atomic<unsigned>* runaways_;
    vm::Chunk* chunk_;
    vm::Runner* runner_;
    GroupRun* run_;
    std::map<Ancestry, Plan> plans_;
    Start new_start_;
    std::vector<Start> old_starts_;
    std::vector<vm::Preset> spare_presets_;
    ValueHasher hasher_;
};

} // namespace troupe::rhai
