#pragma once

#include "troupe/base/diagnostic.hpp"

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>

namespace troupe {

class App;
class Log;

/// Warns of faults that a module would otherwise meet in every frame. A crowd with one fault costs a few lines.
class WarnOnce {
public:
    /// `app` must outlive it.
    WarnOnce(App& app, std::string_view channel);

    /// Logs "`Crate`: the mass is -1, so ...", once for each name and message.
    void of_entity(std::string_view entity, std::string_view message);
    /// Logs why a file did not load, once however many entities and modules want it. `entity` is the name of the first
    /// to, or empty.
    void of_asset(const Diagnostic& problem, std::string_view entity);

private:
    using Names = std::set<std::string, std::less<>>;

    /// Null once so many different messages have been logged that no more are.
    Names* names_for(std::string_view message);
    void write(std::string_view entity, std::string_view message) const;

    const Log* log_;
    std::string channel_;
    std::map<std::string, Names, std::less<>> warned_;
    /// The messages about files, from every module of the app.
    std::shared_ptr<Names> said_of_assets_;
    bool is_full_ = false;
};

} // namespace troupe
