#pragma once

// What `render` takes from libepoxy, for WebGL 2. That is OpenGL ES 3.0, and needs no loader.

#include <GLES3/gl3.h>

/// Desktop OpenGL's; never used here.
#define GL_PROGRAM_POINT_SIZE 0x8642

inline bool epoxy_is_desktop_gl() {
    return false;
}

inline int epoxy_gl_version() {
    return 30;
}
