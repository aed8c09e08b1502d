troupe_room(rhai USES base)
