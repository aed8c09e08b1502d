troupe_room(vm USES base)
