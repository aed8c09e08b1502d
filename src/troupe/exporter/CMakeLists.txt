troupe_room(exporter USES baked player launcher checker test_api)
