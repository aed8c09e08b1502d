#include "troupe/editor/ui/gui.hpp"

#include "troupe/editor/ui/fonts.hpp"
#include "troupe/editor/ui/theme.hpp"

#include <epoxy/gl.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <algorithm>

namespace troupe::editor {
namespace {

PointerShape pointer_shape_of(ImGuiMouseCursor cursor) {
    switch (cursor) {
    case ImGuiMouseCursor_TextInput: return PointerShape::Text;
    case ImGuiMouseCursor_Hand: return PointerShape::Hand;
    case ImGuiMouseCursor_ResizeAll: return PointerShape::Move;
    case ImGuiMouseCursor_ResizeEW: return PointerShape::ResizeAcross;
    case ImGuiMouseCursor_ResizeNS: return PointerShape::ResizeDown;
    case ImGuiMouseCursor_NotAllowed: return PointerShape::NotAllowed;
    default: return PointerShape::Arrow;
    }
}

/// ImGui does this only with keyboard navigation on, which would take the arrows, Space and Alt from the panels.
void close_menu_on_escape() {
    const ImGuiContext& gui = *ImGui::GetCurrentContext();
    if (gui.OpenPopupStack.empty() || !ImGui::IsKeyPressed(ImGuiKey_Escape, false)) return;
    const ImGuiWindow* top = gui.OpenPopupStack.back().Window;
    if (top != nullptr && (top->Flags & ImGuiWindowFlags_Modal) == 0) {
        ImGui::ClosePopupToLevel(gui.OpenPopupStack.Size - 1, true);
        ImGui::SetKeyOwner(ImGuiKey_Escape, top->ID, ImGuiInputFlags_LockUntilRelease);
    }
}

} // namespace

Gui::Gui(Window& window, Landmarks* landmarks) : window_(window) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.UserData = &state_;
    io.IniFilename = nullptr;
    io.LogFilename = nullptr;
    io.ConfigDragClickToInputText = true;
    io.ConfigDebugHighlightIdConflicts = false;
    // Ctrl+Tab would switch between ImGui's windows, of which the user sees only one.
    ImGui::GetCurrentContext()->ConfigNavWindowingKeyNext = 0;
    ImGui::GetCurrentContext()->ConfigNavWindowingKeyPrev = 0;
    state_.faces = add_fonts(*io.Fonts);
    state_.landmarks = landmarks;
    connect_window();
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

void Gui::connect_window() {
    static constexpr auto self = []() -> Gui& {
        return *static_cast<Gui*>(ImGui::GetPlatformIO().Platform_ClipboardUserData);
    };
    ImGuiPlatformIO& platform = ImGui::GetPlatformIO();
    platform.Platform_ClipboardUserData = this;
    platform.Platform_GetClipboardTextFn = [](ImGuiContext*) {
        self().pasted_ = self().window_.clipboard();
        return self().pasted_.c_str();
    };
    platform.Platform_SetClipboardTextFn = [](ImGuiContext*, const char* text) { self().window_.set_clipboard(text); };
    platform.Platform_SetImeDataFn = [](ImGuiContext*, ImGuiViewport*, ImGuiPlatformImeData* wish) {
        if (wish->WantVisible || wish->WantTextInput) {
            self().window_.begin_text({wish->InputPos.x, wish->InputPos.y + wish->InputLineHeight});
        } else {
            self().window_.end_text();
        }
    };
}

void Gui::begin_frame(double dt, float zoom) {
    if (const float scale = window_.scale() * zoom; scale != scale_) {
        scale_ = scale;
        ImGui::GetStyle() = make_style(scale);
    }
    ImGuiIO& io = ImGui::GetIO();
    const PixelSize size = window_.size();
    io.DisplaySize = {static_cast<float>(size.width), static_cast<float>(size.height)};
    io.DeltaTime = std::max(static_cast<float>(dt), 1e-4F);
    io.MouseDragThreshold = px(5);
    if (state_.landmarks != nullptr) state_.landmarks->clear();
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
    close_menu_on_escape();
}

void Gui::end_frame() {
    window_.set_pointer_shape(pointer_shape_of(ImGui::GetMouseCursor()));
    ImGui::Render();
    const ImVec4 ground = ImGui::ColorConvertU32ToFloat4(palette::chrome);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDisable(GL_SCISSOR_TEST);
    glClearColor(ground.x, ground.y, ground.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

} // namespace troupe::editor
