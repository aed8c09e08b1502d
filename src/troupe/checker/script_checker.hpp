#pragma once

#include "troupe/assets/check_files.hpp"
#include "troupe/assets/component_checks.hpp"
#include "troupe/base/asset_ref.hpp"
#include "troupe/script/script.hpp"
#include "troupe/script/script_check.hpp"

#include <map>
#include <string>
#include <vector>

namespace troupe::checker {

/// Checks the scripts of one project, each as if an entity ran it, and then weighs them together: a module may count on
/// what its importers define, and its functions are no hooks.
class ScriptChecker {
public:
    /// `app` must outlive it. A check of that app's files then tests their props against the scripts seen so far.
    ScriptChecker(App& app, CheckDepth depth, ScriptLinks::Names externs);
    ScriptChecker(const ScriptChecker&) = delete;
    ScriptChecker& operator=(const ScriptChecker&) = delete;

    /// Does nothing the second time.
    void check(const AssetRef<ScriptAsset>& source);
    /// Reads the project's other scripts, if they may account for anything found. Their own problems are left out.
    void consult_the_rest();

    [[nodiscard]] Diagnostics problems() const;
    /// The paths of the scenes that the scripts load.
    [[nodiscard]] ScriptLinks::Names scenes() const;

private:
    struct Checked {
        Diagnostics problems;
        ScriptLinks links;
    };
    using Entry = std::pair<const std::string, Checked>;

    [[nodiscard]] Checked read(const AssetRef<ScriptAsset>& source);
    [[nodiscard]] bool is_test(const std::string& path) const;
    void offer_test_functions(bool are_offered);
    [[nodiscard]] Diagnostics syntax_errors(const AssetRef<ScriptAsset>& source, const SourceFile& file);
    /// The scripts that import a file, or may.
    [[nodiscard]] std::vector<const Entry*> importers_of(const std::string& path) const;
    void check_attachment(const Script& script, const ron::Value& written, const SourceFile& file,
                          Diagnostics& problems) const;

    App& app_;
    CheckDepth depth_;
    ScriptLinks::Names externs_;
    bool has_test_functions_ = false;
    /// By path.
    std::map<std::string, Checked> scripts_;
};

} // namespace troupe::checker
