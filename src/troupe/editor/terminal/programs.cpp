#include "troupe/editor/terminal/programs.hpp"

#include "troupe/assets/asset_database.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <format>
#include <fstream>
#include <ranges>

#include <unistd.h>

namespace troupe::editor::terminal {
namespace {

enum class LineSyntax : std::uint8_t {
    /// `+7 file`, which is also the guess for an editor that is not listed.
    Plus,
    /// `file:7`
    Colon,
    /// `-g file:7`
    Goto,
    /// `--line 7 file`
    Option,
    None,
};

struct EditorFamily {
    /// With a space around each.
    std::string_view names;
    LineSyntax syntax = LineSyntax::Plus;
    bool is_graphical = false;
    /// Keeps one that could do either in the terminal.
    std::string_view option;
    bool takes_ex_commands = false;
};

constexpr auto editor_families = std::to_array<EditorFamily>({
    {" code code-insiders code-oss codium vscodium cursor windsurf com.visualstudio.code ", LineSyntax::Goto, true},
    {" subl sublime_text zed zeditor atom pulsar lapce ", LineSyntax::Colon, true},
    {" kate kwrite idea clion rider pycharm webstorm ", LineSyntax::Option, true},
    {" gvim gedit gnome-text-editor geany pluma xed ", LineSyntax::Plus, true},
    {" xdg-open mousepad featherpad leafpad neovide nvim-qt ", LineSyntax::None, true},
    {" hx helix ", LineSyntax::Colon, false},
    {" emacs emacsclient ", LineSyntax::Plus, false, "-nw"},
    {" vi vim vim.tiny vim.basic nvim ", LineSyntax::Plus, false, "", true},
});

std::string_view variable_or_empty(const char* name) {
    const char* value = std::getenv(name);
    const std::string_view text = value != nullptr ? value : "";
    return text.find_first_not_of(" \t\n") == std::string_view::npos ? "" : text;
}

bool is_program(const std::filesystem::path& file) {
    std::error_code unknown;
    return std::filesystem::is_regular_file(file, unknown) && access(file.c_str(), X_OK) == 0;
}

bool is_on_path(std::string_view name) {
    return std::ranges::any_of(std::views::split(variable_or_empty("PATH"), ':'), [&](auto folder) {
        return is_program(std::filesystem::path{std::string_view{folder}} / name);
    });
}

/// By the first word that names one, since `env`, a variable or a launcher may come before it.
EditorFamily family_of(std::string_view editor) {
    for (const auto part : std::views::split(editor, ' ')) {
        std::string name = std::filesystem::path{std::string_view{part}}.filename().string();
        std::erase_if(name, [](char letter) { return letter == '"' || letter == '\''; });
        const auto found = std::ranges::find_if(editor_families, [&](const EditorFamily& family) {
            return family.names.contains(std::format(" {} ", name));
        });
        if (found != editor_families.end()) return *found;
    }
    return {};
}

std::vector<std::string> place_arguments(LineSyntax syntax, const std::string& file, std::uint32_t line) {
    switch (line == 0 ? LineSyntax::None : syntax) {
    case LineSyntax::Plus: return {std::format("+{}", line), file};
    case LineSyntax::Colon: return {std::format("{}:{}", file, line)};
    case LineSyntax::Goto: return {"-g", std::format("{}:{}", file, line)};
    case LineSyntax::Option: return {"--line", std::to_string(line), file};
    case LineSyntax::None: break;
    }
    return {file};
}

} // namespace

std::string users_shell() {
    const std::string_view shell = variable_or_empty("SHELL");
    const bool is_usable = shell.contains('/') ? is_program(shell) : is_on_path(shell);
    return std::string{is_usable ? shell : "/bin/sh"};
}

std::string users_editor() {
    for (const char* name : {"VISUAL", "EDITOR"}) {
        if (const std::string_view editor = variable_or_empty(name); !editor.empty()) return std::string{editor};
    }
    // Someone who has chosen none may not know how to leave vi.
    return is_on_path("nano") ? "nano" : "vi";
}

EditCommand edit_command(std::string_view editor, std::string_view path, std::uint32_t line) {
    const EditorFamily family = family_of(editor);
    // A program's path is taken whole, spaces and all. Anything else is read by the shell, as git does.
    std::vector<std::string> arguments{std::string{editor}};
    if (!editor.starts_with('/') || !is_program(editor)) {
        arguments = {"/bin/sh", "-c", std::format(R"({} "$@")", editor), "sh"};
    }
    if (!family.option.empty() && !editor.contains(family.option)) arguments.emplace_back(family.option);
    const bool looks_like_option = path.starts_with('-') || path.starts_with('+');
    arguments.append_range(
        place_arguments(family.syntax, std::format("{}{}", looks_like_option ? "./" : "", path), line));
    return {std::move(arguments), family.is_graphical};
}

std::string keys_to_line(std::string_view editor, std::uint32_t line) {
    return family_of(editor).takes_ex_commands ? std::format("\x1b:{}\r", line) : "";
}

std::string failure_of(std::string_view program, const ExitStatus& status, std::string_view cause) {
    return std::format("`{}` {}{}{}", program, status.describe(), cause.empty() ? "" : ": ", cause);
}

bool is_text_file(const std::filesystem::path& file) {
    constexpr std::array binary_kinds{AssetKind::Model, AssetKind::Texture, AssetKind::Sound, AssetKind::Font};
    std::error_code unknown;
    if (std::ranges::contains(binary_kinds, kind_of(file.string())) ||
        !std::filesystem::is_regular_file(file, unknown)) {
        return false;
    }
    std::array<char, 4096> start{};
    std::ifstream stream{file, std::ios::binary};
    stream.read(start.data(), start.size());
    return !std::string_view{start.data(), static_cast<std::size_t>(stream.gcount())}.contains('\0');
}

} // namespace troupe::editor::terminal
