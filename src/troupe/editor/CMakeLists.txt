troupe_optional_room(editor)

troupe_room(editor
    USES base ron reflect world assets script watch colliders api player)
