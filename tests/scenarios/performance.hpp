#pragma once

#include "scenarios/scenario.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace troupe::testing {

struct Staging {
    Language language = Language::Rhai;
    bool batch = true;
    unsigned threads = 1;
    /// A function or global that is to do nothing and give nil, or a hook that is never to be called.
    std::string without;
};

/// How one playing of a scenario went.
struct Performance {
    /// One for each expectation that was not met.
    std::vector<std::string> mistakes;
    std::vector<std::string> log;
    /// What the report shows of the world after each `run`, without what depends on the language.
    std::vector<std::string> worlds;
    /// `Scene::state_hash` at the end, with the extensions taken from the scripts' paths.
    std::uint64_t scene_hash = 0;
    /// The report's, which covers variables too, after each `run`.
    std::vector<std::string> state_hashes;
};

[[nodiscard]] Performance perform(const Scenario& scenario, const Staging& staging);

} // namespace troupe::testing
