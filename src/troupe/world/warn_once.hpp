#pragma once

#include "troupe/base/diagnostic.hpp"

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>

namespace troupe {

class Log;

/// Warns of faults that a module would otherwise meet in every frame. A crowd with one fault costs a few lines.
class WarnOnce {
public:
    /// `log` must outlive it.
    WarnOnce(const Log& log, std::string_view channel) : log_(&log), channel_(channel) {}

    /// Logs "`Crate`: the mass is -1, so ...", once for each name and message.
    void of_entity(std::string_view entity, std::string_view message);
    /// Logs why a file did not load, once however many want it. `entity` is the name of the first to, or empty.
    void of_asset(const Diagnostic& problem, std::string_view entity);

private:
    using Names = std::set<std::string, std::less<>>;

    /// Null once so many different messages have been logged that no more are.
    Names* names_for(std::string_view message);
    void write(std::string_view entity, std::string_view message) const;

    const Log* log_;
    std::string channel_;
    std::map<std::string, Names, std::less<>> warned_;
    bool is_full_ = false;
};

} // namespace troupe
