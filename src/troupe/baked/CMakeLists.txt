troupe_room(baked USES base world assets)
