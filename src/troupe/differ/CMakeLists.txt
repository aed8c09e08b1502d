troupe_room(differ USES player)
