#pragma once

// Glyphs of the Lucide font, which is part of every text font. The names are Lucide's, and the code points those of the
// version in package.json.

namespace troupe::editor::icon {

inline constexpr const char* activity = "\ue038";
inline constexpr const char* arrow_down = "\ue042";
inline constexpr const char* arrow_up = "\ue04a";
inline constexpr const char* box = "\ue061";
inline constexpr const char* bug = "\ue20c";
inline constexpr const char* check = "\ue06c";
inline constexpr const char* chevron_down = "\ue06d";
inline constexpr const char* chevron_right = "\ue06f";
inline constexpr const char* chevron_up = "\ue070";
inline constexpr const char* circle_alert = "\ue077";
inline constexpr const char* circle_dashed = "\ue4b0";
inline constexpr const char* clapperboard = "\ue29b";
inline constexpr const char* clipboard_paste = "\ue3e8";
inline constexpr const char* component = "\ue2ad";
inline constexpr const char* copy = "\ue09e";
inline constexpr const char* copy_plus = "\ue3fd";
inline constexpr const char* corner_down_right = "\ue0a2";
inline constexpr const char* ellipsis_vertical = "\ue0b7";
inline constexpr const char* equal = "\ue1bd";
inline constexpr const char* external_link = "\ue0b9";
inline constexpr const char* eye = "\ue0ba";
inline constexpr const char* eye_off = "\ue0bb";
inline constexpr const char* file = "\ue0c0";
inline constexpr const char* file_code = "\ue0c3";
inline constexpr const char* file_plus = "\ue0c9";
inline constexpr const char* film = "\ue0d0";
inline constexpr const char* flashlight = "\ue0d3";
inline constexpr const char* focus = "\ue29e";
inline constexpr const char* folder = "\ue0d7";
inline constexpr const char* folder_open = "\ue247";
inline constexpr const char* folder_plus = "\ue0d9";
inline constexpr const char* gamepad = "\ue0df";
inline constexpr const char* git_branch = "\ue0e2";
inline constexpr const char* grid_3x3 = "\ue0e9";
inline constexpr const char* heart = "\ue0f2";
inline constexpr const char* image = "\ue0f6";
inline constexpr const char* info = "\ue0f9";
inline constexpr const char* layout_panel_left = "\ue470";
inline constexpr const char* lightbulb = "\ue1c2";
inline constexpr const char* list_tree = "\ue408";
inline constexpr const char* loader_circle = "\ue10a";
inline constexpr const char* log_out = "\ue10e";
inline constexpr const char* logs = "\ue5f4";
inline constexpr const char* magnet = "\ue2b5";
inline constexpr const char* maximize = "\ue113";
inline constexpr const char* message_square = "\ue117";
inline constexpr const char* mouse_pointer = "\ue1c3";
inline constexpr const char* move = "\ue121";
inline constexpr const char* music = "\ue122";
inline constexpr const char* network = "\ue125";
inline constexpr const char* package = "\ue129";
inline constexpr const char* package_open = "\ue2cc";
inline constexpr const char* panel_right = "\ue431";
inline constexpr const char* pause = "\ue12e";
inline constexpr const char* pencil = "\ue1f9";
inline constexpr const char* play = "\ue13c";
inline constexpr const char* plus = "\ue13d";
inline constexpr const char* redo = "\ue2a0";
inline constexpr const char* rotate_3d = "\ue2ea";
inline constexpr const char* rotate_ccw = "\ue148";
inline constexpr const char* route = "\ue53e";
inline constexpr const char* save = "\ue14d";
inline constexpr const char* scale_3d = "\ue2eb";
inline constexpr const char* scissors = "\ue14e";
inline constexpr const char* search = "\ue151";
inline constexpr const char* shapes = "\ue4b3";
inline constexpr const char* sigma = "\ue201";
inline constexpr const char* sliders_horizontal = "\ue29a";
inline constexpr const char* square = "\ue167";
inline constexpr const char* square_dashed = "\ue1cb";
inline constexpr const char* square_function = "\ue22d";
inline constexpr const char* square_terminal = "\ue20a";
inline constexpr const char* step_forward = "\ue3ea";
inline constexpr const char* sun = "\ue178";
inline constexpr const char* terminal = "\ue181";
inline constexpr const char* trash = "\ue18e";
inline constexpr const char* triangle_alert = "\ue193";
inline constexpr const char* type = "\ue198";
inline constexpr const char* undo = "\ue2a1";
inline constexpr const char* variable = "\ue473";
inline constexpr const char* video = "\ue1a5";
inline constexpr const char* volume = "\ue1ab";
inline constexpr const char* weight = "\ue530";
inline constexpr const char* workflow = "\ue425";
inline constexpr const char* x = "\ue1b2";
inline constexpr const char* zap = "\ue1b4";
inline constexpr const char* zap_off = "\ue1b5";
inline constexpr const char* zoom_in = "\ue1b6";
inline constexpr const char* zoom_out = "\ue1b7";

} // namespace troupe::editor::icon
